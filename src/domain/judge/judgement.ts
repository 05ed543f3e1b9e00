import type { Case, Expect } from '../model/case'
import { isDialogue } from '../model/dialogue'
import { eventsOf, type Evidence, type Outcome } from '../model/evidence'
import type { Expectation, Result } from '../model/expectation'
import { opinionsOf, ticksOf } from '../model/opinion'
import type { Ticks, Verdict } from '../model/review'
import type { Attempt } from '../model/run'
import { conversationOf, isCutOff, type Conversation } from './conversation'
import {
  aspectOf,
  expectationsOf,
  failureBeforeUnanswered,
  ifPrepared,
  isAboutResult,
  isForTester,
  readExpectation,
  type ExpectationResult,
} from './expectations'
import { isIdleGuard } from './expectations/mock-calls'
import { fail, pass, unknown, type Reading } from './expectations/reading'
import { outcomeOf, unansweredIn, type OutcomeReading, type Reason } from './outcome'

export interface Judgement extends OutcomeReading {
  readonly ended: boolean
  /** Why the case's turns did not complete. It can be set beside `loaded`. */
  readonly failure: Conversation['failure']
  /** How the outcome compares with what the case expects. Null for an `unspecified` case. */
  readonly triggering: Result | null
  readonly expectations: readonly ExpectationResult[]
  /** Null when there is nothing automatic to judge. */
  readonly result: Result | null
  readonly suggested: Verdict | null
}

const TRIGGERING: Record<Outcome, Record<Exclude<Expect, 'unspecified'>, Result>> = {
  loaded: { trigger: 'pass', 'no-trigger': 'fail' },
  denied: { trigger: 'not-measured', 'no-trigger': 'fail' },
  'other-skill': { trigger: 'fail', 'no-trigger': 'pass' },
  'not-loaded': { trigger: 'fail', 'no-trigger': 'pass' },
  'not-measured': { trigger: 'not-measured', 'no-trigger': 'not-measured' },
}

export function worstOf(results: readonly Result[]): Result {
  if (results.includes('fail')) return 'fail'
  return results.includes('not-measured') ? 'not-measured' : 'pass'
}

type Circumstances = Pick<Attempt, 'purpose' | 'endedAt'> & { readonly ticks: Ticks }

const UNTICKED = unknown({ code: 'unticked' })
const MET_WITHOUT_LOAD: Reason = { code: 'met-without-load' }
const EMPTY_REPLY: Reason = { code: 'empty-reply' }

