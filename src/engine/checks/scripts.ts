import { lineAt } from '../files/text'
import type { SkillContent } from '../skills/content'
import type { TextFile } from '../skills/source'
import { lineAround } from './code'
import type { Language, Script } from './script'
import type { Parsers } from './syntax'

/** Code in these is shown to the model or copied into projects. It is often incomplete on purpose. */
export const SAMPLES =
  /(^|\/)(assets|templates?|examples?|samples?|references?|fixtures?|docs?|vendor|dist)\/|\.(min|template|tmpl|d)\.\w+$/i
const TEST = /(^|\/)(tests?|__tests__)\/(.*\/)?(test_[^/]*|conftest\.py|[^/]*[._](test|spec)\.\w+)$/
/** Among a skill's scripts, those that only test it. */
export const FOR_TESTS = /(^|\/)(evals?\/|tests?\/|test_|conftest)|[._](test|spec)\.\w+$/
const LANGUAGES: readonly (readonly [Language, RegExp, RegExp])[] = [
  ['other', /\.(rb|pl|ps1|php|zsh)$/, /^#!.*\b(zsh|fish|ruby|perl)\b/],
  ['python', /\.py$/, /^#!.*\b(python|uv run)/],
  ['typescript', /\.[cm]?ts$/, /^#!.*\b(tsx|deno)\b/],
  ['javascript', /\.[cm]?js$/, /^#!.*\bnode\b/],
  ['shell', /\.(ba)?sh$/, /^#!.*\b(ba|da)?sh\b/],
]

export function languageOf(path: string, text: string): Language | undefined {
  const shebang = text.startsWith('#!') ? (text.slice(0, 200).split('\n')[0] ?? '') : ''
  const isBare = !/\.\w+$/.test(path)
  return LANGUAGES.find(
    ([language, extension, opening]) =>
      extension.test(path) || ((isBare || language === 'other') && opening.test(shebang)),
  )?.[0]
}

/** The code that the skill itself runs, parsed and never executed. */
export function readScripts({ texts, belonging }: SkillContent, parsers: Parsers): Promise<Script[]> {
  const scripts = [...texts.values()].flatMap((file) => {
    const language = languageOf(file.path, file.text)
    const isOwn = !SAMPLES.test(file.path) && !TEST.test(file.path) && !belonging.leftOut.has(file.path)
    return language && isOwn ? [{ ...file, language }] : []
  })
  return Promise.all(scripts.map(async (script) => ({ ...script, parse: await parsers.parse(script) })))
}

/** The first line of code, not of comment or text, that matches. The pattern must be global. */
export function firstCodeLine(
  script: TextFile,
  pattern: RegExp,
  counts: (index: number, code: string) => boolean = () => true,
): { line: number; code: string } | null {
  for (const { index } of script.text.matchAll(pattern)) {
    const code = lineAround(script.text, index)
    if (!/^\s*(#|\/\/|\*|>>>|["']|echo\b|printf|print\(?\s*f?["'])/.test(code) && counts(index, code))
      return { line: lineAt(script.text, index), code }
  }
  return null
}

/** Each look along the line is bounded, or one long line would take minutes. */
export const DELETES =
  /\brm +(?:-\w+ +){0,3}(?:-\w*[rR]\w*|--recursive) +(?!.{0,200}\b(?:te?mp(?!l)|TE?MP(?!L)))|rmtree\((?!.{0,200}te?mp(?![lt]))|\brm(?:Sync)?\((?!.{0,200}te?mp(?![lt])).{0,200}recursive|\bgit +(?:reset +--hard|clean +-\w*f|push\b.{0,200}--force)|\bDROP +(?:TABLE|DATABASE)\b|\bfind\b.{0,200} -delete\b/g

export function firstDestructiveLine(script: TextFile): { line: number; code: string } | null {
  return firstCodeLine(script, DELETES)
}
