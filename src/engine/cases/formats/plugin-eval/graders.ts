import type { CaseFields } from '../../../../domain/judge/case-fields'
import { KINDS } from '../../../../domain/judge/expectations'
import { countOf, writtenCount, type Count } from '../../../../domain/judge/expectations/counts'
import { stepsOf } from '../../../../domain/judge/expectations/steps'
import { escaped, patternOf } from '../../../../domain/judge/expectations/text'
import type { Expect } from '../../../../domain/model/case'
import type { ExpectationKind } from '../../../../domain/model/expectation'
import { BOUNDARY_TAG } from '../../../../domain/model/stated'
import { clip } from '../../../../domain/model/words'
import { causeOf, refusal } from '../../../../messages/problem'
import { againstClock } from '../../../files/clock'
import { nodeAt, textAt, toJson, type Node } from '../../tree'
import { mockCallMeaning } from './mock-graders'

type Written = CaseFields['expectations'][number]

/** What one grader of `claude plugin eval` means here. `unjudged` is one that only the tester can decide. */
export type Meaning = { readonly expect: Expect } | (Written & { readonly isUnjudged?: true })

/** The text that a pattern matches, if it has no other meaning. */
function literalOf(pattern: string): string | null {
  return /^(?:[^\\^$.*+?()[\]{}|]|\\[^\w\s])+$/.test(pattern) ? pattern.replace(/\\(.)/g, '$1') : null
}

const skillPattern = (name: string): string => `"skill"\\s*:\\s*"(?:[\\w-]+:)?${escaped(name)}"`

/** The tool, or the script of a shell command, that a grader asks for. Null if it asks for more than that. */
function stepOf(node: Node | undefined): string | null {
  if (node?.kind === 'leaf') return node.text
  const [tool, match] = [textAt(node, 'tool'), textAt(node, 'input_match')]
  if (!match) return tool || null
  const script = literalOf(match.replace(/(?<!\\)\.(?=\w+$)/, '\\.'))
  return tool === 'Bash' && script && /^[^\s]+$/.test(script) ? script : null
}

function matchesSkill(match: string, skillName: string): boolean {
  const inputs = [skillName, `plugin:${skillName}`].map((skill) => JSON.stringify({ skill }))
  try {
    return againstClock(() => inputs.some((input) => new RegExp(match).test(input)))
  } catch (error) {
    throw refusal('case-file.bad-grader-pattern', { cause: causeOf(error) })
  }
}

