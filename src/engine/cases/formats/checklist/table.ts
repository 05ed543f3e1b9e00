import { CaseFields } from '../../../../domain/judge/case-fields'
import type { Case, Expect } from '../../../../domain/model/case'
import { fieldOf } from '../../keys'
import { changedCells, labelColumn } from '../../rows'
import type { Spot } from './read'
import type { ListItem } from './sections'
import { replacedAt } from './write'

export type TableRow = Exclude<Spot, ListItem>

/** A row as it is written, cut at its pipes. */
export function partsOf(line: string): { readonly lead: string; readonly cells: string[]; readonly end: string } {
  const [, lead = '', inner = '', end = ''] = /^(\s*\|?)(.*?)((?<!\\)\|\s*)?$/.exec(line) ?? []
  return { lead, cells: inner.split(/(?<!\\)\|/), end }
}

export function editedRow(
  line: string,
  row: TableRow,
  table: readonly TableRow[],
  before: Case,
  after: CaseFields,
  skillName: string | null,
): string[] | null {
  const changed = changedCells(row.header, table, before, after, skillName)
  if (!changed) return null
  const escaped = (text: string): string => text.replaceAll('|', '\\|').replaceAll('\n', '<br>')
  const { lead, cells, end } = partsOf(line)
  for (const [column, text] of changed) {
    const [cell = '', prompt] = [cells[column], escaped(before.prompt)]
    // The prompt's cell may have a lead-in and an expected result too.
    const at = fieldOf(row.header[column] ?? '')?.field === 'prompt' ? cell.indexOf(prompt) : -1
    cells[column] = at < 0 ? ` ${escaped(text)} ` : replacedAt(cell, at, prompt, escaped(text))
  }
  return [lead + cells.join('|') + end]
}

/** By index: the lines that change. A table with no column for the label gets one. */
export function relabelledTable(
  lines: readonly string[],
  table: readonly TableRow[],
  chosen: readonly TableRow[],
  expect: Expect,
): Map<number, string> {
  const { header = [], line: first = 0 } = table[0] ?? {}
  const { column, name, word } = labelColumn(header, table, expect)
  const withCell = (index: number, text: string): [number, string] => {
    const { lead, cells, end } = partsOf(lines[index] ?? '')
    cells[column] = text
    return [index, lead + cells.join('|') + end]
  }
  const rule = lines.slice(0, first - 1).findLastIndex((line) => /^[\s|:-]*-[\s|:-]*$/.test(line))
  const widened = name
    ? [withCell(rule - 1, ` ${name} `), withCell(rule, ' --- '), ...table.map(({ line }) => withCell(line - 1, ' '))]
    : []
  return new Map([...widened, ...chosen.map(({ line }) => withCell(line - 1, ` ${word} `))])
}
