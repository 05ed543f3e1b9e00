import type { Report, Rule } from '../rule'
import { firstDestructiveLine } from '../scripts'

const HAS_GUARD =
  /dry[-_ ]?run|--(apply|execute|yes|confirm)\b|\binput\(|\bread -r?p\b|mktemp|mkdtemp|TemporaryDirectory/i

export const destructive: Rule = {
  id: 'destructive',
  check: ({ scripts }) =>
    scripts.flatMap((script): Report[] => {
      const found = firstDestructiveLine(script)
      if (!found || HAS_GUARD.test(script.text)) return []
      const remedy = 'Add a `--dry-run` that prints what would go, and have the instructions use it first.'
      return [
        {
          severity: /\$\{?[1-9@*]|argv|args\./.test(found.code) ? 'warning' : 'note',
          file: script.path,
          line: found.line,
          message: 'This deletes for good, and the script has no dry run or confirmation.',
          remedy,
        },
      ]
    }),
}
