import { stripVTControlCharacters } from 'node:util'
import { awaitsUser, nextFollowUp, type Scripted } from '../../domain/judge/conversation'
import { eventsOf, type Evidence, type Failure, type Observation } from '../../domain/model/evidence'
import { outcomeOf } from '../../domain/judge/outcome'
import { oneLine, withoutControls } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import type { Cli, Launch } from '../agents/agent'
import { filesOf } from '../agents/channels'
import { noShellIn, unreadable } from '../agents/failures'
import { endOf } from '../files/tail'
import { crashed, ENDED_AT_LOAD, notRecorded, notStarted, timedOut } from './failures'
import type { Guardian } from '../process/guardian'
import { EXIT_MS, startHeadless, type Exit, type Headless } from '../process/headless'
import { POLL_MS, stopwatch } from './clocks'
import type { Recorder } from './recorder'
import { tagOf } from './workspace'

const LAST_WORDS = 300

export type Log = Pick<Recorder, 'skill' | 'evidence' | 'read' | 'observe' | 'awaitFiles' | 'end'> &
  Partial<Pick<Recorder, 'worksBetweenTurns'>>

export interface HeadlessOptions {
  readonly cli: Cli
  readonly launch: Launch
  readonly recorder: Log
  readonly case: Scripted
  readonly guardian: Guardian
  /** For each turn. */
  readonly seconds: number
  readonly endsAtLoad: boolean
  /** With `endsAtLoad`, another skill's load ends it too. */
  readonly isRouting?: boolean
  /** Its reason is the failure that ends the attempt. */
  readonly signal: AbortSignal
}

const isCompletion = (observation: Observation): boolean => observation.type === 'turn-ended' && !observation.failure

function hasLoaded(evidence: Evidence, { isRouting }: HeadlessOptions): boolean {
  return isRouting ? eventsOf(evidence, 'skill-loaded').length > 0 : outcomeOf(evidence).outcome === 'loaded'
}

/** Why an agent that has exited did not complete its turn. */
function failureAt(exit: Exit, { cli, recorder }: HeadlessOptions): Failure {
  if (exit.error) return notStarted(exit.error)
  if (exit.code === 0) return unreadable(cli, phrase('doubt.exited-early'))
  const said = oneLine(stripVTControlCharacters(endOf(filesOf(recorder.skill).stderr, 4 * LAST_WORDS)))
  return (
    noShellIn(cli, said) ??
    crashed(`${cli.name} ${cli.version}`, exit, said.length > LAST_WORDS ? `…${said.slice(-LAST_WORDS)}` : said)
  )
}

/** Records the turn. Resolves to the failure that ends it, or to null if the evidence has its end. */
async function follow(options: HeadlessOptions, exited: Promise<Exit>): Promise<Failure | null> {
  const { launch, recorder, seconds, signal } = options
  const lap = stopwatch()
  let leftMs = seconds * 1000
  const earlier = recorder.evidence.length
  let completion: Observation | undefined
  let exit: Exit | undefined
  let wake = (): void => undefined
  void exited.then((value) => ((exit = value), wake()))
  for (;;) {
    leftMs -= lap()
    const observations = [...recorder.read(launch), ...((exit && launch.conclude?.(exit.code)) ?? [])]
    // A completion is held back until the exit, because an agent may report the turn's cost after it.
    if (!completion && (completion = observations.find(isCompletion))) leftMs = EXIT_MS
    recorder.observe(observations.filter(({ type }) => !completion || type !== 'turn-ended'))
    const isOver = exit !== undefined || signal.aborted || leftMs < 0
    if (completion && isOver) recorder.observe([completion])

    const { evidence } = recorder
    if (evidence.slice(earlier).some(({ type }) => type === 'turn-ended')) return null
    if (exit) return failureAt(exit, options)
    if (!completion && options.endsAtLoad && hasLoaded(evidence, options)) return ENDED_AT_LOAD
    if (signal.aborted) return signal.reason as Failure
    if (isOver) return timedOut(seconds, evidence.length > 0)
    await new Promise<void>((resolve) => setTimeout((wake = resolve), POLL_MS))
  }
}

/** One turn in one process. Resolves, once that is gone, to the failure that ends the turn if the evidence has no end. */
async function takeTurn(options: HeadlessOptions): Promise<Failure | null> {
  const { cli, launch, recorder, guardian } = options
  const { skill } = recorder
  let agent: Headless | undefined
  try {
    const command = { program: cli.path, args: launch.args, env: launch.env, cwd: skill.workspace, tag: tagOf(skill) }
    agent = startHeadless(
      { ...command, loginLock: launch.loginLock },
      { ...filesOf(skill), input: launch.input },
      guardian,
    )
    return await follow(options, agent.exited)
  } catch (error) {
    return agent ? notRecorded(error) : notStarted(error)
  } finally {
    await agent?.end()
  }
}

/** One case in one headless agent. When this resolves, the agent has gone. The caller removes the workspace. */
export async function runHeadless(options: HeadlessOptions): Promise<void> {
  const { recorder, launch } = options
  let failure = await takeTurn(options)
  while (!failure && launch.resume) {
    const goesOn = nextFollowUp(options.case, recorder.evidence) ?? awaitsUser(options.case, recorder.evidence)
    if (goesOn && recorder.worksBetweenTurns) await recorder.awaitFiles(options.signal)
    if (goesOn && recorder.worksBetweenTurns && options.signal.aborted) failure = options.signal.reason as Failure
    const text = nextFollowUp(options.case, recorder.evidence)
    if (failure || text === undefined) break
    const turn = recorder.evidence.at(-1)?.turn
    failure = await takeTurn({ ...options, launch: { ...launch, ...launch.resume(withoutControls(text)) } })
    // A turn that failed before it began needs its prompt, or its end would be taken for the last turn's.
    if (failure && recorder.evidence.at(-1)?.turn === turn) recorder.observe([{ type: 'prompt', text }])
  }
  const isTested = await recorder.awaitFiles(options.signal)
  recorder.end(failure ?? (isTested ? null : (options.signal.reason as Failure)))
}
