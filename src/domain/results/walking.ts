import { isCutOff, scriptOf } from '../judge/conversation'
import { judgeAttempt, type Judgement } from '../judge/judgement'
import { isStatedFor } from '../model/agent'
import { inWalkingOrder, isSameCase, type Case } from '../model/case'
import { eventsOf } from '../model/evidence'
import { NO_DRAFT, type Draft, type Review, type Verdict } from '../model/review'
import { testsOf, type Attempt, type Run, type RunCase } from '../model/run'
import type { OpenSkill } from '../model/skill'
import { isStale } from './staleness'
import { activeCases } from './summary'

type Entry = Pick<RunCase, 'case' | 'progress'>

/** The first case still to do after this one, wrapping round. */
export function nextPending(run: Run, afterCaseId: string | null): RunCase | undefined {
  const index = run.cases.findIndex((entry) => entry.case.id === afterCaseId)
  return [...run.cases.slice(index + 1), ...run.cases.slice(0, index + 1)].find(
    ({ progress }) => progress === 'pending',
  )
}

/** Skillwalk broke it off before it had a result, and the tester has said nothing of it. */
export function isToMakeAgain({ draft, reviews }: Attempt, judgement: Judgement): boolean {
  return isCutOff(judgement) && judgement.result === 'not-measured' && !draft && reviews.length === 0
}

const TRIES = 3

function metBriefFault(attempt: Attempt): boolean {
  const { result, failure } = judgeAttempt(attempt)
  return result === 'not-measured' && failure?.cause === 'unavailable'
}

/** Its last attempt hit a temporary fault, there have not been too many in a row, and the tester has not started to review it. */
export function isToTryAgain(entry: RunCase): boolean {
  const tries = testsOf(entry).slice(-TRIES)
  const last = tries.at(-1)
  if (!last || tries.filter(metBriefFault).length === TRIES) return false
  const isTakenUp =
    last.draft !== null ||
    eventsOf(last.evidence, 'prompt').some(({ turn }) => turn > 1 + scriptOf(last.case, last.evidence).messages.length)
  return metBriefFault(last) && !isTakenUp
}

/** An attempt that has been paid for and can still be reviewed, or was in the gallery. One that was stopped with nothing to show is not. */
export function awaitingReview(run: Run, entry: RunCase): Attempt | undefined {
  const last = testsOf(entry).at(-1)
  if (!last || isStale(last, entry.case, run.revision)) return undefined
  const judgement = judgeAttempt(last)
  const isBlank = judgement.outcome === 'not-measured' && judgement.failure?.cause === 'cancelled' && !last.draft
  return isBlank || isToMakeAgain(last, judgement) ? undefined : last
}

/** A verdict that only accepted the suggestion goes on following it, so that a lower score can still fail the case. */
export function reopened({ verdict, isChosen, score, note, ticks }: Review): Draft {
  return { verdict: isChosen ? verdict : null, score, note, ticks }
}

/** Scores begun in the gallery also make a draft, which says nothing about the rest of the review. */
export function enteredIn({ draft }: Pick<Attempt, 'draft'>): Draft | null {
  const isBlank = !draft?.verdict && !draft?.score && !draft?.note && !draft?.ticks.length
  return draft?.begun && isBlank ? null : draft
}

/** An imported colleague's review is never the one to edit. */
export function ownReview({ reviews }: Pick<Attempt, 'reviews'>, testerId: string | null): Review | undefined {
  return reviews.findLast((review) => review.testerId === testerId)
}

/** The review as the tester left it: what they have entered since it was saved, or else their saved one. */
export function draftOf(attempt: Pick<Attempt, 'draft' | 'reviews'>, testerId: string | null): Draft {
  const saved = ownReview(attempt, testerId)
  return enteredIn(attempt) ?? (saved ? reopened(saved) : NO_DRAFT)
}

