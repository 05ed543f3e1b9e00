// Which of a sampling's cases may stop at their verdict. All the others' samples are wanted for more than that.
import { expectationsOf, isForTester } from '../judge/expectations'
import type { Case } from '../model/case'
import type { Plan, SamplingChoice } from '../model/plan'
import type { Rubric } from '../model/rubric'
import type { Stopping } from '../model/stopping'
import { keyed, targetsOf, type Target } from '../model/target'
import { asksNothing } from '../results/cell'
import { purposeOf, type Results } from '../results/results'
import { DEFAULT_GATE, type GateSettings } from './blocker'

/** What a skill's settings ask of its samples. */
export interface Demands {
  readonly gate: GateSettings
  readonly rubric: Rubric
  readonly declared: readonly Target[]
}

/** Whether the choices alone leave it possible. */
export function allowsStopping(choice: SamplingChoice): boolean {
  return choice.samples > 1 && !choice.allSamples && !choice.baseline && purposeOf(choice) === 'test'
}

function needsAll(snapshot: Case, { gate, rubric }: Demands): boolean {
  const isScored = (snapshot.rubric ?? rubric).length > 0 || gate.minScore !== DEFAULT_GATE.minScore
  return (
    asksNothing(snapshot) ||
    (isScored && snapshot.expect !== 'no-trigger') ||
    expectationsOf(snapshot).some((each) => each.kind === 'answer' || isForTester(each))
  )
}

/** An attempt counts for a declared model if the agent reports that name, which cannot be known before it is made. */
function mayCountElsewhere(target: Target, declared: readonly Target[]): boolean {
  return (
    declared.every(({ key }) => key !== target.key) &&
    declared.some(({ key, model }) => model !== null && keyed({ ...target, model }).key === key)
  )
}

/** Undefined if every sample is to be made. It knows of no earlier results yet. */
export function stoppingOf(plan: Plan, cases: readonly Case[], demands: Demands): Stopping | undefined {
  const { gate, declared } = demands
  if (!plan.sampling || !allowsStopping(plan.sampling)) return undefined
  if (gate.minTriggerRate !== null || gate.maxFalseTriggerRate !== null) return undefined
  if (targetsOf(plan).some((target) => mayCountElsewhere(target, declared))) return undefined
  const except = cases.filter((each) => needsAll(each, demands)).map(({ id }) => id)
  return except.length < cases.length ? { except, earlier: [] } : undefined
}

/** With what the release check has so far of these cases, on the plan's targets. */
export function withEarlier({ except }: Stopping, plan: Plan, cases: readonly Case[], release: Results): Stopping {
  const [ids, keys] = [new Set(cases.map(({ id }) => id)), new Set(targetsOf(plan).map(({ key }) => key))]
  const cells = release.cases
    .flatMap((each) => each.cells)
    .filter(
      ({ caseId, target, attempts: { passed, failed } }) => ids.has(caseId) && keys.has(target) && passed + failed,
    )
  // Such a case fails however the samples go, but one more failure would outdate its waiver.
  const vetoed = cells.filter(({ reviews }) => reviews.verdict === 'fail').map(({ caseId }) => caseId)
  return {
    except: [...new Set([...except, ...vetoed])],
    earlier: cells.map(({ caseId, target, attempts: { passed, failed } }) => ({ caseId, target, passed, failed })),
  }
}
