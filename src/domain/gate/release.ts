import { caseKey, inWalkingOrder, type Case } from '../model/case'
import { groupBy } from '../model/group'
import type { Revision } from '../model/skill'
import { meanOf, pooled, sum, type Mean } from '../model/statistics'
import type { CaseStanding, Dated } from '../results/case-standing'
import type { Digest, Reviewed, Sampled, TrendPoint } from '../results/digest'
import { whatChanged } from '../results/standing'
import type { Gate, SignOff } from './blocker'

/** All that a release is decided on. */
export interface Release {
  readonly revision: Revision | null
  readonly gate: Gate
  /** Layers 1 and 2, in words. */
  readonly checked: string
  readonly cases: readonly CaseStanding[]
  /** Oldest first. */
  readonly trend: readonly TrendPoint[]
  /** Newest first. */
  readonly signOffs: readonly SignOff[]
  readonly latestRunId: string | null
}

function standingReviews(all: readonly Dated<Reviewed>[]): Pick<CaseStanding, 'status' | 'reviews'> {
  const inOrder = all.toSorted((a, b) => (a.at < b.at ? -1 : 1))
  const current = inOrder.filter(({ stale }) => !stale)
  const said = current
    .filter(({ tester }) => tester !== null)
    .sort((a, b) => (a.reviewedAt < b.reviewedAt ? -1 : Number(a.reviewedAt > b.reviewedAt)))
  const reviews = [...new Map(said.map((each) => [`${each.agent} ${each.tester}`, each])).values()]
  const has = (wanted: string): boolean => reviews.some(({ verdict }) => verdict === wanted)
  const last = current.at(-1)
  if (has('fail')) return { status: 'fail', reviews }
  if (last?.tester === null) return { status: 'unreviewed', reviews: [last] }
  if (last) return { status: has('pass') ? 'pass' : 'blocked', reviews }
  const old = inOrder.findLast(({ tester }) => tester !== null)
  return old ? { status: 'stale', reviews: [old] } : { status: 'unvisited', reviews: [] }
}

/** `results` are newest first. `masked` gives a case as a masked record would have brought it. */
export function standingsOf(
  { cases, revision }: { readonly cases: readonly Case[]; readonly revision: Revision | null },
  results: Pick<Digest, 'sampled' | 'reviewed'>,
  masked: (onDisk: Case) => Case,
): CaseStanding[] {
  const sampled = groupBy(results.sampled, ({ caseId }) => caseId)
  const pinned = results.reviewed.flatMap(([tested, own]) => own.map((result) => ({ revision: tested, ...result })))
  const reviewed = groupBy(pinned, ({ caseId }) => caseId)
  return inWalkingOrder(cases).map((each) => {
    const { id, prompt, expect } = each
    const key = caseKey(each)
    let maskedKey: string | undefined
    const isSame = (then: string): boolean => then === key || then === (maskedKey ??= caseKey(masked(each)))
    const dated = <Result extends Reviewed | Sampled>(result: Result): Dated<Result> => ({
      ...result,
      stale: isSame(result.caseKey) ? (revision ? whatChanged(result.revision, revision, expect) : 'files') : 'case',
    })
    const { status, reviews } = standingReviews(reviewed.get(id)?.map(dated) ?? [])
    const latest = [...groupBy(sampled.get(id) ?? [], ({ agent }) => agent).values()].flatMap((own) => own.slice(0, 1))
    const scores = expect === 'no-trigger' ? [] : reviews.map(({ score, stale }) => (stale ? null : score))
    return { case: { id, prompt, expect }, status, reviews, sampled: latest.map(dated), score: meanOf(scores).mean }
  })
}

/** The cases that have no current pass from a tester. */
export function toRetest(cases: readonly CaseStanding[]): string[] {
  return cases.filter(({ status }) => status !== 'pass').map((each) => each.case.id)
}

export function pooledScore(points: readonly Pick<TrendPoint, 'score'>[]): Mean {
  const of = sum(points.map(({ score }) => score.of))
  return { of, mean: of > 0 ? sum(points.map(({ score }) => (score.mean ?? 0) * score.of)) / of : null }
}

/** One point for each revision and agent. */
export function mergeTrend(points: readonly TrendPoint[]): TrendPoint[] {
  return [...groupBy(points, ({ revision, agent }) => agent + revision.id).values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      ...first,
      triggerRate: pooled(group.map(({ triggerRate }) => triggerRate)),
      score: pooledScore(group),
    })),
  )
}
