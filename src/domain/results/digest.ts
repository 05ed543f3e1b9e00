import { isForTester, KINDS } from '../judge/expectations'
import { judgeAttempt, type Judgement } from '../judge/judgement'
import { reasonOfFailure, type Reason } from '../judge/outcome'
import { diagnose, type Diagnosis } from '../judge/symptom'
import type { AgentId } from '../model/agent'
import { caseKey, testsDescription, type Expect } from '../model/case'
import { columnKey, type Column } from '../model/column'
import { eventsOf, firstTurn, type Outcome } from '../model/evidence'
import type { Expectation, ExpectationKind, Result } from '../model/expectation'
import { opinionsOf, scoreOf, verdictOf, type Opinion } from '../model/opinion'
import type { JudgeId } from '../model/ruling'
import type { Attempt, Run } from '../model/run'
import { rateOf, type Rate } from '../model/statistics'
import { mayStop } from '../model/stopping'
import { targetIn, type Target } from '../model/target'
import { clip } from '../model/words'
import { rulingDigests, unmetIn, type RulingDigest } from './ruled'

/** One place in a sampling. A retry is a new attempt in the same slot, and the last one stands. */
export interface Slot {
  readonly caseId: string
  readonly agent: AgentId
  readonly target: Column
  readonly purpose: Attempt['purpose']
  /** Counts from 1. */
  readonly sample: number
}

interface OpinionDigest extends Pick<Opinion, 'testerId' | 'tester' | 'verdict' | 'since' | 'note' | 'hasFailed'> {
  readonly score: number | null
  /** Of their latest review. It tells which of two copies is the newer. */
  readonly reviewedAt: string
}

/** An attempt as results need it: judged, and without its evidence. */
export interface Digest extends Slot, Pick<Attempt, 'id' | 'startedAt' | 'revision' | 'model'> {
  readonly runId: string
  readonly caseKey: string
  /** The start of it, for a case that has left the case files. */
  readonly prompt: string
  readonly target: Target
  /** How many samples its sampling asked for. Null for a live attempt. */
  readonly requested: number | null
  /** Its sampling stops at its case's verdict, so which samples exist depends on what they showed. */
  readonly mayStop?: true | undefined
  /** The case's `expect`, where the attempt shows how well the description routes. */
  readonly routes: Exclude<Expect, 'unspecified'> | null

  readonly verdict: 'pass' | 'fail' | null
  readonly opinions: readonly OpinionDigest[]
  readonly score: number | null
  /** What an agent made without the skill, unseen by the tester, says nothing about the skill. */
  readonly scoreCounts: boolean

  readonly outcome: Outcome
  readonly triggering: Result | null
  readonly result: Result | null
  readonly unmet: readonly Pick<Expectation, 'kind' | 'value' | 'turn'>[]
  /** How many of the required fields its JSON had, and how many of the expectations on its steps it met. */
  readonly fields: Rate
  readonly steps: Rate
  /** Checklist items that no tester has decided. */
  readonly unticked: number
  /** Why it was not measured, or not wholly. */
  readonly reason: Reason | null
  /** Every skill that loaded, in order. */
  readonly loads: readonly string[]
  /** The other skill that loaded first. */
  readonly rival: string | null
  readonly diagnosis: Diagnosis | null
  readonly rulings?: readonly RulingDigest[] | undefined
  /** The calibrated judge whose answers gave the verdict. Only `withRulings` decides it. */
  readonly judgedBy?: JudgeId
  /** It is known only from a review file, so there is no evidence to open. */
  readonly isShared?: boolean | undefined
}

export type RunHead = Pick<Run, 'id' | 'plan' | 'skillName'>

const PROMPT_CHARACTERS = 200

export function slotKey({ caseId, target, purpose, sample }: Slot): string {
  return `${columnKey(target)} ${purpose} ${sample} ${caseId}`
}

/** A sample that is still being made has no result yet. A live attempt has one as soon as its evidence does. */
export function isDigestible({ mode, endedAt }: Attempt): boolean {
  return mode !== 'headless' || endedAt !== null
}

