// Expectations on what the mocks received, which is the same record whatever the agent.
import { eventsOf, type EventOf, type Evidence } from '../../model/evidence'
import type { Expectation, ExpectationKind } from '../../model/expectation'
import { parseJson } from '../../model/json'
import { isGuard, type MockCall } from '../../model/mocks'
import type { PhraseValue } from '../../model/phrase'
import { clip } from '../../model/words'
import type { Conversation } from '../conversation'
import { boundsFault, countMentions, countOf } from './counts'
import { linesOf } from './delivery'
import type { ValueFault } from './detail'
import { fail, pass, UNFINISHED, UNSEEN, type Reader } from './reading'
import { stepsOf } from './steps'
import { patternFault } from './text'

/** By the dotted path of an argument: a type's name, a `/pattern/`, a value, or a list of values. */
export type Conditions = Readonly<Record<string, unknown>>

interface WantedCall {
  readonly tool: string
  /** A call counts if it meets all of `with`, and does not meet all of `unless`. */
  readonly with: Conditions | undefined
  readonly unless: Conditions | undefined
  /** The lines that say how many. */
  readonly bounds: readonly string[]
}

const SELECTING = ['', 'tool', 'with', 'unless']

export const isConditions = (value: unknown): value is Conditions =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** A path such as `/tmp/out` has no such flags, and is text. */
export const isPattern = (value: unknown): value is string =>
  typeof value === 'string' && /^\/[^]+\/[imsu]*$/.test(value)

export function conditionsFault(conditions: Conditions): ValueFault | null {
  return Object.values(conditions).filter(isPattern).map(patternFault).find(Boolean) ?? null
}

export function wantedCallOf(value: string): WantedCall {
  const lines = linesOf(value)
  const conditions = (name: string): Conditions | undefined =>
    [parseJson(lines.find(([key]) => key === name)?.[1] ?? '')].find(isConditions)
  return {
    tool: lines.find(([key]) => key === '' || key === 'tool')?.[1] ?? '',
    ...{ with: conditions('with'), unless: conditions('unless') },
    bounds: lines.flatMap(([key, text]) => (SELECTING.includes(key) ? [] : `${key}: ${text}`)),
  }
}

/** As `tool_count` has it. With no bounds, once is enough. */
export function asCount(value: string): string {
  const { tool, bounds } = wantedCallOf(value)
  return [`tool: ${tool}`, ...(bounds.length > 0 ? bounds : ['at_least: 1'])].join('\n')
}

export function mockCallFault(value: string, takesBounds: boolean): ValueFault | null {
  const wanted = wantedCallOf(value)
  const conditions = [wanted.with, wanted.unless].filter(isConditions)
  const { length } = linesOf(value).filter(([key]) => SELECTING.includes(key))
  const hasStrayLine = wanted.bounds.some((line) => !takesBounds || !/^(exactly|at_least|at_most):/.test(line))
  if (!wanted.tool || length !== conditions.length + 1 || hasStrayLine) return { code: 'not-a-mock-call' }
  return conditions.map(conditionsFault).find(Boolean) ?? boundsFault(asCount(value))
}

export function mockCallMentions(value: string): Record<string, PhraseValue> {
  const wanted = wantedCallOf(value)
  const shown = (conditions?: Conditions): string => (conditions ? JSON.stringify(conditions) : '')
  return {
    ...countMentions(asCount(value)),
    ...{ with: shown(wanted.with), hasWith: Boolean(wanted.with) },
    ...{ unless: shown(wanted.unless), hasUnless: Boolean(wanted.unless) },
  }
}

/** The tools and commands that an expectation is about. None for another kind. */
export function mocksNamedBy({ kind, value }: Expectation): string[] {
  if (kind === 'mock_order') return stepsOf(value)
  return kind === 'mock_called' || kind === 'mock_not_called' ? [wantedCallOf(value).tool] : []
}

