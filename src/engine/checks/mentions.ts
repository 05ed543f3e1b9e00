import MarkdownIt, { type Env } from 'markdown-it'

/** A place where Markdown names something that may be a file. */
export interface Mention {
  readonly path: string
  readonly context: 'link' | 'text' | 'block'
  /** A code block's language. */
  readonly language: string
  /** Counted from 1. */
  readonly line: number
  /** What stands before it on its line. */
  readonly before: string
}

// Inline parsing is most of the cost, so it is kept for the paragraphs that may hold a link.
// A table reads as well as a paragraph, with a tenth of the tokens.
const blocks = new MarkdownIt({ html: true }).disable([
  'table',
  'inline',
  'linkify',
  'replacements',
  'smartquotes',
  'text_join',
])
const inlines = new MarkdownIt({ html: true })
/** A word runs between these. That takes in a whole URL, variable or placeholder, so no tail of one passes for a path. */
const BOUNDARY = /[\s"'`()[\],;|=，。；：、（）「」“”‘’！？《》│]/
const EXTENSION = /\.[a-zA-Z][a-zA-Z\d]{0,11}(?![\w/(-]|\.\w)/g
/** Emphasis, and Chinese prose, which has no spaces to set a path apart. */
const LEAD = /^(\*\*|\*(?=\w)|\p{sc=Han}+(?=[\w.$-]+[/.]))/u
const REMOTE_LINK = /\[[^[\]]*\]\((?:https?:|#)[^)]*\)/g
const LONGEST_PATH = 300

function pathsIn(text: string): string[] {
  return [...text.matchAll(EXTENSION)].flatMap(({ 0: extension, index }) => {
    let start = index
    while (start > 0 && index - start < LONGEST_PATH && !BOUNDARY.test(text[start - 1] ?? '')) start--
    return start < index && index - start < LONGEST_PATH ? [text.slice(start, index).replace(LEAD, '') + extension] : []
  })
}

export function findMentions(body: string): Mention[] {
  const lines = body.split('\n')
  const mentions: Mention[] = []
  const env: Env = {}
  let end = 0
  let cursor = 0

  function add(path: string, context: Mention['context'], language = ''): void {
    let index = cursor
    while (index < end && !lines[index]?.includes(path)) index++
    if (index < end) cursor = index
    const line = lines[cursor] ?? ''
    const column = Math.max(0, line.indexOf(path))
    mentions.push({ path, context, language, line: cursor + 1, before: line.slice(Math.max(0, column - 200), column) })
  }

  function addInline(content: string): void {
    let isInLink = false
    for (const child of inlines.parseInline(content, env)[0]?.children ?? []) {
      const html =
        child.type === 'html_inline' ? /^<(?:img|a)\b.*?\s(?:src|href)="([^"]+)"/.exec(child.content)?.[1] : null
      const target = child.attrGet('href') ?? child.attrGet('src') ?? html
      if (target) add(inlines.normalizeLinkText(String(target)).replace(/[#?].*/, ''), 'link')
      if (child.type.startsWith('link_')) isInLink = child.type === 'link_open'
      const isText = child.type === 'text' || child.type === 'code_inline'
      if (isText && !isInLink) for (const path of pathsIn(child.content)) add(path, 'text')
    }
  }

  for (const { type, map, content, info } of blocks.parse(body, env)) {
    if (map) [cursor, end] = map
    if (type === 'fence' || type === 'code_block') for (const path of pathsIn(content)) add(path, 'block', info.trim())
    if (type !== 'inline') continue
    const local = content.includes('](') ? content.replace(REMOTE_LINK, '') : content
    if (/\]\(|<(img|a) /.test(local) || (env.references && local.includes(']'))) addInline(content)
    else for (const path of pathsIn(local)) add(path, 'text')
  }
  return mentions
}
