import type { ReactNode } from 'react'
import type { Run } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import type { Edit } from '../../domain/results/walking'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { useStore } from '../store'

interface Props {
  readonly run: Run
  readonly change: Edit
  /** What going on will spend. */
  readonly then: string
  readonly shortcut?: string
  readonly onGoOn: () => Promise<unknown>
}

/** A walkthrough stays on its revision and its cases until the tester takes up an edit. */
export function Edited({ run, change, then, shortcut, onGoOn }: Props): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const onDisk = useStore((store) => store.engine?.skill?.revision)
  const problem =
    change === 'skill' && onDisk
      ? {
          message: 'The skill has been edited.',
          remedy: `This walkthrough is still on \`${revisionLabel(run.revision)}\`. You can go on with \`${revisionLabel(onDisk)}\`, which may make its results stale. ${then}`,
        }
      : { message: 'The case files have been edited.', remedy: `You can go on with the new list. ${then}` }
  return (
    <div className="edited">
      <Callout tone="accent" problem={problem}>
        <Button shortcut={shortcut} disabled={isBusy} onClick={() => void onGoOn()}>
          Go on with the new one
        </Button>
      </Callout>
    </div>
  )
}
