import { fieldsOf, type CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import { stepsOf } from '../../domain/judge/expectations/steps'
import type { Case, Expect } from '../../domain/model/case'
import { EXPECTATION_KINDS, type ExpectationKind } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import { writtenRubric } from '../../domain/model/rubric'
import { assumedExpect } from '../../domain/model/stated'
import { DIALOGUE_KEYS } from './dialogue-keys'
import type { Syntax } from './tree'

/** Each field under its key in cases.yaml, with what other tools and spreadsheets call it. An earlier name wins. */
// Not translated: these are names and words that are matched in case files.
const NAMES = {
  id: 'eval_id case_id test_id 编号 用例编号',
  desc: 'name eval_name title description 标题 名称 用例名称 描述',
  prompt:
    'request query question task instruction user_prompt user_says user_input input 提示词 用户说 用户输入 输入 问题 请求 测试问题 测试输入 用户问题 用户提问',
  should_trigger:
    'expect_activation should_activate should_invoke trigger triggers 是否触发 是否应该触发 是否应触发 应该触发 应触发 触发',
  expected_result: 'expected_output ground_truth expected_outcome expected expect 预期结果 期望结果 预期 期望',
  note: 'reason rationale trap notes comment 备注 原因',
  tags: 'tag category 标签 分类',
  golden: '',
  deprecated: '',
  timeout: 'timeout_seconds',
  fixtures: 'files fixture 文件',
  project: '',
  workspace: 'setup_command setup_commands',
  mocks: '',
  rubric: '',
  follow_ups: 'follow_up_prompts 追问',
  expected_checks: '',
  skill_triggered: 'expected_skill expected_skills activates',
  tool_used: 'expected_script expected_tools',
  contains: 'output_contains',
  not_contains: 'output_not_contains',
  checklist:
    'expectations assertions expected_behavior expected_behaviour expected_behaviors expected_behaviours success_criteria pass_criteria criteria checks assert graders 检查项',
}

export type Field = keyof typeof NAMES | ExpectationKind | (typeof DIALOGUE_KEYS)[number]

/** The keys that docs/case-files.md and the JSON Schema give for a case. */
export const OWN_KEYS: readonly string[] = [
  ...new Set([...Object.keys(NAMES), ...EXPECTATION_KINDS, ...DIALOGUE_KEYS, 'request', 'expected']),
].filter((key) => key !== 'deprecated')

export function plainKey(key: string): string {
  return key
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_*`?:-]/g, '')
}

const FIELDS = new Map(
  [...EXPECTATION_KINDS.map((kind) => [kind, ''] as const), ...Object.entries(NAMES)].flatMap(([field, others]) =>
    `${field} ${others}`
      .trim()
      .split(' ')
      .map((name, rank) => [plainKey(name), { field: field as Field, rank }] as const),
  ),
)

const VERB =
  '(?:auto)?(?:trigger(?:s|ed)?|activat(?:e|ed|ion)|invo(?:ke|ked|cation)|fire[sd]?|(?:use|load|call)(?:the|this)?skill)'
const SUBJECT = '(?:skill)?(?:should|must|expect(?:s|ed)?|will|does|is)'
const ASKS = new RegExp(
  `^(?:${SUBJECT}(?:skill)?(?:be|to)?${VERB}(?:skill)?|(?:skill)?${VERB}expected|shouldload|ispositive|(?:是否|预期|期望)?(?:需要|应该?)?(?:触发|激活)(?:技能|skill)?)$`,
)
const DENIES = new RegExp(
  `^(?:(?:also)?(?:${SUBJECT})?(?:not?|n['’]?t|never)(?:be|to)?${VERB}(?:skills?)?|shouldnotload|(?:is)?negative(?:case|test|control)?|(?:是否)?(?:不(?:应该?|该)?|无需|禁止)(?:触发|激活)(?:技能|skill)?|(?:是否)?[反负]例)$`,
)

export interface Known {
  readonly field: Field
  readonly rank: number
  /** Of a key such as `should_not_trigger`, whose `true` is the label's `false`. */
  readonly isDenial?: boolean
}

const UNLISTED = 50

export function fieldOf(key: string): Known | undefined {
  const listed = FIELDS.get(key)
  // promptfoo's `__expected` holds an assertion.
  if (listed || key.startsWith('__')) return listed
  const plain = plainKey(key)
  if (DENIES.test(plain)) return { field: 'should_trigger', rank: UNLISTED, isDenial: true }
  return FIELDS.get(plain) ?? (ASKS.test(plain) ? { field: 'should_trigger', rank: UNLISTED } : undefined)
}

/** What a key or a column has to say for a case to have this label. */
export function labelUnder(key: string, expect: Expect): Expect {
  if (!fieldOf(key)?.isDenial || expect === 'unspecified') return expect
  return expect === 'trigger' ? 'no-trigger' : 'trigger'
}

/** What `evals.json` and its tools call these. */
const JSON_KEYS: Partial<Record<Field, string>> = {
  desc: 'name',
  expected_result: 'expected_output',
  note: 'reason',
  fixtures: 'files',
  checklist: 'expectations',
}

export function keyFor(field: Field, syntax: Syntax): string {
  return (syntax === 'json' ? JSON_KEYS[field] : undefined) ?? field
}

const TRIGGERS = /^((should|must)(be)?)?(trigger(s|ed)?|activated?|fire[sd]?)$|^positive$|^(应该?|会)?触发$/
const STAYS_OUT =
  /^((should|must|does)(not|nt)|not?|non)(be)?(trigger(ed)?|activat(ed?|ion)|fired?)$|^negative$|^不(应该?|该|会)?触发$/
const NEITHER = /^(unspecified|either|boundary(case)?|edge(case)?|n\/a|[边邊]界(场景|用例)?|待定)$/

/** Null for a word that leaves it open, and undefined for one that is not known. */
export function triggerPhraseOf(text: string): boolean | null | undefined {
  const word = plainKey(text).replace(/['’]/g, '')
  return TRIGGERS.test(word) ? true : STAYS_OUT.test(word) ? false : NEITHER.test(word) ? null : undefined
}

export function booleanOf(text: string): boolean | null | undefined {
  const word = text.normalize('NFKC').toLowerCase().replace('\ufe0f', '')
  if (/^(true|yes|y|1|是|真|[✓✔✅√])$/u.test(word)) return true
  return /^(false|no|n|0|否|假|[✗✘❌×])$/u.test(word) ? false : triggerPhraseOf(text)
}

// Not translated: these are names and words that are matched in case files.
const OPPOSITES = 'TRUE FALSE,True False,yes no,Yes No,YES NO,Y N,y n,1 0,是 否,真 假,✓ ✗,✔ ✘,✅ ❌,√ ×,触发 不触发'
  .split(',')
  .map((pair) => pair.split(' '))

/** A label in the words that a column already uses. */
export function wordFor(expect: Expect, column: readonly string[]): string {
  const words = column.map((cell) => cell.trim())
  const answer = expect === 'unspecified' ? null : expect === 'trigger'
  const pair = OPPOSITES.find((each) => each.some((word) => words.includes(word)))
  // Not translated: a label is written in the language of its table.
  const usual = answer === null ? /\p{sc=Han}/u.test(pair?.[0] ?? '') && '边界' : pair?.[answer ? 0 : 1]
  return words.find((word) => booleanOf(word) === answer) ?? (usual || String(LABELS[expect]))
}

function expectationValue(kind: ExpectationKind, values: readonly string[]): unknown {
  const [first] = values
  if (first === undefined) return undefined
  if (kind.endsWith('_order') && values.length === 1) return stepsOf(first)
  if (!KINDS[kind].isSingle) return values
  return kind === 'skill_triggered' || kind === 'page_works' ? first : (parseJson(first) ?? first)
}

/** What `should_trigger` is for each kind of case. */
export const LABELS: Record<Expect, boolean | 'boundary'> = {
  trigger: true,
  'no-trigger': false,
  unspecified: 'boundary',
}

/** What to write under each kind, for the whole case or for one turn. */
function expectedIn({ expectations }: CaseFields, turn?: number): (readonly [ExpectationKind, unknown])[] {
  return EXPECTATION_KINDS.map((kind) => {
    const values = expectations.flatMap((each) => (each.kind === kind && each.turn === turn ? [each.value] : []))
    return [kind, expectationValue(kind, values)] as const
  })
}

export interface WrittenTurn {
  readonly request: string
  readonly expected?: Partial<Record<ExpectationKind, unknown>>
}

export function turnsOf(fields: CaseFields): WrittenTurn[] {
  return [fields.prompt, ...fields.followUps].map((request, index) => {
    const expected = expectedIn(fields, index + 1).filter(([, value]) => value !== undefined)
    return { request, ...(expected.length > 0 && { expected: Object.fromEntries(expected) }) }
  })
}

/** What to write under each field. One that is not used is undefined. */
export function valuesOf(fields: CaseFields, asTurns = false): Map<Field, unknown> {
  const some = <Value extends string | readonly string[]>(value: Value): Value | undefined =>
    value.length > 0 ? value : undefined
  const { answers, user } = fields
  const hasTurns = asTurns || fields.expectations.some(({ turn }) => turn)
  return new Map<Field, unknown>([
    ['desc', some(fields.title)],
    ['prompt', fields.prompt],
    ['should_trigger', LABELS[fields.expect]],
    ['expected_result', some(fields.expectedResult)],
    ['note', some(fields.note)],
    ['tags', some(fields.tags)],
    ['timeout', fields.timeout ?? undefined],
    ['project', some(fields.project)],
    ['workspace', fields.workspace ?? undefined],
    ['mocks', some(fields.mocks)],
    ['rubric', fields.rubric.length > 0 ? writtenRubric(fields.rubric) : undefined],
    ['fixtures', some(fields.fixtures)],
    ['follow_ups', hasTurns ? undefined : some(fields.followUps)],
    ['turns', hasTurns ? turnsOf(fields) : undefined],
    ['answers', answers.length > 0 ? answers : undefined],
    ['user', user ? { brief: user.brief, max_turns: user.maxTurns } : undefined],
    ['expected_checks', some(fields.checks)],
    ...expectedIn(fields),
  ])
}

/** What a case's file holds, for comparing with an edit. One with no label needs none while it would be read rightly. */
export function writtenValues(before: Case, after: CaseFields, skillName: string | null): Map<Field, unknown> {
  const values = valuesOf(fieldsOf(before))
  return before.isAssumed ? values.set('should_trigger', LABELS[assumedExpect(after, skillName)]) : values
}

/** A remark that closes a prompt goes under its own key once either is edited, so both are written anew. */
export function moveRemark(written: Map<Field, unknown>, before: Case, after: CaseFields): void {
  if (before.prompt !== after.prompt || before.expectedResult !== after.expectedResult)
    written.set('prompt', null).set('expected_result', null)
}

/** A case as one map, to be written out whole. */
export function entryOf(fields: CaseFields, syntax: Syntax, asTurns = false): Record<string, unknown> {
  const values = valuesOf(fields, asTurns)
  // Other tools need the prompt in their JSON, though the first turn has it too.
  if (syntax === 'yaml' && values.get('turns')) values.delete('prompt')
  const used = [...values].filter(([, value]) => value !== undefined)
  return Object.fromEntries(used.map(([field, value]) => [keyFor(field, syntax), value]))
}
