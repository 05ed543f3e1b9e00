import type { LineCounter, YAMLError } from 'yaml'
import type { Problem } from '../../domain/model/problem'
import { phrase, problem } from '../../messages/phrase'

export interface YamlFault extends Problem {
  readonly line: number
}

/** What people paste into YAML that the parser's own message does not name. */
const HIDDEN_CAUSES = [
  [/^\s*```/, 'syntax.delete-fence'],
  [/^[ -]*([\w-]+:)?[\u00a0\u3000]/, 'syntax.replace-space'],
  [/^[\s-]*[\w-]+\s*：/, 'syntax.replace-colon'],
  [/^ *\t/, 'syntax.replace-tabs'],
] as const
const COLON_IN_VALUE = ['BLOCK_AS_IMPLICIT_KEY', 'MULTILINE_IMPLICIT_KEY']

export function yamlFault(text: string, error: YAMLError, lineCounter: LineCounter): YamlFault {
  const { line, col } = lineCounter.linePos(error.pos[0])
  if (error.code === 'MULTIPLE_DOCS') return { line, ...problem('syntax.several-documents') }
  const message = phrase('syntax.invalid-yaml', { column: col, error: error.message })
  const lines = text.split('\n')
  // The parser often notices a line early or late.
  for (const near of [line, line + 1, line - 1]) {
    const remedy = HIDDEN_CAUSES.find(([pattern]) => pattern.test(lines[near - 1] ?? ''))?.[1]
    if (remedy) return { line: near, message, remedy: phrase(remedy) }
  }
  const remedy = phrase(COLON_IN_VALUE.includes(error.code) ? 'syntax.quote-value' : 'syntax.correct-yaml')
  return { line, message, remedy }
}
