import MarkdownIt from 'markdown-it'

/** A place where Markdown names something that may be a file. */
export interface Mention {
  readonly path: string
  readonly context: 'link' | 'text' | 'block'
  /** Counted from 1 within the Markdown. */
  readonly line: number
  /** What stands before it on its line. */
  readonly before: string
}

const markdown = new MarkdownIt({ html: true })
/** Wide enough to take a whole URL, variable or placeholder, so that no tail of one is mistaken for a path. */
const WORD = /[^\s"'`()[\],;|=，。；：、（）「」“”‘’！？《》]+/g
const FILE_NAME = /^(.+\.[a-z][a-z\d]{0,7})(?:[#:][\w-]*)?[.:!?]*$/i
/** Chinese prose has no spaces to set a path apart. */
const HAN_AROUND = /^\p{sc=Han}+(?=[\w.$-]+[/.])|(?<=\.\w{1,8})\p{sc=Han}.*$/gu
const LONGEST_PATH = 300

function pathsIn(text: string): string[] {
  return (text.match(WORD) ?? [])
    .filter((word) => word.length <= LONGEST_PATH)
    .flatMap((word) => FILE_NAME.exec(word.replace(HAN_AROUND, ''))?.[1] ?? [])
}

export function findMentions(body: string): Mention[] {
  const lines = body.split('\n')
  const mentions: Mention[] = []
  let range: readonly [number, number] = [0, 0]
  let cursor = 0

  function add(path: string, context: Mention['context']): void {
    let index = cursor
    while (index < range[1] && !lines[index]?.includes(path)) index++
    if (index < range[1]) cursor = index
    const line = lines[cursor] ?? ''
    const column = Math.max(0, line.indexOf(path))
    mentions.push({ path, context, line: cursor + 1, before: line.slice(Math.max(0, column - 200), column) })
  }

  for (const token of markdown.parse(body, {})) {
    // Table cells carry no lines of their own, and take their row's.
    if (token.map) [range, cursor] = [token.map, token.map[0]]
    if (token.type === 'fence' || token.type === 'code_block') pathsIn(token.content).forEach((p) => add(p, 'block'))
    let isInLink = false
    for (const child of token.children ?? []) {
      const target = child.attrGet('href') ?? child.attrGet('src')
      if (target) add(markdown.normalizeLinkText(String(target)).replace(/[#?].*/, ''), 'link')
      if (child.type.startsWith('link_')) isInLink = child.type === 'link_open'
      const isText = child.type === 'text' || child.type === 'code_inline'
      if (isText && !isInLink) pathsIn(child.content).forEach((path) => add(path, 'text'))
    }
  }
  return mentions
}
