import type { Case, Expect } from './case'
import { eventsOf, firstTurn, type Evidence, type Failure, type Outcome } from './evidence'
import { isAboutReply, judgeExpectation, type ExpectationResult, type Result } from './expectations'
import { outcomeOf, type OutcomeReading } from './outcome'
import type { Attempt, Verdict } from './run'

export interface Judgement extends OutcomeReading {
  readonly ended: boolean
  /** Why the first turn did not complete. It can be set beside `loaded`. */
  readonly failure: Failure | null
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

export function combine(results: readonly Result[]): Result {
  if (results.includes('fail')) return 'fail'
  return results.includes('not-measured') ? 'not-measured' : 'pass'
}

type Terms = Pick<Attempt, 'purpose' | 'mode'>

const RESTRICTED = 'A call was refused because the attempt was headless, which may be why this was not met.'

/** The one judge of an attempt, for the screen, the history and the command line alike. */
export function judge(snapshot: Case, evidence: Evidence, { purpose, mode }: Partial<Terms> = {}): Judgement {
  const turn = firstTurn(evidence)
  const reading = outcomeOf(evidence, purpose)
  const [end] = eventsOf(turn, 'turn-ended')
  const failure = end?.failure ?? null
  const outcome = reading.outcome ?? 'not-measured'

  // A reply that the skill under test had no fair chance to shape can neither pass nor fail it.
  const isVoid = reading.outcome === 'not-measured' || (outcome === 'denied' && snapshot.expect !== 'no-trigger')
  const isRestricted = mode === 'headless' && eventsOf(turn, 'tool-result').some(({ status }) => status === 'denied')
  // With no skill there is no script to run and nothing to trigger, so a baseline is asked only for the reply.
  const isBaseline = purpose === 'baseline'
  const asked = snapshot.expectations.filter((expectation) => !isBaseline || isAboutReply(expectation))
  const expectations = asked.map((expectation): ExpectationResult => {
    if (isVoid) return { ...expectation, result: 'not-measured', detail: 'The attempt was not measured.' }
    const judged = judgeExpectation(expectation, turn)
    return isRestricted && judged.result === 'fail' ? { ...judged, result: 'not-measured', detail: RESTRICTED } : judged
  })

  const triggering = snapshot.expect === 'unspecified' || isBaseline ? null : TRIGGERING[outcome][snapshot.expect]
  const results = [...(triggering ? [triggering] : []), ...expectations.map((expectation) => expectation.result)]
  const combined = results.length === 0 ? null : combine(results)
  const lacksLoad = !triggering && !isBaseline && combined === 'pass' && outcome !== 'loaded'
  const result = lacksLoad ? 'not-measured' : combined

  let suggested: Verdict | null = null
  if (end && result && !lacksLoad) {
    // A load is a fact even if the turn then broke off, but there is no reply for a tester to pass.
    suggested = result === 'fail' ? 'fail' : result === 'pass' && !failure ? 'pass' : 'blocked'
  }
  return { ...reading, ended: end !== undefined, failure, triggering, expectations, result, suggested }
}

export function judgeAttempt(attempt: Pick<Attempt, 'case' | 'evidence'> & Terms): Judgement {
  return judge(attempt.case, attempt.evidence, attempt)
}

/** The verdict that Enter saves when the tester chooses none. */
export function suggestVerdict(judgement: Judgement, score: number | null): Verdict | null {
  return score !== null && score <= 2 ? 'fail' : judgement.suggested
}

/** A test in which the skill should have loaded, and did not. */
export function isMiss(attempt: Pick<Attempt, 'case' | 'purpose'>, { triggering }: Judgement): boolean {
  return attempt.purpose === 'test' && attempt.case.expect === 'trigger' && triggering === 'fail'
}
