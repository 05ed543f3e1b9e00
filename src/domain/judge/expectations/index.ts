import type { Case } from '../../model/case'
import { lineOf } from '../../model/command-line'
import { eventsOf } from '../../model/evidence'
import type { Aspect, Expectation, ExpectationKind } from '../../model/expectation'
import { isGuard, isUnanswered } from '../../model/mocks'
import type { PhraseValue } from '../../model/phrase'
import { resultToRead } from '../../model/remark'
import { turnOf, type Conversation } from '../conversation'
import { givesAnswer } from './answer'
import { countMentions, countPresence, replyCount, replyCountFault, toolCount, toolCountFault } from './counts'
import {
  aboutFile,
  aboutFileFault,
  checkerFault,
  commandFault,
  commandOf,
  pageFault,
  pageStepsOf,
  pathFault,
} from './delivery'
import type { ValueFault } from './detail'
import { hindranceIn } from './hindrance'
import { hasField, isOnlyJson, matchesSchema, type Validate } from './json'
import { withinSeconds, withinTokens, withinToolCalls } from './limits'
import { asCount, mockCalled, mockCallFault, mockCallMentions, mockNotCalled, mocksInOrder } from './mock-calls'
import { negated, onReply, UNFINISHED, unknown, UNSEEN, UNTESTED, type Reader, type Reading } from './reading'
import { inOrder, skillsInOrder, skillTriggered, stepsOf, toolAttempted, toolNotUsed, toolUsed } from './steps'
import { contains, matches, patternFault } from './text'

export interface ExpectationResult extends Expectation, Reading {
  readonly group: Aspect
}

/** Its name, example and label are in the catalogue, under `expectation.<kind>`. */
interface Kind {
  readonly group: Aspect
  /** A baseline has no skill, and is asked only about its reply and files. The engine tests those on files, in the workspace. */
  readonly about: 'reply' | 'files' | 'steps' | 'cost' | 'skill'
  /** The result that comes from finding something. Only that result can be trusted when evidence is incomplete. */
  readonly presence: 'pass' | 'fail' | 'neither' | ((value: string, reading: Reading) => 'pass' | 'fail')
  /** A call that was refused could have broken it, so it cannot pass after one. */
  readonly isShieldedByRefusal?: true
  /** Whether the missing part of a cut reply could change even that result. */
  readonly needsWhole?: (value: string) => boolean
  /** A case can have only one. */
  readonly isSingle?: true
  /** The parts of a value that its label names, beside the value itself. */
  mentions?(value: string): { readonly steps?: readonly string[]; readonly [name: string]: PhraseValue }
  /** What is wrong with a value. */
  fault?(value: string): ValueFault | null
  readonly read?: Reader
  /** Used instead of `read` when the author's value could make it run for ever. The engine runs it with a time limit. */
  test?(value: string, reply: string, validate: Validate, asked?: number): Reading
}

