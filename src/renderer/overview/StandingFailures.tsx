import type { ReactNode } from 'react'
import { standingFailures } from '../../domain/gate/gate'
import type { Results } from '../../domain/results/results'
import { blockerText } from '../../messages/blocker'
import { clearsText } from '../../messages/cell'
import { phrase, sentences } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { setStore } from '../store'
import { useRelease } from './use-release'

/** A run's page counts only its own attempts, while the gate counts all, so a case can pass here and still block. */
export function StandingFailures({ run }: { readonly run: Results }): ReactNode {
  const [first, ...others] = standingFailures(useRelease()?.gate.blockers ?? [], run)
  if (!first) return null
  const problem = {
    message: phrase('overview.still-blocks', { blocker: blockerText(first).message }),
    remedy: sentences(
      clearsText(first.cause.cell),
      others.length > 0 && phrase('overview.more-failures', { count: others.length }),
    ),
  }
  return (
    <Callout tone="warn" problem={problem}>
      <Button onClick={() => setStore({ tab: 'overview' })}>{say('overview.see')}</Button>
    </Callout>
  )
}
