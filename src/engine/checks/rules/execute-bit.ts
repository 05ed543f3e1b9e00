import { byTail, pathInSkill } from '../resolve'
import type { Report, Rule, Subject } from '../rule'

const STARTS_COMMAND = /(^|&&|;|\$ |\$\()\s*"?$/
const SAYS_RUN = /(\b(run|execute)|运行|执行):? *`$/i

/** By script: the first line of SKILL.md that runs it with no interpreter before it. */
export function directRuns(skill: Subject): Map<string, number> {
  const runs = new Map<string, number>()
  const shipped = byTail(skill)
  for (const { path, context, language, before, line } of skill.mentions) {
    const isExplicit = /^(\.\/|[${<])/.test(path)
    const isContinued = skill.lines[line - 2]?.endsWith('\\')
    // An unlabelled block is as often a diagram or a list of files.
    const isCommand =
      context === 'block' &&
      STARTS_COMMAND.test(before) &&
      !isContinued &&
      (/^(ba|z)?sh|shell|console/.test(language) || (isExplicit && !language))
    if (!path.includes('/') || !(isCommand || (isExplicit && SAYS_RUN.test(before)))) continue
    const script = shipped.get(pathInSkill(path, skill) ?? '')
    if (
      script &&
      !runs.has(script) &&
      !skill.mentions.some((each) => each.path.endsWith(script) && each.before.includes('chmod'))
    )
      runs.set(script, line)
  }
  return runs
}

export const executeBit: Rule = {
  id: 'execute-bit',
  check(skill) {
    const lacking = skill.scripts.filter(({ executable }) => !executable)
    // Windows has no such bit to read.
    if (lacking.length === 0 || process.platform === 'win32') return []
    const runs = directRuns(skill)
    return lacking.flatMap(({ path: file, text }): Report[] => {
      if (!runs.has(file)) return []
      const message = `Line ${runs.get(file)} of SKILL.md runs ${file} directly, but it has no execute bit.`
      const fix = text.startsWith('#!')
        ? ({ kind: 'execute-bit', before: `rw-  ${file}`, after: `rwx  ${file}` } as const)
        : undefined
      return [
        {
          severity: 'warning',
          file,
          line: 1,
          message,
          remedy: `${fix ? 'Set' : 'Add a `#!` line and set'} the bit, or name its interpreter in the command.`,
          fix,
        },
      ]
    })
  },
}