/** Whether a pattern uses `$` or a negative lookahead, which both depend on the rest of the text. */
const looksToEnd = (pattern: string): boolean => /\$|\(\?!/.test(pattern.replace(/\\./g, ''))
const ON_JSON = { about: 'reply', presence: 'pass', needsWhole: () => true } as const
const ON_FILES = { group: 'outcome', about: 'files', presence: 'pass' } as const
const ON_CALLS = { group: 'outcome', about: 'steps', mentions: mockCallMentions } as const
const ON_UNTOUCHED = { ...ON_FILES, presence: 'fail', isShieldedByRefusal: true, fault: pathFault } as const

const order = (code: 'too-few-steps' | 'too-few-skills'): Pick<Kind, 'presence' | 'mentions' | 'fault'> => ({
  presence: 'pass',
  mentions: (value) => ({ steps: stepsOf(value) }),
  fault: (value) => (new Set(stepsOf(value)).size < Math.max(2, stepsOf(value).length) ? { code } : null),
})

const limit = (read: Reader): Kind => ({
  ...{ group: 'efficiency', about: 'cost', presence: 'fail', isSingle: true, read },
  mentions: (value) => ({ most: Number(value) }),
  fault: (value) => (/^\d+(\.\d+)?$/.test(value) ? null : { code: 'not-a-number' }),
})

export const KINDS: Readonly<Record<ExpectationKind, Kind>> = {
  skill_triggered: { group: 'outcome', about: 'skill', presence: 'pass', isSingle: true, read: skillTriggered },
  skill_order: { ...order('too-few-skills'), group: 'outcome', about: 'skill', read: skillsInOrder },
  tool_used: { group: 'style', about: 'steps', presence: 'pass', read: toolUsed },
  tool_attempted: { group: 'style', about: 'steps', presence: 'pass', read: toolAttempted },
  tool_not_used: { group: 'style', about: 'steps', presence: 'fail', read: toolNotUsed },
  tool_order: { ...order('too-few-steps'), group: 'style', about: 'steps', read: inOrder },
  tool_count: {
    group: 'style',
    about: 'steps',
    presence: countPresence,
    mentions: countMentions,
    fault: toolCountFault,
    read: toolCount,
  },
  mock_called: {
    ...ON_CALLS,
    presence: (value, reading) => countPresence(asCount(value), reading),
    fault: (value) => mockCallFault(value, true),
    read: mockCalled,
  },
  mock_not_called: {
    ...ON_CALLS,
    presence: 'fail',
    isShieldedByRefusal: true,
    fault: (value) => mockCallFault(value, false),
    read: mockNotCalled,
  },
  mock_order: { ...ON_CALLS, ...order('too-few-steps'), read: mocksInOrder },
  contains: { group: 'outcome', about: 'reply', presence: 'pass', read: onReply(contains) },
  not_contains: {
    group: 'style',
    about: 'reply',
    presence: 'fail',
    read: onReply((text, reply) => negated(contains(text, reply))),
  },
  matches: {
    group: 'outcome',
    about: 'reply',
    presence: 'pass',
    needsWhole: looksToEnd,
    fault: patternFault,
    test: matches,
  },
  not_matches: {
    group: 'style',
    about: 'reply',
    presence: 'fail',
    needsWhole: looksToEnd,
    fault: patternFault,
    test: (pattern, reply) => negated(matches(pattern, reply)),
  },
  reply_count: {
    group: 'outcome',
    about: 'reply',
    presence: countPresence,
    needsWhole: () => true,
    mentions: countMentions,
    fault: replyCountFault,
    test: (value, reply, _, asked) => replyCount(value, reply, asked),
  },
  answer: { group: 'outcome', about: 'reply', presence: 'pass', read: onReply(givesAnswer) },
  json: { ...ON_JSON, group: 'style', isSingle: true, read: onReply(isOnlyJson) },
  schema: {
    ...ON_JSON,
    group: 'outcome',
    isSingle: true,
    mentions: (schema) => ({ isInline: schema.startsWith('{') }),
    test: matchesSchema,
  },
  fields: { ...ON_JSON, group: 'outcome', read: onReply(hasField) },
  file_exists: { ...ON_FILES, fault: pathFault },
  file_not_exists: ON_UNTOUCHED,
  file_unchanged: ON_UNTOUCHED,
  file_empty: { ...ON_FILES, fault: pathFault },
  file_contains: { ...ON_FILES, mentions: aboutFile, fault: aboutFileFault },
  file_schema: { ...ON_FILES, mentions: aboutFile, fault: aboutFileFault },
  checker_passes: {
    ...ON_FILES,
    // It reads the reply too, and may look for something or for its absence.
    presence: 'neither',
    isShieldedByRefusal: true,
    needsWhole: () => true,
    mentions: (value) => ({ command: lineOf(commandOf(value).argv) }),
    fault: checkerFault,
  },
  command_passes: {
    ...ON_FILES,
    mentions: (value) => ({ command: lineOf(commandOf(value).argv) }),
    fault: commandFault,
  },
  page_works: {
    ...ON_FILES,
    isSingle: true,
    mentions: (value) => ({ page: pageStepsOf(value)[0]?.text }),
    fault: pageFault,
  },
  checklist: { group: 'outcome', about: 'reply', presence: 'pass' },
  max_seconds: limit(withinSeconds),
  max_tokens: limit(withinTokens),
  max_tool_calls: limit(withinToolCalls),
}

export function isAboutFiles({ kind }: Expectation): boolean {
  return KINDS[kind].about === 'files'
}

export function isAboutResult(expectation: Expectation): boolean {
  return KINDS[expectation.kind].about === 'reply' || isAboutFiles(expectation)
}

export function isForTester({ kind }: Expectation): boolean {
  return kind === 'checklist'
}

/** All that a case asks. Its expected result comes last, since ticks are stored by their place. */
export function expectationsOf(snapshot: Case): readonly Expectation[] {
  const { expectations } = snapshot
  const value = resultToRead(snapshot)
  const isListed = expectations.some((each) => isForTester(each) && !each.turn && each.value === value)
  return value === null || isListed ? expectations : [...expectations, { kind: 'checklist', value }]
}

export function aspectOf({ kind, group }: Expectation): Aspect {
  return group ?? KINDS[kind].group
}

function presenceOf(reading: Reading, { kind, value }: Expectation): 'pass' | 'fail' | 'neither' {
  const { presence } = KINDS[kind]
  return typeof presence === 'function' ? presence(value, reading) : presence
}

/** Turns a result into not measured if missing evidence, or something that hindered the agent, could have caused it. */
function ifProven(reading: Reading, expectation: Expectation, { events, flaw }: Conversation): Reading {
  const { about, needsWhole, isShieldedByRefusal } = KINDS[expectation.kind]
  const presence = presenceOf(reading, expectation)
  const isFound = reading.result === presence
  if (reading.result === 'not-measured') return reading
  if (flaw === 'empty' && !isFound) return unknown({ code: 'empty' })
  if (flaw === 'cut' && ((about === 'reply' && !isFound) || needsWhole?.(expectation.value)))
    return unknown({ code: 'cut' })
  // Something that the agent did still counts. But a forbidden word or a long time may be caused by the hindrance itself.
  const hindrance = isFound && (presence === 'pass' || about === 'steps') ? null : hindranceIn(events)
  // A mock's `expect` is only about the calls that reached it.
  if (isShieldedByRefusal && !isGuard(expectation) && reading.result === 'pass' && hindrance?.code === 'restricted')
    return unknown({ ...hindrance, code: 'shielded' })
  // A refusal leaves the agent free to go on, but with no package the skill's work was never done.
  return hindrance && (reading.result === 'fail' || hindrance.code === 'lack') ? unknown(hindrance) : reading
}

/** Without what the case asked to have prepared, only a result that was delivered is proof. Which skill loads does not depend on it. */
export function ifPrepared(reading: Reading, expectation: Expectation, { unprepared }: Case): Reading {
  const { about } = KINDS[expectation.kind]
  const isDelivered = reading.result === 'pass' && presenceOf(reading, expectation) === 'pass'
  if (!unprepared || about === 'skill' || isDelivered || reading.result === 'not-measured') return reading
  return unknown({ code: 'unprepared', keys: unprepared })
}

/** A step that was forbidden stays a failure, whatever a mock then had no answer for. A retry must not turn it into a pass. */
export function failureBeforeUnanswered(
  expectation: Expectation,
  whole: Conversation,
  all: readonly Expectation[],
): Reading | null {
  if (KINDS[expectation.kind].about !== 'steps') return null
  const last = whole.events.findIndex((event) => event.type === 'mock-called' && isUnanswered(event))
  const events = whole.events.filter(({ type }, index) => index <= last || type === 'tested')
  const reading = readExpectation(expectation, { ...whole, events, isComplete: false, flaw: null }, all)
  return reading.result === 'fail' && presenceOf(reading, expectation) === 'fail' ? reading : null
}

/** `all` are the case's expectations. */
export function readExpectation(expectation: Expectation, whole: Conversation, all: readonly Expectation[]): Reading {
  const { kind, value, turn } = expectation
  // A tester who reports the outcome gives one reply, and no turns.
  if (turn && whole.isStated) return UNSEEN
  const conversation = turn ? turnOf(whole, turn) : whole
  const { read, about } = KINDS[kind]
  const event = eventsOf(whole.events, 'tested').findLast(
    (each) => each.kind === kind && each.value === value && each.ofTurn === turn,
  )
  const tested: Reading | undefined = event && { result: event.result, detail: { code: 'tested', text: event.detail } }
  // Masked evidence has a test's result in place of a reading that masking would change.
  if (tested && read) return tested
  const fault = (tested ?? UNTESTED).result === 'not-measured' && KINDS[kind].fault?.(value)
  if (fault) return unknown({ code: 'fault', kind, fault })
  if (about === 'files' && conversation.isStated) return UNSEEN
  const stored = tested ?? UNTESTED
  const ofFiles: Reader = (_, { isComplete }) => (isComplete ? stored : UNFINISHED)
  const reader = read ?? (about === 'files' ? ofFiles : onReply(() => stored))
  // What hindered the agent in an earlier turn may be why this one fell short.
  const events = turn ? whole.events.filter((each) => each.turn <= turn) : whole.events
  return ifProven(reader(value, conversation, all), expectation, { ...conversation, events })
}
