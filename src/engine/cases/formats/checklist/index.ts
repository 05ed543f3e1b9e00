import { differingFields, fieldsOf, type CaseFields } from '../../../../domain/judge/case-fields'
import type { Case } from '../../../../domain/model/case'
import { oneLine } from '../../../../domain/model/words'
import type { CaseDocument, CaseFile } from '../../format'
import { otherCells } from '../../rows'
import { labelOf, type Label } from './item'
import { readChecklist, textOf, type Spot } from './read'
import type { ListItem } from './sections'
import { editedRow, partsOf, relabelledTable, type TableRow } from './table'
import { faithful, hanging, replacedAt, subItems, withItems } from './write'

const MARKER = /^(\s*)((?:[-*+]|\d+[.)]) +)(\[[ xX]\] )?/
const LABELS = ['expectedResult', 'note', 'tags'] as const
const OPENING_QUOTE = /["＂„«“'‘「『`]$/

/** The HTML comments in some of a case's lines, less any that its prompt or another field holds. */
function commentsIn(text: string, { prompt, expectedResult, note }: Case): string[] {
  const said = oneLine([prompt, expectedResult, note].join())
  return (text.match(/<!--.*?-->/gs) ?? []).filter((comment) => !said.includes(oneLine(comment)))
}

/** Keeps the comments, and the author's own way of writing each part that has not changed. */
function editedItem(lines: readonly string[], item: ListItem, before: Case, after: CaseFields): string[] | null {
  const changed = LABELS.filter((label) => differingFields(fieldsOf(before), after).includes(label))
  const headEnd = (item.children[0]?.line ?? item.last + 1) - 1
  const head = lines.slice(item.line - 1, headEnd).join('\n')
  const [marker = '- [ ] ', margin = '', bullet = '- '] = MARKER.exec(head) ?? []
  const indent = margin + ' '.repeat(bullet.length)
  const comments = (text: string): string[] => commentsIn(text, before).map((comment) => indent + comment)

  /** The lines below the prompt, with these labels' sub-items written anew. */
  function under(labels: readonly Label[]): string[] {
    const kept = lines.slice(headEnd, item.last)
    for (const child of item.children.toReversed()) {
      if (!labels.includes(labelOf(textOf(child)).field)) continue
      const own = lines.slice(child.line - 1, child.last)
      kept.splice(child.line - 1 - headEnd, own.length, ...comments(own.join('\n')))
    }
    return [...kept, ...subItems({ ...after, marks: before.marks }, labels, indent)]
  }

  const from = MARKER.exec(head)?.[0].length
  const reworded = replacedAt(head, head.indexOf(before.prompt, from), before.prompt, hanging(after.prompt, indent))
  const [old = '', others] = [before.expectedResult, changed.filter((label) => label !== 'expectedResult')]
  const restated = replacedAt(reworded, old ? reworded.lastIndexOf(old) : -1, old, after.expectedResult)
  const start = head.indexOf(before.prompt.split('\n')[0] ?? '', from)
  const lead = start < 0 ? marker : head.slice(0, start).replace(OPENING_QUOTE, '')
  const anew = (opening: string, labels: readonly Label[]): string[][] =>
    [after.prompt, `“${after.prompt}”`].map((prompt) => [
      hanging(opening + prompt, indent),
      ...comments(head),
      ...under(labels),
    ])
  const ways = [
    [reworded, ...under(changed)],
    [restated, ...under(others)],
    ...anew(lead, ['expectedResult', ...others]),
    ...anew(marker, [...LABELS, 'marks']),
  ]
  return faithful(after, ways)
}

function indented(item: readonly string[], margin: string): string[] {
  const own = new RegExp(`^\\s{0,${item[0]?.search(/\S/)}}`)
  return item.map((line) => line && line.replace(own, margin))
}

function documentOf(file: CaseFile): CaseDocument {
  const { path } = file
  const { cases, problems, spots } = readChecklist(file)
  const lines = file.text.split('\n')
  const swapped = (spot: Spot | undefined, added: readonly string[] = [], all = lines): string[] =>
    spot ? all.toSpliced(spot.line - 1, spot.last - spot.line + 1, ...added) : all
  const tableOf = (header: readonly string[]): TableRow[] =>
    spots.filter((each): each is TableRow => 'header' in each && each.header === header)
  return {
    ...{ cases, problems },
    replace(index, fields) {
      const [spot, before] = [spots[index], cases[index]]
      if (!spot || !before) return null
      if ('header' in spot) {
        const row = editedRow(lines[spot.line - 1] ?? '', spot, tableOf(spot.header), before, fields, file.skillName)
        return row && { [path]: swapped(spot, row).join('\n') }
      }
      const edited = editedItem(lines, spot, before, fields)
      if (!edited || before.expect === fields.expect) return edited && { [path]: swapped(spot, edited).join('\n') }
      return { [path]: withItems(swapped(spot).join('\n'), fields.expect, (margin) => indented(edited, margin)) }
    },
    relabel(indexes, expect) {
      const chosen = indexes.flatMap((index) => spots[index] ?? [])
      const rows = chosen.filter((spot) => 'header' in spot)
      const items = chosen.filter((spot) => !('header' in spot))
      const labelled = [...lines]
      for (const [header, own] of Map.groupBy(rows, (row) => row.header))
        for (const [index, line] of relabelledTable(lines, tableOf(header), own, expect)) labelled[index] = line
      const text = items.reduceRight((rest, spot) => swapped(spot, [], rest), labelled).join('\n')
      const moved = (margin: string): string[] =>
        items.flatMap(({ line, last }) => indented(lines.slice(line - 1, last), margin))
      return { [path]: items.length > 0 ? withItems(text, expect, moved) : text }
    },
    isRow: (index) => 'header' in (spots[index] ?? {}),
    remarks(index) {
      const [spot, each] = [spots[index], cases[index]]
      if (!spot || !each) return []
      const text = lines.slice(spot.line - 1, spot.last).join('\n')
      const comments = commentsIn(text, each).map((comment) => comment.slice('<!--'.length, -'-->'.length).trim())
      return [...comments, ...('header' in spot ? otherCells(spot.header, partsOf(text).cells) : [])]
    },
    remove: (index) => ({ [path]: swapped(spots[index]).join('\n') }),
    move(from, to) {
      const [moved, target] = [spots[from], spots[to]]
      if (!moved || !target) return null
      const own = lines.slice(moved.line - 1, moved.last)
      const at = from < to ? target.last - own.length : target.line - 1
      return {
        [path]: swapped(moved)
          .toSpliced(at, 0, ...own)
          .join('\n'),
      }
    },
  }
}

/** Any page has lists. Unless its name says that it holds cases, one of them has to say whether the skill triggers. */
export function openChecklist(file: CaseFile): CaseDocument | null {
  const checklist = documentOf(file)
  return file.standing === 'meant' ||
    checklist.cases.some(({ expect, isAssumed }) => expect !== 'unspecified' && !isAssumed)
    ? checklist
    : null
}
