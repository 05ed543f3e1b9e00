import { EXPECTS, type Case, type Expect } from '../../domain/case'
import { differingFields, fieldsOf, type CaseFields } from '../../domain/case-fields'
import { readChecklist, textOf, type Spot } from './checklist'
import { labelOf, type Label } from './checklist-item'
import { readSections, type ListItem } from './checklist-sections'
import type { Added, CaseDocument, CaseFile } from './format'
import { changedCells } from './rows'

export const HEADINGS: Record<'en' | 'zh', Record<Expect, string>> = {
  en: { trigger: 'Should trigger', 'no-trigger': 'Should not trigger', unspecified: 'Boundary' },
  zh: { trigger: '应该触发的场景', 'no-trigger': '不应该触发的场景', unspecified: '边界场景' },
}
const LABELS: Record<Label, string> = { expectedResult: 'Expected', note: 'Reason', tags: 'Tags', marks: 'Case id' }
const MARKER = /^(\s*)((?:[-*+]|\d+[.)]) +)(\[[ xX]\] )?/

const hanging = (text: string, indent: string): string => text.replace(/\n(?=.)/g, `\n${indent}`)

function subItems(fields: CaseFields & Pick<Case, 'marks'>, labels: readonly Label[], indent: string): string[] {
  return labels.flatMap((label) => {
    const text = label === 'tags' ? fields.tags.join(', ') : fields[label]
    return text ? [hanging(`${indent}- ${LABELS[label]}: ${text}`, `${indent}  `)] : []
  })
}

/** The first of these ways to write a case that gives it back exactly. */
function faithful(fields: CaseFields, ways: readonly (readonly string[])[]): string[] | null {
  const readsBack = (lines: readonly string[]): boolean => {
    const text = [`## ${HEADINGS.en[fields.expect]}`, ...lines].join('\n')
    const { cases, problems } = readChecklist({ path: '', standing: 'meant', text, folder: '', skillName: null })
    return (
      problems.length === 0 &&
      cases.length === 1 &&
      cases.every((each) => differingFields(fieldsOf(each), fields).length === 0)
    )
  }
  return ways.find(readsBack)?.join('\n').split('\n') ?? null
}

/** Null when a checklist cannot hold the case. */
export function itemLines(fields: CaseFields & Pick<Case, 'marks'>, marker = '- [ ] ', indent = '  '): string[] | null {
  const under = subItems(fields, ['expectedResult', 'note', 'tags', 'marks'], indent)
  return faithful(
    fields,
    [fields.prompt, `“${fields.prompt}”`].map((prompt) => [hanging(marker + prompt, indent), ...under]),
  )
}

/** Each goes to the end of the last section of its kind. They must be cases that `itemLines` can write. */
export function withChecklistCases(original: string, cases: readonly Added[]): string {
  return EXPECTS.reduce((text, expect) => {
    const added = cases.flatMap(({ fields, marks }) => (fields.expect === expect ? [{ ...fields, marks }] : []))
    if (added.length === 0) return text
    const lines = text ? text.replace(/\n$/, '').split('\n') : []
    const section = readSections(text).findLast((each) => each.expect === expect)
    const at = section?.lastLine ?? lines.findLastIndex((line) => line.trim()) + 1
    const language = /\p{sc=Han}/u.test(text.match(/^#.*/gm)?.join() ?? added[0]?.prompt ?? '') ? 'zh' : 'en'
    const last = section?.items.at(-1)
    const [, margin = '', bullet = '- '] =
      (last?.last === at && /^( *)([-*+] )?/.exec(lines[last.line - 1] ?? '')) || []
    const lead = section
      ? section.tables.length > 0 && last?.last !== at
        ? ['']
        : []
      : [...(at > 0 ? [''] : []), `## ${HEADINGS[language][expect]}`, '']
    const items = added.flatMap((fields) => itemLines(fields, `${margin}${bullet}[ ] `, `${margin}  `) ?? [])
    // Running text right after an item would become part of it.
    const gap = last?.last !== at && lines[at]?.trim() && !lines[at]?.startsWith('#') ? [''] : []
    return `${[...lines.slice(0, at), ...lead, ...items, ...gap, ...lines.slice(at)].join('\n')}\n`
  }, original)
}

/** Keeps the author's own way of writing each part that has not changed. */
function editedItem(lines: readonly string[], item: ListItem, before: Case, after: CaseFields): string[] | null {
  const changed = differingFields(fieldsOf(before), after)
  const head = lines.slice(item.line - 1, (item.children[0]?.line ?? item.last + 1) - 1).join('\n')
  const [marker = '- [ ] ', margin = '', bullet = '- '] = MARKER.exec(head) ?? []
  const indent = margin + ' '.repeat(bullet.length)
  const kept = item.children.filter((child) => !changed.some((field) => field === labelOf(textOf(child)).field))
  const under = [
    ...kept.flatMap((child) => lines.slice(child.line - 1, child.last)),
    ...subItems(
      after,
      changed.filter((field): field is Label & keyof CaseFields => field in LABELS),
      indent,
    ),
  ]
  const at = head.indexOf(before.prompt, MARKER.exec(head)?.[0].length)
  const inPlace =
    at < 0 ? head : head.slice(0, at) + hanging(after.prompt, indent) + head.slice(at + before.prompt.length)
  return faithful(after, [[inPlace, ...under]]) ?? itemLines({ ...after, marks: before.marks }, marker, indent)
}

function editedRow(spot: Exclude<Spot, ListItem>, before: Case, after: CaseFields): string[] | null {
  const changed = changedCells(spot.header, before, after)
  const cells = spot.cells.map((cell, column) =>
    (changed?.get(column) ?? cell).replaceAll('|', '\\|').replaceAll('\n', '<br>'),
  )
  return changed && [`| ${cells.join(' | ')} |`]
}

export function openChecklist(file: CaseFile): CaseDocument {
  const { path } = file
  const { cases, problems, spots } = readChecklist(file)
  const lines = file.text.split('\n')
  const swapped = (spot: Spot | undefined, added: readonly string[] = [], all = lines): string[] =>
    spot ? all.toSpliced(spot.line - 1, spot.last - spot.line + 1, ...added) : all
  return {
    ...{ cases, problems },
    replace(index, fields) {
      const [spot, before] = [spots[index], cases[index]]
      if (!spot || !before || ('blocks' in spot && before.expect !== fields.expect)) return null
      const edited = 'blocks' in spot ? editedItem(lines, spot, before, fields) : editedRow(spot, before, fields)
      return edited && { [path]: swapped(spot, edited).join('\n') }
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
