import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { shareOf } from '../../domain/model/statistics'
import { compareRates } from '../../domain/results/noise'
import { cellLabel } from '../../messages/cell'
import { rateLabel } from '../../messages/figures'
import { phrase, problem, sentences } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Callout } from '../common/Callout'
import { SidesTable } from './SidesTable'
import type { TrialRow } from './use-trial'

export function TrialTable({
  trial,
  rows,
}: {
  readonly trial: OpenSampling
  readonly rows: readonly TrialRow[]
}): ReactNode {
  const both = rows.flatMap(({ tried, current }) =>
    current && tried.triggering.of > 0 ? [[current, tried.triggering] as const] : [],
  )
  const { before, after, sign, isBeyondNoise } = compareRates(both)
  const worse = both.filter(([a, b]) => shareOf(b) < shareOf(a)).length
  const isUneven = both.some(([a, b]) => a.of * both.length !== before.of || b.of * both.length !== after.of)
  const verdict = {
    message: phrase('overview.trial.verdict', {
      sign: Math.sign(sign),
      after: rateLabel(after),
      before: rateLabel(before),
    }),
    remedy: sentences(
      sign !== 0 && phrase(isBeyondNoise ? 'overview.trial.clear' : 'overview.trial.unclear'),
      worse > 0 && phrase('overview.trial.worse', { count: worse }),
      isUneven && phrase('overview.trial.uneven'),
      both.length < rows.length && phrase('overview.trial.partial', { count: both.length, of: rows.length }),
    ),
  }
  return (
    <section className="stack" aria-label={say('overview.trial.results')}>
      {trial.halts.map((halt) => (
        <Callout key={halt.agent} tone="warn" problem={halt.problem} />
      ))}
      {trial.samples.some(({ lacksDescription }) => lacksDescription) && (
        <Callout tone="warn" problem={problem('overview.trial.not-sent')} />
      )}
      {!trial.progress && both.length > 0 && <Callout tone={sign < 0 ? 'warn' : 'accent'} problem={verdict} />}
      <SidesTable
        rows={rows.map(({ case: { expect, prompt }, tried, current, otherwise }) => ({
          ...{ id: tried.caseId, prompt, kind: expect === 'no-trigger' ? say('overview.trial.should-not') : '' },
          current: { rate: current, otherwise: otherwise ? say(otherwise) : '' },
          tried: {
            rate: tried.triggering,
            otherwise: trial.progress ? say('overview.trial.waiting') : cellLabel(tried),
          },
        }))}
      />
    </section>
  )
}
