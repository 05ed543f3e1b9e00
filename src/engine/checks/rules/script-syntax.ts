import type { Report, Rule } from '../rule'

/** Syntax that an older Python rejects, with the minor version that brought it. */
const NEWER_PYTHON: readonly (readonly [number, RegExp])[] = [
  [10, /^\s*(match|case) .*:|^\s*with \(/],
  [11, /except ?\*/],
  [12, /f-string|\b[rR]?[fF][rR]?["']|^\s*type \w+.* =|^\s*(async )?(def|class) \w+\[/],
  [14, /\bt["']|multiple exception types/],
]

export const scriptSyntax: Rule = {
  id: 'script-syntax',
  check({ scripts }) {
    const unparsed = new Set<string>()
    return scripts.flatMap(({ path: file, text, parse }): Report[] => {
      if (parse.result === 'ok' || unparsed.has(parse.parser)) return []
      if (parse.result === 'no-parser') {
        unparsed.add(parse.parser)
        return [
          {
            severity: 'note',
            file,
            line: 1,
            message: `Syntax was not checked: ${parse.parser} was not found, or gave no answer.`,
            remedy: `Put ${parse.parser} on your PATH.`,
          },
        ]
      }
      const lines = text.split('\n')
      const line = Math.min(parse.line, lines.length)
      const minor = Number(/^Python 3\.(\d+)/.exec(parse.parser)?.[1] ?? Infinity)
      const [needs] =
        NEWER_PYTHON.find(
          ([since, pattern]) => since > minor && (pattern.test(lines[line - 1] ?? '') || pattern.test(parse.message)),
        ) ?? []
      const message = `${parse.parser} cannot parse it: ${parse.message}.`
      if (!needs)
        return [{ severity: 'error', file, line, message, remedy: 'Correct the syntax on or just before that line.' }]
      return [
        {
          severity: 'warning',
          file,
          line,
          message,
          remedy: `Correct it, or if it is meant for Python 3.${needs} or later, declare that.`,
        },
      ]
    })
  },
}
