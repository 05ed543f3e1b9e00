import MarkdownIt from 'markdown-it'
import { posix } from 'node:path'
import { instructionsOf, parseMarkdown } from '../skills/markdown'
import type { SkillSource } from '../skills/source'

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

// Inline parsing is costly, so it is kept for the paragraphs that may hold a link.
const inlines = new MarkdownIt({ html: true })
/** A word runs between these. That takes in a whole URL, variable or placeholder, so no tail of one passes for a path. */
const BOUNDARIES = new Set(
  [...' \t\n\u00a0\u3000"\'`()[],;|=，。；：、（）「」“”‘’！？《》【】│—→'].map((mark) => mark.charCodeAt(0)),
)
const EXTENSION = /\.[a-zA-Z][a-zA-Z\d]{0,11}(?![\w/(-]|\.\w)/g
/** Emphasis, and Chinese prose, which has no spaces to set a path apart. */
const LEAD = /^(\*\*|\*(?=\w)|\p{sc=Han}+(?=[\w.$-]+[/.]))/u
const REMOTE_LINK = /\[[^[\]]*\]\((?:https?:|#)[^)]*\)/g
const LINK_TARGET = /(?:\]\(\s*<?|\]: *<?|(?:src|href)=")(?!https?:|#)([^\s)">]+)/g
const NOT_INSTRUCTIONS = /^\s*<(!|script|style|pre|[\w-]*(example|template|output))/i
const LONGEST_PATH = 300
const FIRST_HAN = 0x4e00

function placedPathsIn(text: string): [path: string, index: number][] {
  const paths: [string, number][] = []
  let earliest = 0
  for (const { 0: extension, index } of text.matchAll(EXTENSION)) {
    let start = index
    while (start > earliest && index - start < LONGEST_PATH && !BOUNDARIES.has(text.charCodeAt(start - 1))) start--
    // In `a.md和b.md`, the next path starts after this one.
    if (text.charCodeAt(index + extension.length) >= FIRST_HAN) earliest = index + extension.length
    if (start === index || index - start >= LONGEST_PATH) continue
    const stem = text.slice(start, index).replace(LEAD, '')
    paths.push([stem + extension, index - stem.length])
  }
  return paths
}

function pathsIn(text: string): string[] {
  return placedPathsIn(text).map(([path]) => path)
}

/** Every mention that parsing could find, and more, each in the context that is judged most strictly. */
function roughMentions(body: string, fileNames: ReadonlySet<string>): Mention[] {
  const rough = (path: string, context: Mention['context'], index: number): Mention => {
    const near = body.slice(Math.max(0, index - 200), index)
    const before = near.slice(near.lastIndexOf('\n') + 1)
    return { path, context, before, language: 'sh', line: 0 }
  }
  return [
    ...[...body.matchAll(LINK_TARGET)].map(({ 1: target = '', index }) =>
      rough(target.replace(/[#?].*/, ''), 'link', index),
    ),
    // Most dotted words are code, such as `user.name`. A bare name matters only if it is much like a file's.
    ...placedPathsIn(body)
      .filter(([path]) => /[/\\]/.test(path) || fileNames.has(path.toLowerCase()))
      .flatMap(([path, index]) => [rough(path, 'text', index), rough(path, 'block', index)]),
  ]
}

/** The mentions that pass a test. Parsing is most of a check's cost, so it is done only if a rough search finds one. */
export type Mentions = (test: (mention: Mention) => unknown) => Mention[]

export function mentionsIn({ text, files }: SkillSource): Mentions {
  const { body, bodyOffset } = text
  const rough = roughMentions(body, new Set(files.map(({ path }) => posix.basename(path).toLowerCase())))
  let parsed: Mention[] | undefined
  return (test) => {
    if (!rough.some(test)) return []
    parsed ??= findMentions(body, instructionsOf(text)).map((each) => ({ ...each, line: each.line + bodyOffset }))
    return parsed.filter(test)
  }
}

const DEFINITION = /^[\s>]*\[[^\]]+\]:/

/** The lines, counted from 1, that define a link as `[name]: path`. A mention of such a link is on the line that uses it. */
export function definitionLines(body: string, { blocks } = parseMarkdown(body)): number[] {
  // A definition is in no block. One that is, in a code sample for instance, only looks like a definition.
  const isInBlock = (index: number): boolean => blocks.some(({ from, to }) => from <= index && index < to)
  return body.split('\n').flatMap((line, index) => (DEFINITION.test(line) && !isInBlock(index) ? index + 1 : []))
}

export function findMentions(body: string, { blocks, env } = parseMarkdown(body)): Mention[] {
  const lines = body.split('\n')
  const mentions: Mention[] = []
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

  for (const { kind, from, to, content, language } of blocks) {
    ;[cursor, end] = [from, to]
    if (kind === 'code') for (const path of pathsIn(content)) add(path, 'block', language)
    // Instructions are often wrapped in tags such as `<workflow>`, which Markdown takes for HTML.
    if (kind === 'code' || (kind === 'html' && NOT_INSTRUCTIONS.test(content))) continue
    const local = content.includes('](') ? content.replace(REMOTE_LINK, '') : content
    if (/\]\(|<(img|a) /.test(local) || (env.references && local.includes(']'))) addInline(content)
    else for (const path of pathsIn(local)) add(path, 'text')
  }
  return mentions
}
