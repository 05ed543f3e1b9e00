// Other tools' typed assertions and graders. One becomes an expectation only if all of it means the same here.
import type { CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import { escaped } from '../../domain/judge/expectations/text'
import type { ExpectationKind } from '../../domain/model/expectation'
import { clip } from '../../domain/model/words'
import { childrenOf, leafAt, mapAt, textAt, toJson, type Child, type Node } from './tree'

export type Written = CaseFields['expectations'][number]

/** One thing that an assertion asks: an expectation, or that a skill loads or does not. Null is the skill under test. */
export type Clause = Written | { readonly skill: string | null; readonly isWanted: boolean }

const TYPE_KEYS = ['type', 'kind', 'check', 'grader', 'method']
const SETTINGS = /^(config|params|options)$/
/** They describe an assertion, and do not change what it asks. */
const ABOUT = /^(id|name|text|description|desc|label|metric|reason|message|comment|category|severity|critical|weight)$/
const VALUE =
  /^(values?|patterns?|regex|substring|phrases?|keywords?|terms?|strings?|expected|path|file|tool(_name)?|skill|schema|threshold)$/
/** The value under these keys is not text to look for in the reply. */
const NOT_TEXT = /^(path|file|tool(_name)?|skill|schema|threshold)$/
const OF_TEXT = /contain|include|keyword|regex|match|pattern|equals|starts_with/
/** promptfoo fills these in, or loads them. */
const NOT_LITERAL = /^file:\/\/|\{\{.*\}\}/
const WORDS = [
  'text',
  'description',
  'criteria',
  'rubric',
  'prompt',
  'content',
  'assertion',
  'check',
  'criterion',
  'expectation',
]
const BY_MODEL = /llm|rubric|^prompt$|model_?graded|judge|g_eval/
const CONTAINS = /^(i)?(?:contains?|includes?|keywords?)(?:_all|_phrase|_text|_string|(_any))?(_cs)?$/
const NOT = /(^|_)(not|no)(?=_)/
/** Python, Go and .NET read these otherwise than JavaScript, which would take them for letters. */
const FOREIGN_PATTERN = /(?<!\\)\\[AZzpPhQ]|\[\[:/

const wordOf = (text: string): string =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .replace(/[\s-]+/g, '_')

const typeKeyOf = (node: Node): string | undefined => TYPE_KEYS.find((key) => /^[\w-]+$/.test(textAt(node, key)))
export const typeOf = (node: Node): string => textAt(node, typeKeyOf(node) ?? '')

function settingsOf(node: Node): Child[] {
  const typeKey = typeKeyOf(node)
  const all = childrenOf(node).flatMap((child) =>
    SETTINGS.test(child.key) && child.node.kind === 'map' ? child.node.children : [child],
  )
  const settings = all.filter(({ key }) => key !== typeKey && !ABOUT.test(key))
  // With nothing else to look for, a `text` of a word or two is the value, unless it is one like "Mentions tides".
  const isValue = OF_TEXT.test(wordOf(typeOf(node))) && /^(?![a-z]+s )\S+( \S+)?$/i.test(textAt(node, 'text'))
  if (settings.length > 0 || !isValue || /\p{sc=Han}{5}/u.test(textAt(node, 'text'))) return settings
  return all.flatMap((child) => (child.key === 'text' ? { ...child, key: 'value' } : []))
}

const answerOf = (node: Node | undefined): boolean | undefined =>
  node?.kind === 'leaf' && typeof node.value === 'boolean' ? node.value : undefined

/** Null if it holds anything but text. */
function textsOf(node: Node): string[] | null {
  const items = node.kind === 'list' ? node.children.map((item) => item.node) : [node]
  const texts = items.flatMap((item) =>
    item.kind === 'leaf' && item.text?.trim() && answerOf(item) === undefined ? [item.text] : [],
  )
  return texts.length === items.length ? texts : null
}

/** Stays whole when an expectation's value is trimmed. */
const inSlashes = (source: string, flags = ''): string => `/${source}/${flags}`

function textClauses(
  verb: string,
  texts: readonly string[],
  isNot: boolean,
  hasCase: boolean | null,
): Written[] | null {
  const matching = (value: string): Written => ({ kind: isNot ? 'not_matches' : 'matches', value })
  const [isContains, caseless, any, sensitive] = CONTAINS.exec(verb) ?? []
  if (/^(regex(_match)?|match(es)?|(match(es)?|contains)_(regex|pattern)|patterns?)$/.test(verb)) {
    if (texts.some((text) => FOREIGN_PATTERN.test(text))) return null
    return texts.map((text) =>
      matching(
        hasCase === false
          ? inSlashes(text, 'i')
          : text.startsWith('/') || text !== text.trim()
            ? inSlashes(text)
            : text,
      ),
    )
  }
  const flags = sensitive || (hasCase && !caseless) ? '' : 'i'
  if (/^(equals|starts_with)$/.test(verb) && texts.length === 1)
    return [
      matching(
        inSlashes(
          `^\\s*${escaped(texts.join().trim())}${verb === 'equals' ? '\\s*$' : ''}`,
          hasCase === false ? 'i' : '',
        ),
      ),
    ]
  // "Not all of these" is not "none of these".
  if (!isContains || (isNot && verb.endsWith('_all'))) return null
  if (any && !isNot) return [matching(inSlashes(texts.map(escaped).join('|'), flags))]
  return texts.map((text) =>
    flags && text === text.trim()
      ? { kind: isNot ? 'not_contains' : 'contains', value: text }
      : matching(inSlashes(escaped(text), flags)),
  )
}

/** Such as `output_not_contains`, with its value. `hasCase` is null where neither the assertion nor its tool says. */
function clausesOf(word: string, value: Node | undefined, hasCase: boolean | null): Clause[] | null {
  const isNot = NOT.test(word)
  const verb = word.replace(NOT, '').replace(/^_?((output|response|reply|text|must|should|does|expected)_)*/, '')
  const of = (kind: ExpectationKind, values: readonly string[]): Written[] =>
    values.map((each) => ({ kind, value: each }))
  if (/^(is_json|json_valid|valid_json|json_schema)$/.test(verb) && !isNot && (!value || value.kind === 'map'))
    return [...of('json', ['true']), ...of('schema', value ? [toJson(value)] : [])]
  // All that it asks of an agent is some reply.
  if (/^(exit_success|task_completed)$/.test(word) && !value) return of('matches', ['\\S'])
  const isOfSkill = /^skills?_(used|invoked|triggered|activated|loaded)$/.test(verb)
  if (isOfSkill && (!value || answerOf(value) !== undefined))
    return [{ skill: null, isWanted: (answerOf(value) ?? true) !== isNot }]
  const texts = value && textsOf(value)
  if (!texts) return null
  if (isOfSkill || /^(required|forbidden|disallowed)_skills$/.test(verb)) {
    const isWanted = !isNot && !/forbidden|disallowed/.test(verb)
    return texts.some((text) => /[*?]/.test(text)) ? null : texts.map((skill) => ({ skill, isWanted }))
  }
  if (/^tool_(used|called)$/.test(verb)) return of(isNot ? 'tool_not_used' : 'tool_used', texts)
  if (/^file_(absent|missing)$/.test(word) || (isNot && /^file_(does_)?exists?$/.test(verb)))
    return of('file_not_exists', texts)
  if (/^file_(unchanged|unmodified|not_(changed|modified))$/.test(word)) return of('file_unchanged', texts)
  if (isNot) return textClauses(verb, texts, true, hasCase)
  if (verb === 'file_exists') return of('file_exists', texts)
  if (verb === 'max_tool_calls' || verb === 'max_tokens') return of(verb, texts)
  if (/^(latency|max_(duration|response_time)_ms)$/.test(verb))
    return of(
      'max_seconds',
      texts.map((text) => String(Number(text) / 1000)),
    )
  return textClauses(verb, texts, false, hasCase)
}

/** The graders whose settings are each a demand, with those that go by another name there. */
const COMPOUND: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  text: {},
  regex: {},
  behavior: {},
  keyword: { must_exclude: 'not_contains' },
  file: { must_exist: 'file_exists', must_not_exist: 'file_not_exists' },
  skill_invocation: { required: 'required_skills', disallowed: 'disallowed_skills' },
}

function allOf(parts: readonly (Clause[] | null)[]): Clause[] | null {
  const clauses = parts.flatMap((part) => part ?? [])
  const isSound = clauses.every((each) => !('kind' in each) || !KINDS[each.kind].fault?.(each.value))
  return clauses.length > 0 && isSound && !parts.includes(null) ? clauses : null
}

/** A key such as `must_not_contain`, with its value. */
export function clausesUnder({ key, node }: Child): Clause[] | null {
  const word = wordOf(key)
  // Under `must_include`, "a table of prices" is no text to look for.
  const isProse = /include|pattern/.test(word) && textsOf(node)?.some((text) => /\s|\p{sc=Han}{5}/u.test(text))
  return isProse ? null : allOf([clausesOf(word, node, null)])
}

/** promptfoo's `contains-any` and `contains-all` take their list as one text with commas too. */
function withItems(type: string, node: Node): Node {
  if (node.kind !== 'leaf' || !/_(any|all)$/.test(type)) return node
  const items = (node.text ?? '').split(',').map((each) => ['', leafAt(node.line, each.trim())] as const)
  return { ...mapAt(node.line, items), kind: 'list' }
}

/** What `mode: in_order` asks of the skills that a `skill_invocation` requires. */
function orderIn(settings: readonly Child[]): Written[] {
  const under = (name: RegExp): string[] => settings.flatMap(({ key, node }) => (name.test(key) && textsOf(node)) || [])
  const skills = under(/^required(_skills)?$/)
  const isAsked = under(/^mode$/).includes('in_order') && skills.length > 1 && !/[*?]/.test(skills.join())
  const value = skills.join(' > ')
  return isAsked && !KINDS.skill_order.fault?.(value) ? [{ kind: 'skill_order', value }] : []
}

/** Null if any of it has no expectation here. `listKey` tells promptfoo's, whose `contains` minds letter case. */
export function clausesIn(node: Node, listKey: string): Clause[] | null {
  if (node.kind !== 'map' || textAt(node, 'weight') === '0') return null
  const [written, all] = [typeOf(node), settingsOf(node)]
  const flag = all.find(({ key }) => /^(case_?(in)?sensitive|ignore_?case)$/i.test(key))
  const isOn = flag?.node.kind === 'leaf' && flag.node.value === true
  // dotnet/skills spells its types so, and ignores case in its patterns too.
  const usual = listKey === 'assert' ? true : /^output_(not_)?matches$/.test(written) ? false : null
  const hasCase = flag ? isOn !== /insens|ignore/i.test(flag.key) : usual
  const type = wordOf(written)
  const settings = all.filter((each) => each !== flag)
  const [only] = settings
  if (!type) return settings.length === 1 && only && !VALUE.test(only.key) ? clausesUnder(only) : null
  const isSimple = settings.length === 0 || (settings.length === 1 && VALUE.test(only?.key ?? ''))
  if (isSimple && OF_TEXT.test(type) && NOT_TEXT.test(only?.key ?? '')) return null
  if (listKey === 'assert' && only && textsOf(only.node)?.some((text) => NOT_LITERAL.test(text))) return null
  if (isSimple)
    return allOf([clausesOf(type, only && (listKey === 'assert' ? withItems(type, only.node) : only.node), hasCase)])
  const names = Object.hasOwn(COMPOUND, type) && COMPOUND[type]
  if (!names) return null
  // An order or a ban on other skills is asked only of several.
  const isIdle = ({ key, node: value }: Child): boolean =>
    type === 'skill_invocation' &&
    value.kind === 'leaf' &&
    (key === 'mode' ? /^(any|in)_order$/.test(value.text ?? '') : key === 'allow_extra' && value.value === true)
  const parts = settings
    .filter((each) => !isIdle(each))
    .map(({ key, node: value }) => clausesOf(names[key] ?? wordOf(key), value, hasCase))
  if (type === 'skill_invocation') parts.push(orderIn(settings))
  if (type !== 'skill_invocation' || !parts.includes(null)) return allOf(parts)
  // Its label stands, whatever else it asks.
  return allOf([...parts.filter(Boolean), [{ kind: 'checklist', value: inWords(node) }]])
}

/** A value for the tester to read, without JSON's brackets. */
export function plainly(node: Node): string {
  if (node.kind === 'leaf') return node.text?.trim() ?? 'none'
  // Throws if aliases make the value too large to write out.
  toJson(node)
  return node.children
    .map(({ key, node: value }) => (key ? `${key.replaceAll('_', ' ')}: ` : '') + plainly(value))
    .join(node.kind === 'map' ? '; ' : ', ')
}

/** The key under which an assertion says in a sentence what it asks. */
export function wordsKeyOf(node: Node): string | undefined {
  const isByModel = BY_MODEL.test(wordOf(typeOf(node)))
  const typeKey = typeKeyOf(node)
  const keys = [...(isByModel ? ['value'] : []), ...WORDS, ...(settingsOf(node).length === 0 ? ['name'] : [])]
  return keys.find((key) => key !== typeKey && textAt(node, key))
}

/** An assertion with no sentence of its own, as an item of a checklist. */
export function inWords(node: Node): string {
  const settings = settingsOf(node)
  const sentence = BY_MODEL.test(wordOf(typeOf(node))) && settings.find(({ key }) => WORDS.includes(key))
  if (sentence) return plainly(sentence.node)
  const asked = settings.map(
    ({ key, node: value }) => (key === 'value' ? '' : `${key.replaceAll('_', ' ')}: `) + plainly(value),
  )
  const title = [textAt(node, 'name'), wordOf(typeOf(node)).replaceAll('_', ' ')].filter(Boolean).join(', ')
  return clip([title, asked.join('; ')].filter(Boolean).join(': ') || plainly(node), 1000)
}

/** Whether a program was meant to judge it. */
export function isForProgram(node: Node): boolean {
  const type = wordOf(typeOf(node))
  return (
    type !== '' &&
    !BY_MODEL.test(type) &&
    // Its text, alone in a checklist, would ask for the opposite.
    ((NOT.test(type) && OF_TEXT.test(type)) ||
      settingsOf(node).some(({ key }) => !WORDS.includes(key) && key !== 'required'))
  )
}
