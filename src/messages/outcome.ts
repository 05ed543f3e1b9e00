import type { Judgement } from '../domain/judge/judgement'
import { reasonOfFailure, type Reason } from '../domain/judge/outcome'
import type { Failure, Outcome } from '../domain/model/evidence'
import type { Problem } from '../domain/model/problem'
import { EN } from './en'
import { detailText } from './expectation'
import { say } from './say'

export function outcomeLabel(outcome: Outcome): string {
  return say(`outcome.${outcome}`)
}

export function reasonText(reason: Reason): Problem {
  const values = {
    ...reason,
    ...(reason.code === 'servers-hidden' && { servers: reason.servers.join(', ') }),
    ...(reason.code === 'unread' && { detail: detailText(reason.detail), cause: reason.detail.code }),
  }
  return { message: say(`reason.${reason.code}`, values), remedy: say(`reason.${reason.code}.remedy`, values) }
}

/** Why an attempt was not measured, or else why its turns did not complete. */
export function whyText({ reason, failure }: Pick<Judgement, 'reason' | 'failure'>): Problem | null {
  const why = reason ?? (failure && reasonOfFailure(failure))
  return why && reasonText(why)
}

/** As the engine stores it. It has no placeholders, so loading this module formats nothing. */
export const INTERRUPTED: Failure = {
  cause: 'interrupted',
  message: EN['failure.interrupted'],
  remedy: EN['failure.interrupted.remedy'],
}
