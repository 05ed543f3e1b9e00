import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import { lineAround } from '../code'
import type { Report, Rule } from '../rule'

const HOME = /(?:\/Users\/|\/home\/|C:\\{1,2}Users\\{1,2})([\p{L}\d][\p{L}\d._-]*)[/\\]/gu
const STAND_IN =
  /^(.$|agent|you|your|my|me$|user|name|some|example|demo|sample|test|dev(eloper)?$|foo|x+$|work$|alice|bob|carol|charlie|dave|jane|john|shared|public|default|runner|ubuntu|node|app|vscode|linuxbrew|claude|sandbox|admin|jovyan|ec2-user|pi$|用户)/i
/** Servers keep software and data on the disk of /home. A login there has no capital letter. */
const NOT_A_LOGIN =
  /^\/home\/([A-Z][^/]*\/|(workspaces?|data(?:sets?)?|models?|weights|(?:ana|mini)conda\d?|software|tools|www|logs?|cache|te?mp)\/|(\w+)\/\3-(toolkit|sdk)\b)/
/** A comment, an example, or what a program printed. */
const ONLY_SHOWN = /^\s*(# |\/\/|\w*Error\b|at |File ")|\be\.g\.|例如|\/my[_-]?(project|app|repo)\b/

export const homePath: Rule = {
  id: 'home-path',
  check: ({ scripts, mainFile, content }) =>
    [{ path: mainFile, text: content }, ...scripts].flatMap(({ path: file, text }): Report[] => {
      for (const { 0: path, 1: user = '', index } of text.matchAll(HOME)) {
        // In `example.com/home/news/` it is no folder.
        if (STAND_IN.test(user) || /[\w.}>]/.test(text[index - 1] ?? '')) continue
        if (NOT_A_LOGIN.test(text.slice(index, index + 80)) || ONLY_SHOWN.test(lineAround(text, index))) continue
        return [{ severity: 'warning', file, line: lineAt(text, index), ...problem('finding.home-path', { path }) }]
      }
      return []
    }),
}
