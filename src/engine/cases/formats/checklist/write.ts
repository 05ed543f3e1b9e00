import { EXPECTS, type Case, type Expect } from '../../../../domain/model/case'
import { differingFields, fieldsOf, type CaseFields } from '../../../../domain/judge/case-fields'
import { readChecklist } from './read'
import type { Label } from './item'
import { readSections } from './sections'
import type { Added } from '../../format'

// Not translated: the reader parses these back. A heading follows the language of its file, not of the app.
const HEADINGS: Record<'en' | 'zh', Record<Expect, string>> = {
  en: { trigger: 'Should trigger', 'no-trigger': 'Should not trigger', unspecified: 'Boundary' },
  zh: { trigger: '应该触发的场景', 'no-trigger': '不应该触发的场景', unspecified: '边界场景' },
}
// Not translated: the reader parses these keys back.
const LABELS: Record<Label, string> = { expectedResult: 'Expected', note: 'Reason', tags: 'Tags', marks: 'Case id' }

export const hanging = (text: string, indent: string): string => text.replace(/\n(?=.)/g, `\n${indent}`)

export function subItems(fields: CaseFields & Pick<Case, 'marks'>, labels: readonly Label[], indent: string): string[] {
  return labels.flatMap((label) => {
    const text = label === 'tags' ? fields.tags.join(', ') : fields[label]
    return text ? [hanging(`${indent}- ${LABELS[label]}: ${text}`, `${indent}  `)] : []
  })
}

/** The first of these ways to write a case that gives it back exactly. */
export function faithful(fields: CaseFields, ways: readonly (readonly string[])[]): string[] | null {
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

/** Puts items at the end of the last section of their kind. `itemsOf` is given the indent and bullet in use there. */
export function withItems(text: string, expect: Expect, itemsOf: (margin: string, bullet: string) => string[]): string {
  const lines = text ? text.replace(/\n$/, '').split('\n') : []
  const section = readSections(text).findLast((each) => each.expect === expect)
  const at = section?.lastLine ?? lines.findLastIndex((line) => line.trim()) + 1
  const last = section?.items.at(-1)
  const [, margin = '', bullet = '- '] = (last?.last === at && /^( *)([-*+] )?/.exec(lines[last.line - 1] ?? '')) || []
  const items = itemsOf(margin, bullet)
  const language = /\p{sc=Han}/u.test(text.match(/^#.*/gm)?.join() ?? items[0] ?? '') ? 'zh' : 'en'
  const lead = section
    ? section.tables.length > 0 && last?.last !== at
      ? ['']
      : []
    : [...(at > 0 ? [''] : []), `## ${HEADINGS[language][expect]}`, '']
  // Running text right after an item would become part of it.
  const gap = last?.last !== at && lines[at]?.trim() && !lines[at]?.startsWith('#') ? [''] : []
  return `${[...lines.slice(0, at), ...lead, ...items, ...gap, ...lines.slice(at)].join('\n')}\n`
}

/** They must be cases that `itemLines` can write. */
export function withChecklistCases(original: string, cases: readonly Added[]): string {
  return EXPECTS.reduce((text, expect) => {
    const added = cases.flatMap(({ fields, marks }) => (fields.expect === expect ? [{ ...fields, marks }] : []))
    if (added.length === 0) return text
    return withItems(text, expect, (margin, bullet) =>
      added.flatMap((fields) => itemLines(fields, `${margin}${bullet}[ ] `, `${margin}  `) ?? []),
    )
  }, original)
}

export function replacedAt(text: string, at: number, old: string, added: string): string {
  return at < 0 ? text : text.slice(0, at) + added + text.slice(at + old.length)
}
