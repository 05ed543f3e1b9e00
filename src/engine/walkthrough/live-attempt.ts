import { setTimeout as sleep } from 'node:timers/promises'
import { nextFollowUp } from '../../domain/judge/conversation'
import { isStatedFor } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import { lastOfAgent, phaseOf, type Failure, type Observation, type Phase } from '../../domain/model/evidence'
import type { Frame } from '../../domain/model/frame'
import { Refusal, refusal } from '../../messages/problem'
import { withoutControls } from '../../domain/model/words'
import { INTERRUPTED } from '../../messages/outcome'
import type { Agent, Answered, Cli, Launch, Output } from '../agents/agent'
import { POLL_MS, stopwatch } from '../attempts/clocks'
import type { LiveContext } from '../attempts/context'
import { ABANDONED, crashed, notRecorded, timedOut } from '../attempts/failures'
import type { Recorder } from '../attempts/recorder'
import { failureOnClosing, noteCollecting } from '../attempts/recovery'
import { tagOf } from '../attempts/workspace'
import { Terminal } from '../process/terminal'
import { commandNameIn } from '../workspaces/around'
import { Answers, asksAlone } from './answers'
import { InputLine, isInterrupt, typedKeys } from './input-line'
import { Opening } from './opening'

const SAVE_OUTPUT_MS = 1000
/** Where Esc leaves no trace in the agent's output, silence this long after it is the sign. */
const INTERRUPT_MS = 1500
/** The agent takes an Enter that follows a paste at once for part of the paste. */
const BETWEEN_KEYS_MS = 300
/** An agent writes down its model's question a moment before it shows it. */
const QUESTION_SHOWN_MS = 1500
/** A key may have answered a remembered request already. Until the log shows that, ours could allow the next one. */
const KEY_LOGGED_MS = 1000

export interface LiveOptions {
  readonly agent: Agent
  readonly cli: Cli
  readonly launch: Launch
  readonly recorder: Recorder
  readonly case: Case
  /** For each of the case's own turns. */
  readonly seconds: number
}

/** One case in one interactive agent, from its launch until the workspace is gone. */
export class LiveAttempt {
  readonly terminal: Terminal
  private readonly inputLine = new InputLine()
  private readonly answers: Answers
  private readonly opening: Opening
  private readonly timer: NodeJS.Timeout
  /** A custom agent shows no turns, so only the tester can say how one ended. */
  private readonly hasTurns: boolean
  private readonly lap = stopwatch()
  private savedAt = performance.now()
  private workedMs = 0
  private interruptedAt: number | null = null
  private pressedAt = -Infinity
  private savedFrames = 0
  private isSending = false
  /** How many of the case's follow-ups have been sent. */
  private followedUp = 0
  /** Resolves when the files of the last turn that ended are kept and tested. */
  private collected: Promise<void> | null = null
  private isCollecting = false
  private answering: Promise<void> = Promise.resolve()
  private stopping: Promise<void> | null = null

  constructor(
    private readonly options: LiveOptions,
    private readonly context: LiveContext,
  ) {
    const { agent, cli, launch, recorder } = options
    const { id, skill } = recorder
    this.answers = new Answers(agent.answerKeys)
    this.hasTurns = !isStatedFor(agent.id)
    const command = { program: cli.path, args: launch.args, env: launch.env, cwd: skill.workspace, tag: tagOf(skill) }
    this.terminal = new Terminal(id, { ...command, loginLock: launch.loginLock }, context.screen)
    this.opening = new Opening(launch.opening, this.terminal, BETWEEN_KEYS_MS)
    this.timer = setInterval(() => this.tick(), POLL_MS)
    void this.terminal.exited.then((exit) => this.stop(crashed(cli.name, exit)))
  }

  get isLive(): boolean {
    return this.stopping === null
  }

  private get phase(): Phase {
    return phaseOf(this.options.recorder.evidence)
  }

  private observe(observations: readonly Observation[]): void {
    const { recorder } = this.options
    const endsTurn = observations.some(({ type }) => type === 'turn-ended')
    if (endsTurn) noteCollecting(this.context.db, recorder.id, true)
    const events = recorder.observe(observations)
    // The prompt is written out a moment after it is sent, which may be after the Esc that takes it back.
    if (events.some(({ type }) => type !== 'prompt' && type !== 'skills-listed')) this.interruptedAt = null
    if (events.some(({ type }) => type === 'prompt') && events.at(-1)?.turn !== 1) this.inputLine.sent()
    if (endsTurn || events.some(({ type }) => type === 'turn-ended')) this.collect().catch(this.context.onError)
  }

  private async collect(): Promise<void> {
    const { recorder } = this.options
    const collected = (this.collected = recorder.saveFiles())
    this.isCollecting = true
    await collected
    if (collected === this.collected) this.isCollecting = false
    if (collected === this.collected) noteCollecting(this.context.db, recorder.id, false)
  }

  private poll(): void {
    const { recorder, launch } = this.options
    const read = (): Output => {
      const output = launch.read()
      return { ...output, observations: this.answers.among(output.observations) }
    }
    const answer = (answered: Answered): void =>
      void (this.answering = this.answering.then(() => this.typeAnswers(answered)).catch(this.context.onError))
    this.observe(recorder.read({ answer, ...launch, read }))
  }

