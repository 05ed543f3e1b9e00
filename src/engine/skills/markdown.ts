import MarkdownIt, { type Env } from 'markdown-it'
import { memo } from '../../domain/model/memo'
import type { SkillText } from './front-matter'

/** A paragraph, a table, a heading or a piece of code. */
export interface Block {
  readonly kind: 'prose' | 'code' | 'html'
  /** Its first line and the one after its last, counted from 0. */
  readonly from: number
  readonly to: number
  readonly content: string
  /** Of code. */
  readonly language: string
  /** The heading of its section, and the paragraph that last came before it there. */
  readonly heading: string
  readonly lead: string
}

export interface Markdown {
  readonly blocks: readonly Block[]
  /** It has the link definitions. */
  readonly env: Env
}

// Inline parsing is most of the cost. A table reads as well as a paragraph, with a tenth of the tokens.
const parser = new MarkdownIt({ html: true }).disable([
  'table',
  'inline',
  'linkify',
  'replacements',
  'smartquotes',
  'text_join',
])
const KINDS: Readonly<Record<string, Block['kind']>> = {
  inline: 'prose',
  fence: 'code',
  code_block: 'code',
  html_block: 'html',
}
const BETWEEN: Block = { kind: 'prose', from: 0, to: 0, content: '', language: '', heading: '', lead: '' }

export function parseMarkdown(text: string): Markdown {
  const env: Env = {}
  const blocks: Block[] = []
  let [heading, lead, opener] = ['', '', '']
  for (const { type, map, content, info, level } of parser.parse(text, env)) {
    const kind = KINDS[type]
    if (kind && map) {
      if (opener === 'heading_open') [heading, lead] = [content, '']
      blocks.push({ kind, from: map[0], to: map[1], content, language: info.trim(), heading, lead })
      if (opener === 'paragraph_open' && level === 1) lead = content
    }
    opener = type
  }
  return { blocks, env }
}

/** Parsing is most of a check's cost, so ask only once a cheap search has found something. */
export const instructionsOf = memo(({ body }: SkillText) => parseMarkdown(body))

/** The block that has this line of SKILL.md. */
export function blockAt(text: SkillText, line: number): Block {
  const index = line - text.bodyOffset - 1
  return instructionsOf(text).blocks.find(({ from, to }) => from <= index && index < to) ?? BETWEEN
}
