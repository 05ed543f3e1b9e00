import type { CaseProblem } from '../../../domain/model/case'
import { phrase } from '../../../messages/phrase'
import { readOnly, type CaseDocument, type CaseFile, type ReadCase } from '../format'
import { booleanOf, fieldOf } from '../keys'
import { Reports } from '../reports'
import { headerAmong, readRow, unreadTable, type Row } from '../rows'
import type { Sheet } from '../workbook'
import { labelOfList } from './structured/shelves'

/** Every sheet with a column of prompts. A line is a row's number. The file's text is its sheets, as JSON. */
export function readXlsx(file: CaseFile): CaseDocument | null {
  const sheets = JSON.parse(file.text) as Sheet[]
  const cases: ReadCase[] = []
  const problems = sheets.flatMap(({ name, rows: all }) => {
    const rows = all.map((cells, index): Row => ({ cells, line: index + 1 })).filter(({ cells }) => cells.some(Boolean))
    const header = headerAmong(rows, file)
    const reports = new Reports(file.path, false)
    const label = header?.cells.findIndex((each) => fieldOf(each)?.field === 'should_trigger') ?? -1
    let above = ''
    for (const row of header ? rows.filter(({ line }) => line > header.line) : []) {
      const each = readRow(header?.cells ?? [], row, { file, reports, expect: labelOfList(name) })
      if (each) cases.push(each)
      // Only the first row of merged cells has their value.
      if (each?.isAssumed && above && booleanOf(above) !== true)
        reports.fault(row.line, phrase('case-file.merged-cells', { above }))
      above = row.cells[label] || above
    }
    const found = header ? reports.all() : (unreadTable(file.path, rows)?.problems ?? [])
    return found.map((each) => ({
      ...each,
      message: sheets.length > 1 ? phrase('case-file.in-sheet', { name, fault: each.message }) : each.message,
    }))
  })
  if (cases.length + problems.length === 0) return null
  // Beside a sheet of cases, another is as likely a cover or a legend.
  const told = problems.map(({ fields, ...each }): CaseProblem =>
    !fields ? each : cases.length > 0 ? { ...each, isNote: true } : { ...each, fields },
  )
  return readOnly(file, { cases, problems: told })
}
