// Tells a script's code from the text in it.
import { memo } from '../../domain/model/memo'
import type { Language, Script } from './script'

const QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`
const NODE = new RegExp(
  String.raw`\/\/.*|\/\*[^]*?\*\/|${'`'}(?:[^${'`'}\\]|\\[^])*${'`'}|${QUOTED}|(?<=[(,=:] ?)\/(?:[^/\\\n]|\\.)+\/`,
  'g',
)
const TEXT: Partial<Record<Language, RegExp>> = {
  python: new RegExp(String.raw`#.*|"""[^]*?(?<!\\)"""|'''[^]*?(?<!\\)'''|${QUOTED}`, 'g'),
  javascript: NODE,
  typescript: NODE,
  // A here-document that goes to a file or to the screen.
  shell: /<<(?<=\bcat\b[^\n|]{0,200})-? ?["']?(\w+)["']?[^\n|]*\n[^]*?^[ \t]*\1\r?$/gm,
}

/** Its text with the inside of each string and comment blanked, so that every place stays where it was. */
export const codeOf = memo(({ language, text }: Script): string => {
  const pattern = TEXT[language]
  return pattern ? text.replace(pattern, (found) => found.charAt(0) + ' '.repeat(found.length - 1)) : text
})

/** Whether what starts here is code. This reads the whole script, so ask only about what would be reported. */
export const isCode = (script: Script, index: number): boolean => codeOf(script)[index] === script.text[index]

/** The index of the bracket that closes the one here, or of the text's end. */
export function closeOf(script: Script, open: number): number {
  const code = codeOf(script)
  let [at, depth] = [open, 0]
  for (; at < code.length; at++) {
    if (code[at] === '(') depth++
    else if (code[at] === ')' && --depth === 0) break
  }
  return at
}

/** Where `lineAround` starts. */
export const startOfLine = (text: string, index: number): number =>
  Math.max(index - 500, text.lastIndexOf('\n', index) + 1)

/** The line that has this place, or as much of a very long one as is near it. */
export function lineAround(text: string, index: number): string {
  return text.slice(startOfLine(text, index), index + 500).split(/\r?\n/, 1)[0] ?? ''
}

/** The value of a variable that is assigned once. */
export function valueOf(text: string, name: string): string | undefined {
  const assignment = new RegExp(
    `^[ \\t]*(?:(?:const|let|var|local) )?${name}(?:: [\\w.]+)? ?= ?([^=\\n].{0,300})`,
    'gm',
  )
  const [only, other] = text.matchAll(assignment)
  return other ? undefined : only?.[1]
}

/** The expression, with the values of its variables, and of theirs, on lines below it. */
export function withSources(text: string, expression: string, depth = 3): string {
  const code = expression.replace(/(["'])[^{$\n]*?\1/g, '')
  const names = [...new Set(code.match(/(?<![\w.])[A-Za-z_]\w{0,60}(?![\w(])/g))].slice(0, 8)
  const found = names.flatMap((name) => valueOf(text, name) ?? []).join('\n')
  return `${expression}\n${found && depth > 1 ? withSources(text, found, depth - 1) : found}`
}
