import { phrase, problem } from '../../../messages/phrase'
import { ofFile } from '../fixes/edits'
import { pathInSkill, shippedIn } from '../resolve'
import type { Report, Rule, Subject } from '../rule'

const STARTS_COMMAND = /(^|&&|;|\$ |\$\()\s*"?$/
const SAYS_RUN = /(\b(run|execute)|运行|执行):? *`$/i

/** By script: the first line of SKILL.md that runs it with no interpreter before it. */
export function directRuns(skill: Subject): Map<string, number> {
  const shipped = shippedIn(skill).exact
  const scriptOf = (path: string): string | undefined => shipped.get(pathInSkill(path, skill) ?? '')
  const isScript = (path: string): boolean => skill.scripts.some((script) => script.path === scriptOf(path))
  const runs = skill.mentions(({ path, context, language, before, line }) => {
    if (!path.includes('/')) return false
    const isExplicit = /^(\.\/|[${<])/.test(path)
    // An unlabelled block is as often a diagram or a list of files.
    const isShell = context === 'block' && (/^(ba|z)?sh|shell|console/.test(language) || (isExplicit && !language))
    const isCommand = isShell && STARTS_COMMAND.test(before) && !skill.lines[line - 2]?.endsWith('\\')
    return (isCommand || (isExplicit && SAYS_RUN.test(before))) && isScript(path)
  })
  const madeExecutable =
    runs.length > 0 ? skill.mentions(({ before }) => before.includes('chmod')).map(({ path }) => scriptOf(path)) : []
  const lines = runs.reverse().map(({ path, line }) => [scriptOf(path) ?? '', line] as const)
  return new Map(lines.filter(([script]) => !madeExecutable.includes(script)))
}

export const executeBit: Rule = {
  id: 'execute-bit',
  check(skill) {
    const lacking = skill.scripts.filter(({ executable, path }) => !executable && !path.endsWith('.ps1'))
    // Windows has no such bit to read.
    if (lacking.length === 0 || process.platform === 'win32') return []
    const runs = directRuns(skill)
    return lacking.flatMap(({ path: file, text }): Report[] => {
      if (!runs.has(file)) return []

      const fix = text.startsWith('#!')
        ? ofFile('execute-bit', phrase('fix.execute-bit'), `rw-  ${file}`, `rwx  ${file}`)
        : undefined
      const fault = problem('finding.execute-bit', { line: runs.get(file), file, hasShebang: fix !== undefined })
      return [{ severity: 'warning', file, line: 1, ...fault, fix }]
    })
  },
}
