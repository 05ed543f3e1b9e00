import type { Diagnosis } from '../judge/symptom'
import type { AgentId } from '../model/agent'
import { caseKey, namesSkill } from '../model/case'
import type { Result } from '../model/expectation'
import { groupBy } from '../model/group'
import type { Problem } from '../model/problem'
import { scoreOf, type Review, type Verdict } from '../model/review'
import { testsOf, type Attempt, type Run } from '../model/run'
import type { Revision } from '../model/skill'
import { meanOf, rateOf, type Mean, type Rate } from '../model/statistics'
import { clip } from '../model/words'
import { cellLabel } from './cell-label'
import { scoreCounts } from './gallery'
import { sampleOf, type Sample } from './sample'
import { agentsOf, cellOf, countVerdicts, sampledVerdict, samplingOf, type Sampling } from './sampling'
import { summarise, type Summary } from './summary'

/** One agent's tests of one revision. */
export interface TrendPoint {
  readonly revision: Revision
  readonly agent: AgentId
  readonly triggerRate: Rate
  readonly score: Mean
}

export interface RunListing extends Pick<Run, 'id' | 'kind' | 'label' | 'startedAt' | 'finishedAt' | 'isImported'> {
  readonly agents: readonly AgentId[]
  readonly revision: Revision
  readonly attempts: number
  /** It tried a description that was not the skill's. */
  readonly isCandidate: boolean
  /** Of a walkthrough. */
  readonly summary: Summary | null
  /** Of a sampling: its verdicts, one for each case and agent with something to judge. */
  readonly verdicts: Readonly<Record<Result, number>> | null
}

/** A result, with what it was a result of. */
export interface Pinned {
  readonly runId: string
  readonly caseId: string
  readonly caseKey: string
  readonly revision: Revision
  readonly agent: AgentId
  readonly attemptIds: readonly string[]
  readonly diagnosis: Diagnosis | null
}

export interface Sampled extends Pinned {
  readonly verdict: Result
  readonly isJudged: boolean
  readonly label: string
  readonly passed: number
  readonly requested: number
  /** The samples that triggered as the case expects, among those measured. */
  readonly triggering: Rate
  readonly reason: Problem | null
}

/** What one tester said of one case in one run. With no tester, it is a live attempt that failed and was left unreviewed. */
export interface Reviewed extends Pinned {
  readonly tester: string | null
  readonly verdict: Verdict
  readonly score: number | null
  readonly note: string
  /** When the attempt began. */
  readonly at: string
  /** When the tester last spoke. Samples are often scored long after they were made. */
  readonly reviewedAt: string
}

/** What the Overview and History need of a run, without its evidence. */
export interface Digest {
  readonly listing: RunListing
  readonly trend: readonly TrendPoint[]
  readonly sampled: readonly Sampled[]
  /** By revision, which would otherwise be half the size of each. The gate reads these for every run. */
  readonly reviewed: readonly (readonly [Revision, readonly Omit<Reviewed, 'revision'>[]])[]
}

/** The commonest. */
function diagnosisOf(samples: readonly (Sample | undefined)[]): Diagnosis | null {
  const all = samples.flatMap((sample) => sample?.diagnosis ?? [])
  return [...groupBy(all, ({ layer }) => layer).values()].sort((a, b) => b.length - a.length)[0]?.[0] ?? null
}

export function sampledIn(sampling: Sampling): Sampled[] {
  return sampling.cases.flatMap((snapshot) =>
    agentsOf(sampling).map((agent): Sampled => {
      const cell = cellOf(sampling, snapshot, agent)
      const { verdict, isJudged, passed, requested, reason, samples } = cell
      return {
        ...{ runId: sampling.id, caseId: snapshot.id, caseKey: caseKey(snapshot), revision: sampling.revision, agent },
        ...{ verdict, isJudged, passed, requested, label: cellLabel(cell), diagnosis: diagnosisOf(samples) },
        reason: reason && { message: reason.message, remedy: reason.remedy },
        attemptIds: samples.map(({ id }) => id),
        triggering: rateOf(
          samples.map(({ triggering }) => triggering),
          'pass',
        ),
      }
    }),
  )
}

