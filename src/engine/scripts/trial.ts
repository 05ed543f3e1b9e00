import { refusal } from '../../messages/problem'
import type { ScriptCheck, ScriptTrial } from '../../domain/model/script-case'
import type { Subject } from '../checks/rule'
import { expectedOf } from './drafts'
import { excuseOf } from './hindrance'
import { Invoker } from './invoke'
import { missesOf } from './judge'
import { layoutOf } from './layout'
import { offersOf, seenOf, type Seen } from './offers'
import { shortened } from './output'
import { judgeRun } from './run-case'
import { Scratch, type Conditions } from './scratch'
import { scriptCaseOf, type ScriptCase } from './script-cases'

/** One of these two is on another date than here, at any hour. POSIX counts westwards. */
function zoneOfAnotherDay(now = new Date()): string {
  const east = new Date(+now + 14 * 60 * 60 * 1000)
  return east.getUTCDate() === now.getDate() ? 'Etc/GMT+12' : 'Etc/GMT-14'
}

/** The offers that are true of the run whose files are in the working folder now. */
async function holding(offers: readonly ScriptCheck[], ran: Seen, { work, skill }: Scratch): Promise<ScriptCheck[]> {
  const held: ScriptCheck[] = []
  for (const offer of offers) {
    const { expected } = scriptCaseOf({ script: '.', expected: { exit_code: ran.exitCode, ...expectedOf([offer]) } })
    if ((await missesOf(expected, ran, { cwd: work, skill })).length === 0) held.push(offer)
  }
  return held
}

/** Runs one script for the tester to look at, and finds what a case could expect of it. */
export function tryScript(skill: Subject, each: ScriptCase, conditions: Conditions): Promise<ScriptTrial> {
  return Scratch.use(skill, layoutOf(skill), conditions, async (scratch) => {
    const invoker = new Invoker(scratch)
    const ran = seenOf(await invoker.invoke(each), scratch)
    const { exitCode, stopped, files } = ran
    const problem = exitCode === 0 ? null : excuseOf(ran.hindrance, scratch)
    const shown = { exitCode, stopped, files, problem, stdout: shortened(ran.stdout), stderr: shortened(ran.stderr) }
    if (stopped || problem) return { ...shown, offers: [] }
    // A second run shows what differs each time. It is made only where it can touch nothing.
    const { unconfined, network } = conditions.access
    const again =
      unconfined || network === 'allowed'
        ? null
        : seenOf(await invoker.invoke({ ...each, env: { TZ: zoneOfAnotherDay() } }), scratch)
    const last = again ?? ran
    return { ...shown, offers: last.stopped ? [] : await holding(offersOf(each, ran, again, scratch), last, scratch) }
  })
}

/** Runs a new case on a fresh copy, so that none is saved that would fail at once. */
export function assertPasses(skill: Subject, each: ScriptCase, conditions: Conditions): Promise<void> {
  return Scratch.use(skill, layoutOf(skill), conditions, async (scratch) => {
    const { misses, excuse } = await judgeRun(each.expected, await new Invoker(scratch).invoke(each), scratch)
    if (excuse) throw refusal('script-case.not-measured', { message: excuse.message, remedy: excuse.remedy })
    if (misses[0]) throw refusal('script-case.failed-again', { miss: misses[0] })
  })
}