/** A manual or custom attempt, of which the tester has not said what happened. */
export function lacksOutcome({ agent, evidence }: Attempt): boolean {
  return isStatedFor(agent) && eventsOf(evidence, 'stated').length === 0
}

/** Blocked needs no outcome, unless a reply was pasted: that goes on record only with one. */
export function mustStateOutcome(attempt: Attempt, verdict: Verdict | null | undefined, reply = ''): boolean {
  return lacksOutcome(attempt) && (verdict !== 'blocked' || reply.trim() !== '')
}

/** The run's cases, brought up to date with the case files. Unlisted prompts stay. */
export function withCases(run: Run, all: readonly Case[]): Entry[] {
  const onDisk = casesFor(run, all)
  const known = new Map(run.cases.map((entry) => [entry.case.id, entry]))
  const ids = new Set(onDisk.map(({ id }) => id))
  const gone = run.cases.filter((entry) => !ids.has(entry.case.id))
  const unlisted = gone.flatMap((entry) => (entry.case.source ? [] : [entry.case]))
  const current = inWalkingOrder([...onDisk, ...unlisted]).map((each): Entry => {
    const progress = known.get(each.id)?.progress
    return { case: each, progress: !progress || progress === 'removed' ? 'pending' : progress }
  })
  return [
    ...current,
    ...gone.flatMap((entry): Entry[] => (entry.case.source ? [{ ...entry, progress: 'removed' }] : [])),
  ]
}

/** Where to continue after the case files changed. An edited prompt has a new id, but keeps its position. */
export function sameCaseAfter(before: Run, after: Run, caseId: string): RunCase | undefined {
  const cases = activeCases(after)
  const isNew = ({ case: { id } }: RunCase): boolean => !activeCases(before).some((entry) => entry.case.id === id)
  const old = before.cases.find((entry) => entry.case.id === caseId)?.case
  const distance = ({ case: { source } }: RunCase): number => Math.abs((source?.line ?? 0) - (old?.source?.line ?? 0))
  const [edited] = cases
    .filter((entry) => isNew(entry) && entry.case.source?.file === old?.source?.file)
    .sort((a, b) => distance(a) - distance(b))
  return cases.find((entry) => entry.case.id === caseId) ?? edited
}

/** From the tester's own median pace. Null until two cases show it, and when nothing is left. */
export function minutesLeft(run: Run): number | null {
  const left = run.cases.filter(({ progress }) => progress === 'pending').length
  const paces = run.cases
    .flatMap(({ attempts }) => attempts)
    .flatMap(({ startedAt, reviews: [first] }) => (first ? [Date.parse(first.createdAt) - Date.parse(startedAt)] : []))
    .sort((a, b) => a - b)
  if (left === 0 || paces.length < 2 || run.finishedAt) return null
  return Math.ceil((left * (paces[Math.floor(paces.length / 2)] ?? 0)) / 60_000)
}

/** A retest leaves out the cases that had passed when it began. */
export function casesFor({ plan }: Pick<Run, 'plan'>, all: readonly Case[]): Case[] {
  const passed = new Set(plan.leavesOut)
  return all.filter(({ id }) => !passed.has(id))
}

export type Edit = 'skill' | 'cases'

/** What has been edited on disk since the run took its revision and cases. */
export function editSince(run: Run, skill: Pick<OpenSkill, 'revision' | 'cases'>): Edit | null {
  if (skill.revision && skill.revision.id !== run.revision.id) return 'skill'
  const listed = new Map(activeCases(run).flatMap(({ case: c }) => (c.source ? [[c.id, c] as const] : [])))
  const isKnown = (onDisk: Case): boolean => {
    const known = listed.get(onDisk.id)
    return known !== undefined && isSameCase(known, onDisk) && known.timeout === onDisk.timeout
  }
  const cases = casesFor(run, skill.cases)
  return listed.size === cases.length && cases.every(isKnown) ? null : 'cases'
}
