import { problem } from '../../../messages/phrase'
import { isCode, withSources } from '../code'
import type { Report, Rule } from '../rule'
import { DELETES, firstCodeLine, FOR_TESTS } from '../scripts'

const HAS_GUARD =
  /dry[-_ ]?run|--(apply|execute|yes|confirm)\b|\binput\(|\bread -r?p\b|mktemp|mkdtemp|TemporaryDirectory/i
/** A command or a query is a string, which does nothing until it is handed to one of these. */
const RUNS_TEXT = /\b(exec\w*|run|system|[pP]open|call|check_\w+|query|spawn\w*|sh)\(|\$`/
const IN_TEMP = /\bfind "?(\/tmp\b|\$\{?TE?MP(?!L))/

const FROM_CALLER = /\$\{?[1-9@*]|argv|args\./
const TEMPORARY = /\/tmp\b|\bTE?MP(DIR)?\b|te?mpdir\b|\.cache\b|CACHE_HOME/
/** Tracing a variable reads the whole script. */
const MOST_LOOKS = 20
const CLEANS_UP = /\b(def|function) _?clean_?up\w*\(.*\n(.*\n){0,3}.*$/i

/** The script has made the folder for itself: its path starts in a temporary place, or it goes in a cleanup. */
function isScratch(text: string, index: number, code: string): boolean {
  if (FROM_CALLER.test(code)) return false
  const sources = withSources(text, code.replaceAll('.', ' '), 2)
  if (FROM_CALLER.test(sources)) return false
  return TEMPORARY.test(sources) || CLEANS_UP.test(text.slice(Math.max(0, index - 300), index))
}

export const destructive: Rule = {
  id: 'destructive',
  check: ({ scripts }) =>
    scripts.flatMap((script): Report[] => {
      const deletes = (index: number, code: string): boolean =>
        !IN_TEMP.test(code) && (isCode(script, index) || RUNS_TEXT.test(code))
      if (FOR_TESTS.test(script.path) || !firstCodeLine(script, DELETES, deletes) || HAS_GUARD.test(script.text))
        return []
      let looks = 0
      const found = firstCodeLine(
        script,
        DELETES,
        (index, code) => deletes(index, code) && (++looks > MOST_LOOKS || !isScratch(script.text, index, code)),
      )
      if (!found) return []

      return [
        {
          severity: FROM_CALLER.test(found.code) ? 'warning' : 'note',
          file: script.path,
          line: found.line,
          ...problem('finding.destructive'),
        },
      ]
    }),
}