/** In a walkthrough a tester's newest attempt stands. In a sampling two thirds of those that they judged must pass. */
function reviewedIn(run: Run, attempts: readonly Attempt[], samples: ReadonlyMap<string, Sample>): Reviewed[] {
  const pin = (some: readonly Attempt[]): (Pinned & Pick<Reviewed, 'at'>)[] =>
    some.slice(-1).map(({ case: snapshot, revision, agent, startedAt }) => ({
      ...{ runId: run.id, caseId: snapshot.id, caseKey: caseKey(snapshot), revision, agent, at: startedAt },
      attemptIds: some.map(({ id }) => id),
      diagnosis: diagnosisOf(some.map(({ id }) => samples.get(id))),
    }))
  const testers = new Set(attempts.flatMap(({ reviews }) => reviews.map(({ tester }) => tester)))
  const said = [...testers].flatMap((tester) => {
    const own = attempts.filter(({ reviews }) => reviews.some((review) => review.tester === tester))
    const standing = run.kind === 'walkthrough' ? own.slice(-1) : own
    const lastOn = (each: Attempt): Review | [] => each.reviews.findLast((review) => review.tester === tester) ?? []
    const reviews = standing.flatMap(lastOn)
    const scored = standing.filter((each) => scoreCounts(each, samples.get(each.id))).flatMap(lastOn)
    const reviewedAt = reviews.reduce((last, { createdAt }) => (createdAt > last ? createdAt : last), '')
    const { count, of } = rateOf(
      reviews.map(({ verdict }) => verdict),
      'pass',
    )
    const verdict: Verdict = of === 0 ? 'blocked' : sampledVerdict(count, of - count, of) === 'pass' ? 'pass' : 'fail'
    const note = clip(reviews.findLast((each) => each.verdict === verdict && each.note)?.note ?? '', 200)
    return pin(standing).map((each) => ({
      ...each,
      tester,
      verdict,
      note,
      reviewedAt,
      score: meanOf(scored.map(scoreOf)).mean,
    }))
  })
  const since = attempts.slice(attempts.findLastIndex(({ reviews }) => reviews.length > 0) + 1)
  const failed = since.filter(({ id, mode }) => mode !== 'headless' && samples.get(id)?.result === 'fail')
  return [
    ...said,
    ...pin(failed).map((each) => ({
      ...each,
      tester: null,
      reviewedAt: '',
      verdict: 'fail' as const,
      score: null,
      note: '',
    })),
  ]
}

function byRevision(results: readonly Reviewed[]): Digest['reviewed'] {
  return [...groupBy(results, ({ revision }) => revision.id).values()].flatMap((group) =>
    group.slice(0, 1).map((first) => [first.revision, group.map(({ revision, ...result }) => result)] as const),
  )
}

function trendIn({ skillName }: Run, tests: readonly Attempt[], samples: ReadonlyMap<string, Sample>): TrendPoint[] {
  return [...groupBy(tests, ({ revision, agent }) => agent + revision.id).values()].flatMap((group) => {
    const positive = group.filter(({ case: each }) => each.expect === 'trigger' && !namesSkill(each.prompt, skillName))
    const scored = group.filter(
      (attempt) => attempt.case.expect !== 'no-trigger' && scoreCounts(attempt, samples.get(attempt.id)),
    )
    return group.slice(0, 1).map(({ revision, agent }) => ({
      ...{ revision, agent },
      triggerRate: rateOf(
        positive.map(({ id }) => samples.get(id)?.triggering ?? null),
        'pass',
      ),
      score: meanOf(scored.flatMap(({ reviews }) => reviews.slice(-1).map(scoreOf))),
    }))
  })
}

export function digestOf(run: Run): Digest {
  const { id, kind, label, startedAt, finishedAt, isImported, revision } = run
  const sampling = kind === 'sampling' ? samplingOf(run) : null
  const tests = run.cases.flatMap(testsOf)
  const samples = new Map((sampling?.samples ?? tests.map(sampleOf)).map((sample) => [sample.id, sample]))
  const isCandidate = run.plan.sampling?.candidate !== undefined
  const alike = groupBy(tests, (each) => [each.case.id, each.agent, each.revision.id, caseKey(each.case)].join(' '))
  return {
    listing: {
      ...{ id, kind, label, startedAt, finishedAt, isImported, revision, isCandidate, agents: agentsOf(run) },
      attempts: run.cases.reduce((count, { attempts }) => count + attempts.length, 0),
      summary: sampling ? null : summarise(run),
      verdicts: sampling && countVerdicts(sampling),
    },
    trend: trendIn(run, tests, samples),
    sampled: sampling && !isCandidate ? sampledIn(sampling) : [],
    reviewed: byRevision([...alike.values()].flatMap((attempts) => reviewedIn(run, attempts, samples))),
  }
}
