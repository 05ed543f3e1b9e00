import type { ReactNode } from 'react'
import { isMiss, type Judgement } from '../../domain/judge/judgement'
import { diagnose } from '../../domain/judge/symptom'
import { toldIn } from '../../domain/model/evidence'
import type { Attempt } from '../../domain/model/run'
import { explainExplicit } from '../../domain/results/remarks'
import { diagnosisLabel } from '../../messages/diagnosis'
import { remarkText } from '../../messages/sampling'
import { Callout } from '../common/Callout'

/** What the evidence says about why a case failed. */
export function Explanation({
  attempt,
  judgement,
}: {
  readonly attempt: Attempt
  readonly judgement: Judgement
}): ReactNode {
  const explicit = attempt.purpose === 'explicit' && judgement.ended && explainExplicit(judgement)
  const lacksDescription = isMiss(attempt, judgement) && toldIn(attempt.evidence)?.hasDescription === false
  const diagnosis = judgement.ended && diagnose(attempt, judgement)
  const problem = explicit ? remarkText(explicit) : lacksDescription && remarkText('no-description')
  if (!problem && diagnosis) return <p className="muted">{diagnosisLabel(diagnosis)}</p>
  return problem && <Callout tone="accent" problem={problem} />
}
