import type { ReactNode } from 'react'
import type { OpenSampling } from '../../domain/contract'
import { isNamedBy, type ColumnName } from '../../domain/model/column'
import { revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { agentReports, type AgentReport } from '../../domain/results/agent-report'
import { answerOf, cheapestOf, type Cheapest } from '../../domain/results/cheapest'
import { namedRemarks } from '../../domain/results/named-remarks'
import { countCells, missedSlots, openSlots, resultsOfSampling, toSettleIn } from '../../domain/results/sampling'
import { staleCases } from '../../domain/results/staleness'
import { cheapestText } from '../../messages/cheapest'
import { problem } from '../../messages/phrase'
import { haltLabel, progressLabel, remarkText, verdictsLabel } from '../../messages/sampling'
import { say, type Code } from '../../messages/say'
import { setupChoiceLabel } from '../../messages/setup'
import { savingText } from '../../messages/stopping'
import { planLike, useForm } from '../choices/form'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { ProgressBar } from '../common/Mark'
import { Page } from '../common/Page'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { Judges } from '../judging/Judges'
import { JudgeSampling } from '../judging/JudgeSampling'
import { useJudging } from '../judging/use-judging'
import { StandingFailures } from '../overview/StandingFailures'
import { useRelease } from '../overview/use-release'
import { act, useStore } from '../store'
import { Baselines, Figures } from './Figures'
import { Grid } from './Grid'
import { SamplingForm } from './SamplingForm'
import { Unfinished } from './Unfinished'

interface Props {
  readonly skill: OpenSkill
  readonly sampling: OpenSampling
}

function Actions({ sampling }: Pick<Props, 'sampling'>): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  if (sampling.progress)
    return <Button onClick={() => void act(() => engine.cancelSampling())}>{say('common.cancel')}</Button>
  const slots = openSlots(sampling)
  const cap = sampling.plan.sampling.maxAttempts ?? Infinity
  const go = (which: keyof typeof slots, label: Code): ReactNode =>
    slots[which].length > 0 &&
    !sampling.isImported && (
      <Button disabled={isBusy} onClick={() => void act(() => engine.continueSampling(which))}>
        {say(label, {
          count: Math.min(cap, slots[which].length),
          mayStop: slots[which].some((slot) => toSettleIn(sampling, slot) < Infinity),
        })}
      </Button>
    )
  return (
    <>
      {go('unmade', 'sampling-screen.resume')}
      {go('unmeasured', 'sampling-screen.retry')}
      <JudgeSampling sampling={sampling} />
      <Button className="primary" onClick={() => planLike(sampling)}>
        {say('sampling-screen.new')}
      </Button>
    </>
  )
}

function InvokeMissed({ sampling, name }: Pick<Props, 'sampling'> & { readonly name: ColumnName }): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const missed = missedSlots(sampling).filter(({ target }) => isNamedBy(name, target))
  const invoke = async (): Promise<void> => {
    for (const { caseId, target } of missed) await engine.sampleExplicitly({ caseId, ...target })
  }
  return (
    missed.length > 0 && (
      <Button disabled={isBusy} onClick={() => void act(invoke)}>
        {say('sampling-screen.by-name.missed', { count: missed.length })}
      </Button>
    )
  )
}

function Remarks({
  sampling,
  reports,
  stale,
  cheapest,
}: Pick<Props, 'sampling'> & {
  readonly reports: readonly AgentReport[]
  readonly stale: number
  readonly cheapest: Cheapest | null
}): ReactNode {
  const { candidate } = sampling.plan.sampling
  const unjudged = useJudging(sampling.id)?.problem
  // While it runs, the next sample may be the one that loads.
  const remarks = sampling.progress ? [] : namedRemarks(reports)
  const withDescriptions = (
    <Button onClick={() => planLike(sampling, { sendsDescriptions: true })}>
      {say('sampling-screen.with-descriptions')}
    </Button>
  )
  return (
    <div className="stack remarks">
      {candidate && <Callout tone="accent" problem={{ message: say('sampling-screen.trial'), remedy: candidate }} />}
      {stale > 0 && <Callout tone="warn" problem={problem('sampling-screen.out-of-date', { count: stale })} />}
      {cheapest && <Callout tone="accent" problem={cheapestText(cheapest)} />}
      {unjudged && <Callout tone="warn" problem={unjudged} />}
      {sampling.halts.map((halt, index) => (
        <Callout key={index} tone="warn" problem={{ ...halt.problem, message: haltLabel(halt) }} />
      ))}
      {remarks.map(({ name, kind }, index) => (
        <Callout key={index} tone="accent" problem={remarkText(kind, name)}>
          {kind === 'nothing-loaded' ? <InvokeMissed {...{ sampling, name }} /> : withDescriptions}
        </Callout>
      ))}
    </div>
  )
}

/** Accounts for every cell of the grid. */
function tally(sampling: OpenSampling): string {
  const { cases, plan } = sampling
  const verdicts = countCells(resultsOfSampling(sampling))
  const cells = cases.length * plan.agents.length
  return say(plan.agents.length > 1 ? 'sampling-screen.result-tally' : 'sampling-screen.case-tally', {
    count: cells,
    verdicts: verdictsLabel(verdicts),
  })
}

function Results({ skill, sampling }: Props): ReactNode {
  const { progress, revision, startedAt, plan } = sampling
  const reports = agentReports(sampling)
  const release = useRelease()
  const stale = staleCases(sampling, skill, release?.files ?? {})
  const { samples, baseline } = plan.sampling
  const saving = !progress && savingText([sampling])
  // While it runs, a cheaper one may yet pass.
  const cheapest = progress ? null : cheapestOf([sampling])
  const about = [
    say('sampling-screen.per-case', { count: samples, hasBaseline: baseline, mayStop: plan.stopping !== undefined }),
    say('sampling-screen.settings', { settings: setupChoiceLabel(plan.setup) }),
  ]
  return (
    <Page
      width="wide"
      title={progress ? say('sampling-screen.progress', { progress: progressLabel(progress) }) : tally(sampling)}
      lead={[...about, revisionLabel(revision), dateTime(startedAt)].join(' · ')}
      action={<Actions sampling={sampling} />}
    >
      {progress && <ProgressBar label={say('sampling-screen.title')} {...progress} />}
      <Remarks {...{ sampling, reports, cheapest }} stale={stale.size} />
      {!progress && <StandingFailures run={resultsOfSampling(sampling)} />}
      {!progress && <Unfinished shown={sampling.id} />}
      <Grid
        {...{ sampling, release, stale }}
        cheapest={cheapest?.status === 'cheapest' ? answerOf(cheapest)?.target : undefined}
      />
      {saving && <p className="muted">{saving}</p>}
      <Judges judges={resultsOfSampling(sampling).judges} />
      <Baselines reports={reports} />
      <Figures reports={reports} />
    </Page>
  )
}

export function Sampling({
  skill,
  sampling,
}: {
  readonly skill: OpenSkill
  readonly sampling: OpenSampling | null
}): ReactNode {
  const isPlanning = useForm((form) => form.isPlanning)
  return sampling && !isPlanning ? (
    <Results {...{ skill, sampling }} />
  ) : (
    <SamplingForm skill={skill} canGoBack={sampling !== null} />
  )
}
