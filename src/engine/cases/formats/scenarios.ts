// Markdown with a section for each case, and labels such as "Prompt:" and "Expected:" in it, or with plain tables.
import { stripVTControlCharacters } from 'node:util'
import type { Case, Expect } from '../../../domain/model/case'
import { readEntry } from '../entry'
import { readOnly, type CaseDocument, type CaseFile } from '../format'
import { fieldOf } from '../keys'
import { Reports } from '../reports'
import { hasPromptColumn, readRow, type Row } from '../rows'
import { leafAt, mapAt, type Node } from '../tree'
import { meaningOf } from './checklist/headings'
import { parseItem } from './checklist/item'
import { readSections } from './checklist/sections'

const HEADING = /^(#{1,6})\s+(.*?)[\s#]*$/
const LABEL = /^(?:[-*] )?(?:\*\*([^*:：]{1,30})(?:[:：]\*\*|\*\*\s*[:：]|\*\*$)|([\p{L} _]{1,30})[:：])\s*(.*)$/u
const FENCE = /^\s*(```|~~~)/
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/

interface Part {
  readonly key: string
  readonly line: number
  readonly lines: string[]
}

interface Scenario {
  readonly title: string
  readonly expect: Expect | null
  readonly parts: Part[]
}

const keyOf = (label: string): string => (/^(user|test prompt|用户)$/i.test(label.trim()) ? 'prompt' : label.trim())
const isPrompt = ({ key }: Pick<Part, 'key'>): boolean => fieldOf(key)?.field === 'prompt'
const isKey = (label: string): boolean => fieldOf(keyOf(label)) !== undefined || /^expected/i.test(label)

function scenariosIn(text: string): Scenario[] {
  const all: Scenario[] = [{ title: '', expect: null, parts: [] }]
  let above: { level: number; expect: Expect | null }[] = []
  let isFenced = false
  for (const [index, line] of text.split('\n').entries()) {
    const last = all.at(-1) as Scenario
    if (FENCE.test(line)) isFenced = !isFenced
    const [, hashes, title = ''] = (!isFenced && HEADING.exec(line)) || []
    const [, bold, plain = '', rest = ''] = (!isFenced && LABEL.exec(line)) || []
    const label = hashes ? isKey(title) && title : (bold ?? (isKey(plain) && plain))
    if (label) {
      const part = { key: keyOf(label), line: index + 1, lines: hashes ? [] : [rest] }
      // A second prompt under one heading begins another case.
      if (isPrompt(part) && last.parts.some(isPrompt)) all.push({ ...last, parts: [part] })
      else last.parts.push(part)
    } else if (hashes) {
      above = above.filter(({ level }) => level < hashes.length)
      const inherited = above.at(-1)?.expect ?? null
      // A case's own title may speak of a boundary or a negative in passing.
      const meaning = /trigger|触发/i.test(title) ? meaningOf(title, inherited) : inherited
      above.push({ level: hashes.length, expect: meaning === 'unclear' ? null : meaning })
      all.push({ title, expect: above.at(-1)?.expect ?? null, parts: [] })
    } else if (isFenced || !/^---+$/.test(line)) last.parts.at(-1)?.lines.push(line)
  }
  return all.filter(({ parts }) => parts.some(isPrompt))
}

function nodeOf(part: Part, skillName: string | null): Node {
  const { line } = part
  const lines = part.lines.join('\n').trim().split('\n')
  const isWhole =
    lines.length > 2 &&
    lines.filter((each) => FENCE.test(each)).length === 2 &&
    [lines[0], lines.at(-1)].every((each) => FENCE.test(each ?? ''))
  const text = (
    isWhole ? lines.slice(1, -1) : lines.map((each) => (lines[0]?.startsWith('>') ? each.replace(/^> ?/, '') : each))
  ).join('\n')
  if (isPrompt(part)) {
    const { prompt, expectedResult } = parseItem(text, skillName)
    return leafAt(line, expectedResult ? text : prompt)
  }
  if (!BULLET.test(text)) return leafAt(line, text)
  const items = text
    .split(new RegExp(BULLET.source, 'm'))
    .flatMap((item) => (item.trim() ? [['', leafAt(line, item.trim())] as const] : []))
  return { ...mapAt(line, items), kind: 'list' }
}

/** The rows of each table that has a column of prompts, whatever heading it is under. */
function rowsIn(file: CaseFile, reports: Reports): Case[] {
  return readSections(file.text).flatMap(({ tables, expect }) =>
    tables.flatMap(([header, ...rows]) => {
      const names = header?.cells.map((name) => (name === '#' ? '' : name)) ?? []
      const around = { file, reports, expect: expect === 'unclear' ? null : expect }
      const cellsOf = ({ cells }: Row): string[] =>
        cells.map((cell, column) => (names[column] ? cell.replace(/^["“`](.*)["”`]$/, '$1') : ''))
      return hasPromptColumn(names)
        ? rows.flatMap((row) => readRow(names, { ...row, cells: cellsOf(row) }, around) ?? [])
        : []
    }),
  )
}

/** Null if no section has a prompt. */
export function readScenarios(file: CaseFile): CaseDocument | null {
  const reports = new Reports(file.path, false)
  const cases = scenariosIn(stripVTControlCharacters(file.text)).flatMap(({ title, expect, parts }) => {
    const line = parts.find(isPrompt)?.line ?? 1
    const keys = parts.map((part) => [part.key, nodeOf(part, file.skillName)] as const)
    return (
      readEntry(mapAt(line, [...(title ? [['desc', leafAt(line, title)] as const] : []), ...keys]), {
        file,
        reports,
        expect,
      }) ?? []
    )
  })
  if (cases.length === 0) cases.push(...rowsIn(file, reports))
  return cases.length > 0 ? readOnly(file, { cases, problems: reports.all() }) : null
}
