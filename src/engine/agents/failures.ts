import type { Failure, Observation } from '../../domain/model/evidence'
import { clip, oneLine } from '../../domain/model/words'
import type { Cli } from './agent'

export type Named = Pick<Cli, 'name' | 'version'>

const LOGIN =
  /\b401\b|unauthori[sz]ed|unauthenticated|authentication|not logged in|(log|sign) ?in again|api[ _-]?key|auth method|missing environment variable/i
const RATE_LIMIT = /\b429\b|rate[ _-]?limit|too many requests|usage limit|quota|resource[ _]exhausted/i

const TOKEN_LIMIT = /reason: max_output_tokens|output token maximum|exceeded the token limit/
/** Brief faults that the agent does not retry: an overload in Codex, and a stream that breaks in Gemini CLI. */
const UNRETRIED = /Selected model is at capacity|API Error: terminated/

export function cutShort({ name }: Named): Failure {
  return {
    cause: 'token-limit',
    message: 'The reply stopped at the model’s token limit, so it is not whole.',
    remedy: `Raise the limit on output tokens in the settings of ${name} or of your provider, or ask for a shorter reply.`,
  }
}

/** `kind` is the agent's own name or status for the error, where it gives one. */
export function apiFailure(cli: Named, text: string, kind = ''): Failure {
  if (TOKEN_LIMIT.test(text)) return cutShort(cli)
  const { name } = cli
  const said = `${name} said: “${clip(oneLine(text), 300)}”`
  const is = (pattern: RegExp): boolean => pattern.test(`${kind} ${text.replace(/https?:\S+/g, '')}`)
  if (is(RATE_LIMIT)) {
    return { cause: 'rate-limit', message: `The model is rate-limited. ${said}`, remedy: 'Wait, then try again.' }
  }
  if (is(LOGIN)) {
    const remedy = `Log in to ${name} in a terminal of your own, or correct your key. Then try again.`
    return { cause: 'login', message: `The agent is not logged in. ${said}`, remedy }
  }
  const remedy = 'Check your connection, provider, model and account, then try again.'
  return { cause: is(UNRETRIED) ? 'unavailable' : 'api-error', message: `The model’s API failed. ${said}`, remedy }
}

/** The turn goes on, and may yet load the skill. But it ends with this, since the subagent never had its chance to. */
export function inSubagent(failure: Failure): Failure {
  return { ...failure, message: `A subagent failed. ${failure.message}` }
}

export function unreadable({ name, version }: Named, what: string): Failure {
  return {
    cause: 'unreadable',
    message: `The output of ${name} ${version} could not be understood: ${what}.`,
    remedy: `Update Skillwalk, or use a version of ${name} that it is tested with.`,
  }
}

export function failed(failure: Failure): Observation[] {
  return [{ type: 'turn-ended', failure }]
}
