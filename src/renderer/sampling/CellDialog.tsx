import { useState, type ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Case } from '../../domain/model/case'
import type { Attempt } from '../../domain/model/run'
import type { Sample } from '../../domain/results/sample'
import { samplesIn, standingSamples } from '../../domain/results/sampling'
import { purposeLabel } from '../../messages/setup'
import { Button } from '../common/Button'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { StoredAttempt } from '../history/StoredAttempt'
import { act, type CellAddress } from '../store'

const PURPOSES: readonly Attempt['purpose'][] = ['test', 'baseline', 'candidate', 'explicit']

function nameOf({ purpose, sample }: Sample, isReplaced: boolean): string {
  const name = purpose === 'test' ? 'Sample' : purpose === 'explicit' ? 'Explicit' : purposeLabel(purpose)
  return `${name} ${sample}${isReplaced ? ', retried' : ''}`
}

function Attempts({
  sampling,
  snapshot,
  agent,
}: { readonly sampling: OpenSampling; readonly snapshot: Case } & CellAddress): ReactNode {
  const caseId = snapshot.id
  const made = samplesIn(sampling, caseId, agent)
  const samples = made.toSorted(
    (a, b) => PURPOSES.indexOf(a.purpose) - PURPOSES.indexOf(b.purpose) || a.sample - b.sample,
  )
  const standing = standingSamples({ samples: made })
  const explicit = samples.filter(({ purpose }) => purpose === 'explicit')
  // What went wrong is what the tester came to see.
  const [choice, choose] = useState<{ id?: string | undefined; awaited?: number }>({
    id: (standing.find(({ verdict }) => verdict === 'fail') ?? standing[0])?.id,
  })
  const shown = explicit[choice.awaited ?? -1] ?? samples.find(({ id }) => id === choice.id)
  const id = shown?.id ?? ''
  const attempt = useAnswer(['readAttempt', id], () => engine.readAttempt(id))
  const isInvoking = sampling.progress !== null && explicit.length === choice.awaited
  function invoke(): void {
    choose({ id, awaited: explicit.length })
    void act(() => engine.sampleExplicitly({ caseId, agent }))
  }
  const choices = samples.map((each) => ({
    id: each.id,
    name: nameOf(each, !standing.includes(each)),
    verdict: each.verdict ?? each.result,
  }))
  return (
    attempt && (
      <StoredAttempt {...{ attempt, choices }} chosen={id} onChoose={(wanted) => choose({ id: wanted })}>
        {snapshot.expect !== 'no-trigger' && (
          <Button
            className="push"
            title="One attempt that calls the skill by name"
            disabled={isInvoking}
            onClick={invoke}
          >
            {isInvoking ? 'Invoking…' : 'Invoke explicitly'}
          </Button>
        )}
      </StoredAttempt>
    )
  )
}

export function CellDialog({
  sampling,
  cell,
}: {
  readonly sampling: OpenSampling
  readonly cell: CellAddress
}): ReactNode {
  const snapshot = sampling.cases.find(({ id }) => id === cell.caseId)
  return snapshot && <Attempts {...{ sampling, snapshot, ...cell }} />
}
