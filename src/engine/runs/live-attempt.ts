import { setTimeout as sleep } from 'node:timers/promises'
import type { Case } from '../../domain/case'
import { INTERRUPTED, phaseOf, type Evidence, type Failure, type Observation, type Phase } from '../../domain/evidence'
import { mergeFrames } from '../../domain/frame'
import { LIMITS } from '../../domain/limits'
import { messageOf, Refusal } from '../../domain/problem'
import { AGENT_NAMES } from '../../domain/run'
import { withoutControls } from '../../domain/words'
import type { Agent, Cli, Guarded, Launch, Listing, StagedSkill } from '../agents/agent'
import { addEvents, endAttempt, setModel } from '../store/attempts'
import type { Db } from '../store/database'
import { addOutput, saveProducedFiles } from '../store/output'
import { crashed, timedOut } from './failures'
import { InputLine, isInterrupt, typedKeys } from './input-line'
import { collectProducedFiles } from './produced-files'
import { Terminal, type Screen } from './terminal'
import { Turns } from './turns'
import { removePlace, tagOf } from './workspace'

const POLL_MS = 50
const SAVE_OUTPUT_MS = 1000
/** Esc before the model's first word leaves no trace in the agent's output. Silence this long after it is the sign. */
const INTERRUPT_MS = 1500
/** The agent takes an Enter that follows a paste at once for part of the paste. */
const BETWEEN_KEYS_MS = 300

export interface LiveOptions {
  readonly id: string
  readonly db: Db
  readonly agent: Agent
  readonly cli: Cli
  readonly listing: Listing
  readonly skill: StagedSkill
  readonly case: Case
  readonly guarded: Guarded
  readonly screen: Screen
  onEvidence(events: Evidence): void
  /** Its model is known, its files are saved, or it has ended. */
  onChange(): void
  onError(error: unknown): void
}

/** One case in one interactive agent, from its launch until the workspace is gone. */
export class LiveAttempt {
  readonly terminal: Terminal
  private readonly launch: Launch
  private readonly turns: Turns
  private readonly inputLine = new InputLine()
  private readonly timer: NodeJS.Timeout
  private readonly startedAt = performance.now()
  private polledAt = this.startedAt
  private savedAt = this.startedAt
  private workedMs = 0
  private interruptedAt: number | null = null
  private savedFrames = 0
  private raw = ''
  private rawLength = 0
  private isSending = false
  private filesSaved: Promise<void> = Promise.resolve()
  private stopping: Promise<void> | null = null

  constructor(private readonly options: LiveOptions) {
    const { id, agent, cli, skill, guarded, screen } = options
    const prompt = withoutControls(options.case.prompt)
    this.turns = new Turns(prompt)
    this.launch = agent.launchLive(cli, skill, prompt, guarded)
    this.terminal = new Terminal(id, { cli, launch: this.launch, cwd: skill.workspace, tag: tagOf(skill) }, screen)
    this.timer = setInterval(() => this.tick(), POLL_MS)
    void this.terminal.exited.then((how) => this.stop(crashed(AGENT_NAMES[agent.id], how)))
  }

  get id(): string {
    return this.options.id
  }

  get isLive(): boolean {
    return this.stopping === null
  }

  private get phase(): Phase {
    return phaseOf(this.turns.evidence)
  }

  private observe(observations: readonly Observation[]): void {
    const at = Math.round(performance.now() - this.startedAt)
    const events = observations.flatMap((observation) => this.turns.add(observation, at))
    if (events.length === 0) return
    addEvents(this.options.db, this.id, events)
    this.options.onEvidence(events)
    // The prompt is written out a moment after it is sent, which may be after the Esc that takes it back.
    if (events.some(({ type }) => type !== 'prompt' && type !== 'skills-listed')) this.interruptedAt = null
    if (events.some(({ type }) => type === 'prompt') && events.at(-1)?.turn !== 1) this.inputLine.sent()
    if (events.some(({ type }) => type === 'turn-ended')) this.saveFiles()
  }

