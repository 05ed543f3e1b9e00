import type { Failure } from '../../domain/evidence'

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
}

export const OTHER_PROMPT: Failure = {
  cause: 'interrupted',
  message: 'The first message that the model got was not the case’s prompt.',
  remedy: 'Run the case again, and let the turn end before you type in the terminal.',
}

export function timedOut(seconds: number, hasBegun: boolean): Failure {
  const message = hasBegun
    ? `The turn did not end within ${seconds} seconds.`
    : `The agent had not taken the prompt after ${seconds} seconds.`
  const remedy = hasBegun
    ? 'Run the case again, or give it a longer `timeout` in cases.yaml.'
    : 'See in the terminal what held it up, then run the case again.'
  return { cause: 'timeout', message, remedy }
}

export function crashed(agentName: string, how: string): Failure {
  const remedy = 'The terminal shows its last output. Run the case again.'
  return { cause: 'crash', message: `${agentName} ${how} before the turn ended.`, remedy }
}
