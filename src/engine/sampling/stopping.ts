import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { stoppingOf, withEarlier } from '../../domain/gate/stopping'
import type { Plan } from '../../domain/model/plan'
import type { Stopping } from '../../domain/model/stopping'
import { declaredTargets } from '../attempts/pins'
import { REVIEW_FILE } from '../review-file/name'
import type { Testable } from '../skills/content'
import type { Db } from '../store/database'
import { listRuns } from '../store/runs'

/** By the skill's files alone. Settings that cannot be read may hold a rate, so then every sample is made. */
export function plannedStopping({ skill, subject }: Testable, plan: Plan): Stopping | undefined {
  if (!subject || subject.settings.problems.length > 0) return undefined
  const { gate, rubric, targets } = subject.settings
  const declared = declaredTargets(skill.folder, targets).map(({ target }) => target)
  return stoppingOf(plan, skill.cases, { gate, rubric, declared })
}

/** The plan of a sampling that is about to be stored, with when its cases may stop. */
export async function withStopping(db: Db, skillId: string, testable: Testable, plan: Plan): Promise<Plan> {
  const stopping = plannedStopping(testable, plan)
  if (!stopping) return plan
  const { folder, cases } = testable.skill
  if (listRuns(db, skillId).length === 0 && !existsSync(join(folder, REVIEW_FILE))) return { ...plan, stopping }
  const { gatherResults } = await import('../release/attempts')
  return { ...plan, stopping: withEarlier(stopping, plan, cases, await gatherResults(db, skillId, testable)) }
}
