import { conversationOf } from '../judge/conversation'
import { isAboutResult } from '../judge/expectations'
import { judgeAttempt, resultOf } from '../judge/judgement'
import { userCallsOf } from '../model/dialogue'
import {
  eventsOf,
  firstTurn,
  lastOfAgent,
  tokensOf,
  toldIn,
  type FailureCause,
  type SetupFault,
} from '../model/evidence'
import type { Result } from '../model/expectation'
import type { Attempt, Run } from '../model/run'
import { sum } from '../model/statistics'
import { characterCount } from '../model/words'
import { digestOf, isDigestible, type Digest, type RunHead } from './digest'
import { isJudgeable } from './ruled'

/** A digest, with what its own run's page shows as well. Small enough to hold thousands. */
export interface Sample extends Digest, Pick<Attempt, 'agentVersion' | 'effort'> {
  /** Of the expectations on the reply alone, which a baseline can meet too. Null if there are none. */
  readonly replyResult: Result | null
  readonly cause: FailureCause | null
  /** The model was told the skill's name alone. */
  readonly lacksDescription: boolean
  /** How long it ran, however it ended. */
  readonly elapsedMs: number
  /** Of the case's turns together. Null unless they ran to their end. */
  readonly turn: { readonly ms: number; readonly characters: number; readonly tokens: number | null } | null
  /** In US dollars. Null where the agent does not report it. */
  readonly cost: number | null
  /** The agent priced it as another model. That will do for a cap, but not to compare. */
  readonly isCostGuessed?: true
  /** It spent, or may have spent, more than `cost`. */
  readonly hasUnreportedCost: boolean
  /** The most model calls that its simulated user could make. They count against a cap. */
  readonly userCalls?: number
  /** A model can be asked about its checklist. */
  readonly isJudgeable: boolean
}

export function sampleOf(attempt: Attempt, run: RunHead): Sample {
  const judgement = judgeAttempt(attempt)
  const { expectations, failure } = judgement
  const { events, reply, isComplete } = conversationOf(attempt.case, attempt.evidence)
  const decisions = eventsOf(events, 'user-decided')
  const costs = [...eventsOf(events, 'cost'), ...decisions].flatMap(({ usd }) => usd ?? [])
  const sinceCost = events.slice(events.findLastIndex(({ type }) => type === 'cost') + 1)
  const whole = { ms: lastOfAgent(events)?.at ?? 0, characters: characterCount(reply), tokens: tokensOf(events) }
  return {
    ...digestOf(attempt, run, judgement),
    agentVersion: attempt.agentVersion,
    effort: attempt.effort,
    isJudgeable: isJudgeable(attempt, judgement),
    replyResult: resultOf(expectations.filter(isAboutResult)),
    cause: failure?.cause ?? null,
    lacksDescription: toldIn(firstTurn(attempt.evidence))?.hasDescription === false,
    elapsedMs: whole.ms,
    turn: isComplete ? whole : null,
    cost: costs.length > 0 ? sum(costs) : null,
    ...(eventsOf(events, 'cost').some(({ isGuessed }) => isGuessed) && { isCostGuessed: true }),
    // A request that was cut off by a time-out has not even reported its tokens.
    hasUnreportedCost:
      Boolean(tokensOf(sinceCost)) || failure?.cause === 'timeout' || decisions.some(({ usd }) => usd === null),
    ...(attempt.case.user && { userCalls: userCallsOf(attempt.case) }),
  }
}

/** The fault in this machine's set-up that left it not measured. */
export function faultOf({ reason }: Pick<Sample, 'reason'>): SetupFault | undefined {
  return reason?.code === 'failure' ? reason.fault : undefined
}

/** Of every attempt that has a result. Those of one case are oldest first. */
export function samplesOf(run: Run): Sample[] {
  const attempts = run.cases.flatMap((entry) => entry.attempts).filter(isDigestible)
  return attempts.map((attempt) => sampleOf(attempt, run))
}
