import { useState, type ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import type { Case } from '../../domain/model/case'
import type { Attempt } from '../../domain/model/run'
import type { Sample } from '../../domain/results/sample'
import { samplesIn, spareIn, standingSamples } from '../../domain/results/sampling'
import { say } from '../../messages/say'
import { spareLabel } from '../../messages/stopping'
import { Button } from '../common/Button'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { StoredAttempt } from '../history/StoredAttempt'
import { act, type CellAddress } from '../store'

const PURPOSES: readonly Attempt['purpose'][] = ['test', 'baseline', 'candidate', 'routing', 'explicit']

function nameOf({ purpose, sample }: Sample, isReplaced: boolean): string {
  const name = say(`sampling-screen.attempt.${purpose}`, { number: sample })
  return isReplaced ? say('sampling-screen.retried', { name }) : name
}

function Attempts({
  sampling,
  snapshot,
  agent,
  model,
}: { readonly sampling: OpenSampling; readonly snapshot: Case } & CellAddress): ReactNode {
  const caseId = snapshot.id
  const made = samplesIn(sampling, caseId, { agent, model })
  const samples = made.toSorted(
    (a, b) => PURPOSES.indexOf(a.purpose) - PURPOSES.indexOf(b.purpose) || a.sample - b.sample,
  )
  const standing = standingSamples({ samples: made })
  const explicit = samples.filter(({ purpose }) => purpose === 'explicit')
  const own = standing.filter(({ purpose }) => purpose !== 'baseline' && purpose !== 'explicit')
  // Show a failed sample first, since that is usually why the tester opened this.
  const [choice, choose] = useState<{ id?: string | undefined; awaited?: number }>({
    id: (own.find(({ verdict }) => verdict === 'fail') ?? own[0] ?? standing[0])?.id,
  })
  const shown = explicit[choice.awaited ?? -1] ?? samples.find(({ id }) => id === choice.id)
  const id = shown?.id ?? ''
  const attempt = useAnswer(['readAttempt', id], () => engine.readAttempt(id))
  const isInvoking = sampling.progress !== null && explicit.length === choice.awaited
  function invoke(): void {
    choose({ id, awaited: explicit.length })
    void act(() => engine.sampleExplicitly({ caseId, agent, model }))
  }
  const spare = spareIn(sampling, caseId, { agent, model })
  const aside = spare.length > 0 && (
    <small className="muted" title={say('stopping.why')}>
      {spareLabel(spare)}
    </small>
  )
  const choices = samples.map((each) => ({
    id: each.id,
    name: nameOf(each, !standing.includes(each)),
    verdict: each.verdict ?? each.result,
  }))
  return (
    attempt && (
      <StoredAttempt {...{ attempt, choices, aside }} chosen={id} onChoose={(wanted) => choose({ id: wanted })}>
        {snapshot.expect !== 'no-trigger' && (
          <Button className="push" title={say('sampling-screen.by-name.about')} disabled={isInvoking} onClick={invoke}>
            {isInvoking ? say('sampling-screen.by-name.busy') : say('sampling-screen.by-name')}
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
