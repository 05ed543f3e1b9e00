// What a file is for, as far as its path and its text tell.
import type { Omission } from '../../domain/model/skill'

const LITTER =
  /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*|\.#[^/]*|~\$[^/]*|\.[^/]*\.sw[a-p]|[^/]*(~|\.sw[n-p]|\.pyc))$/
/** What lies in these is for the agent, be it a project with tests or a skill to start from. */
export const SHIPPED = /(^|\/)(assets|templates?|examples?|samples?|references?|starters?)\//i

/** By path from a skill's root. A file in one of these places is the skill's only if the skill uses it. */
const PLACES: readonly (readonly [Omission, RegExp])[] = [
  ['reports', /^reports\//i],
  ['cases', /^(evals?|evaluations|graders)\//i],
  ['tests', /^(tests?|__tests__)\//i],
  ['tests', /^(scripts|src|lib|bin|tools)\/(.*\/)?(tests|__tests__)\//],
  ['tests', /^(scripts\/)?(test_[^/]+\.py|[^/]+_test\.py|[^/]+\.test\.[cm]?[jt]s)$/],
  ['changelog', /^(changelog|changes)(\.(md|markdown|txt|rst))?$/i],
]
const CHECKLIST = /(^|\/)[^/]*(manual|golden)[_-]cases[^/]*$/i
const NAMED_AS_CASES = /(^|[/#~._-])((?<!use[_-])cases|evals?)\b[^/]*\.(json|ya?ml)[^/]*$/i
const DATA = /\.(json|ya?ml|[ct]sv)\b[^/]*$/i
const SAYS_TRIGGERING = /\bshould_trigger\b|是否触发|"evals"\s*:\s*\[/
const HAS_PROMPTS = /\b(prompt|query|request)["']?\s*[:,;\t\r\n]|用户输入|提示词/

/** What a path from a skill's root is kept for, where that is not the skill's own work. */
export function placeOf(path: string): Omission | undefined {
  const [reason, pattern] = PLACES.find(([, each]) => each.test(path)) ?? []
  return SHIPPED.test(pattern?.exec(path)?.[0] ?? '') ? undefined : reason
}

/** Editors leave backups such as cases.yaml.bak. */
export const withoutBackup = (path: string): string => path.replace(/(\.(bak|orig|old|backup|tmp|\d+))+$/i, '')

export const isLitter = (path: string): boolean => LITTER.test(path)

/** A checklist, or data with prompts to test a skill with. */
export function hasCases(path: string, text: string): boolean {
  const data = DATA.test(path) ? text : ''
  return CHECKLIST.test(path) || ((SAYS_TRIGGERING.test(data) || NAMED_AS_CASES.test(path)) && HAS_PROMPTS.test(data))
}
