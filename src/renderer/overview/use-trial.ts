import { useCallback } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Case } from '../../domain/model/case'
import { groupBy } from '../../domain/model/group'
import type { Attempt } from '../../domain/model/run'
import type { Rate } from '../../domain/model/statistics'
import type { CaseStanding } from '../../domain/results/case-standing'
import { otherChoice } from '../../domain/results/comparison'
import { sampledIn, type Sampled } from '../../domain/results/digest'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'

export interface TrialRow {
  readonly case: Case
  readonly tried: Sampled
  /** What the skill's own description did, where that can be set beside the candidate. */
  readonly current?: Rate
  /** Why it cannot. */
  readonly otherwise?: string
  /** Sampling the current description would fill the gap. */
  readonly isDue?: true
}

/** An edit to the instructions does not change what a description did. */
function currentOn(entry: CaseStanding | undefined, agent: Sampled['agent']): Sampled | undefined {
  return entry?.sampled.find(
    (each) => each.agent === agent && each.triggering.of > 0 && each.stale !== 'triggering' && each.stale !== 'case',
  )
}

/** By run: what was chosen otherwise than for the trial. A case's latest samples may be of any run, even an imported one. */
async function otherChoices(trial: OpenSampling, cases: readonly CaseStanding[]): Promise<Map<string, string>> {
  const read = (result: Sampled | undefined): Promise<Attempt[]> =>
    Promise.all(result?.attemptIds.map((id) => engine.readAttempt(id)) ?? [])
  const tried = await read(sampledIn(trial).find(({ triggering }) => triggering.of > 0))
  const results = cases.flatMap((entry) => currentOn(entry, trial.agent) ?? [])
  const others = new Map<string, string>()
  for (const [runId, [first]] of groupBy(results, (each) => each.runId))
    others.set(runId, otherChoice(await read(first), tried) ?? '')
  return others
}

export function useTrial(trial: OpenSampling | null, cases: readonly CaseStanding[]): TrialRow[] {
  const ended = trial?.progress ? null : trial
  const answer = useAnswer(
    useCallback(async () => ended && { id: ended.id, others: await otherChoices(ended, cases) }, [ended, cases]),
  )
  if (!trial) return []
  const onDisk = new Map(cases.map((entry) => [entry.case.id, entry]))
  const currentOf = ({ id, prompt, expect }: Case): Omit<TrialRow, 'case' | 'tried'> => {
    const entry = onDisk.get(id)
    if (entry?.case.prompt !== prompt || entry.case.expect !== expect) return { otherwise: 'edited since' }
    const result = currentOn(entry, trial.agent)
    if (!result) return { otherwise: 'not sampled', isDue: true }
    const other = answer?.id === trial.id ? answer.others.get(result.runId) : undefined
    if (other === undefined) return { otherwise: 'waiting' }
    return other ? { otherwise: `another ${other}`, isDue: true } : { current: result.triggering }
  }
  return sampledIn(trial).flatMap((tried, index) => {
    const snapshot = trial.cases[index]
    return snapshot ? [{ case: snapshot, tried, ...currentOf(snapshot) }] : []
  })
}
