import MarkdownIt, { type Token } from 'markdown-it'
import type { Expect } from '../../domain/case'
import { clip, oneLine } from '../../domain/words'
import { EXPECTED_LABEL, isMarked, parseItem } from './checklist-item'
import { promptId, type CaseFile, type Reading } from './format'

const markdown = new MarkdownIt({ html: true }).disable(['inline'])
const NEGATIVE =
  /(?:should|must|does)[\s_-]*(?:not|n['’]t|never)[\s_-]*(?:be )?trigger|\b(?:no|non|not)[\s_-]trigger|\bnegative\b|[不勿](?:[应應]?[该該当]?|会|能|要)被?[触觸][发發]/gi
const POSITIVE = /(?:should|must)[\s_-]*(?:be )?trigger|\bpositive\b|[应應该該当]被?[触觸][发發]/i
const BOUNDARY = /\bboundar|\b(?:edge|corner)[\s_-]*case|[边邊][界缘緣]/i
const BOLD_LINE = /^(\*\*|__)[^\n]+\1[:：]?$/
const BOLD_LEVEL = 7

interface ListItem {
  readonly line: number
  readonly blocks: string[]
  readonly children: ListItem[]
}

interface Section {
  readonly expect: Expect | null
  readonly items: ListItem[]
  /** Lines that look like cases and are in no list. */
  readonly strays: number[]
  /** The last line of the heading, or of the last list under it. */
  lastLine: number
}

function expectOf(heading: string): Expect | null {
  const plain = heading.replace(/[*`]/g, '')
  const rest = plain.replace(NEGATIVE, '')
  if (rest !== plain) return POSITIVE.test(rest) ? null : 'no-trigger'
  if (POSITIVE.test(rest)) return 'trigger'
  return BOUNDARY.test(rest) ? 'unspecified' : null
}

function headingLevel(opener: Token | undefined, content: string): number | null {
  if (opener?.type === 'heading_open') return Number(opener.tag.slice(1))
  const isLabel = BOLD_LINE.test(content) || /^[^\n]{1,40}[:：]$/.test(content)
  return isLabel && expectOf(content) ? BOLD_LEVEL : null
}

export function readSections(text: string): Section[] {
  let section: Section = { expect: null, items: [], strays: [], lastLine: 0 }
  const sections = [section]
  let above: { level: number; expect: Expect | null }[] = []
  const open: ListItem[] = []
  const tokens = markdown.parse(text, {})

  for (const [index, token] of tokens.entries()) {
    const [start = 0, end = 0] = token.map ?? []
    const item = open.at(-1)
    if (token.type === 'list_item_open') {
      const entered = { line: start + 1, blocks: [], children: [] }
      ;(item?.children ?? section.items).push(entered)
      open.push(entered)
      section.lastLine = end
    } else if (token.type === 'list_item_close') open.pop()
    else if (item) {
      if (token.type === 'inline' || token.type === 'code_block') item.blocks.push(token.content.trimEnd())
      if (token.type === 'fence') item.blocks.push(`${token.markup}${token.info}\n${token.content}${token.markup}`)
      if (token.type === 'html_block' && !token.content.startsWith('<!--')) item.blocks.push(token.content.trimEnd())
    } else if (token.type === 'table_open') section.strays.push(start + 1)
    else if (token.type === 'code_block' && /^[-*+] /.test(token.content)) section.strays.push(start + 1)
    else if (token.type === 'inline' && token.map) {
      const level = headingLevel(tokens[index - 1], token.content)
      if (level) {
        above = above.filter((heading) => heading.level < level)
        const expect = expectOf(token.content) ?? above.at(-1)?.expect ?? null
        above.push({ level, expect })
        sections.push((section = { expect, items: [], strays: [], lastLine: end }))
      } else if (
        token.content.split('\n').some((line) => isMarked(line.replace(/^\s*[-*+•－]\s*/, '')) || /^#+\S/.test(line))
      ) {
        section.strays.push(start + 1)
      }
    }
  }
  return sections
}

const textOf = ({ blocks }: ListItem): string => blocks.join('\n\n')

/** Marked items under an unmarked one are its cases. Unmarked items under a case are notes on it. */
function caseItems(item: ListItem): ListItem[] {
  const nested = item.children.filter((child) => isMarked(textOf(child)))
  const isLabel = nested.length > 0 && !isMarked(textOf(item))
  return [...(isLabel ? [] : [item]), ...(isLabel ? item.children : nested).flatMap(caseItems)]
}

export function readChecklist({ path: file, text }: CaseFile): Reading {
  const golden = /(^|\/)golden[^/]*$/i.test(file)
  const reading: Reading = { cases: [], problems: [] }
  const report = (line: number, message: string): number => reading.problems.push({ file, line, message })

  for (const section of readSections(text)) {
    for (const line of section.strays) {
      report(line, 'This was not read. Write each case as a list item (`- [ ] prompt`), and a space after `##`.')
    }
    for (const item of section.items.flatMap(caseItems)) {
      const { prompt, expectedResult } = parseItem(textOf(item))
      const expect = section.expect ?? (golden ? 'unspecified' : null)
      if (!prompt) report(item.line, 'This case has no prompt. Write one, or delete the line.')
      else if (!expect) {
        const quoted = clip(oneLine(prompt), 40)
        report(item.line, `“${quoted}” was skipped. Move it under Should trigger, Should not trigger or Boundary.`)
      } else {
        const notes = item.children.map(textOf).filter((note) => !isMarked(note))
        const expected = [expectedResult, ...notes.map((note) => note.replace(EXPECTED_LABEL, ''))].filter(Boolean)
        reading.cases.push({
          id: promptId(prompt),
          prompt,
          expect,
          golden,
          expectedResult: expected.join('; ') || undefined,
          expectations: [],
          source: { file, line: item.line },
        })
      }
    }
  }
  return reading
}
