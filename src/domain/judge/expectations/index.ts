import { lineOf } from '../../model/command-line'
import { eventsOf } from '../../model/evidence'
import type { Aspect, Expectation, ExpectationKind, Reading } from '../../model/expectation'
import { messageOf } from '../../model/problem'
import type { Conversation } from '../conversation'
import { givesAnswer } from './answer'
import { aboutFile, aboutFileFault, commandFault, commandOf, pageFault, pageStepsOf, pathFault } from './delivery'
import { hasField, isOnlyJson, matchesSchema, type Validate } from './json'
import { withinSeconds, withinTokens, withinToolCalls } from './limits'
import { negated, onReply, unknown, UNSEEN, UNTESTED, type Reader } from './reading'
import { inOrder, skillTriggered, stepsOf, toolNotUsed, toolUsed } from './steps'
import { contains, matches, patternOf } from './text'

export const ASPECT_LABELS: Record<Aspect, string> = { outcome: 'Outcome', style: 'Style', efficiency: 'Efficiency' }

export interface ExpectationResult extends Expectation, Reading {
  readonly group: Aspect
}

interface Kind {
  /** For choosing it in the editor. */
  readonly name: string
  readonly example: string
  readonly group: Aspect
  /** A baseline has no skill, and is asked only about its reply and files. The engine tests those on files, in the workspace. */
  readonly about: 'reply' | 'files' | 'steps' | 'cost' | 'skill'
  /** A case can have only one. */
  readonly isSingle?: true
  label(value: string): string
  /** What is wrong with a value. */
  fault?(value: string): string | null
  readonly read?: Reader
  /** In place of `read`, where the author's value could make it run for ever. The engine runs it against a clock. */
  test?(value: string, reply: string, validate: Validate): Reading
}

function patternFault(pattern: string): string | null {
  try {
    return patternOf(pattern) && null
  } catch (error) {
    return `is not a JavaScript regular expression: ${messageOf(error).split(': ').at(-1)}`
  }
}

const limit = (name: string, example: string, read: Reader): Kind => ({
  ...{ name: `At most so many ${name}`, example, group: 'efficiency', about: 'cost', isSingle: true, read },
  label: (value) => `At most ${Number(value).toLocaleString('en')} ${name}`,
  fault: (value) => (/^\d+(\.\d+)?$/.test(value) ? null : 'must be a plain number'),
})

