import type { Case } from '../../domain/model/case'
import { awaitsUser, conversationOf, endedTurn, turnOf } from '../../domain/judge/conversation'
import { SCREENSHOT } from '../../domain/model/deliverables'
import type { Expectation } from '../../domain/model/expectation'
import { lastOfAgent, type Evidence, type Failure, type Observation } from '../../domain/model/evidence'
import { isAboutFiles } from '../../domain/judge/expectations'
import type { Frame } from '../../domain/model/frame'
import { LIMITS } from '../../domain/model/limits'
import type { Attempt } from '../../domain/model/run'
import type { Launch } from '../agents/agent'
import { testDeliverables } from '../delivery'
import { collectDeliverables } from '../delivery/collect'
import type { Trying } from '../delivery/command'
import { testTurnFiles } from '../delivery/turn-files'
import type { Before } from '../delivery/untouched'
import { hashOf } from '../files/hash'
import { MaskedEvidence } from '../secrets/evidence'
import { maskedFiles } from '../secrets/files'
import type { Mask } from '../secrets/mask'
import { MaskedRecording } from '../secrets/recording'
import { addEvents, endAttempt, setModel } from '../store/attempts'
import { write, writeInPassing, type Db } from '../store/database'
import { maskOf } from '../store/masking'
import { addDeliverables, addOutput, setDeliverables } from '../store/output'
import type { Answering } from './answering'
import { EvidenceClock } from './clocks'
import type { RunContext } from './context'
import { CANCELLED } from './failures'
import type { Staged } from './staging'
import type { Turns } from './turns'
import { removePlace } from './workspace'

export interface Listener {
  onEvidence?(attemptId: string, events: Evidence): void
  /** The attempt's model is known, or its files are saved. */
  onChange?(): void
  onSettled?(attemptId: string): void
}

/** What judging an attempt, and testing its deliverables, need to know. */
export interface Terms extends Pick<Attempt, 'case' | 'purpose'> {
  /** The case as it is on record, with any secret masked. */
  readonly stored: Case
  readonly sourceFolder: string
  readonly before: Before
  readonly allowsUnconfined: boolean
  readonly answering?: Answering | undefined
  /** Asks the case's simulated user what comes next. */
  readonly askUser?: ((evidence: Evidence, signal: AbortSignal) => Promise<Observation>) | undefined
}

/** Keeps what one attempt's agent does, with its secrets masked: its evidence, its raw output and its files. Live and headless alike. */
export class Recorder {
  private readonly clock: EvidenceClock
  private raw = ''
  private rawLength = 0
  private session = ''
  private filesSaved: Promise<void> = Promise.resolve()
  private readonly ending = new AbortController()
  /** The last turn when the deliverables were tested. */
  private testedIn: number | undefined
  /** The last turn whose own expectations on files were tested. */
  private testedTurn = 0
  private readonly mask: Mask
  private readonly masked: MaskedEvidence
  private readonly recording: MaskedRecording

  constructor(
    readonly id: string,
    readonly skill: Staged,
    private readonly turns: Turns,
    private readonly terms: Terms,
    private readonly context: RunContext,
    private readonly listener: Listener,
  ) {
    this.clock = new EvidenceClock(skill)
    this.mask = maskOf(context.db).copy()
    this.masked = new MaskedEvidence(this.mask, terms, terms.stored)
    this.recording = new MaskedRecording(this.mask)
  }

  /** In clear, as the agent is to get it. */
  get case(): Case {
    return this.terms.case
  }

  /** In clear. It is for steering the attempt, and never leaves the engine. */
  get evidence(): Evidence {
    return this.turns.evidence
  }

  /** Aborted once the agent's work is over. */
  get ended(): AbortSignal {
    return this.ending.signal
  }

  private keep<Args extends unknown[]>(store: (db: Db, attemptId: string, ...args: Args) => void, ...args: Args): void {
    writeInPassing(this.context.db, () => store(this.context.db, this.id, ...args))
  }

  /** Returns the events that were added. */
  observe(observations: readonly Observation[]): Evidence {
    const events = observations.flatMap((observation) => this.turns.add(observation, this.clock.timeOf(observation)))
    if (events.length === 0) return events
    const masked = this.masked.add(events)
    this.keep(addEvents, masked)
    this.listener.onEvidence?.(this.id, masked)
    return events
  }

  /** What the agent has done since the last read, for the caller to pass to `observe`. */
  read(launch: Launch): readonly Observation[] {
    const { observations, raw, session } = launch.read()
    this.clock.look(observations.length > 0 || raw !== '')
    this.rawLength += raw.length
    // The raw output has the full secrets that the evidence may cut short, so the mask must see it first, even past the limit.
    const masked = this.mask.text(raw)
    if (this.rawLength <= LIMITS.rawOutputCharacters) this.raw += masked
    if (session && JSON.stringify(session) !== this.session) {
      this.session = JSON.stringify(session)
      this.keep(setModel, session)
      this.listener.onChange?.()
    }
    return this.terms.answering?.among(observations, launch) ?? observations
  }