  private poll(): void {
    const { observations, raw, session } = this.launch.read()
    this.rawLength += raw.length
    if (this.rawLength <= LIMITS.rawOutputCharacters) this.raw += raw
    if (session?.model) {
      setModel(this.options.db, this.id, session.model)
      this.options.onChange()
    }
    this.observe(observations)
  }

  private tick(): void {
    try {
      const now = performance.now()
      const isTimed = (this.turns.evidence.at(-1)?.turn ?? 1) === 1 && ['starting', 'working'].includes(this.phase)
      if (isTimed) this.workedMs += now - this.polledAt
      this.polledAt = now
      this.poll()
      if (now - this.savedAt > SAVE_OUTPUT_MS) this.saveOutput()
      if (this.interruptedAt !== null && now - this.interruptedAt > INTERRUPT_MS) {
        // The agent puts the prompt back in its input line.
        this.inputLine.lost()
        this.interruptedAt = null
        this.observe([{ type: 'turn-ended', failure: INTERRUPTED }])
      }
      const seconds = this.options.case.timeout ?? LIMITS.turnSeconds
      if (isTimed && this.phase !== 'idle' && this.workedMs > seconds * 1000) {
        void this.stop(timedOut(seconds, this.phase !== 'starting'))
      }
    } catch (error) {
      const message = `The evidence could not be recorded: ${messageOf(error)}.`
      void this.stop({ cause: 'unreadable', message, remedy: 'Check that the disk has room, then run the case again.' })
    }
  }

  private saveOutput(): void {
    const frames = this.terminal.recording.slice(this.savedFrames)
    if (frames.length > 0 || this.raw) addOutput(this.options.db, this.id, mergeFrames(frames), this.raw)
    this.savedFrames += frames.length
    this.savedAt = performance.now()
    this.raw = ''
  }

  private saveFiles(): void {
    this.filesSaved = this.filesSaved
      .then(async () => {
        saveProducedFiles(this.options.db, this.id, await collectProducedFiles(this.options.skill))
        this.options.onChange()
      })
      .catch((error: unknown) => this.options.onError(error))
  }

  write(data: string): void {
    const keys = typedKeys(data)
    // A key between the paste and its Enter would become part of the follow-up.
    if (keys && this.isSending) return
    if (keys && this.phase !== 'waiting') this.inputLine.typed(keys)
    if (isInterrupt(keys) && this.phase === 'working') this.interruptedAt = performance.now()
    this.terminal.write(data)
  }

  async sendFollowUp(written: string): Promise<void> {
    const text = withoutControls(written).trim()
    const refusal = this.options.listing.refuse(text)
    if (refusal) throw new Refusal(refusal.message, refusal.remedy)
    if (this.phase !== 'idle' || this.isSending) {
      throw new Refusal('The agent’s turn has not ended.', 'Send the follow-up once it has.')
    }
    if (!this.inputLine.isEmpty) {
      throw new Refusal(
        'You have typed in the terminal, so the follow-up could run together with that.',
        'Press Ctrl+C once in the terminal to clear its input line, then send again.',
      )
    }
    this.isSending = true
    for (const keys of this.options.agent.keysFor(text)) {
      this.terminal.write(keys)
      await sleep(keys.length > 1 ? BETWEEN_KEYS_MS : POLL_MS)
    }
    this.isSending = false
  }

  /** The evidence is final when this returns. The promise is for the processes and the workspace. */
  stop(failure: Failure): Promise<void> {
    this.stopping ??= this.finish(failure).catch((error: unknown) => this.options.onError(error))
    return this.stopping
  }

  private async finish(failure: Failure): Promise<void> {
    clearInterval(this.timer)
    try {
      try {
        this.poll()
      } finally {
        this.observe([{ type: 'turn-ended', failure }])
        this.saveOutput()
        endAttempt(this.options.db, this.id)
      }
    } finally {
      await this.terminal.end()
      this.saveFiles()
      await this.filesSaved
      await removePlace(this.options.skill)
    }
  }
}
