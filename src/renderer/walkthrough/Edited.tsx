import type { ReactNode } from 'react'
import type { Run } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import type { Edit } from '../../domain/results/walking'
import { phrase, problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { useStore } from '../store'

interface Props {
  readonly run: Run
  readonly change: Edit
  /** What is sent again if the tester continues. */
  readonly then: 'case' | 'cases'
  readonly shortcut?: string
  readonly onGoOn: () => Promise<unknown>
}

/** A walkthrough stays on its revision and its cases until the tester accepts an edit. */
export function Edited({ run, change, then, shortcut, onGoOn }: Props): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const onDisk = useStore((store) => store.engine?.skill?.revision)
  const next = phrase(`walk.resends.${then}`)
  const edited =
    change === 'skill' && onDisk
      ? problem('walk.skill-edited', { tested: revisionLabel(run.revision), current: revisionLabel(onDisk), next })
      : problem('walk.cases-edited', { next })
  return (
    <div className="edited">
      <Callout tone="accent" problem={edited}>
        <Button shortcut={shortcut} disabled={isBusy} onClick={() => void onGoOn()}>
          {say('walk.use-new')}
        </Button>
      </Callout>
    </div>
  )
}