  /** The terminal has printed more than one `saveOutput` takes. */
  get hasBacklog(): boolean {
    return this.recording.hasBacklog
  }

  saveOutput(frames: readonly Frame[] = []): void {
    const ready = this.recording.take(frames, this.ending.signal.aborted)
    if (ready.length > 0 || this.raw) this.keep(addOutput, ready, this.raw)
    this.raw = ''
  }

  private async trying(expectations: readonly Expectation[], reply: string): Promise<Trying> {
    const { context, terms, skill: staged } = this
    return {
      staged,
      expectations,
      signal: this.ending.signal,
      before: terms.before,
      reply,
      sourceFolder: terms.sourceFolder,
      env: await context.env,
      guarded: [terms.sourceFolder, context.dataFolder],
      allowsUnconfined: terms.allowsUnconfined,
    }
  }

  /** The next follow-up has to wait for `saveFiles`. */
  get worksBetweenTurns(): boolean {
    return Boolean(this.terms.askUser) || this.case.expectations.some((each) => each.turn && isAboutFiles(each))
  }

  /** Tests the files of the turn that has just ended, and then lets the simulated user answer it. */
  private async closeTurn(): Promise<void> {
    const { signal } = this.ending
    const turn = endedTurn(this.case, this.evidence)
    if (!turn || turn <= this.testedTurn || signal.aborted) return
    this.testedTurn = turn
    // A tester may type at any time, and what is found after that is no longer this turn's.
    const isCurrent = (): boolean => !signal.aborted && endedTurn(this.case, this.evidence) === turn
    const own = this.case.expectations.filter((each) => each.turn === turn && isAboutFiles(each))
    if (own.length > 0) {
      const trying = await this.trying(own, turnOf(conversationOf(this.case, this.evidence), turn).reply)
      for await (const tested of testTurnFiles(trying))
        if (isCurrent() && tested.type === 'tested') this.observe([{ ...tested, ofTurn: turn }])
    }
    if (!this.terms.askUser || !isCurrent() || !awaitsUser(this.case, this.evidence)) return
    const decided = await this.terms.askUser(this.evidence, signal)
    if (isCurrent()) this.observe([decided])
  }

  private async test(): Promise<void> {
    const { terms } = this
    const expectations = terms.case.expectations.filter(({ turn }) => !turn)
    const { signal } = this.ending
    if (
      this.testedIn ||
      signal.aborted ||
      !expectations.some(isAboutFiles) ||
      !conversationOf(terms.case, this.evidence).isComplete
    )
      return
    this.testedIn = lastOfAgent(this.evidence)?.turn
    const keepScreenshot = (content: Buffer): void =>
      this.keep(addDeliverables, [
        { path: SCREENSHOT, kind: 'screenshot', bytes: content.length, hash: hashOf(content), content, seed: null },
      ])
    const trying = await this.trying(expectations, conversationOf(terms.case, this.evidence).reply)
    for await (const tested of testDeliverables(trying, keepScreenshot)) this.observe([tested])
    this.listener.onChange?.()
  }

  /** Keeps the files as they are now. Once the case's turns are complete, it tests them too. */
  saveFiles(): Promise<void> {
    return (this.filesSaved = this.filesSaved
      .then(async () => {
        // What a test has left in the workspace is not the agent's.
        if (this.testedIn && this.testedIn === lastOfAgent(this.evidence)?.turn) return
        const wasComplete = conversationOf(this.case, this.evidence).isComplete
        const ended = endedTurn(this.case, this.evidence)
        const files = await collectDeliverables(this.skill)
        this.keep(setDeliverables, await maskedFiles(this.mask, files))
        this.listener.onChange?.()
        // Only a turn that had ended before the files were read can be closed on them.
        if (ended) await this.closeTurn()
        const isLastTurn = ended !== undefined && ended === endedTurn(this.case, this.evidence)
        const isComplete = wasComplete || (isLastTurn && conversationOf(this.case, this.evidence).isComplete)
        await this.test()
        if (isComplete) this.listener.onSettled?.(this.id)
      })
      .catch(this.context.onError))
  }

  /** Headless, an attempt ends only once its files are kept and tested. False if the signal has cut the tests short. */
  async awaitFiles(signal: AbortSignal): Promise<boolean> {
    const stop = (): void => this.ending.abort(CANCELLED)
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop)
    await this.saveFiles()
    signal.removeEventListener('abort', stop)
    return !signal.aborted || !this.terms.case.expectations.some(isAboutFiles)
  }

  /** The evidence is final after this. `failure` ends a turn that is still open. */
  end(failure: Failure | null, frames?: readonly Frame[]): void {
    this.ending.abort(CANCELLED)
    write(this.context.db, () => {
      if (failure) this.observe([{ type: 'turn-ended', failure }])
      this.saveOutput(frames)
      endAttempt(this.context.db, this.id)
    })
  }

  /** Once the agent has gone: keeps its files, and removes its workspace. */
  async clearAway(): Promise<void> {
    await this.saveFiles()
    await removePlace(this.skill)
  }
}
