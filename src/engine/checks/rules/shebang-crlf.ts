import { phrase, problem } from '../../../messages/phrase'
import { isWindows } from '../../process/windows'
import { isTracked } from '../../skills/origin'
import { ofFile } from '../fixes/edits'
import type { Report, Rule, Subject } from '../rule'
import { directRuns } from './execute-bit'

/** Git for Windows writes CRLF by default, and what is published still has LF. */
function isOnlyInCheckout({ repository }: Subject, text: string): boolean {
  return isWindows() && repository !== null && isTracked(repository, text.replaceAll('\r\n', '\n'))
}

export const shebangCrlf: Rule = {
  id: 'shebang-crlf',
  check: (skill) =>
    skill.scripts.flatMap((script): Report[] => {
      const shebang = /^(#!.*)\r\n/.exec(script.text)?.[1]
      if (!shebang || isOnlyInCheckout(skill, script.text)) return []
      // `python3 x.py` never reads the line; a shell trips on every one.
      const breaks = script.language === 'shell' || directRuns(skill).has(script.path)

      const fix = ofFile('lf', phrase('fix.convert-to-lf'), `${shebang}‹CR›‹LF›`, `${shebang}‹LF›`)
      return [
        {
          severity: breaks ? 'error' : 'warning',
          file: script.path,
          line: 1,
          ...problem('finding.shebang-crlf'),
          fix,
        },
      ]
    }),
}