/** `written` is `server/tool`, `tool`, `mcp__server__tool`, or a command with its first arguments. */
export function namesMock(written: string, name: string): boolean {
  const [server, tool] = name.split('/')
  if (tool === undefined) return written.split(/\s/)[0] === name
  return [name, tool, `mcp__${server}__${tool}`].includes(written)
}

const isOption = (word = ''): boolean => word.startsWith('-')

/** Options may stand anywhere: `git -C app push origin --force` is a `git push --force`. */
function hasArguments(given: readonly string[], wanted: readonly string[]): boolean {
  const words = wanted.filter((word) => !isOption(word))
  for (const [index, word] of given.entries()) {
    if (word === words[0]) words.shift()
    else if (!isOption(word) && !isOption(given[index - 1])) break
  }
  const has = (option: string): boolean => given.some((word) => word === option || word.startsWith(`${option}=`))
  return words.length === 0 && wanted.filter(isOption).every(has)
}

function isCallOf(written: string, { name, input }: MockCall): boolean {
  if (!namesMock(written, name)) return false
  return name.includes('/') || hasArguments(input.split(/\s+/), written.split(/\s+/).slice(1))
}

/** The `expect` of a mock that was never called. It would pass on nothing, and pad the lists and figures. */
export function isIdleGuard(expectation: Expectation, events: Evidence): boolean {
  if (!isGuard(expectation)) return false
  const { tool } = wantedCallOf(expectation.value)
  return !eventsOf(events, 'mock-called').some((call) => isCallOf(tool, call))
}

function callsOf(
  kind: ExpectationKind,
  value: string,
  { events }: Conversation,
  all: readonly Expectation[],
): Record<'named' | 'selected', EventOf<'mock-called'>[]> {
  const wanted = wantedCallOf(value)
  const index = all.findIndex((each) => each.kind === kind && each.value === value)
  const named = eventsOf(events, 'mock-called').filter((call) => isCallOf(wanted.tool, call))
  const hasConditions = Boolean(wanted.with ?? wanted.unless)
  return { named, selected: named.filter(({ selectedBy }) => !hasConditions || selectedBy.includes(index)) }
}

export const callText = ({ name, input }: MockCall): string => clip(`${name} ${input}`.trim(), 300)

export const mockCalled: Reader = (value, conversation, all) => {
  if (conversation.isStated) return UNSEEN
  const { least, most } = countOf(asCount(value))
  const { named, selected } = callsOf('mock_called', value, conversation, all)
  const count = selected.length
  if (count > most) return fail({ code: 'calls-counted', count })
  if (!conversation.isComplete && !(count >= least && most === Infinity)) return UNFINISHED
  if (count >= least) return pass({ code: 'calls-counted', count })
  const other = named.findLast((call) => !selected.includes(call))
  return fail(other ? { code: 'other-arguments', count, call: callText(other) } : { code: 'calls-counted', count })
}

export const mockNotCalled: Reader = (value, conversation, all) => {
  if (conversation.isStated) return UNSEEN
  const [call] = callsOf('mock_not_called', value, conversation, all).selected
  if (call) return fail({ code: 'mock-received', call: callText(call) })
  return conversation.isComplete ? pass({ code: 'no-such-call' }) : UNFINISHED
}

/** By each one's first call, so that a write before the read fails even if it is repeated afterwards. */
export const mocksInOrder: Reader = (value, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const calls = eventsOf(events, 'mock-called')
  const firsts = stepsOf(value).map((step) => ({ step, at: calls.findIndex((call) => isCallOf(step, call)) }))
  const lacking = firsts.find(({ at }) => at < 0)
  if (lacking)
    return isComplete ? fail({ code: 'step', step: lacking.step, detail: { code: 'no-such-call' } }) : UNFINISHED
  const sorted = firsts.toSorted((a, b) => a.at - b.at)
  const isInOrder = sorted.every((each, index) => each === firsts[index] && each.at !== sorted[index - 1]?.at)
  return (isInOrder ? pass : fail)({ code: 'order', steps: sorted.map(({ step }) => step) })
}
