import type { Judgement } from '../domain/judge/judgement'
import { reasonOfFailure, type Reason } from '../domain/judge/outcome'
import type { Failure, Outcome } from '../domain/model/evidence'
import { isPhrase } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import { detailPhrase } from './expectation'
import { unansweredText } from './mock'
import { problem } from './phrase'
import { say } from './say'

export function outcomeLabel(outcome: Outcome): string {
  return say(`outcome.${outcome}`)
}

export function reasonText(reason: Reason): Problem {
  switch (reason.code) {
    case 'failure': {
      const { message, remedy } = reason
      // A failure that is stored as plain text has no code of its own.
      return isPhrase(message) ? { message, remedy } : problem('reason.failure', { message, remedy })
    }
    case 'unread':
      return problem('reason.unread', { detail: detailPhrase(reason.detail), cause: reason.detail.code })
    case 'servers-hidden':
      return problem('reason.servers-hidden', { servers: reason.servers })
    case 'mock-unanswered':
      return unansweredText(reason.call)
    case 'denied':
      return problem('reason.denied', { refusal: reason.refusal })
    case 'rival-denied':
      return problem('reason.rival-denied', { skill: reason.skill, refusal: reason.refusal })
    default:
      return problem(`reason.${reason.code}`)
  }
}

/** Why an attempt was not measured, or else why its turns did not complete. */
export function whyText({ reason, failure }: Pick<Judgement, 'reason' | 'failure'>): Problem | null {
  const why = reason ?? (failure && reasonOfFailure(failure))
  return why && reasonText(why)
}

export const INTERRUPTED: Failure = { cause: 'interrupted', ...problem('failure.interrupted') }
