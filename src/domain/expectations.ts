import type { Expectation } from './case'
import { eventsOf, replyOf, type EventOf, type Evidence } from './evidence'
import { executedPrograms, isConditional, isProgram } from './executed'

export type Result = 'pass' | 'fail' | 'not-measured'

export interface ExpectationResult extends Expectation {
  readonly result: Result
  /** What in the evidence gave this result. */
  readonly detail: string
}

type Reading = Pick<ExpectationResult, 'result' | 'detail'>

const UNFINISHED: Reading = { result: 'not-measured', detail: 'The turn did not complete.' }
const UNSEEN: Reading = { result: 'not-measured', detail: 'This agent shows no tool calls or loads.' }
const SHELL_COULD_NOT_RUN = [126, 127]

function isCompleted(turn: Evidence): boolean {
  return eventsOf(turn, 'turn-ended').some((end) => !end.failure)
}

function isStated(turn: Evidence): boolean {
  return eventsOf(turn, 'stated').length > 0
}

function replyHas(text: string, turn: Evidence, wanted: boolean): Reading {
  if (!isCompleted(turn)) return UNFINISHED
  const reply = replyOf(turn)
  if (!reply && isStated(turn)) return { result: 'not-measured', detail: 'No reply was pasted.' }
  // An author who expects "high water" means "High water" too, wherever the line wraps.
  const fold = (value: string): string => value.normalize('NFC').toLowerCase().replace(/\s+/g, ' ')
  const found = fold(reply).includes(fold(text))
  return {
    result: found === wanted ? 'pass' : 'fail',
    detail: found ? 'It is in the reply.' : 'It is not in the reply.',
  }
}

/** By the output as well as the exit code, which a pipe hides. */
function couldNotStart(wanted: string, { exitCode, output }: EventOf<'tool-result'>): boolean {
  const stem = (wanted.split('/').at(-1) ?? wanted).replace(/\.\w+$/, '')
  const isAboutIt = (line: string): boolean =>
    (/can't open file|Cannot find module|: No module named|^\S*sh: .*(No such file|not found|Permission denied)/.test(
      line,
    ) &&
      line.includes(stem)) ||
    /\bcd: .*(no such file|not a directory)/i.test(line)
  // A traceback shows that Python did start.
  return (
    SHELL_COULD_NOT_RUN.includes(exitCode ?? 0) || (!output.includes('Traceback') && output.split('\n').some(isAboutIt))
  )
}

function toolUsed(wanted: string, turn: Evidence): Reading {
  if (isStated(turn)) return UNSEEN
  const results = new Map(eventsOf(turn, 'tool-result').map((result) => [result.id, result]))
  const calls = eventsOf(turn, 'tool-call').filter(
    ({ tool, command }) =>
      [tool, tool.split('__').at(-1)].some((name) => name?.toLowerCase() === wanted.toLowerCase()) ||
      executedPrograms(command ?? '').some((program) => isProgram(wanted, program)),
  )
  const started = calls.flatMap((call) => {
    const result = results.get(call.id)
    return result && result.status !== 'denied' && !(call.command && couldNotStart(wanted, result))
      ? [{ ...call, result }]
      : []
  })
  const ran = started.find(({ command = '', result }) => result.status === 'ok' || !isConditional(wanted, command))
  if (ran) return { result: 'pass', detail: ran.summary }
  if (started.length > 0)
    return { result: 'not-measured', detail: 'The command failed, perhaps before it got that far.' }
  if (calls.some(({ id }) => results.get(id)?.status === 'denied')) {
    return { result: 'not-measured', detail: 'The call was refused.' }
  }
  if (!isCompleted(turn)) return UNFINISHED
  return { result: 'fail', detail: calls.length > 0 ? 'It was called, but could not be started.' : 'No call ran it.' }
}

function skillTriggered(skill: string, turn: Evidence): Reading {
  if (isStated(turn)) return UNSEEN
  const isIt = (name: string): boolean => name === skill || name.endsWith(`:${skill}`)
  if (eventsOf(turn, 'skill-loaded').some((load) => isIt(load.skill))) return { result: 'pass', detail: 'It loaded.' }
  if (!isCompleted(turn)) return UNFINISHED
  if (eventsOf(turn, 'skill-denied').some((denial) => isIt(denial.skill))) {
    return { result: 'not-measured', detail: 'Its load was refused.' }
  }
  return eventsOf(turn, 'skills-listed').some(({ skills }) => skills.some(isIt))
    ? { result: 'fail', detail: 'It was offered to the model and did not load.' }
    : { result: 'not-measured', detail: 'This set-up does not offer that skill to the model.' }
}

const KINDS: Record<
  Expectation['kind'],
  { label(value: string): string; read(value: string, turn: Evidence): Reading }
> = {
  contains: { label: (text) => `Reply contains “${text}”`, read: (text, turn) => replyHas(text, turn, true) },
  not_contains: {
    label: (text) => `Reply does not contain “${text}”`,
    read: (text, turn) => replyHas(text, turn, false),
  },
  tool_used: { label: (tool) => `Runs ${tool}`, read: toolUsed },
  skill_triggered: { label: (skill) => `Loads ${skill}`, read: skillTriggered },
}

export function isAboutReply({ kind }: Expectation): boolean {
  return kind === 'contains' || kind === 'not_contains'
}

export function expectationLabel({ kind, value }: Expectation): string {
  return KINDS[kind].label(value)
}

export function judgeExpectation(expectation: Expectation, turn: Evidence): ExpectationResult {
  return { ...expectation, ...KINDS[expectation.kind].read(expectation.value, turn) }
}
