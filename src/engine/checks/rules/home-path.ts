import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import { lineAround } from '../code'
import type { Report, Rule } from '../rule'

const HOME = /(?:\/Users\/|\/home\/|C:\\{1,2}Users\\{1,2})([\p{L}\d][\p{L}\d._-]*)[/\\]/gu
const STAND_IN =
  /^(.$|agent|you|your|my|me$|user|name|some|example|demo|sample|test|dev(eloper)?$|foo|x+$|work$|alice|bob|carol|charlie|dave|jane|john|shared|public|default|runner|ubuntu|node|app|vscode|linuxbrew|claude|sandbox|admin|jovyan|ec2-user|pi$|用户)/i
/** A comment, an example, or what a program printed. */
const ONLY_SHOWN = /^\s*(# |\/\/|\w*Error\b|at |File ")|\be\.g\.|例如|\/my[_-]?(project|app|repo)\b/

export const homePath: Rule = {
  id: 'home-path',
  check: ({ scripts, mainFile, content }) =>
    [{ path: mainFile, text: content }, ...scripts].flatMap(({ path: file, text }): Report[] => {
      for (const { 0: path, 1: user = '', index } of text.matchAll(HOME)) {
        // In `example.com/home/news/` it is no folder.
        if (STAND_IN.test(user) || /[\w.}>]/.test(text[index - 1] ?? '')) continue
        if (ONLY_SHOWN.test(lineAround(text, index))) continue
        return [{ severity: 'warning', file, line: lineAt(text, index), ...problem('finding.home-path', { path }) }]
      }
      return []
    }),
}