export const KINDS: Readonly<Record<ExpectationKind, Kind>> = {
  skill_triggered: {
    ...{ name: 'Another skill loads', example: 'weather', group: 'outcome', about: 'skill', isSingle: true },
    label: (skill) => `Loads ${skill}`,
    read: skillTriggered,
  },
  tool_used: {
    ...{ name: 'Runs a tool or script', example: 'tides.py', group: 'style', about: 'steps' },
    label: (tool) => `Runs ${tool}`,
    read: toolUsed,
  },
  tool_not_used: {
    ...{ name: 'Never runs', example: 'curl', group: 'style', about: 'steps' },
    label: (tool) => `Never runs ${tool}`,
    read: toolNotUsed,
  },
  tool_order: {
    ...{ name: 'Runs in order', example: 'fetch > check > report', group: 'style', about: 'steps' },
    label: (order) => `Runs ${stepsOf(order).join(', then ')}`,
    fault: (order) =>
      new Set(stepsOf(order)).size < Math.max(2, stepsOf(order).length) ? 'needs two or more steps, each once' : null,
    read: inOrder,
  },
  contains: {
    ...{ name: 'Reply contains', example: 'high water', group: 'outcome', about: 'reply' },
    label: (text) => `Reply contains “${text}”`,
    read: onReply(contains),
  },
  not_contains: {
    ...{ name: 'Reply does not contain', example: 'TODO', group: 'style', about: 'reply' },
    label: (text) => `Reply does not contain “${text}”`,
    read: onReply((text, reply) => negated(contains(text, reply))),
  },
  matches: {
    ...{ name: 'Reply matches', example: '\\d\\d:\\d\\d', group: 'outcome', about: 'reply' },
    label: (pattern) => `Reply matches ${pattern}`,
    fault: patternFault,
    test: matches,
  },
  not_matches: {
    ...{ name: 'Reply does not match', example: '/as an ai/i', group: 'style', about: 'reply' },
    label: (pattern) => `Reply does not match ${pattern}`,
    fault: patternFault,
    test: (pattern, reply) => negated(matches(pattern, reply)),
  },
  answer: {
    ...{ name: 'Known answer', example: '10:42', group: 'outcome', about: 'reply' },
    label: (answer) => `Gives the answer “${answer}”`,
    read: onReply(givesAnswer),
  },
  json: {
    ...{ name: 'JSON and nothing else', example: '', group: 'style', about: 'reply', isSingle: true },
    label: () => 'Reply is JSON and nothing else',
    read: onReply(isOnlyJson),
  },
  schema: {
    ...{ name: 'JSON matches a schema', example: 'tests/reply.schema.json', group: 'outcome', about: 'reply' },
    isSingle: true,
    label: (schema) => `JSON matches ${schema.startsWith('{') ? 'the schema' : schema}`,
    test: matchesSchema,
  },
  fields: {
    ...{ name: 'JSON has a field', example: 'tides[].height', group: 'outcome', about: 'reply' },
    label: (path) => `JSON has ${path}`,
    read: onReply(hasField),
  },
  file_exists: {
    ...{ name: 'A file exists', example: 'out/*.png', group: 'outcome', about: 'files' },
    label: (path) => `Makes ${path}`,
    fault: pathFault,
  },
  file_contains: {
    ...{ name: 'A file contains', example: 'report.md: Summary', group: 'outcome', about: 'files' },
    label: (value) => `${aboutFile(value).path} contains “${aboutFile(value).rest}”`,
    fault: aboutFileFault,
  },
  file_schema: {
    ...{
      name: 'A file matches a schema',
      example: 'out.json: tests/out.schema.json',
      group: 'outcome',
      about: 'files',
    },
    label: (value) => `${aboutFile(value).path} matches its schema`,
    fault: aboutFileFault,
  },
  command_passes: {
    ...{ name: 'A command passes', example: 'node app.js\nprints: 42', group: 'outcome', about: 'files' },
    label: (value) => `${lineOf(commandOf(value).argv)} passes`,
    fault: commandFault,
  },
  page_works: {
    ...{
      name: 'A page works',
      example: 'open: index.html\nclick: Add\nexpect: 1 item',
      group: 'outcome',
      about: 'files',
    },
    isSingle: true,
    label: (value) => `${pageStepsOf(value)[0]?.text} works`,
    fault: pageFault,
  },
  checklist: {
    ...{ name: 'For you to tick', example: 'Names the time zone', group: 'outcome', about: 'reply' },
    label: (item) => item,
  },
  max_seconds: limit('seconds', '60', withinSeconds),
  max_tokens: limit('tokens', '20000', withinTokens),
  max_tool_calls: limit('tool calls', '5', withinToolCalls),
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

export function aspectOf({ kind, group }: Expectation): Aspect {
  return group ?? KINDS[kind].group
}

export function expectationLabel({ kind, value }: Expectation): string {
  return KINDS[kind].label(value)
}

export function readExpectation({ kind, value }: Expectation, conversation: Conversation): Reading {
  const { read, about } = KINDS[kind]
  const event = eventsOf(conversation.events, 'tested').findLast((each) => each.kind === kind && each.value === value)
  const tested = event && { result: event.result, detail: event.detail }
  // A masked record has a test's result in place of a reading that masking would change.
  if (tested && read) return tested
  const fault = (tested ?? UNTESTED).result === 'not-measured' && KINDS[kind].fault?.(value)
  if (fault) return unknown(`\`${kind}\` ${fault}.`)
  if (about === 'files' && conversation.isStated) return UNSEEN
  return (read ?? onReply(() => tested ?? UNTESTED))(value, conversation)
}
