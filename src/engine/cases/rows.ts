import { z } from 'zod'
import type { CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import type { Case, Expect } from '../../domain/model/case'
import { EXPECTATION_KINDS } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import { say } from '../../messages/say'
import { readEntry } from './entry'
import type { Surroundings } from './entry-label'
import type { CaseDocument, CaseFile } from './format'
import { fieldOf, labelUnder, moveRemark, valuesOf, wordFor, writtenValues, type Field } from './keys'
import { headerWith, labelKeyOf, promptKeyOf } from './pointing'
import { leafAt, mapAt, type Node } from './tree'
import { awaitingFields } from './unread'

/** One row of a CSV file or a Markdown table. */
export interface Row {
  readonly cells: readonly string[]
  readonly line: number
}

/** In a cell, these are lists of names, and the rest of the lists have an item a line. */
const NAME_LISTS: readonly Field[] = [
  'tags',
  'fixtures',
  'expected_checks',
  'tool_used',
  'tool_attempted',
  'tool_not_used',
  'fields',
]
const LINE_LISTS: readonly Field[] = ['follow_ups', ...EXPECTATION_KINDS.filter((kind) => !KINDS[kind].isSingle)]
const Texts = z.array(z.string())

export function namesIn(text: string): string[] {
  return text.split(/[,;|，；、\n]/).flatMap((name) => name.trim() || [])
}

function itemsIn(cell: string, field: Field | undefined): string[] | null {
  if (!field || ![...NAME_LISTS, ...LINE_LISTS].includes(field)) return null
  const exact = cell.startsWith('[') ? Texts.safeParse(parseJson(cell)).data : undefined
  return exact ?? (NAME_LISTS.includes(field) ? namesIn(cell) : cell.split('\n').filter((line) => line.trim()))
}

/** A list is JSON only where the plain way would not give it back. */
export function cellOf(value: unknown, field: Field): string {
  if (value === undefined || typeof value === 'string') return value ?? ''
  const plain = Array.isArray(value) && value.join(NAME_LISTS.includes(field) ? ', ' : '\n')
  return plain && JSON.stringify(itemsIn(plain, field)) === JSON.stringify(value) ? plain : JSON.stringify(value)
}

export function hasPromptColumn(header: readonly string[]): boolean {
  return header.some((name) => fieldOf(name)?.field === 'prompt')
}

const ROWS_ABOVE_HEADER = 20

function recordOf(header: readonly string[], { cells, line }: Row): Node {
  return mapAt(
    line,
    header.flatMap((key, column) => (key.trim() ? [[key.trim(), leafAt(line, cells[column] ?? '')] as const] : [])),
  )
}

/** A title may stand above a header, in a row of its own. */
function recordsOf(rows: readonly Row[]): { header: Row | undefined; records: Node[] } {
  const width = ({ cells }: Row): number => cells.filter((cell) => cell.trim()).length
  const header = rows.slice(0, ROWS_ABOVE_HEADER).find((row) => width(row) > 1) ?? rows[0]
  const below = rows.filter((row) => row.line > (header?.line ?? 0) && width(row) > 0).slice(0, 50)
  return { header, records: below.map((row) => recordOf(header?.cells ?? [], row)) }
}

/** How many fields a header names. */
export const fieldsNamed = ({ cells }: Row): number => new Set(cells.flatMap((name) => fieldOf(name)?.field ?? [])).size

/** The row that names most fields, among them the prompt, or else one whose column of prompts is known by its shape. */
function headerWithPrompt(rows: readonly Row[], { pointed, standing }: CaseFile): Row | undefined {
  const [named] = rows
    .slice(0, ROWS_ABOVE_HEADER)
    .map((row) => ({ ...row, cells: headerWith(row.cells, pointed) }))
    .filter(({ cells }) => hasPromptColumn(cells))
    .sort((a, b) => fieldsNamed(b) - fieldsNamed(a))
  if (named) return named
  const { header, records } = recordsOf(rows)
  const prompt = header && fieldsNamed(header) + Number(standing !== 'possible') > 0 && promptKeyOf(records, true)
  return prompt ? { ...header, cells: headerWith(header.cells, { ...pointed, prompt }) } : undefined
}

/** With its column of labels under that field's name too, where only its cells tell it. */
export function headerAmong(rows: readonly Row[], file: CaseFile): Row | undefined {
  const header = headerWithPrompt(rows, file)
  if (!header || file.standing === 'possible') return header
  const below = rows.filter(({ line, cells }) => line > header.line && cells.some((cell) => cell.trim()))
  const label = labelKeyOf(
    below.map((row) => recordOf(header.cells, row)),
    file.path,
  )
  return label ? { ...header, cells: headerWith(header.cells, { should_trigger: label }) } : header
}

/** For a table with no column that is known for prompts. Null if it has no sentences either. */
export function unreadTable(path: string, rows: readonly Row[]): CaseDocument | null {
  return awaitingFields(path, recordsOf(rows).records)
}

export function readRow(header: readonly string[], { cells, line }: Row, around: Surroundings): Case | undefined {
  const entries = header.flatMap((key, column) => {
    const cell = cells[column]?.trim()
    if (!cell) return []
    const items = itemsIn(cell, fieldOf(key)?.field)?.map((item) => ['', leafAt(line, item)] as const)
    const node: Node = items ? { ...mapAt(line, items), kind: 'list' } : leafAt(line, cell)
    // Not translated: this is a key of the case, which exports write out.
    return [[key.trim() || `column ${column + 1}`, node] as const]
  })
  return readEntry(mapAt(line, entries), around)
}

/** By column: the cells that an edit changes. Null if a field that it needs has no column. */
export function changedCells(
  header: readonly string[],
  rows: readonly Row[],
  before: Case,
  after: CaseFields,
  skillName: string | null,
  hasRemark = false,
): Map<number, string> | null {
  const old = writtenValues(before, after, skillName)
  if (hasRemark) moveRemark(old, before, after)
  const changed = new Map<number, string>()
  for (const [field, value] of valuesOf(after)) {
    if (JSON.stringify(old.get(field)) === JSON.stringify(value)) continue
    const [first, ...others] = header.flatMap((name, column) => (fieldOf(name)?.field === field ? [column] : []))
    if (first === undefined && value === undefined && field === 'expected_result') continue
    if (first === undefined) return null
    const column = rows.map(({ cells }) => cells[first] ?? '')
    changed.set(
      first,
      field === 'should_trigger'
        ? wordFor(labelUnder(header[first] ?? '', after.expect), column)
        : cellOf(value, field),
    )
    for (const other of others) changed.set(other, '')
  }
  return changed
}

/** Where a table holds a case's label, and the word for it. With a `name`, that column has to be added. */
export function labelColumn(
  header: readonly string[],
  rows: readonly Row[],
  expect: Expect,
): { readonly column: number; readonly name: string | null; readonly word: string } {
  const column = header.findIndex((name) => fieldOf(name)?.field === 'should_trigger')
  if (column >= 0)
    return {
      column,
      name: null,
      word: wordFor(
        labelUnder(header[column] ?? '', expect),
        rows.map(({ cells }) => cells[column] ?? ''),
      ),
    }
  const isChinese = /\p{sc=Han}/u.test(header.join())
  // Not translated: a column is added in the language of its table.
  return {
    column: header.length,
    name: isChinese ? '是否触发' : 'should_trigger',
    word: wordFor(expect, isChinese ? ['是'] : []),
  }
}

/** The cells that are not fields of the case, each after its column's name. They are written as comments when the case moves. */
export function otherCells(header: readonly string[], cells: readonly string[]): string[] {
  return cells.flatMap((cell, column) =>
    cell.trim() && !fieldOf(header[column] ?? '')
      ? [`${header[column] || say('case-edit.column', { column: column + 1 })}: ${cell.trim()}`]
      : [],
  )
}
