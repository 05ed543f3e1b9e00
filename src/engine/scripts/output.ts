import { LIMITS } from '../../domain/model/limits'
import { clip } from '../../domain/model/words'

/** Each gives a file, a line and the error. pytest begins its own lines with an E. */
const SYNTAX_ERRORS = [
  /^E? *File "(.+)", line (\d+)\n(?:.*\n){0,3}?(?:E +)?((?:Syntax|Indentation|Tab)Error: .*)/m,
  /^(?:file:\/\/)?(.+):(\d+)\n(?:.*\n){1,3}?(SyntaxError: .*)/m,
]
const PYTEST_ERROR = /^(?<!^E.*\n)E {3,}(\S.*)/gm
const EXCEPTION = /^[\w.]*(?:Error|Exception)(?: \[\w+\])?(?::.*)?$/gm

/** The start and the end: a runner says most in its last lines. */
export function shortened(output: string): string {
  const half = LIMITS.toolTextCharacters
  return output.length > 2 * half ? `${clip(output, half)}\n${output.slice(-half)}` : output
}

function causeIn(output: string): string | undefined {
  const [, file, line, error] = SYNTAX_ERRORS.map((pattern) => pattern.exec(output)).find(Boolean) ?? []
  if (error) return `${file}:${line}: ${error}`
  return [...output.matchAll(PYTEST_ERROR)].at(-1)?.[1] ?? output.match(EXCEPTION)?.at(-1)
}

/** A runner prints its own frames first and the error last. This finds the error, to show it first. */
export function buriedCause(output: string): string | null {
  const cause = causeIn(shortened(output).replaceAll('\r\n', '\n'))
  return cause && !output.startsWith(cause) ? clip(cause, 300) : null
}
