import type { Blocker } from '../../domain/gate/blocker'
import type { Release } from '../../domain/gate/release'
import { groupOf, type Group } from '../../domain/model/case'
import type { Result } from '../../domain/model/expectation'
import { groupBy } from '../../domain/model/group'
import { attemptsOf, type Attempt, type Run } from '../../domain/model/run'
import { targetIn, targetsOf, type Target } from '../../domain/model/target'
import { asksNothing, verdictIn, type Cell } from '../../domain/results/cell'
import { isCounted } from '../../domain/results/gaps'
import type { CaseResult } from '../../domain/results/results'
import { sampleOf, type Sample } from '../../domain/results/sample'
import { cellIn, samplingOf } from '../../domain/results/sampling'
import { placer } from '../../domain/results/scope'
import { caseFinder, changeSince, isStale } from '../../domain/results/staleness'
import { activeCases, standingIn } from '../../domain/results/summary'
import { blockerText } from '../../messages/blocker'
import { cellReasons, cellText, statusLabel } from '../../messages/cell'
import { say, words } from '../../messages/say'
import type { Source } from './source'

/** One case on one target, for the formats that are a flat list. */
export interface CaseLine {
  readonly case: CaseResult['case']
  readonly group: Group
  /** Null for a case that has not been tried anywhere. */
  readonly target: Target | null
  /** Null when nothing is asked of it there, or that is waived. */
  readonly verdict: Result | 'skipped' | null
  readonly why: string
  /** Of every purpose, stale ones too. */
  readonly attempts: readonly Made[]
}

export interface Made {
  readonly attempt: Attempt
  readonly sample: Sample
  readonly isStale: boolean
}

const whyOf = (cell: Cell): string => [cellText(cell), cellReasons(cell).join('; ')].filter(Boolean).join(': ')

function linesOfRun(run: Run): CaseLine[] {
  const sampling = run.plan.sampling && samplingOf(run)
  return activeCases(run).flatMap((entry) =>
    targetsOf(run.plan).map((target): CaseLine => {
      const attempts = entry.attempts
        .filter((attempt) => targetIn(run.plan, attempt).key === target.key)
        .map((attempt) => ({
          attempt,
          sample: sampleOf(attempt, run),
          isStale: isStale(attempt, entry.case, run.revision),
        }))
      const line = { case: entry.case, group: groupOf(entry.case), target, attempts }
      if (sampling) {
        const cell = cellIn(sampling, entry.case, target)
        const isOpen = asksNothing(entry.case) && verdictIn(cell) === 'not-measured'
        return { ...line, verdict: isOpen ? null : verdictIn(cell), why: isOpen ? say('line.open') : whyOf(cell) }
      }
      const { status, cell, review } = standingIn(run, entry)
      const verdict = status === 'pass' || status === 'fail' || status === 'skipped' ? status : 'not-measured'
      const why =
        cell && status === 'fail' ? whyOf(cell) : [statusLabel(status), review?.note].filter(Boolean).join(': ')
      return { ...line, verdict, why }
    }),
  )
}

function linesOfRelease(
  { cases, targets, declared, files, gate, revision }: Release,
  runs: readonly Run[],
): CaseLine[] {
  const place = placer({ targets: declared.map(({ target }) => target), files })
  const caseOf = caseFinder(cases.map((each) => ({ ...each.case, key: each.caseKey })))
  const made = runs.toReversed().flatMap((run) =>
    attemptsOf(run).map((attempt) => {
      const sample = sampleOf(attempt, run)
      const [{ target, change }, now] = [place(sample), caseOf(sample)]
      const isStale = !now || !revision || Boolean(change ?? changeSince(sample, now.key, now.expect, revision))
      return { attempt, sample, isStale, target, caseId: now?.id ?? sample.caseId }
    }),
  )
  const byCell = groupBy(made, ({ target, caseId }) => target.key + caseId)
  const listed = new Set(cases.flatMap(({ cells }) => cells.map(({ target, caseId }) => target + caseId)))
  const about = [...gate.blockers, ...gate.waived].filter(
    ({ cause }) => cause.code === 'case-failed' || cause.code === 'gap',
  )
  const byCase = groupBy(
    about.flatMap((blocker) => blocker.caseIds.map((id) => ({ id, blocker }))),
    ({ id }) => id,
  )

  const lines = cases.flatMap(({ case: each, cells }): CaseLine[] => {
    const blockers = byCase.get(each.id)?.map(({ blocker }) => blocker) ?? []
    const judged = (blocker: Blocker & { reason?: string }): Pick<CaseLine, 'verdict' | 'why'> => {
      const { message, remedy } = blockerText({
        ...blocker,
        caseIds: [each.id],
        cause: blocker.cause.code === 'gap' ? { ...blocker.cause, case: each } : blocker.cause,
      })
      if (blocker.reason) return { verdict: null, why: say('line.waived', { message, reason: blocker.reason }) }
      return { verdict: blocker.kind === 'failed' ? 'fail' : 'not-measured', why: `${words(message)} ${words(remedy)}` }
    }
    const own = cells.map((cell): CaseLine => {
      const blocker = blockers.find(({ target }) => target?.key === cell.target)
      const isPass = isCounted(cell) && cell.state === 'pass'
      const unasked = {
        verdict: null,
        why: say(cell.scope === 'out' ? 'line.out-of-scope' : 'line.not-needed', { cell: cellText(cell) }),
      }
      return {
        ...{ case: each, group: each.expect, attempts: byCell.get(cell.target + each.id) ?? [] },
        target: targets.find(({ key }) => key === cell.target) ?? null,
        ...(blocker
          ? judged(blocker)
          : isPass
            ? { verdict: 'pass', why: cell.byModel > 0 ? whyOf(cell) : '' }
            : unasked),
      }
    })
    const [untried] = own.some(({ verdict }) => verdict) ? [] : blockers.filter(({ target }) => !target)
    return untried ? [...own, { case: each, group: each.expect, target: null, attempts: [], ...judged(untried) }] : own
  })
  const others = [...byCell].flatMap(([key, attempts]) =>
    attempts.slice(0, listed.has(key) ? 0 : 1).map(({ attempt, target }): CaseLine => ({
      ...{ case: attempt.case, group: groupOf(attempt.case), target, attempts },
      ...{ verdict: null, why: say('line.unlisted') },
    })),
  )
  return [...lines, ...others]
}

/** The release record goes by the gate, and any other by its runs' own results. */
export function linesOf({ isRelease, release, runs }: Source): CaseLine[] {
  return isRelease && release ? linesOfRelease(release, runs) : runs.flatMap(linesOfRun)
}
