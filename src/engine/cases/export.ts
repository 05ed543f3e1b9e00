import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'yaml'
import { differingFields, fieldsOf, NO_FIELDS, type CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import type { Case, CaseFormat } from '../../domain/model/case'
import { Refusal } from '../../domain/model/problem'
import { counted } from '../../messages/amounts'
import { replaceFile } from '../files/text'
import { promptId } from './format'
import { csvRow } from './formats/csv'
import { graderFor, triggerGrader } from './formats/graders'
import { cellOf } from './formats/rows'
import { entryOf, valuesOf, type Field } from './keys'

export interface Exported {
  /** By path: one file, or for `plugin-eval` the files of each case's folder. */
  readonly files: Readonly<Record<string, string>>
  readonly count: number
  /** What the format could not hold. */
  readonly losses: readonly string[]
}

/** Counts, for each thing that a format cannot hold, the cases that have it. */
class Losses {
  private readonly counts = new Map<string, number>()

  add(things: readonly string[]): void {
    for (const thing of new Set(things)) this.counts.set(thing, (this.counts.get(thing) ?? 0) + 1)
  }

  list(): string[] {
    return [...this.counts].map(([thing, count]) => `Left out: ${thing} (${counted(count, 'case')}).`)
  }
}

const FIELD_NAMES: Partial<Record<keyof CaseFields, string>> = {
  expectedResult: 'expected results',
  followUps: 'follow-ups',
  title: 'titles',
  note: 'notes',
  timeout: 'time-outs',
}

function usedBeyond(fields: CaseFields, held: readonly (keyof CaseFields)[]): string[] {
  return differingFields(fields, NO_FIELDS).flatMap((key) =>
    ['prompt', 'expect', ...held].includes(key) ? [] : [FIELD_NAMES[key] ?? key],
  )
}

/** With its checks and schemas written out, since another file will not have them. */
function standalone(each: Case): CaseFields {
  const all = each.expectations.map(({ kind, value, content }) => ({ kind, value: content ?? value }))
  const fixtures = each.fixtures
    ?.filter(({ isProject }) => !isProject)
    .map(({ path, files: [file] }) => (file && !file.name.includes('/') ? file.from : path))
  return { ...fieldsOf(each), checks: [], fixtures: fixtures ?? [], expectations: all }
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
const ownId = ({ id, prompt }: Case): string => (id === promptId(prompt) ? '' : id)

function doubled({ expectations }: CaseFields): string[] {
  const isSecond = ({ kind }: CaseFields['expectations'][number], index: number): boolean =>
    expectations.findIndex((each) => each.kind === kind) < index
  return expectations
    .filter((each, index) => KINDS[each.kind].isSingle && isSecond(each, index))
    .map(({ kind }) => `a second \`${kind}\``)
}

function evalsJson(cases: readonly Case[], skillName: string, losses: Losses): Omit<Exported, 'losses'> {
  const evals = cases.map((each) => {
    const fields = standalone(each)
    losses.add(doubled(fields))
    const id = /^(0|[1-9]\d{0,8})$/.test(each.id) ? Number(each.id) : each.id
    const required = { id, prompt: each.prompt, expected_output: '', files: [] }
    return { ...required, ...entryOf(fields, 'json'), ...(each.golden && { golden: true }) }
  })
  return { files: { 'evals.json': json({ skill_name: skillName, evals }) }, count: cases.length }
}

function triggerSet(cases: readonly Case[], _: string, losses: Losses): Omit<Exported, 'losses'> {
  const queries = cases.flatMap((each) => {
    const isOpen = each.expect === 'unspecified'
    losses.add(isOpen ? ['cases that do not say whether the skill should trigger'] : usedBeyond(standalone(each), []))
    return isOpen ? [] : [{ query: each.prompt, should_trigger: each.expect === 'trigger' }]
  })
  return { files: { 'trigger-evals.json': json(queries) }, count: queries.length }
}

function csv(cases: readonly Case[], skillName: string, losses: Losses): Omit<Exported, 'losses'> {
  const rows = cases.map((each) => {
    losses.add(doubled(standalone(each)))
    return new Map<Field, unknown>([
      ['id', each.id],
      ...valuesOf(standalone(each)),
      ['golden', each.golden || undefined],
    ])
  })
  const used = [...(rows[0]?.keys() ?? [])].filter((field) => rows.some((row) => row.get(field) !== undefined))
  const columns = [...new Set<Field>(['id', 'should_trigger', 'prompt', ...used])]
  const header = columns.map((field) => (field === 'expected_result' ? 'expected_outcome' : field))
  const text = [header, ...rows.map((row) => columns.map((field) => cellOf(row.get(field), field)))]
    .map((cells) => `${csvRow(cells)}\r\n`)
    .join('')
  // Without the mark, Excel reads Chinese in the system's old encoding.
  return {
    files: { [`${skillName}.prompts.csv`]: /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text },
    count: cases.length,
  }
}

const withFrontMatter = (front: object, body = ''): string =>
  `---\n${stringify(front, { lineWidth: 0, doubleQuotedAsJSON: true })}---\n${body && `${body}\n`}`

function pluginEval(cases: readonly Case[], skillName: string, losses: Losses): Omit<Exported, 'losses'> {
  const files: Record<string, string> = {}
  const folders = new Set<string>()
  for (const each of cases) {
    const fields = standalone(each)
    const { prompt, expect, expectedResult, expectations, title, tags, timeout } = fields
    const graders = [
      ...(expect === 'unspecified' ? [] : [['trigger', triggerGrader(skillName, expect === 'trigger')] as const]),
      ...expectations.map((one) => [one.kind, KINDS[one.kind].fault?.(one.value) ? null : graderFor(one)] as const),
    ]
    const kept = graders.filter(([, grader]) => grader)
    if (kept.length === 0 && expectedResult)
      kept.push(['checklist', graderFor({ kind: 'checklist', value: expectedResult })])
    if (kept.length === 0) {
      losses.add(['cases with nothing to grade'])
      continue
    }
    losses.add([
      ...usedBeyond(fields, ['title', 'tags', 'timeout', 'expectedResult', 'expectations']),
      ...graders.flatMap(([kind, grader]) => (grader ? [] : [`\`${kind}\``])),
    ])
    const words = [
      ...(ownId(each) || prompt)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .replace(/^-/, ''),
    ]
      .slice(0, 40)
      .join('')
      .replace(/-$/, '')
    const isPlain = words === each.id && !/^(results|mocks|files|fixtures|graders|outputs|iteration-.*)$/.test(words)
    const folder = isPlain ? words : `case-${words}-${promptId(each.id).slice(0, 6)}`
    const front = {
      ...{ name: each.id, description: title || undefined, tags: tags.length > 0 ? tags : undefined },
      ...{ expected_outcome: expectedResult || undefined, timeout_seconds: timeout ? Math.ceil(timeout) : undefined },
      allowed_tools: [
        'Skill',
        'Read',
        'Glob',
        'Grep',
        ...(kept.some(([, grader]) => JSON.stringify(grader).includes('"Bash"')) ? ['Bash'] : []),
      ],
    }
    folders.add(folder)
    files[`${folder}/prompt.md`] = withFrontMatter(front, prompt)
    for (const [index, [kind, grader]] of kept.entries())
      files[`${folder}/graders/${index + 1}-${kind.replaceAll('_', '-')}.md`] = withFrontMatter(grader ?? {})
  }
  return { files, count: folders.size }
}

const WRITERS = { evals: evalsJson, triggers: triggerSet, csv, 'plugin-eval': pluginEval } satisfies Record<
  CaseFormat,
  unknown
>

export function exportCases(cases: readonly Case[], skillName: string, format: CaseFormat): Exported {
  const losses = new Losses()
  const { files, count } = WRITERS[format](cases, skillName, losses)
  if (count > 0) return { files, count, losses: losses.list() }
  throw new Refusal('There is no case that this format can hold.', losses.list().join(' ') || 'Add some first.')
}

/** Never over a case folder that is there. Returns what was written, and says what was not. */
export function writeCaseFolders({ files, losses }: Exported, parent: string): Omit<Exported, 'files'> {
  const folderOf = (path: string): string => path.split('/')[0] ?? ''
  const all = new Set(Object.keys(files).map(folderOf))
  const fresh = new Set([...all].filter((folder) => !existsSync(join(parent, folder))))
  for (const [path, text] of Object.entries(files)) if (fresh.has(folderOf(path))) replaceFile(join(parent, path), text)
  const there = all.size - fresh.size
  return {
    count: fresh.size,
    losses: [
      ...losses,
      ...(there > 0 ? [`Left as they are: ${counted(there, 'case folder')} that already existed.`] : []),
    ],
  }
}
