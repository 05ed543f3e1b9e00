import { expectationLabel } from '../../messages/expectation'
import { reasonText } from '../../messages/outcome'
import { conversationOf } from '../judge/conversation'
import { isAboutResult, isForTester, KINDS, type ExpectationResult } from '../judge/expectations'
import { judgeAttempt, resultOf } from '../judge/judgement'
import { reasonOfFailure, type Reason } from '../judge/outcome'
import { diagnose, type Diagnosis } from '../judge/symptom'
import type { AgentId } from '../model/agent'
import { eventsOf, firstTurn, lastOfAgent, tokensOf, toldIn, type FailureCause, type Outcome } from '../model/evidence'
import type { Result } from '../model/expectation'
import type { Problem } from '../model/problem'
import type { Attempt } from '../model/run'
import { rateOf, sum, type Rate } from '../model/statistics'
import { characterCount } from '../model/words'

/** One place in a sampling. A retry is a new attempt in the same slot, and the last one stands. */
export interface Slot {
  readonly caseId: string
  readonly agent: AgentId
  readonly purpose: Attempt['purpose']
  /** Counts from 1. */
  readonly sample: number
}

/** What a sampling needs of an attempt, small enough to hold thousands. */
export interface Sample extends Slot, Pick<Attempt, 'id' | 'agentVersion' | 'model' | 'effort'> {
  readonly outcome: Outcome
  readonly triggering: Result | null
  readonly result: Result | null
  /** Of the expectations on the reply alone, which a baseline can meet too. Null if there are none. */
  readonly replyResult: Result | null
  /** The expectations that failed, in words. */
  readonly unmet: readonly string[]
  /** It did not give the known answer. */
  readonly hasDrifted: boolean
  /** How many of the required fields its JSON had, and how many of the expectations on its steps it met. */
  readonly fields: Rate
  readonly steps: Rate
  /** Checklist items that the tester has not decided. */
  readonly unticked: number
  /** Why it was not measured, or not wholly. */
  readonly reason: Problem | null
  readonly reasonCode: Reason['code'] | null
  readonly cause: FailureCause | null
  /** Every skill that loaded, in order. The first took the prompt. */
  readonly loads: readonly string[]
  /** The model was told the skill's name alone. */
  readonly lacksDescription: boolean
  /** How long it ran, however it ended. */
  readonly elapsedMs: number
  /** Of the case's turns together. Null unless they ran to their end. */
  readonly turn: { readonly ms: number; readonly characters: number; readonly tokens: number | null } | null
  /** In US dollars. Null where the agent does not report it. */
  readonly cost: number | null
  /** It spent, or may have spent, more than `cost`. */
  readonly hasUnreportedCost: boolean
  readonly score: number | null
  readonly diagnosis: Diagnosis | null
}

export function slotKey({ caseId, agent, purpose, sample }: Slot): string {
  return `${agent} ${purpose} ${sample} ${caseId}`
}

export function adherenceOf(expectations: readonly ExpectationResult[]): Pick<Sample, 'fields' | 'steps'> {
  const rate = (some: readonly ExpectationResult[]): Rate =>
    rateOf(
      some.map(({ result }) => result),
      'pass',
    )
  return {
    fields: rate(expectations.filter(({ kind }) => kind === 'fields')),
    steps: rate(expectations.filter(({ kind }) => KINDS[kind].about === 'steps')),
  }
}

export function sampleOf(attempt: Attempt): Sample {
  const { id, agent, purpose, agentVersion, model, effort } = attempt
  const judgement = judgeAttempt(attempt)
  const { outcome, triggering, result, expectations, reason, failure } = judgement
  const turn = firstTurn(attempt.evidence)
  const { events, reply, isComplete } = conversationOf(attempt.case, attempt.evidence)
  const costs = eventsOf(events, 'cost').map(({ usd }) => usd)
  const sinceCost = events.slice(events.findLastIndex(({ type }) => type === 'cost') + 1)
  const undecided = expectations.filter((each) => each.result === 'not-measured')
  const unread = undecided.find((each) => !isForTester(each))
  const whole = { ms: lastOfAgent(events)?.at ?? 0, characters: characterCount(reply), tokens: tokensOf(events) }
  const why: Reason | null =
    reason ??
    (result === 'not-measured' && failure
      ? reasonOfFailure(failure)
      : unread
        ? { code: 'unread', detail: unread.detail }
        : null)
  return {
    ...{ id, caseId: attempt.case.id, agent, purpose, sample: attempt.sample ?? 1, agentVersion, model, effort },
    ...{ outcome: outcome ?? 'not-measured', triggering, result },
    replyResult: resultOf(expectations.filter(isAboutResult)),
    hasDrifted: expectations.some((each) => each.kind === 'answer' && each.result === 'fail'),
    ...adherenceOf(expectations),
    unticked: undecided.filter(isForTester).length,
    unmet: expectations.filter((each) => each.result === 'fail').map(expectationLabel),
    reason: why && reasonText(why),
    reasonCode: why?.code ?? null,
    cause: failure?.cause ?? null,
    loads: [...new Set(eventsOf(turn, 'skill-loaded').map(({ skill }) => skill))],
    lacksDescription: toldIn(turn)?.hasDescription === false,
    elapsedMs: whole.ms,
    turn: isComplete ? whole : null,
    cost: costs.length > 0 ? sum(costs) : null,
    // A request that was cut off by a time-out has not even reported its tokens.
    hasUnreportedCost: Boolean(tokensOf(sinceCost)) || failure?.cause === 'timeout',
    score: attempt.reviews.at(-1)?.score ?? null,
    diagnosis: diagnose(attempt, judgement),
  }
}

/** Whether another try could measure what this one did not. A pass or a fail is never tried again. */
export function isUnmeasured({ result, reason }: Sample): boolean {
  return result !== 'pass' && result !== 'fail' && reason !== null
}
