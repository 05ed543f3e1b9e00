import { problem } from '../../../messages/phrase'
import { isCode } from '../code'
import type { Report, Rule } from '../rule'
import { DELETES, firstCodeLine, FOR_TESTS } from '../scripts'

const HAS_GUARD =
  /dry[-_ ]?run|--(apply|execute|yes|confirm)\b|\binput\(|\bread -r?p\b|mktemp|mkdtemp|TemporaryDirectory/i
/** A command or a query is a string, which does nothing until it is handed to one of these. */
const RUNS_TEXT = /\b(exec\w*|run|system|[pP]open|call|check_\w+|query|spawn\w*|sh)\(|\$`/
const IN_TEMP = /\bfind "?(\/tmp\b|\$\{?TE?MP(?!L))/

export const destructive: Rule = {
  id: 'destructive',
  check: ({ scripts }) =>
    scripts.flatMap((script): Report[] => {
      const found = firstCodeLine(
        script,
        DELETES,
        (index, code) => !IN_TEMP.test(code) && (isCode(script, index) || RUNS_TEXT.test(code)),
      )
      if (!found || FOR_TESTS.test(script.path) || HAS_GUARD.test(script.text)) return []

      return [
        {
          severity: /\$\{?[1-9@*]|argv|args\./.test(found.code) ? 'warning' : 'note',
          file: script.path,
          line: found.line,
          ...problem('finding.destructive'),
        },
      ]
    }),
}
