import type { ReactNode } from 'react'
import { allowsStopping } from '../../domain/gate/stopping'
import type { DueSize, LibraryRow } from '../../domain/model/library'
import { sum } from '../../domain/model/statistics'
import { userCallsText } from '../../messages/dialogue'
import { sentences } from '../../messages/phrase'
import { boardNotices } from '../../messages/run-notices'
import { say, words } from '../../messages/say'
import { OneAgent, useOneAgent } from '../choices/OneAgent'
import { SetupFields } from '../choices/SetupFields'
import { useForm } from '../choices/form'
import { engine } from '../connection'
import { AllSamples } from '../sampling/AllSamples'
import { NumberFields, useSamplingChoice } from '../sampling/NumberFields'
import { RunDialog } from './RunDialog'

/** A skill's own form may have left these on, and this dialog does not show them. */
const PLAIN = { baseline: false, explicit: false, wholeTurns: false }

export function SampleDialog({ rows }: { readonly rows: readonly LibraryRow[] }): ReactNode {
  const setup = useForm((form) => form.setup)
  const agent = useOneAgent('maker')
  const { choice, fault } = useSamplingChoice()
  const due = (key: keyof DueSize): number => sum(rows.map(({ release }) => release?.toSample[key] ?? 0))
  const planned = due('attempts') * choice.samples
  const count = Math.min(planned, choice.maxAttempts ?? planned)
  const userCalls = Math.min(due('userCalls') * choice.samples, choice.maxAttempts ?? Infinity)
  const cost = sentences(
    say('sampling-screen.cost', {
      count,
      planned,
      isCapped: count < planned,
      mayStop: allowsStopping({ ...choice, ...PLAIN }),
    }),
    userCallsText(userCalls),
  )
  const folders = rows.map(({ folder }) => folder)
  return (
    <RunDialog
      rows={rows}
      run={rows}
      title={say('board.sample.title', { count: due('cases'), skills: rows.length })}
      lead={say('board.sample.lead')}
      sizeOf={({ release }) => say('walk.cases', { count: release?.toSample.cases ?? 0 })}
      notices={boardNotices(rows, 'sample', { agent: agent?.agent, setup })}
      about={fault ?? (agent ? words(cost) : say('sampling-screen.no-agent'))}
      label={say('sampling-screen.start')}
      onStart={agent && !fault ? () => engine.sampleLibrary(folders, { agent, setup }, { ...choice, ...PLAIN }) : null}
    >
      <NumberFields />
      <AllSamples />
      {rows.some(({ release }) => !release?.hasTargets) && (
        <>
          <OneAgent role="maker" />
          <SetupFields isHeadless />
        </>
      )}
    </RunDialog>
  )
}
