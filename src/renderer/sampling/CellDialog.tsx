import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useCallback, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { isForTester } from '../../domain/judge/expectations'
import { judgeAttempt, suggestVerdict } from '../../domain/judge/judgement'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { Case } from '../../domain/model/case'
import type { Ticks } from '../../domain/model/review'
import type { Attempt } from '../../domain/model/run'
import type { Sample } from '../../domain/results/sample'
import { samplesIn, standingSamples } from '../../domain/results/sampling'
import { effortLabel, purposeLabel, setupLabel } from '../../messages/setup'
import { Views } from '../agent-pane/Views'
import { Button } from '../common/Button'
import { closeDialog, Modal } from '../common/Dialog'
import { ExpectChip } from '../common/ExpectChoice'
import { Mark } from '../common/Mark'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore, type CellAddress } from '../store'
import { Expectations, withAllTicked } from '../walkthrough/Expectations'
import { Explanation } from '../walkthrough/Explanation'
import { Happened } from '../walkthrough/Happened'
import { Scores } from '../walkthrough/ReviewControls'
import { makeGolden } from '../walkthrough/golden'

const PURPOSES: readonly Attempt['purpose'][] = ['test', 'baseline', 'candidate', 'explicit']

function nameOf({ purpose, sample }: Sample, isReplaced: boolean): string {
  const name = purpose === 'test' ? 'Sample' : purpose === 'explicit' ? 'Explicit' : purposeLabel(purpose)
  return `${name} ${sample}${isReplaced ? ', retried' : ''}`
}

function useAttempt(id: string): Attempt | undefined {
  return useAnswer(useCallback(() => engine.readAttempt(id), [id]))
}

export function Pinned({ attempt: { agentVersion, model, effort, setup } }: { readonly attempt: Attempt }): ReactNode {
  return (
    <p className="muted pinned">
      Version {agentVersion} · {model ?? 'model not known'} · effort: {effortLabel(effort)}
      {setup && ` · set-up: ${setupLabel(setup)}`}
    </p>
  )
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
    id: (standing.find(({ result }) => result === 'fail') ?? standing[0])?.id,
  })
  const shown = explicit[choice.awaited ?? -1] ?? samples.find(({ id }) => id === choice.id)
  const id = shown?.id ?? ''
  const attempt = useAttempt(id)
  const [view, setView] = useState('reply')

  const isScored = snapshot.expect !== 'no-trigger' && Boolean(shown?.turn)
  const score = (value: number): void => void act(() => engine.reviewSample(id, { score: value }))
  // The attempt is read once, so the ticks made since then are kept here.
  const [ticked, setTicked] = useState<Readonly<Record<string, Ticks>>>({})
  const ticks = ticked[attempt?.id ?? ''] ?? attempt?.reviews.at(-1)?.ticks ?? []
  const judgement = attempt && judgeAttempt(attempt, ticks)
  function onTick(next: Ticks): void {
    setTicked({ ...ticked, [id]: next })
    void act(() => engine.reviewSample(id, { ticks: next }))
  }
  const checklist =
    shown?.turn && attempt?.id === id && snapshot.expectations.some(isForTester)
      ? { ticks, onChange: onTick }
      : undefined
  const isGolden = useStore((store) => store.engine?.skill?.cases.some((each) => each.id === caseId && each.golden))
  const hasFailed = shown?.purpose === 'test' && judgement && suggestVerdict(judgement, shown.score) === 'fail'
  const toGolden = hasFailed && !isGolden ? () => void makeGolden(id, '') : undefined
  const isInvoking = sampling.progress !== null && explicit.length === choice.awaited
  function invoke(): void {
    choose({ id, awaited: explicit.length })
    void act(() => engine.sampleExplicitly({ caseId, agent }))
  }
  function onKeyDown({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey || (target instanceof Element && target.closest('.agent-pane'))) return
    if (isScored && /^[1-5]$/.test(key)) score(Number(key))
    if (key.toLowerCase() === 'a') checklist?.onChange(withAllTicked(snapshot, ticks))
    if (key.toLowerCase() === 'g') toGolden?.()
    const next = samples[samples.findIndex((each) => each === shown) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]
    if (next && next !== shown) choose({ id: next.id })
  }

  return (
    <Modal className="wide cell-dialog" onKeyDown={onKeyDown}>
      <section className="case-pane">
        <div className="body">
          <header className="stack">
            <div className="row">
              <ExpectChip expect={snapshot.expect} />
              <span className="muted">{AGENT_NAMES[agent]}</span>
            </div>
            <Radix.Title asChild>
              <h1 className={snapshot.prompt.length > 160 ? 'long' : ''}>{snapshot.prompt}</h1>
            </Radix.Title>
            <div className="row wrap" role="group" aria-label="Attempts">
              {samples.map((sample) => (
                <Button
                  key={sample.id}
                  className="small accent"
                  aria-pressed={sample === shown}
                  onClick={() => choose({ id: sample.id })}
                >
                  {sample.result && <Mark kind={sample.result} />}
                  {nameOf(sample, !standing.includes(sample))}
                </Button>
              ))}
            </div>
          </header>
          {attempt && judgement && (
            <>
              <Happened {...{ attempt, judgement }} isLive={false} />
              <Explanation {...{ attempt, judgement }} />
              <Expectations {...{ snapshot, judgement, checklist }} />
              {isScored && (
                <section className="stack">
                  <h2>Score</h2>
                  <Scores score={shown?.score ?? null} onChoose={score} />
                </section>
              )}
              <Pinned attempt={attempt} />
            </>
          )}
        </div>
        <footer className="row">
          {toGolden && (
            <Button shortcut="G" title="Keep this case in every run, with what failed as the reason" onClick={toGolden}>
              Make golden
            </Button>
          )}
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
        </footer>
      </section>
      <Views
        {...{ attempt, view, setView }}
        revisionId={sampling.revision.id}
        status={
          <Button className="quiet small push" aria-label="Close" onClick={closeDialog}>
            <X />
          </Button>
        }
      />
    </Modal>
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
