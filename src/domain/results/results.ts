import { outcomeLabel } from '../../messages/outcome'
import type { AgentId } from '../model/agent'
import type { Case } from '../model/case'
import type { Result } from '../model/expectation'
import { scoreOf } from '../model/review'
import { testsOf, type Attempt, type Run } from '../model/run'
import { meanOf } from '../model/statistics'
import { cellLabel } from './cell-label'
import { sampleOf, type Sample } from './sample'
import { agentsOf, cellOf, samplingOf } from './sampling'
import { activeCases, isStale, standingOf, STATUS_LABELS } from './standing'

/** One case on one agent, in the same terms for a walkthrough and a sampling. */
export interface CaseResult {
  readonly case: Case
  readonly agent: AgentId
  /** Null when there was nothing to judge. */
  readonly verdict: Result | null
  readonly label: string
  /** Why it did not pass. */
  readonly reason: string
  readonly score: number | null
  /** The attempts that it rests on, each with its sample. */
  readonly attempts: readonly Attempt[]
  readonly samples: readonly Sample[]
}

function reasonOf(samples: readonly Sample[]): string[] {
  return samples.flatMap(({ triggering, outcome, unmet }) => [
    ...(triggering === 'fail' ? [outcomeLabel(outcome)] : []),
    ...unmet.map((text) => `Not met: ${text}`),
  ])
}

const joined = (reasons: readonly (string | undefined)[]): string => [...new Set(reasons.filter(Boolean))].join('; ')

export function resultsOf(run: Run): CaseResult[] {
  if (run.kind === 'walkthrough') {
    return activeCases(run).map((entry) => {
      const { status, review, attempt } = standingOf(entry, run.revision)
      const attempts = testsOf(entry).filter((each) => !isStale(each, entry.case, run.revision))
      const samples = attempts.map(sampleOf)
      const reasons = [review?.note, ...reasonOf(samples.filter(({ id }) => id === attempt?.id))]
      return {
        ...{ case: entry.case, agent: run.agent, label: STATUS_LABELS[status], attempts, samples },
        verdict: status === 'pass' || status === 'fail' ? status : 'not-measured',
        reason: status === 'pass' ? '' : joined(reasons) || STATUS_LABELS[status],
        score: review && status !== 'stale' ? scoreOf(review) : null,
      }
    })
  }
  const sampling = samplingOf(run)
  return run.cases.flatMap((entry) =>
    agentsOf(run).map((agent): CaseResult => {
      const cell = cellOf(sampling, entry.case, agent)
      const { samples, verdict, isJudged, reason } = cell
      const attempts = samples.flatMap(({ id }) => entry.attempts.find((each) => each.id === id) ?? [])
      return {
        ...{ case: entry.case, agent, label: cellLabel(cell), attempts, samples, verdict: isJudged ? verdict : null },
        reason: verdict === 'pass' ? '' : joined([...reasonOf(samples), reason?.message]),
        score: meanOf(attempts.flatMap(({ reviews }) => reviews.slice(-1).map(scoreOf))).mean,
      }
    }),
  )
}
