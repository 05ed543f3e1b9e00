import { NO_FIELDS } from '../../../../domain/judge/case-fields'
import type { Case, Expect } from '../../../../domain/model/case'
import { clip, oneLine } from '../../../../domain/model/words'
import { phrase } from '../../../../messages/phrase'
import { caseOf, type CaseFile, type CasesRead, type Unlabelled } from '../../format'
import { fieldOf, triggerPhraseOf } from '../../keys'
import { Reports } from '../../reports'
import { hasPromptColumn, namesIn, readRow, type Row } from '../../rows'
import { isMarked, labelOf, parseItem } from './item'
import { readSections, type ListItem, type Section } from './sections'

/** Where a case is written: a list item, or a row under its table's header. */
export type Spot = ListItem | (Row & { readonly last: number; readonly header: readonly string[] })

export const GOLDEN_CASES = /(^|\/)golden[^/]*$/i
/** A column of row numbers, or of boxes to tick. A case's id must not hang on its place. */
const COUNTER = /^(#|no\.?|序号|done|✓|☐|)$/i

export const textOf = ({ blocks }: ListItem): string => blocks.join('\n\n')

/** Marked items under an unmarked one are its cases. Unmarked items under a case are notes on it. */
function caseItems(item: ListItem): ListItem[] {
  const nested = item.children.filter((child) => isMarked(textOf(child)))
  const isLabel = nested.length > 0 && !isMarked(textOf(item))
  return [...(isLabel ? [] : [item]), ...(isLabel ? item.children : nested).flatMap(caseItems)]
}

function itemFields(item: ListItem, expect: Expect | null, { skillName }: CaseFile): Unlabelled & Pick<Case, 'marks'> {
  const { prompt, expectedResult } = parseItem(textOf(item), skillName)
  const notes = item.children
    .map(textOf)
    .filter((note) => !isMarked(note))
    .map(labelOf)
  const under = (field: string): string[] => notes.flatMap((note) => (note.field === field ? [note.text] : []))
  return {
    ...{ ...NO_FIELDS, prompt, expect, note: under('note').join('; '), tags: under('tags').flatMap(namesIn) },
    expectedResult: [expectedResult, ...under('expectedResult')].filter(Boolean).join('; '),
    marks: under('marks').join('; '),
  }
}

/** With no column named as the prompt, a table's only other column is it. */
function headerOf({ cells }: Row): string[] | null {
  const header = cells.map((name) => (COUNTER.test(name) ? '' : name))
  const unnamed = header.filter((name) => name && !fieldOf(name))
  if (hasPromptColumn(header)) return header
  return unnamed.length === 1 && triggerPhraseOf(unnamed[0] ?? '') === undefined
    ? header.map((name) => (name === unnamed[0] ? 'prompt' : name))
    : null
}

/** Any page has lists, so an item counts only under a heading that says what it is. A golden file needs none. */
export function readChecklist(
  file: CaseFile,
  needsHeadings = !GOLDEN_CASES.test(file.path),
): CasesRead & { readonly spots: Spot[] } {
  const golden = GOLDEN_CASES.test(file.path)
  const reports = new Reports(file.path, false)
  const found: { each: Case; spot: Spot }[] = []
  const skipped = (line: number, prompt: string, { expect }: Section): undefined =>
    reports.fault(
      line,
      phrase(expect ? 'case-file.unclear-heading' : 'case-file.no-heading', { prompt: clip(oneLine(prompt), 40) }),
    )

  const expectIn = ({ expect }: Section): Expect | null => (expect === 'unclear' ? null : expect)
  const isRead = ({ expect }: Section): boolean => (expect ? expect !== 'unclear' : !needsHeadings)

  function readTable([first, ...rows]: readonly Row[], section: Section): void {
    const expect = expectIn(section)
    const header = first && headerOf(first)
    if (!header) return reports.fault(first?.line ?? 1, phrase('case-file.table-without-prompts'))
    const column = header.findIndex((name) => fieldOf(name)?.field === 'prompt')
    for (const { line, cells: written } of rows) {
      const cells = written.map((cell, index) => (header[index] ? cell : ''))
      if (!cells.some(Boolean)) continue
      const { prompt, expectedResult } = parseItem(cells[column] ?? '', file.skillName)
      const row = { line, cells: [...cells.with(column, prompt), expectedResult ?? ''] }
      const each = readRow([...header, 'expected_output'], row, {
        file,
        reports,
        expect,
        golden,
      })
      const saysNothing = !isRead(section) && !header.some((name) => fieldOf(name)?.field === 'should_trigger')
      if (each?.isAssumed && saysNothing) skipped(line, prompt, section)
      else if (each) found.push({ each, spot: { line, last: line, cells: written, header } })
    }
  }

  for (const section of readSections(file.text)) {
    const { items, tables, strays, prose } = section
    const expect = expectIn(section)
    for (const line of strays) reports.fault(line, phrase('case-file.stray-line'))
    if (prose && section.expect && items.length + tables.length === 0)
      reports.note(prose, phrase('case-file.not-in-list'))
    for (const table of tables) readTable(table, section)
    for (const item of items.flatMap(caseItems)) {
      const fields = itemFields(item, expect, file)
      if (!fields.prompt) reports.fault(item.line, phrase('case-file.empty-item'))
      else if (!isRead(section)) skipped(item.line, fields.prompt, section)
      else
        found.push({
          each: caseOf(fields, { golden, source: { file: file.path, line: item.line } }, file.skillName),
          spot: item,
        })
    }
  }
  found.sort((a, b) => a.spot.line - b.spot.line)
  return { cases: found.map(({ each }) => each), spots: found.map(({ spot }) => spot), problems: reports.all() }
}
