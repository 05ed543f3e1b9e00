import type { Wording } from '../../../domain/model/phrase'
import { phrase, problem } from '../../../messages/phrase'
import type { Report, Rule } from '../rule'
import type { Language, Script } from '../script'

/** Syntax that an older Python rejects, with the minor version that brought it. */
const NEWER_PYTHON: readonly (readonly [number, RegExp])[] = [
  [10, /^\s*(match|case) .*:|^\s*with \(/],
  [11, /except ?\*/],
  [12, /f-string|\b[rR]?[fF][rR]?["']|^\s*type \w+.* =|^\s*(async )?(def|class) \w+\[/],
  [14, /\bt["']|multiple exception types/],
]

/** A `#!` line that names another interpreter than the file's extension does. */
const OTHER_INTERPRETER: Partial<Record<Language, RegExp>> = {
  python: /^#!.*\b(python2|xonsh)\b/,
  shell: /^#!.*\b(python|node\b|expect\b|t?csh\b)/,
}
const BLANK = /\{\{ ?[A-Za-z_]\w* ?\}\}/

/** Why a file that does not parse may be as its author meant it. */
function otherRemedy({ language, text }: Script, code: string): Wording | undefined {
  if (OTHER_INTERPRETER[language]?.test(text)) return phrase('finding.script-syntax.other-interpreter')
  return BLANK.test(code) ? phrase('finding.script-syntax.template') : undefined
}

export const scriptSyntax: Rule = {
  id: 'script-syntax',
  check({ scripts }) {
    const unparsed = new Set<string>()
    return scripts.flatMap((script): Report[] => {
      const { path: file, text, parse } = script
      if (parse.result === 'ok' || unparsed.has(parse.parser)) return []
      if (parse.result === 'no-parser') {
        unparsed.add(parse.parser)
        return [
          { severity: 'note', file, line: 1, ...problem('finding.script-syntax.no-parser', { parser: parse.parser }) },
        ]
      }
      const lines = text.split('\n')
      const line = Math.min(parse.line, lines.length)
      const minor = Number(/^Python 3\.(\d+)/.exec(parse.parser)?.[1] ?? Infinity)
      const [needs] =
        NEWER_PYTHON.find(
          ([since, pattern]) => since > minor && (pattern.test(lines[line - 1] ?? '') || pattern.test(parse.message)),
        ) ?? []
      const message = phrase('finding.script-syntax.invalid', { parser: parse.parser, cause: parse.message })
      const doubt = needs
        ? phrase('finding.script-syntax.newer-python', { version: `3.${needs}` })
        : otherRemedy(script, lines[line - 1] ?? '')
      const remedy = doubt ?? phrase('finding.script-syntax.invalid.remedy')
      return [{ severity: doubt ? 'warning' : 'error', file, line, message, remedy }]
    })
  },
}
