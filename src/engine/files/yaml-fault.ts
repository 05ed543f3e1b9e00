import type { LineCounter, YAMLError } from 'yaml'
import type { Problem } from '../../domain/model/problem'

export interface YamlFault extends Problem {
  readonly line: number
}

/** What people paste into YAML that the parser's own message does not name. */
const HIDDEN_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^\s*```/, 'Delete the code fence lines (three backticks).'],
  [/^[ -]*([\w-]+:)?[\u00a0\u3000]/, 'Replace the no-break or full-width space on that line with a plain one.'],
  [/^[\s-]*[\w-]+\s*：/, 'Replace the full-width colon on that line with an ASCII colon and a space.'],
  [/^ *\t/, 'Indent with spaces, not tabs.'],
]
const COLON_IN_VALUE = ['BLOCK_AS_IMPLICIT_KEY', 'MULTILINE_IMPLICIT_KEY']

export function yamlFault(text: string, error: YAMLError, lineCounter: LineCounter): YamlFault {
  const { line, col } = lineCounter.linePos(error.pos[0])
  const message = `not valid YAML at column ${col}: ${error.message}.`
  const lines = text.split('\n')
  // The parser often notices a line early or late.
  for (const near of [line, line + 1, line - 1]) {
    const remedy = HIDDEN_CAUSES.find(([pattern]) => pattern.test(lines[near - 1] ?? ''))?.[1]
    if (remedy) return { line: near, message, remedy }
  }
  const remedy = COLON_IN_VALUE.includes(error.code)
    ? 'Put the value in quotes if it has a colon and a space in it, and give each field a `key: value` line.'
    : 'Correct the YAML on that line. A value with special characters needs quotes.'
  return { line, message, remedy }
}
