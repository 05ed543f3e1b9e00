import type { ReactNode } from 'react'
import { explainExplicit, NO_DESCRIPTION } from '../../domain/diagnosis'
import { toldIn } from '../../domain/evidence'
import { isMiss, type Judgement } from '../../domain/judgement'
import type { Attempt } from '../../domain/run'
import { Callout } from '../common/Callout'

/** What the evidence says about why a case missed. */
export function Explanation({
  attempt,
  judgement,
}: {
  readonly attempt: Attempt
  readonly judgement: Judgement
}): ReactNode {
  const explicit = attempt.purpose === 'explicit' && judgement.ended && explainExplicit(judgement)
  const lacksDescription = isMiss(attempt, judgement) && toldIn(attempt.evidence)?.hasDescription === false
  const problem = explicit || (lacksDescription && NO_DESCRIPTION)
  return problem && <Callout tone="accent" problem={problem} />
}
