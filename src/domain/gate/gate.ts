import { counted } from '../../messages/amounts'
import { scriptLabel } from '../../messages/scripts'
import { faultsAmong, type CaseProblem } from '../model/case'
import type { Problem } from '../model/problem'
import { isUnmet } from '../model/requirement'
import { scriptStatus } from '../model/scripts'
import { isSameContent } from '../model/skill'
import { clip } from '../model/words'
import type { Blocker, Gate, GateFacts } from './blocker'
import { reviewBlockers, sampledBlockers, thresholdBlockers } from './gate-cases'

function structureBlockers({ skill, settings, cases }: GateFacts): Blocker[] {
  const failed = (source: Blocker['source'], { message, remedy }: Problem): Blocker => ({
    ...{ id: message, kind: 'failed', source, message, remedy },
  })
  const at = ({ file, line, message }: CaseProblem): string => `${file}:${line}: ${message}`
  const errors = skill.findings.filter(({ severity }) => severity === 'error')
  const warnings = skill.findings.filter(({ severity }) => severity === 'warning').length
  const blockers = errors.map((error) => failed('checks', { ...error, message: at(error) }))
  if (skill.problem && errors.length === 0) blockers.push(failed('checks', skill.problem))
  if (warnings > (settings.maxWarnings ?? Infinity)) {
    const message = `The checks give ${counted(warnings, 'warning')}, and the gate allows ${settings.maxWarnings}.`
    blockers.push(failed('checks', { message, remedy: 'Correct them, or turn their rules down in skillwalk.yaml.' }))
  }
  for (const fault of faultsAmong(skill.caseProblems)) {
    const remedy = 'Correct it: what cannot be read is not tested.'
    blockers.push({ ...failed('cases', { message: at(fault), remedy }), kind: 'not-measured' })
  }
  if (cases.length === 0) {
    const problem = { message: 'The skill has no cases.', remedy: 'Write some, and test them.' }
    blockers.push({ ...failed('cases', problem), kind: 'never-run' })
  }
  return blockers
}

function scriptBlockers({ scripts, requirements }: GateFacts): Blocker[] {
  const blocker = (kind: Blocker['kind'], message: string, remedy: string, evidence = ''): Blocker[] => [
    { id: message + evidence, kind, source: 'scripts', message, remedy },
  ]
  if (!scripts) {
    const remedy = 'Trust the folder in the app, or run `skillwalk check --scripts`.'
    return blocker('never-run', 'The script tests have never run on these files.', remedy)
  }
  const status = scriptStatus(scripts)
  if (status === 'passed' || status === 'no-tests') return []
  const missing = requirements.filter(isUnmet).map(({ name }) => name)
  const lead = missing.length > 0 ? `Start with the requirements: this machine lacks ${missing.join(', ')}. ` : ''
  const failed = scripts.results.filter((result) => result.status === 'failed').map(({ name }) => name)
  const [problem] = scripts.problems
  if (failed.length > 0) {
    const message = `${counted(failed.length, 'script test')} failed: ${clip(failed.join(', '), 160)}.`
    return blocker('failed', message, `${lead}Mend the script or the test.`, failed.join())
  }
  const message = `The script tests have no result: ${problem?.message ?? `${scriptLabel(scripts)}.`}`
  return blocker('not-measured', message, lead + (problem?.remedy ?? 'Let them run to their end.'))
}

const URGENCY: readonly Blocker['kind'][] = ['failed', 'not-measured', 'stale', 'never-run']

/** The one answer to "ready or not", for the app, the command line and the record alike. */
export function gateOf(facts: GateFacts): Gate {
  const { skill, settings, signOffs } = facts
  const all = [
    ...[...structureBlockers(facts), ...scriptBlockers(facts)],
    ...[...sampledBlockers(facts), ...(settings.reviews ? reviewBlockers(facts) : []), ...thresholdBlockers(facts)],
  ].sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind))
  const signOff = signOffs.find(({ revision }) => skill.revision && isSameContent(revision, skill.revision)) ?? null
  const waivers = new Map(signOff?.waivers.map((waiver) => [waiver.id, waiver.reason]))
  const blockers = all.filter(({ id }) => !waivers.has(id))
  const waived = all
    .filter(({ id }) => waivers.has(id))
    .map((each) => ({ ...each, reason: waivers.get(each.id) ?? '' }))
  return { ready: blockers.length === 0, blockers, waived, signOff }
}

export function gateLabel({ ready, waived }: Gate): string {
  if (!ready) return 'Not ready to release'
  return waived.length > 0 ? `Ready to release, with ${counted(waived.length, 'waiver')}` : 'Ready to release'
}
