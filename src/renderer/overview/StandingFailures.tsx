import type { ReactNode } from 'react'
import { standingFailures } from '../../domain/gate/gate'
import type { Results } from '../../domain/results/results'
import { blockerText } from '../../messages/blocker'
import { clearsText } from '../../messages/cell'
import { words } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { setStore } from '../store'
import { useRelease } from './use-release'

/** A run's page goes by its own attempts, and the gate by all. So a pass here may still be a failure there. */
export function StandingFailures({ run }: { readonly run: Results }): ReactNode {
  const [first, ...others] = standingFailures(useRelease()?.gate.blockers ?? [], run)
  if (!first) return null
  const more = others.length > 0 ? ` Overview has ${others.length} more like it.` : ''
  const problem = {
    message: `Over all runs, this still blocks the release: ${words(blockerText(first).message)}`,
    remedy: clearsText(first.cause.cell) + more,
  }
  return (
    <Callout tone="warn" problem={problem}>
      <Button onClick={() => setStore({ tab: 'overview' })}>See Overview</Button>
    </Callout>
  )
}