  private async typeAnswers({ questions, answers }: Answered): Promise<void> {
    if (!answers) return
    this.isSending = true
    await sleep(QUESTION_SHOWN_MS)
    for (const keys of this.options.agent.keysForAnswers?.(questions, answers.map(withoutControls)) ?? []) {
      if (!this.isLive || this.phase === 'idle' || !asksAlone(this.options.recorder.evidence)) break
      this.pressedAt = performance.now()
      this.terminal.write(keys)
      await sleep(BETWEEN_KEYS_MS)
    }
    this.isSending = false
  }

  private tick(): void {
    const { recorder, seconds } = this.options
    try {
      const now = performance.now()
      const last = lastOfAgent(recorder.evidence)
      const isOwnTurn = this.hasTurns && (last?.turn ?? 1) <= this.followedUp + 1
      const isAwaited = last !== undefined && last.turn === this.followedUp
      const isTimed = isOwnTurn && (isAwaited || ['starting', 'working'].includes(this.phase))
      const passedMs = this.lap()
      if (isTimed) this.workedMs += passedMs
      this.poll()
      this.opening.advance(now)
      const keys = !this.isSending && now - this.pressedAt > KEY_LOGGED_MS && this.options.launch.takeKeys?.()
      if (keys) this.terminal.write(keys)
      if (now - this.savedAt > SAVE_OUTPUT_MS || recorder.hasBacklog) recorder.saveOutput(this.takeFrames())
      if (this.interruptedAt !== null && now - this.interruptedAt > INTERRUPT_MS) {
        this.interruptedAt = null
        if (this.phase === 'working') {
          // The agent puts the prompt back in its input line.
          this.inputLine.lost()
          this.observe([{ type: 'turn-ended', failure: INTERRUPTED }])
        }
      }
      this.followUp()
      if (isTimed && (isAwaited || this.phase !== 'idle') && this.workedMs > seconds * 1000) {
        void this.stop(timedOut(seconds, this.phase !== 'starting'))
      }
    } catch (error) {
      void this.stop(notRecorded(error))
    }
  }

  /** Sends the case's next follow-up. After stray keys it waits until the tester has cleared the input line. */
  private followUp(): void {
    const { evidence } = this.options.recorder
    if (!this.hasTurns || this.isSending || !this.inputLine.isEmpty || evidence.at(-1)?.turn !== this.followedUp + 1)
      return
    if (this.isCollecting && this.options.recorder.worksBetweenTurns) return
    const text = nextFollowUp(this.options.case, evidence)
    if (text === undefined) return
    ;[this.followedUp, this.workedMs] = [this.followedUp + 1, 0]
    this.sendFollowUp(text).catch(this.context.onError)
  }

  /** Saves the terminal as the tester sees it, without waiting for a pause in its output. */
  saveShown(): void {
    if (this.phase !== 'idle') return
    this.options.recorder.saveOutput(this.takeFrames())
    // Only a save with nothing new lets go of the end of the output.
    this.options.recorder.saveOutput()
  }

  private takeFrames(): Frame[] {
    const frames = this.terminal.recording.slice(this.savedFrames)
    this.savedFrames += frames.length
    this.savedAt = performance.now()
    return frames
  }

  write(data: string): void {
    const keys = typedKeys(data)
    // A key between the paste and its Enter would become part of the follow-up.
    if (keys && (this.isSending || this.opening.isTyping)) return
    if (keys && this.phase !== 'waiting') this.inputLine.typed(keys)
    this.answers.pressed(keys)
    this.press(data)
  }

  /** An Esc can take back a prompt that is not yet on record, but not one that is sent after it. */
  private press(data: string): void {
    const keys = typedKeys(data)
    if (keys) this.pressedAt = performance.now()
    if (keys === '\r') this.interruptedAt = null
    const isUnseen = this.options.agent.hidesInterrupt && isInterrupt(keys) && this.phase !== 'waiting'
    if (isUnseen) this.interruptedAt = performance.now()
    this.terminal.write(data)
  }

  async sendFollowUp(written: string): Promise<void> {
    const { agent, recorder } = this.options
    const text = withoutControls(written).trim()
    const objection = agent.refuse(text, commandNameIn(text, recorder.skill))
    if (objection) throw new Refusal(objection)
    if (this.phase !== 'idle' || this.isSending) {
      throw refusal('walking.turn-running')
    }
    if (!this.inputLine.isEmpty) {
      throw refusal('walking.input-not-empty')
    }
    this.isSending = true
    for (const keys of agent.keysFor(text, recorder.skill.name)) {
      this.press(keys)
      await sleep(keys.length > 1 ? BETWEEN_KEYS_MS : POLL_MS)
    }
    this.isSending = false
  }

  /** The evidence is final when this returns. The promise is for the processes and the workspace. */
  stop(failure: Failure): Promise<void> {
    this.stopping ??= this.finish(failure).catch(this.context.onError)
    return this.stopping
  }

  private endedBy(failure: Failure): Failure | null {
    if (!this.hasTurns) return null
    return failure === ABANDONED ? failureOnClosing(this.options.case, this.options.recorder.evidence, false) : failure
  }

  private async finish(failure: Failure): Promise<void> {
    const { recorder } = this.options
    clearInterval(this.timer)
    try {
      try {
        this.poll()
      } finally {
        recorder.end(this.endedBy(failure), this.takeFrames())
      }
    } finally {
      await this.terminal.end()
      await recorder.clearAway()
    }
  }
}
