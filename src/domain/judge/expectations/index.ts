import type { Case } from '../../model/case'
import { resultToRead } from '../../model/stated'
import { lineOf } from '../../model/command-line'
import { eventsOf } from '../../model/evidence'
import type { Aspect, Expectation, ExpectationKind } from '../../model/expectation'
import { messageOf } from '../../model/problem'
import type { Conversation } from '../conversation'
import { givesAnswer } from './answer'
import { aboutFile, aboutFileFault, commandFault, commandOf, pageFault, pageStepsOf, pathFault } from './delivery'
import type { ValueFault } from './detail'
import { hasField, isOnlyJson, matchesSchema, type Validate } from './json'
import { withinSeconds, withinTokens, withinToolCalls } from './limits'
import { negated, onReply, unknown, UNSEEN, UNTESTED, type Reader, type Reading } from './reading'
import { inOrder, skillTriggered, stepsOf, toolNotUsed, toolUsed } from './steps'
import { contains, matches, patternOf } from './text'

export interface ExpectationResult extends Expectation, Reading {
  readonly group: Aspect
}

/** Its name, example and label are in the catalogue, under `expectation.<kind>`. */
interface Kind {
  readonly group: Aspect
  /** A baseline has no skill, and is asked only about its reply and files. The engine tests those on files, in the workspace. */
  readonly about: 'reply' | 'files' | 'steps' | 'cost' | 'skill'
  /** A case can have only one. */
  readonly isSingle?: true
  /** The parts of a value that its label names, beside the value itself. */
  mentions?(value: string): { readonly steps?: readonly string[]; readonly [name: string]: unknown }
  /** What is wrong with a value. */
  fault?(value: string): ValueFault | null
  readonly read?: Reader
  /** In place of `read`, where the author's value could make it run for ever. The engine runs it against a clock. */
  test?(value: string, reply: string, validate: Validate): Reading
}

function patternFault(pattern: string): ValueFault | null {
  try {
    return patternOf(pattern) && null
  } catch (error) {
    return { code: 'not-a-pattern', error: messageOf(error).split(': ').at(-1) ?? '' }
  }
}

const limit = (read: Reader): Kind => ({
  ...{ group: 'efficiency', about: 'cost', isSingle: true, read },
  mentions: (value) => ({ most: Number(value) }),
  fault: (value) => (/^\d+(\.\d+)?$/.test(value) ? null : { code: 'not-a-number' }),
})

export const KINDS: Readonly<Record<ExpectationKind, Kind>> = {
  skill_triggered: { group: 'outcome', about: 'skill', isSingle: true, read: skillTriggered },
  tool_used: { group: 'style', about: 'steps', read: toolUsed },
  tool_not_used: { group: 'style', about: 'steps', read: toolNotUsed },
  tool_order: {
    group: 'style',
    about: 'steps',
    mentions: (order) => ({ steps: stepsOf(order) }),
    fault: (order) =>
      new Set(stepsOf(order)).size < Math.max(2, stepsOf(order).length) ? { code: 'too-few-steps' } : null,
    read: inOrder,
  },
  contains: { group: 'outcome', about: 'reply', read: onReply(contains) },
  not_contains: { group: 'style', about: 'reply', read: onReply((text, reply) => negated(contains(text, reply))) },
  matches: { group: 'outcome', about: 'reply', fault: patternFault, test: matches },
  not_matches: {
    group: 'style',
    about: 'reply',
    fault: patternFault,
    test: (pattern, reply) => negated(matches(pattern, reply)),
  },
  answer: { group: 'outcome', about: 'reply', read: onReply(givesAnswer) },
  json: { group: 'style', about: 'reply', isSingle: true, read: onReply(isOnlyJson) },
  schema: {
    group: 'outcome',
    about: 'reply',
    isSingle: true,
    mentions: (schema) => ({ isInline: schema.startsWith('{') }),
    test: matchesSchema,
  },
  fields: { group: 'outcome', about: 'reply', read: onReply(hasField) },
  file_exists: { group: 'outcome', about: 'files', fault: pathFault },
  file_contains: { group: 'outcome', about: 'files', mentions: aboutFile, fault: aboutFileFault },
  file_schema: { group: 'outcome', about: 'files', mentions: aboutFile, fault: aboutFileFault },
  command_passes: {
    group: 'outcome',
    about: 'files',
    mentions: (value) => ({ command: lineOf(commandOf(value).argv) }),
    fault: commandFault,
  },
  page_works: {
    group: 'outcome',
    about: 'files',
    isSingle: true,
    mentions: (value) => ({ page: pageStepsOf(value)[0]?.text }),
    fault: pageFault,
  },
  checklist: { group: 'outcome', about: 'reply' },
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
  const isListed = expectations.some((each) => isForTester(each) && each.value === value)
  return value === null || isListed ? expectations : [...expectations, { kind: 'checklist', value }]
}

export function aspectOf({ kind, group }: Expectation): Aspect {
  return group ?? KINDS[kind].group
}

export function readExpectation({ kind, value }: Expectation, conversation: Conversation): Reading {
  const { read, about } = KINDS[kind]
  const event = eventsOf(conversation.events, 'tested').findLast((each) => each.kind === kind && each.value === value)
  const tested: Reading | undefined = event && { result: event.result, detail: { code: 'tested', text: event.detail } }
  // A masked record has a test's result in place of a reading that masking would change.
  if (tested && read) return tested
  const fault = (tested ?? UNTESTED).result === 'not-measured' && KINDS[kind].fault?.(value)
  if (fault) return unknown({ code: 'fault', kind, fault })
  if (about === 'files' && conversation.isStated) return UNSEEN
  return (read ?? onReply(() => tested ?? UNTESTED))(value, conversation)
}
