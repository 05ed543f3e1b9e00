import { eventsOf, firstTurn, replyOf, tokensOf, toldIn, type FailureCause, type Outcome } from './evidence'
import { expectationLabel, isAboutReply, type Result } from './expectations'
import { combine, judgeAttempt } from './judgement'
import type { Problem } from './problem'
import type { AgentId, Attempt } from './run'
import { sum } from './statistics'
import { characterCount } from './words'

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
  /** Why it was not measured, or not wholly. */
  readonly reason: Problem | null
  readonly cause: FailureCause | null
  /** Every skill that loaded, in order. The first took the prompt. */
  readonly loads: readonly string[]
  /** The model was told the skill's name alone. */
  readonly lacksDescription: boolean
  /** Null unless the turn ran to its end. */
  readonly turn: { readonly ms: number; readonly characters: number; readonly tokens: number | null } | null
  /** In US dollars. Null where the agent does not report it. */
  readonly cost: number | null
  readonly score: number | null
}

export function slotKey({ caseId, agent, purpose, sample }: Slot): string {
  return `${agent} ${purpose} ${sample} ${caseId}`
}

export function sampleOf(attempt: Attempt): Sample {
  const { id, agent, purpose, agentVersion, model, effort } = attempt
  const { outcome, triggering, result, expectations, reason, failure } = judgeAttempt(attempt)
  const turn = firstTurn(attempt.evidence)
  const [end] = eventsOf(turn, 'turn-ended')
  const costs = eventsOf(turn, 'cost').map(({ usd }) => usd)
  const onReply = expectations.filter(isAboutReply).map((each) => each.result)
  const unread = expectations.find((each) => each.result === 'not-measured')
  const why = reason ?? (result === 'not-measured' ? failure : null)
  return {
    ...{ id, caseId: attempt.case.id, agent, purpose, sample: attempt.sample ?? 1, agentVersion, model, effort },
    ...{ outcome: outcome ?? 'not-measured', triggering, result },
    replyResult: onReply.length > 0 ? combine(onReply) : null,
    unmet: expectations.filter((each) => each.result === 'fail').map(expectationLabel),
    reason: why ?? (unread ? { message: unread.detail, remedy: 'Open the attempt to see its evidence.' } : null),
    cause: failure?.cause ?? null,
    loads: [...new Set(eventsOf(turn, 'skill-loaded').map(({ skill }) => skill))],
    lacksDescription: toldIn(turn)?.hasDescription === false,
    turn: end && !failure ? { ms: end.at, characters: characterCount(replyOf(turn)), tokens: tokensOf(turn) } : null,
    cost: costs.length > 0 ? sum(costs) : null,
    score: attempt.reviews.at(-1)?.score ?? null,
  }
}

/** Whether another try could measure what this one did not. A pass or a fail is never tried again. */
export function isUnmeasured({ result, reason }: Sample): boolean {
  return result !== 'pass' && result !== 'fail' && reason !== null
}
