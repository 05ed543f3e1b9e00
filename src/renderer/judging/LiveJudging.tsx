import type { ReactNode } from 'react'
import { shownRuling } from '../../domain/model/ruling'
import type { Attempt, Run } from '../../domain/model/run'
import { isJudgeable } from '../../domain/results/ruled'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { engine } from '../connection'
import { act } from '../store'
import { RulingNote } from './Ruled'
import { useJudging } from './use-judging'

/** In a walkthrough, while an attempt has no answers from its judge. */
export function LiveJudging({ run, attempt }: { readonly run: Run; readonly attempt: Attempt }): ReactNode {
  const judging = useJudging(run.id)
  const ruling = shownRuling(attempt)
  if (!run.plan.judge || run.isImported || (ruling && !ruling.fault) || !isJudgeable(attempt)) return null
  // A live attempt joins the queue once its files are kept.
  const isDue = !attempt.endedAt && !ruling && !judging?.problem
  if (isDue || judging?.waiting.includes(attempt.id)) return <RulingNote />
  const again = (
    <Button className="small" onClick={() => void act(() => engine.judgeAgain(attempt.id))}>
      {say('ruling.again')}
    </Button>
  )
  return judging?.problem ? (
    <Callout tone="warn" problem={judging.problem}>
      {again}
    </Callout>
  ) : (
    <div className="row">{again}</div>
  )
}
