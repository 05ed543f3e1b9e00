import { faultsAmong } from '../model/case'
import { groupBy } from '../model/group'
import { isUnmet } from '../model/requirement'
import { scriptStatus } from '../model/scripts'
import type { Finding } from '../model/skill'
import type { GateFacts, Objection } from './blocker'
import { COVERS } from './sign-off'

/** Two findings that read alike are told apart by their order, so that a waiver of one does not cover a second. */
function namesOf(findings: readonly Finding[]): string[] {
  const seen = new Map<string, number>()
  return findings.map(({ rule, file, excerpt, message }) => {
    const name = COVERS.other(rule, file, excerpt.trim() || COVERS.text(file, message))
    seen.set(name, (seen.get(name) ?? 0) + 1)
    return `${name} ${seen.get(name)}`
  })
}

export function structureObjections({ skill, settings, declared }: GateFacts): Objection[] {
  const [errors = [], warnings = []] = (['error', 'warning'] as const).map((wanted) =>
    skill.findings.filter(({ severity }) => severity === wanted),
  )
  const failed = { kind: 'failed', source: 'checks' } as const
  const names = namesOf(errors)
  const found = errors.map((finding, index): Objection => ({
    ...{ ...failed, cause: { code: 'finding', finding }, covers: names.slice(index, index + 1) },
    formerly: COVERS.text(finding.file, finding.message),
  }))
  if (skill.problem && errors.length === 0)
    found.push({
      ...failed,
      cause: { code: 'unreadable', problem: skill.problem },
      covers: [COVERS.other('unreadable')],
    })
  const [count, limit] = [warnings.length, settings.maxWarnings ?? Infinity]
  if (count > limit) {
    const formerly = COVERS.other('warnings', count)
    found.push({ ...failed, cause: { code: 'warnings', count, limit }, covers: namesOf(warnings), formerly })
  }
  for (const [name, faults] of groupBy(faultsAmong(skill.caseProblems), ({ file, message }) =>
    COVERS.text(file, message),
  )) {
    for (const [index, fault] of faults.entries())
      found.push({
        kind: 'not-measured',
        source: 'cases',
        cause: { code: 'case-file', fault },
        covers: [`${name} ${index}`],
        formerly: name,
      })
  }
  for (const { problem, target } of declared) {
    if (problem)
      found.push({
        ...failed,
        kind: 'not-measured',
        target,
        cause: { code: 'target-unreadable', problem },
        covers: [COVERS.other(target.key)],
      })
  }
  if (skill.cases.length === 0)
    found.push({ kind: 'never-run', source: 'cases', cause: { code: 'no-cases' }, covers: [COVERS.other('no-cases')] })
  return found
}

export function scriptObjections({ scripts, areScriptsRunning, requirements }: GateFacts): Objection[] {
  const source = 'scripts'
  if (!scripts) {
    const code = areScriptsRunning ? 'scripts-running' : 'scripts-never-run'
    return [{ kind: 'never-run', source, cause: { code }, covers: [COVERS.other('scripts-never-run')] }]
  }
  const status = scriptStatus(scripts)
  if (status === 'passed' || status === 'no-tests') return []
  const lacks = requirements.filter(isUnmet).map(({ name }) => name)
  if (status === 'not-measured') {
    const cause = { code: 'scripts-no-result', report: { ...scripts, findings: [] }, lacks } as const
    return [{ kind: 'not-measured', source, cause, covers: [COVERS.other(cause.code)] }]
  }
  const failed = scripts.results.filter((result) => result.status === 'failed')
  const names = failed.map(({ name }) => name)
  return [
    {
      ...{ kind: 'failed', source, cause: { code: 'scripts-failed', names, lacks } },
      covers: failed.map(({ suite, name }) => COVERS.other('test', suite, name)),
      formerly: COVERS.other('tests', names.join()),
    },
  ]
}
