import { LIMITS } from '../../domain/model/limits'
import { DEFAULT_SAMPLING, type SamplingChoice } from '../../domain/model/plan'
import type { Problem } from '../../domain/model/problem'
import type { TargetChoice } from '../../domain/model/target'
import { FEWEST_OF_A_KIND, splitOf, type ImprovementPlan, type Probe } from '../../domain/results/improvement'
import { workspacesOf, workspaceTraitsOf } from '../../domain/model/workspace-notices'
import { routedCases } from '../../domain/results/routing'
import { refusal } from '../../messages/problem'
import { pluginNotices } from '../../messages/run-notices'
import { checkChosen, snapshotOf } from '../attempts/planning'
import { listingNotes } from '../routing/planning'
import type { Survey } from '../routing/survey'
import { readSkillContent, type Testable } from '../skills/content'
import { findSkill } from '../skills/discovery'
import { textField } from '../skills/front-matter'
import { probesOf, type Rival } from './probes'

/** All that two descriptions of a skill are compared in. */
export interface Setting extends TargetChoice {
  readonly testable: Testable
  readonly current: string
  readonly library: Survey | null
  readonly rivals: readonly Rival[]
  readonly probes: readonly Probe[]
  readonly sampling: SamplingChoice
  /** What a plugin would do, and what the agent would leave out of its list of skills. */
  readonly notes: readonly Problem[]
}

async function rivalAt(given: string): Promise<Rival> {
  const { name, text, cases } = readSkillContent(await findSkill(given))
  return { name, description: textField(text, 'description') ?? '', cases: routedCases(cases.cases, name) }
}

/** Refuses what could not be run, before anything is stored or spent. A library takes the place of any neighbours. */
export async function settingOf(
  testable: Testable,
  { agent, setup: given }: TargetChoice,
  library: Survey | null,
  choice: Pick<SamplingChoice, 'samples'> & Partial<SamplingChoice>,
): Promise<Setting> {
  const { name } = snapshotOf(testable)
  const current = testable.subject && textField(testable.subject.text, 'description')
  if (!current?.trim()) throw refusal('improve.no-description')
  const setup = library ? { ...given, neighbours: [] } : given
  const sampling = { ...DEFAULT_SAMPLING, ...choice, routing: true } as const
  await checkChosen(testable, { agents: [agent], setup, sampling, runsAhead: false })
  const rivals = library
    ? library.members.filter((each) => each.name !== name)
    : await Promise.all(setup.neighbours.map(rivalAt))
  const probes = probesOf(testable, current, rivals)
  if (probes.every(({ owner }) => owner)) throw refusal('new-description.no-cases')
  const workspace = workspaceTraitsOf(workspacesOf({ ...testable.skill, cases: probes.map((each) => each.case) }))
  const notes = [
    ...pluginNotices(workspace, agent.agent, setup),
    ...listingNotes(library?.members ?? [], { ...agent, ...setup }),
  ]
  return { testable, current, agent, setup, library, rivals, probes, sampling, notes }
}

export function improvementPlanOf({ probes, rivals, sampling: { samples } }: Setting, rounds: number): ImprovementPlan {
  const positive = probes.filter((each) => each.case.expect === 'trigger').length
  const negative = probes.length - positive
  if (Math.min(positive, negative) < FEWEST_OF_A_KIND)
    throw refusal('improve.too-few', { positive, negative, least: FEWEST_OF_A_KIND })
  const { visible, heldOut } = splitOf(probes)
  // The one is the attempt that invokes the skill by name, if no prompt has loaded it.
  const attempts = samples * (visible.length * (rounds + 1) + heldOut.length * 2) + 1
  if (attempts > LIMITS.attemptsOfOneRun)
    throw refusal('planning.too-many-attempts', { count: attempts, limit: LIMITS.attemptsOfOneRun })
  return {
    ...{ rounds, attempts, visible: visible.length, heldOut: heldOut.length, neighbours: rivals.length },
    guards: probes.filter(({ owner }) => owner).length,
  }
}
