import type { Blocker } from '../domain/gate/blocker'
import { gateLabel } from '../domain/gate/gate'
import { revisionLabel } from '../domain/model/skill'
import { userEnvironment } from '../engine/process/environment'
import { loadRelease } from '../engine/release'
import { checkRequirements } from '../engine/requirements'
import { findSkill } from '../engine/skills/discovery'
import { inspectOnce } from './inspect-once'
import { openStore } from './opening'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

const KINDS: Record<Blocker['kind'], string> = {
  ...{ failed: 'failed', stale: 'stale' },
  ...{ 'not-measured': 'not measured', 'never-run': 'never run' },
}

/** Runs nothing: it goes by the checks, and by the results that are stored. */
export async function gate(given: string, { json }: JsonOption): Promise<Exit> {
  const env = userEnvironment(true)
  const folder = await findSkill(given)
  const db = openStore()
  const inspection = await inspectOnce(folder, env, db)
  const { skill, subject } = inspection
  const requirements = subject ? await checkRequirements(subject, await env, false) : []
  const { gate: verdict } = await loadRelease(db, inspection, requirements).finally(() => db.close())
  const { ready, blockers, waived, signOff } = verdict
  if (json) printJson({ ready, blockers, waived, signOff, revision: skill.revision })
  else {
    print(`${skill.name}${skill.revision ? ` ${revisionLabel(skill.revision)}` : ''}: ${gateLabel(verdict)}`)
    for (const { kind, message, remedy } of blockers)
      print(`\n${KINDS[kind].padEnd(13)}${message}\n${' '.repeat(13)}${remedy}`)
    for (const { message, reason } of waived) print(`\n${'waived'.padEnd(13)}${message}\n${' '.repeat(13)}${reason}`)
    if (signOff) print(`\nSigned off by ${signOff.tester} on ${signOff.createdAt.slice(0, 10)}.`)
  }
  return ready ? EXIT.passed : blockers.some(({ kind }) => kind === 'failed') ? EXIT.failed : EXIT.notMeasured
}
