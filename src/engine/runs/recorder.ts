import type { Evidence, Failure, Observation } from '../../domain/evidence'
import { mergeFrames, type Frame } from '../../domain/frame'
import { LIMITS } from '../../domain/limits'
import type { Launch } from '../agents/agent'
import { addEvents, endAttempt, setModel } from '../store/attempts'
import { write } from '../store/database'
import { addOutput, saveProducedFiles } from '../store/output'
import type { RunContext } from './context'
import { collectProducedFiles } from './produced-files'
import type { Staged } from './staging'
import type { Turns } from './turns'
import { removePlace } from './workspace'

export const POLL_MS = 50

export interface Listener {
  onEvidence?(attemptId: string, events: Evidence): void
  /** The attempt's model is known, or its files are saved. */
  onChange?(): void
}

/** Keeps what one attempt's agent does: its evidence, its raw output and its files. Live and headless alike. */
export class Recorder {
  private readonly startedAt = performance.now()
  private raw = ''
  private rawLength = 0
  private session = ''
  private filesSaved: Promise<void> = Promise.resolve()

  constructor(
    readonly id: string,
    readonly skill: Staged,
    private readonly turns: Turns,
    private readonly context: RunContext,
    private readonly listener: Listener,
  ) {}

  get evidence(): Evidence {
    return this.turns.evidence
  }

  /** Returns the events that were added. */
  observe(observations: readonly Observation[]): Evidence {
    const at = Math.round(performance.now() - this.startedAt)
    const events = observations.flatMap((observation) => this.turns.add(observation, at))
    if (events.length === 0) return events
    addEvents(this.context.db, this.id, events)
    this.listener.onEvidence?.(this.id, events)
    return events
  }

  /** What the agent has done since the last read, for the caller to pass to `observe`. */
  read(launch: Launch): readonly Observation[] {
    const { observations, raw, session } = launch.read()
    this.rawLength += raw.length
    if (this.rawLength <= LIMITS.rawOutputCharacters) this.raw += raw
    if (session && JSON.stringify(session) !== this.session) {
      this.session = JSON.stringify(session)
      setModel(this.context.db, this.id, session)
      this.listener.onChange?.()
    }
    return observations
  }

  saveOutput(frames: readonly Frame[] = []): void {
    if (frames.length > 0 || this.raw) addOutput(this.context.db, this.id, mergeFrames(frames), this.raw)
    this.raw = ''
  }

  saveFiles(): void {
    this.filesSaved = this.filesSaved
      .then(async () => {
        saveProducedFiles(this.context.db, this.id, await collectProducedFiles(this.skill))
        this.listener.onChange?.()
      })
      .catch(this.context.onError)
  }

  /** The evidence is final after this. `failure` ends a turn that is still open. */
  end(failure: Failure | null, frames?: readonly Frame[]): void {
    write(this.context.db, () => {
      if (failure) this.observe([{ type: 'turn-ended', failure }])
      this.saveOutput(frames)
      endAttempt(this.context.db, this.id)
    })
  }

  /** Once the agent has gone: keeps its files, and removes its workspace. */
  async clearAway(): Promise<void> {
    this.saveFiles()
    await this.filesSaved
    await removePlace(this.skill)
  }
}
