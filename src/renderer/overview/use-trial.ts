import type { OpenSampling } from '../../domain/contract'
import type { Case } from '../../domain/model/case'
import type { Rate } from '../../domain/model/statistics'
import { targetIn } from '../../domain/model/target'
import type { Cell } from '../../domain/results/cell'
import { cellIn } from '../../domain/results/sampling'
import type { Code } from '../../messages/say'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'

export interface TrialRow {
  readonly case: Case
  readonly tried: Cell
  /** What the skill's own description did on the same target. */
  readonly current?: Rate
  /** Why that is not known. */
  readonly otherwise?: Code
  /** Sampling the current description would fill the gap. */
  readonly isDue?: true
}

export function useTrial(trial: OpenSampling | null, cases: readonly Case[]): TrialRow[] {
  const key = trial && targetIn(trial.plan, trial).key
  const answer = useAnswer(['readTriggering', key], async () => ({
    key,
    rates: key ? await engine.readTriggering(key) : {},
  }))
  const onDisk = new Map(cases.map((each) => [each.id, each]))
  const currentOf = ({ id, prompt, expect }: Case): Omit<TrialRow, 'case' | 'tried'> => {
    if (onDisk.get(id)?.prompt !== prompt || onDisk.get(id)?.expect !== expect)
      return { otherwise: 'overview.trial.edited' }
    if (answer?.key !== key) return { otherwise: 'overview.trial.waiting' }
    const current = answer.rates[id]
    return current?.of ? { current } : { otherwise: 'overview.trial.not-sampled', isDue: true }
  }
  return (
    trial?.cases.map((each) => ({
      case: each,
      tried: cellIn(trial, each, targetIn(trial.plan, trial)),
      ...currentOf(each),
    })) ?? []
  )
}