const skillNamedBy = (match: string): string | null =>
  literalOf(match) ?? literalOf(/\?([^?]+)"$/.exec(match)?.[1] ?? '')

const skillOf = (node: Node | undefined): string | null =>
  textAt(node, 'tool') === 'Skill' ? skillNamedBy(textAt(node, 'input_match')) : null

function skillMeaning(match: string, isForbidden: boolean, skillName: string | null): Meaning | null {
  const isOurs = !match || skillName === null || matchesSkill(match, skillName)
  if (isOurs || literalOf(match)?.endsWith(`:${skillName}`)) return { expect: isForbidden ? 'no-trigger' : 'trigger' }
  const other = skillNamedBy(match)
  return other && !isForbidden ? { kind: 'skill_triggered', value: other } : null
}

function exactMeaning(grader: Node, body: string, skillName: string | null): Meaning | null {
  const get = (key: string): string => textAt(grader, key)
  const of = (kind: ExpectationKind, value: string | null): Meaning | null => (value ? { kind, value } : null)
  const ifSound = (kind: ExpectationKind, value: string): Meaning | null =>
    KINDS[kind].fault?.(value) ? null : { kind, value }
  switch (get('type')) {
    case 'llm':
      return of('checklist', get('criteria') || body)
    case 'regex': {
      const [pattern, flags, match] = [get('pattern') || body, get('flags'), get('match') || 'contains']
      if (get('target') === 'mock_calls') return mockCallMeaning(pattern, match)
      const isOnReply = !nodeAt(grader, 'target') || get('target') === 'last_message'
      const times = Number(/^count:(\d+)$/.exec(match)?.[1] ?? NaN)
      if (isOnReply && times >= 0 && !pattern.includes('\n')) {
        const subject = flags || /^[/\s]|\s$/.test(pattern) ? `/${pattern}/${flags}` : pattern
        return ifSound('reply_count', writtenCount({ key: 'pattern', subject, least: times, most: times }))
      }
      if (!isOnReply || !/^(not_)?contains$/.test(match)) return null
      const literal = flags === 'i' ? literalOf(pattern) : null
      if (literal) return of(match === 'contains' ? 'contains' : 'not_contains', literal)
      return of(
        match === 'contains' ? 'matches' : 'not_matches',
        flags || pattern.startsWith('/') ? `/${pattern}/${flags}` : pattern,
      )
    }
    case 'file_exists':
      return of(get('exists') === 'false' ? 'file_not_exists' : 'file_exists', get('path'))
    case 'tool_order': {
      const skills = [skillOf(nodeAt(grader, 'before')), skillOf(nodeAt(grader, 'after'))]
      if (!skills.includes(null)) return ifSound('skill_order', skills.join(' > '))
      const steps = [stepOf(nodeAt(grader, 'before')), stepOf(nodeAt(grader, 'after'))]
      return steps.includes(null) || steps.includes('Skill') ? null : of('tool_order', steps.join(' > '))
    }
    case 'tool_used': {
      const isForbidden = get('max') === '0' && get('min') === '0'
      const [least, most] = [Number(get('min') || 1), Number(get('max') || Infinity)]
      if (!isForbidden && (least !== 1 || (get('max') && get('tool') !== 'Skill'))) {
        const subject = get('tool') !== 'Skill' && !Number.isNaN(least + most) && stepOf(grader)
        return subject ? ifSound('tool_count', writtenCount({ key: 'tool', subject, least, most })) : null
      }
      if (get('tool') === 'Skill') return skillMeaning(get('input_match'), isForbidden, skillName)
      return of(isForbidden ? 'tool_not_used' : 'tool_used', stepOf(grader))
    }
    default:
      return null
  }
}

export function meaningOf(grader: Node, body: string, skillName: string | null): Meaning {
  const value = clip([toJson(grader), body].filter(Boolean).join(' '), 500)
  return exactMeaning(grader, body, skillName) ?? { kind: 'checklist', value, isUnjudged: true }
}

/** Its tools' names begin with a capital, or with `mcp__`. Any other name is taken for a script. */
function stepGrader(name: string): object {
  return /^([A-Z][A-Za-z]+$|mcp__)/.test(name) ? { tool: name } : { tool: 'Bash', input_match: escaped(name) }
}

export function triggerGrader(skillName: string, isWanted: boolean): object {
  const bounds = isWanted ? {} : { min: 0, max: 0 }
  // Without `arm`, it is left out of the score beside any other grader, and a miss could pass.
  return { type: 'tool_used', tool: 'Skill', input_match: skillPattern(skillName), ...bounds, arm: 'both' }
}

/** It counts only the matches of a pattern, and only exactly. */
function countGrader({ key, subject, least, most }: Count): object | null {
  if (key === 'of' || least !== most) return null
  const inBothWidths = (mark: string): string => {
    const half = mark.normalize('NFKC')
    return `(?:${escaped(half)}|${String.fromCharCode(half.charCodeAt(0) + 0xfee0)})`
  }
  const ofText = (): string =>
    [...subject].map((each) => (/[!-/:-@[-`{-~\uff01-\uff5e]/.test(each) ? inBothWidths(each) : each)).join('')
  const { source, flags } = key === 'text' ? { source: ofText(), flags: 'i' } : patternOf(subject)
  return { type: 'regex', pattern: source, ...(flags && { flags }), match: `count:${least}` }
}

/** Null where `claude plugin eval` has no grader for it. */
export function graderFor({ kind, value }: Written): object | null {
  const match = kind.startsWith('not_') ? { match: 'not_contains' } : {}
  switch (kind) {
    case 'contains':
    case 'not_contains':
      return { type: 'regex', pattern: escaped(value), flags: 'i', ...match }
    case 'matches':
    case 'not_matches': {
      const { source, flags } = patternOf(value)
      return { type: 'regex', pattern: flags ? source : value, ...(flags && { flags }), ...match }
    }
    case 'tool_used':
      return { type: 'tool_used', ...stepGrader(value) }
    case 'tool_not_used':
      return { type: 'tool_used', ...stepGrader(value), min: 0, max: 0 }
    case 'tool_order': {
      const [before, after, more] = stepsOf(value).map(stepGrader)
      return more ? null : { type: 'tool_order', before, after }
    }
    case 'skill_order': {
      const [before, after, more] = stepsOf(value).map((name) => ({ tool: 'Skill', input_match: skillPattern(name) }))
      return more ? null : { type: 'tool_order', before, after }
    }
    case 'reply_count':
      return countGrader(countOf(value))
    case 'tool_count': {
      const { subject, least, most } = countOf(value)
      return { type: 'tool_used', ...stepGrader(subject), min: least, ...(most < Infinity && { max: most }) }
    }
    case 'file_not_exists':
      return { type: 'file_exists', path: value, exists: false }
    case 'skill_triggered':
      return triggerGrader(value, true)
    case 'file_exists':
      return { type: 'file_exists', path: value }
    case 'checklist':
      return { type: 'llm', criteria: value }
    default:
      return null
  }
}

/** No grader can say that a case is a boundary, and the format allows no key of ours, so a tag says it. */
export function tagsWithLabel({ tags, expect }: CaseFields): string[] {
  return expect === 'unspecified' ? [...new Set([...tags, BOUNDARY_TAG])] : [...tags]
}

/** Those that `claude plugin eval` withholds from a case that does not ask for them. */
export const GATED_TOOLS = ['Bash', 'Write', 'Edit', 'WebFetch']

/** Those of them without which this expectation cannot be met, or broken. */
export function toolsFor(expectation: Written): string[] {
  const grader = JSON.stringify(graderFor(expectation))
  return GATED_TOOLS.filter(
    (tool) => grader.includes(`"tool":"${tool}"`) || (grader.includes('"type":"file_exists"') && tool === 'Write'),
  )
}

/** Those that a case's folder is always allowed. */
export const TOOLS = ['Skill', 'Read', 'Glob', 'Grep']
