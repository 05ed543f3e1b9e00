import MarkdownIt from 'markdown-it'
import { meaningOf, type Meaning } from './headings'
import { isMarked } from './item'
import { plainLines } from './lines'
import type { Row } from '../../rows'

const markdown = new MarkdownIt({ html: true }).disable(['inline'])

export interface ListItem {
  /** Its first line, and its last with any sub-items. */
  readonly line: number
  readonly last: number
  readonly blocks: string[]
  readonly children: ListItem[]
}

export interface Section {
  readonly expect: Meaning
  readonly items: ListItem[]
  /** Each begins with its header. */
  readonly tables: Row[][]
  /** Lines that look like cases and are in no list. */
  readonly strays: number[]
  /** The first line of running text. */
  prose: number | null
  /** The last line of the heading, or of the last list or table under it. */
  lastLine: number
}

export function readSections(text: string): Section[] {
  const lines = plainLines(text)
  const tokens = markdown.parse(lines.join('\n'), {})
  const sectionOf = (expect: Meaning, lastLine: number): Section => ({
    expect,
    items: [],
    tables: [],
    strays: [],
    prose: null,
    lastLine,
  })
  let section = sectionOf(null, 0)
  const sections = [section]
  let above: { level: number; expect: Meaning }[] = []
  const open: ListItem[] = []
  let cells: string[] = []

  for (const [index, token] of tokens.entries()) {
    const [start = 0, end = 0] = token.map ?? []
    const item = open.at(-1)
    const opener = tokens[index - 1]
    if (token.type === 'list_item_open') {
      let last = end
      while (!lines[last - 1]?.trim()) last--
      const entered = { line: start + 1, last, blocks: [], children: [] }
      ;(item?.children ?? section.items).push(entered)
      open.push(entered)
      section.lastLine = Math.max(section.lastLine, last)
    } else if (token.type === 'list_item_close') open.pop()
    else if (item) {
      if (token.type === 'table_open')
        item.blocks.push(
          lines
            .slice(start, end)
            .map((line) => line.trim())
            .join('\n'),
        )
      if ((token.type === 'inline' && token.map) || token.type === 'code_block')
        item.blocks.push(token.content.trimEnd())
      if (token.type === 'fence') item.blocks.push(`${token.markup}${token.info}\n${token.content}${token.markup}`)
      if (token.type === 'html_block' && !token.content.startsWith('<!--')) item.blocks.push(token.content.trimEnd())
    } else if (token.type === 'table_open') {
      section.tables.push([])
      section.lastLine = end
    } else if (token.type === 'tr_open') section.tables.at(-1)?.push({ cells: (cells = []), line: start + 1 })
    else if (token.type === 'code_block' && /^[-*+] /.test(token.content)) section.strays.push(start + 1)
    else if (token.type !== 'inline') continue
    else if (/^t[hd]_open$/.test(opener?.type ?? '')) cells.push(token.content.replace(/<br\s*\/?>/gi, '\n'))
    else if (opener?.type === 'heading_open') {
      const level = Number(opener.tag.slice(1))
      above = above.filter((heading) => heading.level < level)
      const expect = meaningOf(token.content, above.at(-1)?.expect)
      above.push({ level, expect })
      sections.push((section = sectionOf(expect, opener.map?.[1] ?? end)))
    } else if (token.content.split('\n').some((line) => isMarked(line) || /^[|｜].*[|｜]$/.test(line)))
      section.strays.push(start + 1)
    else {
      section.prose ??= start + 1
      const said = /trigger|[触觸][发發]|[正反负負]例/i.test(token.content)
        ? meaningOf(token.content, section.expect)
        : null
      const isAboveCases = /^(bullet_list|ordered_list|table)_open$/.test(tokens[index + 2]?.type ?? '')
      if (
        said &&
        section.expect &&
        said !== section.expect &&
        section.items.length + section.tables.length > 0 &&
        isAboveCases
      ) {
        section.strays.push(start + 1)
        sections.push((section = sectionOf(null, end)))
      }
    }
  }
  return sections
}
