import { inspectSkill, type Inspection } from '../engine/checks/inspect'
import { Parsers } from '../engine/checks/syntax'
import { userEnvironment } from '../engine/process/environment'
import { gatherFacts } from '../engine/release'
import type { OnDigesting } from '../engine/release/digesting'
import type { Gathered } from '../engine/release/gathered'
import { checkRequirements } from '../engine/requirements'
import type { Db } from '../engine/store/database'
import { lastReviewed } from '../engine/store/runs'
import { say } from '../messages/say'
import { tell } from './output'

/** On stderr, so that a long wait after an update has a reason. */
function digestingReporter(): OnDigesting {
  let told = -1
  return (progress) => {
    const quarter = progress ? Math.floor((4 * progress.done) / progress.total) : -1
    if (progress && quarter !== told) tell(say('digesting', progress))
    told = quarter
  }
}

/** The skill on disk, and all that the release check uses. It runs none of the skill's code. */
export async function gather(db: Db, folder: string): Promise<{ inspection: Inspection; gathered: Gathered }> {
  const env = userEnvironment(true)
  const parsers = new Parsers(env)
  const inspection = await inspectSkill(folder, { parsers, reviewed: () => lastReviewed(db) }).finally(() =>
    parsers.close(),
  )
  const requirements = inspection.subject ? await checkRequirements(inspection.subject, await env, null) : []
  const onDigesting = digestingReporter()
  return {
    inspection,
    gathered: await gatherFacts(db, { inspection, requirements, areScriptsRunning: false, onDigesting }),
  }
}