function whyUnmeasured({ reason, result, failure, expectations, ended }: Judgement): Reason | null {
  if (reason || !ended) return reason
  if (result === 'not-measured' && failure) return reasonOfFailure(failure)
  const unread = expectations.find((each) => each.result === 'not-measured' && !isForTester(each))
  return unread ? { code: 'unread', detail: unread.detail } : null
}

/** The testers' verdict if there is one, and otherwise the verdict from the evidence. */
export function verdictOfAttempt(attempt: Attempt, result = judgeAttempt(attempt).result): Digest['verdict'] {
  return verdictOf(opinionsOf(attempt.reviews)) ?? (result === 'not-measured' ? null : result)
}

export function digestOf(attempt: Attempt, run: RunHead, judgement = judgeAttempt(attempt)): Digest {
  const { id, startedAt, revision, model, agent, purpose, mode, case: snapshot } = attempt
  const { triggering, result, expectations } = judgement
  const outcome = judgement.outcome ?? 'not-measured'
  const opinions = opinionsOf(attempt.reviews)
  const loads = eventsOf(firstTurn(attempt.evidence), 'skill-loaded')
  const met = (isOfKind: (kind: ExpectationKind) => boolean): Rate =>
    rateOf(expectations, (each) => (outcome === 'loaded' && isOfKind(each.kind) ? each.result : null))
  const isOfSkill = purpose === 'baseline' ? outcome !== 'not-measured' : outcome === 'loaded'
  return {
    id,
    startedAt,
    sample: attempt.sample ?? 1,
    runId: run.id,
    caseId: snapshot.id,
    caseKey: caseKey(snapshot),
    prompt: clip(snapshot.prompt, PROMPT_CHARACTERS),
    revision,
    agent,
    model,
    purpose,
    target: targetIn(run.plan, attempt),
    requested: mode === 'headless' ? (run.plan.sampling?.samples ?? 1) : null,
    mayStop: (purpose === 'test' && mayStop(run.plan.stopping, snapshot.id)) || undefined,
    routes: snapshot.expect !== 'unspecified' && testsDescription(snapshot, run.skillName) ? snapshot.expect : null,
    verdict: verdictOfAttempt(attempt, result),
    opinions: opinions.map(({ testerId, tester, verdict, since, note, hasFailed, scoring }) => ({
      ...{ testerId, tester, verdict, since, hasFailed, score: scoreOf([{ scoring }]) },
      reviewedAt: attempt.reviews.findLast((each) => each.testerId === testerId)?.createdAt ?? since,
      note: clip(note, PROMPT_CHARACTERS),
    })),
    score: scoreOf(opinions),
    scoreCounts: snapshot.expect !== 'no-trigger' && (mode !== 'headless' || isOfSkill),
    outcome,
    triggering,
    result,
    unmet: unmetIn(judgement),
    fields: met((kind) => kind === 'fields'),
    steps: met((kind) => KINDS[kind].about === 'steps'),
    unticked: expectations.filter((each) => each.result === 'not-measured' && isForTester(each)).length,
    reason: whyUnmeasured(judgement),
    loads: [...new Set(loads.map(({ skill }) => skill))],
    rival: loads[0]?.copy === 'other-skill' ? loads[0].skill : null,
    diagnosis: diagnose(attempt, judgement),
    rulings: rulingDigests(attempt, judgement),
  }
}

/** Whether another try could measure what this one did not. A pass or a fail is never tried again. */
export function isUnmeasured({ verdict, reason }: Digest): boolean {
  return verdict === null && reason !== null
}

/** Skillwalk broke it off, and it is made again. */
export function wasCutOff({ reason }: Digest): boolean {
  return reason?.code === 'failure' && reason.isCutOff === true
}

/** By when they were made, and never by when they were reviewed or imported. */
export function byTime(a: Digest, b: Digest): number {
  return a.startedAt < b.startedAt ? -1 : a.startedAt > b.startedAt ? 1 : a.id < b.id ? -1 : 1
}
