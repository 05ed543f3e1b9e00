import Papa from 'papaparse'
import type { Case } from '../../../domain/model/case'
import { phrase } from '../../../messages/phrase'
import { withNoCases, type CaseDocument, type CaseFile, type ReadCase } from '../format'
import { fieldOf, valuesOf, type Field } from '../keys'
import { headerWith } from '../pointing'
import { Reports } from '../reports'
import {
  cellOf,
  changedCells,
  fieldsNamed,
  hasPromptColumn,
  headerAmong,
  labelColumn,
  otherCells,
  readRow,
  unreadTable,
  type Row,
} from '../rows'
import { lineCounterOf, toJson, type Span } from '../tree'
import { reordered, spliced } from '../tree-edit'
import { doubled, foreignLosses, standalone, type Losses, type Written } from '../writing'

const DELIMITERS = [',', ';', '\t', '，', '；']
const ROWS_LOOKED_AT = 40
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

/** Null when the file is some other table. */
export function readCsv(file: CaseFile): CaseDocument | null {
  const { path, text, standing } = file
  const tables = DELIMITERS.map((delimiter) => ({ delimiter, top: rowsOf(text, delimiter, ROWS_LOOKED_AT) }))
  // A title, or Excel's `sep=` line, may stand above the header.
  const widthOf = (top: readonly Row[]): number => Math.max(...top.slice(0, 3).map(({ cells }) => cells.length))
  const [widest] = tables.toSorted((a, b) => widthOf(b.top) - widthOf(a.top))
  const [found] = tables
    .flatMap(({ delimiter, top }) => {
      const header = headerAmong(top, file)
      const isNamed = top.some(({ cells }) => hasPromptColumn(headerWith(cells, file.pointed)))
      return header && (isNamed || delimiter === widest?.delimiter) ? [{ delimiter, top, header }] : []
    })
    .sort((a, b) => fieldsNamed(b.header) - fieldsNamed(a.header))
  const header = found?.top.find(({ line }) => line === found.header.line)
  if (!found || !header) {
    const message = phrase('case-file.no-prompt-column')
    const line = tables.flatMap(({ top }) => top).find(({ cells }) => asksOfTriggering(cells))?.line
    const { fields } = unreadTable(path, widest?.top ?? [])?.problems[0] ?? {}
    const isOfCases = standing === 'meant' || line || (standing === 'likely' && fields && !/result|report/i.test(path))
    return isOfCases ? withNoCases({ file: path, line: line ?? 1, message, ...(fields && { fields }) }) : null
  }
  const { delimiter } = found
  const names = found.header.cells
  const saysTriggering = names.some(
    (name) => fieldOf(name)?.field === 'should_trigger' || name.startsWith('__expected'),
  )
  if (standing === 'possible' && !saysTriggering) return null

  const reports = new Reports(path, false)
  const cases: Case[] = []
  const rows: Placed[] = []
  for (const row of rowsOf(text, delimiter)) {
    if (row.line <= header.line || row.cells.every((cell) => !cell.trim())) continue
    if (row.isBroken) {
      const last = row.line + text.slice(row.start, row.end).split('\n').length - 1
      reports.fault(row.line, phrase('case-file.open-quote', { first: row.line, last, isOne: last === row.line }))
    } else if (row.cells.slice(names.length).some((cell) => cell.trim())) {
      reports.fault(row.line, phrase('case-file.too-many-cells', { delimiter }))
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
