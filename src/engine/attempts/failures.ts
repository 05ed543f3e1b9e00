import type { Failure } from '../../domain/model/evidence'
import { isPhrase } from '../../domain/model/phrase'
import type { Problem } from '../../domain/model/problem'
import { phrase, problem } from '../../messages/phrase'
import { causeOf, problemOf, Refusal } from '../../messages/problem'
import type { ExitStatus } from '../process/processes'

export const CANCELLED: Failure = { cause: 'cancelled', ...problem('attempt.cancelled', { retry: 'case' }) }

export const ABANDONED: Failure = { cause: 'cancelled', ...problem('attempt.abandoned'), isCutOff: true }

/** Between two turns, or after the last. */
export const LEFT_UNFINISHED: Failure = { ...ABANDONED, ...problem('attempt.unfinished') }

export const OTHER_PROMPT: Failure = { cause: 'interrupted', ...problem('attempt.other-prompt') }

export const ENDED_AT_LOAD: Failure = { cause: 'ended-at-load', ...problem('attempt.ended-at-load') }

export function timedOut(seconds: number, hasBegun: boolean): Failure {
  const values = { seconds, retry: 'case' }
  return {
    cause: 'timeout',
    ...(hasBegun ? problem('attempt.timed-out', values) : problem('attempt.not-begun', values)),
  }
}

/** `said` is the end of a headless agent's error output. A live agent's is in its terminal. */
export function crashed(name: string, { code, signal }: ExitStatus, said?: string): Failure {
  const values = {
    name,
    exitCode: code,
    signal: signal ?? 'none',
    said,
    isSilent: !said,
    isLive: said === undefined,
    retry: 'case',
  }
  return { cause: 'crash', ...problem('attempt.crashed', values) }
}

export function notStarted(error: unknown): Failure {
  const message = phrase('attempt.not-started', { cause: causeOf(error) })
  return { cause: 'crash', ...problemOf(error), ...(error instanceof Refusal ? {} : { message }) }
}

export function notRecorded(error: unknown): Failure {
  const { message, remedy } = problemOf(error)
  return { cause: 'unreadable', message: phrase('attempt.not-recorded', { cause: message }), remedy, isCutOff: true }
}

/** A self-test or a request to a model has no case to run again, so its remedy names what to retry instead. */
export function withRetry({ cause, message, remedy }: Failure, retry: 'selfTest' | 'request'): Problem {
  if (isPhrase(remedy) && remedy.values?.retry)
    return { message, remedy: { ...remedy, values: { ...remedy.values, retry } } }
  // The other remedies for an interruption are about a terminal, which these do not have.
  return { message, remedy: cause === 'interrupted' ? phrase('attempt.cancelled.remedy', { retry }) : remedy }
}
