import type { Report, Rule } from '../rule'
import type { Language } from '../script'
import { firstCodeLine } from '../scripts'

/** A shell given anything but one fixed string. */
const NODE =
  /(?<![\w.])(?:(?:child_process|cp)\.|require\(['"][\w:]+['"]\)\.)?exec(?:Sync|Async)?\(\s*(?:`[^`]*\$\{|(['"])[^\n]*?\1\s*\+)/g
const PATTERNS: Partial<Record<Language, RegExp>> = {
  python:
    /\b(?:os\.(?:system|popen)|subprocess\.get(?:status)?output)\((?!\s*(?:"[^"\n]*"|'[^'\n]*')\s*\))|\bsubprocess\.\w+\((?!\s*(?:\[|(?:"[^"\n]*"|'[^'\n]*')\s*,))(?:[^()]|\([^()]*\)){0,300}?shell\s*=\s*True/g,
  javascript: NODE,
  typescript: NODE,
  shell: /(?:^|[;&|] *|^[ \t]+)(?:eval|(?:ba)?sh -c) +"?(?!\$\()[^\n'(]*\$\{?[\w@*]/gm,
}

export const shellString: Rule = {
  id: 'shell-string',
  check: ({ scripts }) =>
    scripts.flatMap((script): Report[] => {
      const pattern = PATTERNS[script.language]
      const found = pattern && firstCodeLine(script, pattern)
      if (!found) return []
      const message = 'A shell command is built from a value. A `;` or `$(…)` in what the model passes would run.'
      return [
        {
          severity: 'warning',
          file: script.path,
          line: found.line,
          message,
          remedy: 'Pass the program and its arguments as a list, with no shell.',
        },
      ]
    }),
}
