import { inspectSkill, type Inspection } from '../engine/checks/inspect'
import { Parsers } from '../engine/checks/syntax'
import { once, readingOnce } from '../engine/files/read-once'
import { userEnvironment } from '../engine/process/environment'
import { gatherFacts } from '../engine/release'
import type { OnDigesting } from '../engine/release/digesting'
import type { Gathered } from '../engine/release/gathered'
import { checkRequirements } from '../engine/requirements'
import type { Db } from '../engine/store/database'
import { lastReviewed } from '../engine/store/runs'
import { say } from '../messages/say'
import { tell } from './output'

/** Enough to keep this thread busy while a skill waits for a parser, or for a program's version. */
const AT_ONCE = 4

/** On stderr, so that a long wait after an update has a reason. */
function digestingReporter(): OnDigesting {
  let told = -1
  return (progress) => {
    const quarter = progress ? Math.floor((4 * progress.done) / progress.total) : -1
    if (progress && quarter !== told) tell(say('digesting', progress))
    told = quarter
  }
}

/** The skill on disk, and all that the release check uses. */
interface Found {
  readonly inspection: Inspection
  readonly gathered: Gathered
}

/** Runs none of the skills' code. The results keep the order of `folders`, and only they are kept of each skill. */
export async function gatherEach<Result>(
  db: Db,
  folders: readonly string[],
  take: (found: Found) => Result | Promise<Result>,
  recover: (folder: string, error: unknown) => Result,
): Promise<Result[]> {
  const env = userEnvironment(true)
  const context = { parsers: new Parsers(env), reviewed: () => once('reviewed', () => lastReviewed(db)) }
  async function gatherOne(folder: string): Promise<Result> {
    const inspection = await inspectSkill(folder, context)
    const requirements = inspection.subject ? await checkRequirements(inspection.subject, await env, null) : []
    const standpoint = { inspection, requirements, areScriptsRunning: false, onDigesting: digestingReporter() }
    return take({ inspection, gathered: await gatherFacts(db, standpoint) })
  }
  const results: Result[] = []
  const queue = folders.entries()
  const work = async (): Promise<void> => {
    for (const [index, folder] of queue)
      results[index] = await gatherOne(folder).catch((error: unknown) => recover(folder, error))
  }
  await readingOnce(() => Promise.all(Array.from({ length: AT_ONCE }, work))).finally(() => context.parsers.close())
  return results
}

export async function gather(db: Db, folder: string): Promise<Found> {
  const rethrow = (_: string, error: unknown): never => {
    throw error
  }
  const [found] = await gatherEach(db, [folder], (each) => each, rethrow)
  return found as Found
}
