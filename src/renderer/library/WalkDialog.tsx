import type { ReactNode } from 'react'
import type { LibraryRow } from '../../domain/model/library'
import { DEFAULT_SETUP } from '../../domain/model/plan'
import { sum } from '../../domain/model/statistics'
import { boardNotices } from '../../messages/run-notices'
import { say } from '../../messages/say'
import { SetupFields } from '../choices/SetupFields'
import { useWalker, Walkers } from '../choices/Walkers'
import { setForm, useForm } from '../choices/form'
import { Toggle } from '../common/fields'
import { engine } from '../connection'
import { setStore } from '../store'
import { RunDialog } from './RunDialog'

const casesOf = ({ release }: LibraryRow): number => release?.toWalk ?? 0

export function WalkDialog({ rows }: { readonly rows: readonly LibraryRow[] }): ReactNode {
  const runsAhead = useForm((form) => form.runsAhead)
  const { agent, hasEvidence, choice } = useWalker()
  const isChosenFor = rows.some(({ release }) => !release?.hasTargets)
  const run = rows.filter(({ release }) => release?.hasTargets || agent !== 'manual')
  const attempts = sum(run.map(casesOf))
  const mayRunAhead = hasEvidence || rows.some(({ release }) => release?.hasTargets)
  const folders = rows.map(({ folder }) => folder)
  return (
    <RunDialog
      {...{ rows, run }}
      title={say('board.walk.title', { count: sum(rows.map(casesOf)), skills: rows.length })}
      lead={say('board.walk.lead')}
      sizeOf={(row) => say('walk.cases', { count: casesOf(row) })}
      notices={boardNotices(rows, 'walk', { agent: agent ?? undefined, setup: choice?.setup ?? DEFAULT_SETUP })}
      about={attempts > 0 ? say('walk.cost', { count: attempts }) : say('walk.no-cost')}
      label={say('walk.start')}
      onStart={
        choice &&
        (() => {
          setStore({ tab: 'walkthrough' })
          return engine.walkLibrary(folders, choice, mayRunAhead && runsAhead)
        })
      }
    >
      {isChosenFor && <Walkers agent={agent} />}
      {isChosenFor && hasEvidence && <SetupFields />}
      {mayRunAhead && (
        <Toggle
          label={say('walk.ahead')}
          about={say('walk.ahead.about')}
          value={runsAhead}
          onChange={(isOn) => setForm({ runsAhead: isOn })}
        />
      )}
    </RunDialog>
  )
}
