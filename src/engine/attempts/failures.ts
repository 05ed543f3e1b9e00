import type { Failure } from '../../domain/model/evidence'
import { messageOf } from '../../domain/model/problem'
import { problemOf, Refusal } from '../../messages/problem'
import { words } from '../../messages/say'

const RUN_AGAIN = 'Run the case again.'

export const CANCELLED: Failure = {
  cause: 'cancelled',
  message: 'The attempt was stopped before the turn ended.',
  remedy: RUN_AGAIN,
}

export const ABANDONED: Failure = {
  cause: 'cancelled',
  message: 'Skillwalk closed before the turn ended.',
  remedy: RUN_AGAIN,
  isCutOff: true,
}

/** Between two turns, or after the last. */
export const LEFT_UNFINISHED: Failure = {
  ...ABANDONED,
  message: 'Skillwalk closed before it had finished this attempt.',
}

export const OTHER_PROMPT: Failure = {
  cause: 'interrupted',
  message: 'The first message that the model got was not the case’s prompt.',
  remedy: 'Run the case again, and let the turn end before you type in the terminal.',
}

export const ENDED_AT_LOAD: Failure = {
  cause: 'ended-at-load',
  message: 'The attempt was ended at the load, since nothing needed its reply.',
  remedy: 'Sample with whole turns to get replies, times and tokens.',
}

export function timedOut(seconds: number, hasBegun: boolean): Failure {
  const message = hasBegun
    ? `The turn did not end within ${seconds} seconds.`
    : `The agent had not taken the prompt after ${seconds} seconds.`
  const remedy = hasBegun
    ? 'Run the case again, or give it a longer `timeout` in cases.yaml.'
    : 'Check that it starts without asking anything, then run the case again.'
  return { cause: 'timeout', message, remedy }
}

/** `said` is a headless agent's last words. A live one's are in its terminal. */
export function crashed(agentName: string, how: string, said?: string): Failure {
  const remedy = said === undefined ? `The terminal shows its last output. ${RUN_AGAIN}` : RUN_AGAIN
  const message = `${agentName} ${how} before the turn ended.${said ? ` It said: “${said}”` : ''}`
  return { cause: 'crash', message, remedy }
}

export function notStarted(error: unknown): Failure {
  const message = `The agent could not be started: ${messageOf(error)}.`
  return { cause: 'crash', ...problemOf(error), ...(error instanceof Refusal ? {} : { message }) }
}

export function notRecorded(error: unknown): Failure {
  const { message, remedy } = problemOf(error)
  return {
    cause: 'unreadable',
    message: `The evidence could not be recorded. ${words(message)}`,
    remedy,
    isCutOff: true,
  }
}
