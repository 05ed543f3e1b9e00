import type { Case } from '../../domain/case'
import type { Activity } from '../../domain/contract'
import type { Failure } from '../../domain/evidence'
import { messageOf, problemOf, Refusal } from '../../domain/problem'
import type { Agent } from '../agents/agent'
import { addEvents, createAttempt, endAttempt } from '../store/attempts'
import type { RunContext } from './context'
import { CANCELLED } from './failures'
import { LiveAttempt } from './live-attempt'
import { PreparedAgent, type Subject } from './prepared-agent'
import type { Terminal } from './terminal'
import { removePlace } from './workspace'

/** An agent that is not ready this long after its launch is probably asking the tester something. */
const ASKING_AFTER_MS = 2000

/** Runs a walkthrough's attempts, one at a time. */
export class Runner {
  private current: LiveAttempt | null = null
  private prepared: PreparedAgent | null = null
  private preparing: { abort: AbortController; terminal: Terminal | null; asking: boolean } | null = null
  private readonly cleanUps = new Set<Promise<void>>()

  constructor(private readonly context: RunContext) {}

  get live(): LiveAttempt | null {
    return this.current?.isLive ? this.current : null
  }

  get activity(): Activity {
    const { preparing } = this
    return {
      preparing: preparing && { terminalId: preparing.terminal?.id ?? null, asking: preparing.asking },
      liveAttemptId: this.live?.id ?? null,
      nextIsReady: this.prepared?.isNextReady ?? false,
    }
  }

  get terminal(): Terminal | null {
    return this.preparing?.terminal ?? this.live?.terminal ?? null
  }

  write(terminalId: string, data: string): void {
    if (this.live?.id === terminalId) this.live.write(data)
    else if (this.terminal?.id === terminalId) this.terminal.write(data)
  }

  private inBackground(cleanUp: Promise<void>): void {
    const tracked = cleanUp.catch(this.context.onError).finally(() => this.cleanUps.delete(tracked))
    this.cleanUps.add(tracked)
  }

  /** Resolves to null when the tester cancels. */
  async prepare(agent: Agent, subject: Subject): Promise<PreparedAgent | null> {
    if (this.prepared?.agent === agent && this.prepared.revisionId === subject.revision.id) return this.prepared
    this.release()
    const preparing: NonNullable<Runner['preparing']> = { abort: new AbortController(), terminal: null, asking: false }
    const { signal } = preparing.abort
    let timer: NodeJS.Timeout | undefined
    const update = (change: Partial<typeof preparing>): void => {
      this.preparing = Object.assign(preparing, change)
      this.context.onChange()
    }
    const onTerminal = (terminal: Terminal): void => {
      update({ terminal })
      timer = setTimeout(() => update({ asking: true }), ASKING_AFTER_MS)
    }
    update({})
    try {
      const prepared = await PreparedAgent.prepare(agent, subject, this.context, { signal, onTerminal })
      return signal.aborted ? null : (this.prepared = prepared)
    } catch (error) {
      if (signal.aborted) return null
      throw error
    } finally {
      clearTimeout(timer)
      this.preparing = null
      this.context.onChange()
    }
  }

  cancelPreparing(): void {
    this.preparing?.abort.abort()
  }

  async start(prepared: PreparedAgent, runId: string, subject: Subject, snapshot: Case): Promise<void> {
    const { db, screen, dataFolder, onChange, onEvidence, onError } = this.context
    const { agent, cli, listing } = prepared
    this.stop()
    const skill = await prepared.takeWorkspace()
    const id = createAttempt(db, runId, {
      ...{ case: snapshot, revision: subject.revision, mode: 'live' },
      ...{ agent: agent.id, agentVersion: cli.version, setup: listing.setup },
    })
    const fail = (failure: Failure): void => {
      addEvents(db, id, [{ type: 'turn-ended', failure, turn: 1, at: 0 }])
      endAttempt(db, id)
      this.inBackground(removePlace(skill))
    }
    const refusal = listing.refuse(snapshot.prompt)
    if (refusal) return fail({ cause: 'refused', ...refusal })
    try {
      const live = new LiveAttempt({
        ...{ id, db, agent, cli, listing, skill, screen, onChange, onError },
        case: snapshot,
        guarded: { source: subject.folder, data: dataFolder },
        onEvidence: (events) => onEvidence(id, events),
      })
      this.current = live
    } catch (error) {
      const message = `The agent could not be started: ${messageOf(error)}.`
      fail({ cause: 'crash', ...problemOf(error), ...(error instanceof Refusal ? {} : { message }) })
    }
    this.inBackground(prepared.stageNext().then(onChange))
  }

  stop(failure: Failure = CANCELLED): void {
    if (this.current) this.inBackground(this.current.stop(failure))
    this.current = null
  }

  /** Stops the agent and gives up the staged workspace. */
  release(failure?: Failure): void {
    this.stop(failure)
    if (this.prepared) this.inBackground(this.prepared.dispose())
    this.prepared = null
  }

  /** Resolves when no process or workspace is left. */
  async settled(): Promise<void> {
    await Promise.all(this.cleanUps)
  }
}
