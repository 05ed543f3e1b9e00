import type { Failure } from '../../../domain/evidence'
import { clip, oneLine } from '../../../domain/words'

export function apiFailure(error: unknown, text: string): Failure {
  const said = `Claude Code said: “${clip(oneLine(text), 300)}”`
  if (error === 'rate_limit') {
    return {
      cause: 'rate-limit',
      message: `The model is rate-limited. ${said}`,
      remedy: 'Wait, then run the case again.',
    }
  }
  if (error === 'authentication_failed') {
    const remedy = 'Log in with /login in the terminal, or correct your key. Then run the case again.'
    return { cause: 'login', message: `The agent is not logged in. ${said}`, remedy }
  }
  const remedy = 'Check your connection, provider and account, then run the case again.'
  return { cause: 'api-error', message: `The model’s API failed. ${said}`, remedy }
}

export function unreadable(version: string, what: string): Failure {
  return {
    cause: 'unreadable',
    message: `The transcript of Claude Code ${version} could not be understood: ${what}.`,
    remedy: 'Update Skillwalk, or use a version of Claude Code that it is tested with.',
  }
}
