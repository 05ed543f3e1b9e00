import Papa from 'papaparse'
import type { Case } from '../../../domain/model/case'
import { withNoCases, type CaseDocument, type CaseFile, type ReadCase } from '../format'
import { Reports } from '../keyed'
import { fieldOf, valuesOf, type Field } from '../keys'
import { cellOf, changedCells, hasPromptColumn, labelColumn, otherCells, readRow, type Row } from '../rows'
import { lineCounterOf, toJson, type Span } from '../tree'
import { reordered, spliced } from '../tree-edit'
import { doubled, foreignLosses, standalone, type Losses, type Written } from '../writing'

const DELIMITERS = [',', ';', '\t', '，', '；']
const ROWS_ABOVE_HEADER = 20
/** A spreadsheet would run these as formulas, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t]/

type Placed = Row & Span & { readonly isBroken: boolean }

export function csvRow(cells: readonly string[], delimiter = ','): string {
  return Papa.unparse([cells.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell))], { delimiter })
}

function rowsOf(text: string, delimiter: string, preview = 0): Placed[] {
  const lines = lineCounterOf(text)
  const rows: Placed[] = []
  let start = 0
  Papa.parse<string[]>(text, {
    ...{ delimiter, preview, newline: '\n' },
    step({ data, errors, meta: { cursor } }) {
      const cells = data.map((cell) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell))
      const end = text[cursor - 1] === '\n' ? cursor - 1 : cursor
      rows.push({ cells, start, end, line: lines.linePos(start).line, isBroken: errors.length > 0 })
      start = cursor
    },
  })
  return rows
}

/** With their quotes and apostrophes, which the parser takes off. */
function writtenCells(row: string, delimiter: string): string[] {
  const cell = new RegExp(`((?:"[^"]*")*[^${delimiter}]*)${delimiter}`, 'gy')
  return Array.from((row + delimiter).matchAll(cell), ([, written = '']) => written)
}

/** A column named only `trigger` is as likely a skill's own data. */
const asksOfTriggering = (cells: readonly string[]): boolean =>
  cells.some((name) => fieldOf(name)?.field === 'should_trigger' && /should|expect|是否|应/i.test(name))

/** Of the rows that fit, the one that names most columns. A title, or Excel's `sep=` line, may stand above it. */
function findHeader(
  text: string,
  fits: (cells: readonly string[]) => boolean,
): { delimiter: string; header: Placed } | undefined {
  const known = ({ cells }: Row): number => new Set(cells.flatMap((name) => fieldOf(name)?.field ?? [])).size
  return DELIMITERS.flatMap((delimiter) =>
    rowsOf(text, delimiter, ROWS_ABOVE_HEADER).flatMap((header) => (fits(header.cells) ? [{ delimiter, header }] : [])),
  ).sort((a, b) => known(b.header) - known(a.header))[0]
}

/** Null when the file is some other table. */
export function readCsv(file: CaseFile): CaseDocument | null {
  const { path, text, standing } = file
  const found = findHeader(text, hasPromptColumn)
  if (!found) {
    const message =
      'No case was read: no row names a `prompt` column. Name it in a header, such as `id,should_trigger,prompt` or `编号,是否触发,用户输入`.'
    const line = findHeader(text, asksOfTriggering)?.header.line
    return standing === 'meant' || line ? withNoCases({ file: path, line: line ?? 1, message }) : null
  }
  const { delimiter, header } = found
  const names = header.cells
  const saysTriggering = names.some((name) => fieldOf(name)?.field === 'should_trigger')
  if (standing === 'possible' && !saysTriggering) return null

  const reports = new Reports(path, false)
  const cases: Case[] = []
  const rows: Placed[] = []
  for (const row of rowsOf(text, delimiter)) {
    if (row.line <= header.line || row.cells.every((cell) => !cell.trim())) continue
    if (row.isBroken) {
      const last = row.line + text.slice(row.start, row.end).split('\n').length - 1
      const lines = last > row.line ? `Lines ${row.line} to ${last} were` : 'This row was'
      reports.fault(row.line, `${lines} skipped: a quote is not closed. Inside a quoted cell, write a quote twice.`)
    } else if (row.cells.slice(names.length).some((cell) => cell.trim())) {
      reports.fault(
        row.line,
        `This row was skipped: it has more cells than the header. Put straight quotes around a cell with a “${delimiter}” in it.`,
      )
    } else {
      const each = readRow(names, row, { file, reports })
      if (each) cases.push(each)
      if (each) rows.push(row)
    }
  }
  return {
    cases,
    problems: reports.all(),
    replace(index, fields) {
      const [row, before] = [rows[index], cases[index]]
      const isApart = row && before && row.cells.every((cell) => cell.trim() !== before.prompt)
      const changed = before && changedCells(names, rows, before, fields, file.skillName, isApart)
      if (!row || !changed) return null
      const cells = writtenCells(text.slice(row.start, row.end), delimiter)
      for (const [column, cell] of changed) cells[column] = csvRow([cell], delimiter)
      return { [path]: spliced(text, row, cells.join(delimiter)) }
    },
    relabel(indexes, expect) {
      const { column, name, word } = labelColumn(names, rows, expect)
      const chosen = new Set(indexes)
      const cellOfRow = (index: number): string | null => (chosen.has(index) ? word : name && '')
      const edits = [[header, name] as const, ...rows.map((row, index) => [row, cellOfRow(index)] as const)]
      const edited = edits.reduceRight((rest, [row, cell]) => {
        if (cell === null) return rest
        const cells = writtenCells(text.slice(row.start, row.end), delimiter)
        cells[column] = cell
        return spliced(rest, row, cells.join(delimiter))
      }, text)
      return { [path]: edited }
    },
    isRow: () => true,
    remarks: (index) => otherCells(names, rows[index]?.cells ?? []),
    remove(index) {
      const { start = 0, end = 0 } = rows[index] ?? {}
      return { [path]: spliced(text, { start: start - 1, end }) }
    },
    move: (from, to) => ({ [path]: reordered(text, rows, from, to) }),
  }
}

export function writeCsv(cases: readonly ReadCase[], skillName: string, losses: Losses): Written {
  const rows = cases.map((each) => {
    losses.add([...doubled(standalone(each)), ...foreignLosses(each, true)])
    return new Map<Field, unknown>([
      ['id', each.id],
      ...valuesOf(standalone(each)),
      ['golden', each.golden || undefined],
    ])
  })
  const used = [...(rows[0]?.keys() ?? [])].filter((field) => rows.some((row) => row.get(field) !== undefined))
  const columns = [...new Set<Field>(['id', 'should_trigger', 'prompt', ...used])]
  const header = columns.map((field) => (field === 'expected_result' ? 'expected_outcome' : field))
  const others = [...new Set(cases.flatMap(({ foreign }) => foreign?.keys.map(({ key }) => key) ?? []))]
  const otherCellsOf = (each: ReadCase | undefined): string[] =>
    others.map((name) => {
      const node = each?.foreign?.keys.find(({ key }) => key === name)?.node
      return !node ? '' : node.kind === 'leaf' ? (node.text ?? '') : toJson(node)
    })
  const body = rows.map((row, index) => [
    ...columns.map((field) => cellOf(row.get(field), field)),
    ...otherCellsOf(cases[index]),
  ])
  const text = [[...header, ...others], ...body].map((cells) => `${csvRow(cells)}\r\n`).join('')
  // Without the mark, Excel reads Chinese in the system's old encoding.
  return {
    files: { [`${skillName}.prompts.csv`]: /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text },
    count: cases.length,
  }
}
