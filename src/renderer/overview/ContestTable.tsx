import type { ReactNode } from 'react'
import type { Contest } from '../../domain/results/contest'
import { phrase } from '../../messages/phrase'
import { comparisonPhrase, probeKind } from '../../messages/routing'
import { say } from '../../messages/say'
import { Callout } from '../common/Callout'
import { SidesTable } from './SidesTable'

export function ContestTable({ contest: { probes, result, problem } }: { readonly contest: Contest }): ReactNode {
  if (!result) return problem && <Callout tone="warn" problem={problem} />
  const { current, tried, comparison, conclusion } = result
  const otherwise = say('routing.not-measured')
  const rows = probes.map((probe) => {
    const { id, prompt } = probe.case
    return {
      ...{ id, prompt, kind: probeKind(probe) },
      ...{ current: { rate: current.cases[id], otherwise }, tried: { rate: tried.cases[id], otherwise } },
    }
  })
  return (
    <section className="stack" aria-label={say('overview.trial.results')}>
      <Callout
        tone={conclusion === 'worse' ? 'warn' : 'accent'}
        problem={{ message: phrase(`describe.tried.${conclusion}`), remedy: comparisonPhrase(comparison, 'all') }}
      />
      <SidesTable rows={rows} />
    </section>
  )
}