/** The one judge of an attempt, for the screen, the history and the command line alike. */
export function judge(snapshot: Case, evidence: Evidence, circumstances: Partial<Circumstances> = {}): Judgement {
  const { purpose, endedAt, ticks = [] } = circumstances
  const conversation = conversationOf(snapshot, evidence, Boolean(endedAt))
  const { events, failure, isComplete, flaw } = conversation
  const reading = outcomeOf(evidence, purpose)
  const outcome = reading.outcome ?? 'not-measured'
  const loads = eventsOf(events, 'skill-loaded')

  // What follows a load is no part of an attempt that was to end there.
  const unanswered = failure?.cause === 'ended-at-load' ? null : unansweredIn(events)

  // A reply that the skill under test had no fair chance to shape can neither pass nor fail it.
  const isVoid =
    (reading.outcome === 'not-measured' && reading.reason?.code !== 'mock-unanswered') ||
    (outcome === 'denied' && snapshot.expect !== 'no-trigger') ||
    eventsOf(events, 'left-workspace').length > 0 ||
    loads.some(({ copy }) => copy === 'other-copy')
  const asked = expectationsOf(snapshot).filter((each) => !isIdleGuard(each, events))
  const checklist = asked.filter(isForTester)
  const read = (expectation: Expectation): Reading => {
    if (isVoid) return unknown({ code: 'void' })
    if (unanswered)
      return failureBeforeUnanswered(expectation, conversation, snapshot.expectations) ?? unknown({ code: 'void' })
    if (isForTester(expectation)) {
      const tick = ticks[checklist.indexOf(expectation)] ?? null
      return tick === null ? UNTICKED : tick ? pass({ code: 'ticked' }) : fail({ code: 'crossed' })
    }
    return readExpectation(expectation, conversation, snapshot.expectations)
  }
  // With no skill there is no script to run and nothing to trigger, so a baseline is asked only for its result.
  const isBaseline = purpose === 'baseline'
  const expectations = asked
    .filter((expectation) => !isBaseline || isAboutResult(expectation))
    .map((expectation): ExpectationResult => ({
      ...expectation,
      group: aspectOf(expectation),
      ...ifPrepared(read(expectation), expectation, snapshot),
    }))

  const triggering = snapshot.expect === 'unspecified' || isBaseline ? null : TRIGGERING[outcome][snapshot.expect]
  const combined = resultOf(expectations, triggering)
  const hasLoad = outcome === 'loaded' || loads.some(({ copy }) => copy === 'staged')
  const lacksLoad = !triggering && !isBaseline && combined === 'pass' && !hasLoad
  // A checklist that nobody has judged leaves the attempt with no pass, and the tester with no suggestion.
  const awaitsTicks =
    !unanswered &&
    (combined ?? 'pass') === 'pass' &&
    expectations.some((each) => isForTester(each) && each.result === 'not-measured')
  // The attempt is run again, and must not count twice. A failure that it had already shown still counts.
  const isDropped = isCutOff(conversation) && combined !== 'fail'
  const isBrokenOff = (unanswered !== null || (isDialogue(snapshot) && !isComplete)) && combined !== 'fail'
  const result = isBrokenOff || lacksLoad || awaitsTicks || isDropped ? 'not-measured' : combined

  const isTesting = !endedAt && expectations.some(({ detail }) => detail.code === 'untested')
  const ended = (isComplete && !isTesting) || failure !== null
  const showsNothing = flaw === 'empty' && expectations.length === 0
  let suggested: Verdict | null = null
  if (ended && result && !lacksLoad && !(awaitsTicks && !failure)) {
    // A load is a fact even if the turn then broke off or said nothing, but there is no reply for a tester to pass.
    suggested = result === 'fail' ? 'fail' : result === 'pass' && !failure && !showsNothing ? 'pass' : 'blocked'
  }
  const reason =
    reading.reason ?? unanswered ?? (lacksLoad && isComplete ? MET_WITHOUT_LOAD : showsNothing ? EMPTY_REPLY : null)
  const counted = isDropped && triggering ? 'not-measured' : triggering
  return { ...reading, reason, ended, failure, triggering: counted, expectations, result, suggested }
}

/** Null when nothing has been judged. A checklist counts once an item is not met, or all are ticked. */
export function resultOf(expectations: readonly ExpectationResult[], triggering: Result | null = null): Result | null {
  const ticked = worstOf(expectations.filter(isForTester).map(({ result }) => result))
  const counted = expectations.filter((each) => !isForTester(each) || ticked !== 'not-measured')
  const results = [...(triggering ? [triggering] : []), ...counted.map(({ result }) => result)]
  return results.length === 0 ? null : worstOf(results)
}

/** `ticks` are those of a review that is being written. */
export function judgeAttempt(attempt: Attempt, ticks = ticksOf(opinionsOf(attempt.reviews))): Judgement {
  return judge(attempt.case, attempt.evidence, { ...attempt, ticks })
}

/** The verdict that Enter saves when the tester chooses none. */
export function suggestVerdict(judgement: Judgement, score: number | null): Verdict | null {
  return score !== null && score <= 2 ? 'fail' : judgement.suggested
}

/** A test in which the skill should have loaded, and did not. */
export function isMiss(attempt: Pick<Attempt, 'case' | 'purpose'>, { triggering }: Judgement): boolean {
  return attempt.purpose === 'test' && attempt.case.expect === 'trigger' && triggering === 'fail'
}
