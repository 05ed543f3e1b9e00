import { faultsAmong, type CaseProblem } from '../model/case'
import { isPhrase, type PhraseValue } from '../model/phrase'
import { isUnmet } from '../model/requirement'
import { failedNames, scriptStatus } from '../model/scripts'
import type { Finding } from '../model/skill'
import type { GateFacts, Objection } from './blocker'
import { COVERS } from './sign-off'

/** Equal names are numbered in order, so that a waiver of one does not cover a second. */
function numbered(names: readonly string[]): string[] {
  const seen = new Map<string, number>()
  return names.map((name) => `${name} ${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)}`)
}

/** The codes of a message and of the phrases in it, and the texts that they quote. None depends on a language. */
function contentOf(value: PhraseValue): Record<'codes' | 'texts', string[]> {
  if (typeof value === 'string') return { codes: [], texts: [value] }
  if (typeof value !== 'object' || value === null) return { codes: [], texts: [] }
  const parts = (isPhrase(value) ? Object.values(value.values ?? {}) : value).map(contentOf)
  return {
    codes: [...(isPhrase(value) ? [value.phrase] : []), ...parts.flatMap(({ codes }) => codes).sort()],
    texts: parts.flatMap(({ texts }) => texts),
  }
}

function messageName({ file, message }: CaseProblem): string {
  const { codes, texts } = contentOf(message)
  return COVERS.message(file, codes, texts)
}

/** Each name that the migration may have given to a waiver of this fault. */
function formerNames({ file, line, message }: CaseProblem, ...rules: string[]): string[] {
  const { codes, texts } = contentOf(message)
  return [...new Set([...rules, ...codes])].flatMap((kind) =>
    ['', ...new Set(texts)].map((subject) => COVERS.formerFault(file, line, kind, subject)),
  )
}

function namesOf(findings: readonly Finding[]): string[] {
  return numbered(findings.map((each) => COVERS.other(each.rule, each.file, each.excerpt.trim() || messageName(each))))
}

export function structureObjections({ skill, settings, declared, problemLines }: GateFacts): Objection[] {
  const [errors = [], warnings = []] = (['error', 'warning'] as const).map((wanted) =>
    skill.findings.filter(({ severity }) => severity === wanted),
  )
  const failed = { kind: 'failed', source: 'checks' } as const
  const names = namesOf(errors)
  const found = errors.map((finding, index): Objection => ({
    ...{ ...failed, cause: { code: 'finding', finding }, covers: names.slice(index, index + 1) },
    formerly: formerNames(finding, finding.rule),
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
  const faults = faultsAmong(skill.caseProblems)
  const faultNames = numbered(faults.map((fault) => COVERS.other(messageName(fault), problemLines.get(fault))))
  for (const [index, fault] of faults.entries())
    found.push({
      ...{ kind: 'not-measured', source: 'cases', cause: { code: 'case-file', fault } },
      ...{ covers: faultNames.slice(index, index + 1), formerly: formerNames(fault) },
    })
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

export function scriptObjections({ scripts, scriptsKey, areScriptsRunning, requirements }: GateFacts): Objection[] {
  const source = 'scripts'
  // The name includes the files' hash, because a test can keep its name while its content changes.
  const named = (code: string): Pick<Objection, 'covers' | 'formerly'> => ({
    covers: [COVERS.other(code, scriptsKey)],
    formerly: COVERS.other(code),
  })
  if (!scripts) {
    const code = areScriptsRunning ? 'scripts-running' : 'scripts-never-run'
    return [{ kind: 'never-run', source, cause: { code }, ...named('scripts-never-run') }]
  }
  const status = scriptStatus(scripts)
  if (status === 'passed' || status === 'no-tests') return []
  const lacks = requirements.filter(isUnmet).map(({ name }) => name)
  if (status === 'not-measured') {
    const cause = { code: 'scripts-no-result', report: { ...scripts, findings: [] }, lacks } as const
    return [{ kind: 'not-measured', source, cause, ...named(cause.code) }]
  }
  const names = failedNames(scripts)
  const tests = numbered(scripts.results.map(({ suite, name }) => COVERS.other('test', scriptsKey, suite, name)))
  return [
    {
      ...{ kind: 'failed', source, cause: { code: 'scripts-failed', names, lacks } },
      covers: tests.filter((_, index) => scripts.results[index]?.status === 'failed'),
      formerly: COVERS.other('tests', names.join()),
    },
  ]
}
