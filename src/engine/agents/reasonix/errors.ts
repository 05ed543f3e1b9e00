import type { Failure } from '../../../domain/model/evidence'
import { problem } from '../../../messages/phrase'
import { apiFailure, badAnswer, type Named } from '../failures'

/** An address on this machine is tried with no key too. Where there is one, it says which file that came from. */
const KEY_IS_ABSENT = /\): \w+ is invalid or expired/
const NOT_A_STREAM = /stream ended before completion/
/** It does not retry an error that comes within a stream. */
const UNRETRIED = /^[^:]+: overloaded/i

/** Why a turn failed, from Reasonix's own words. */
export function failureIn(cli: Named, said: string, kind?: string): Failure {
  if (NOT_A_STREAM.test(said)) return badAnswer(cli, said)
  const failure = apiFailure({ ...cli, hasNoKey: KEY_IS_ABSENT.test(said) }, said, kind)
  return UNRETRIED.test(said) ? { ...failure, cause: 'unavailable' } : failure
}

/** A rate limit or an outage. Either is waited out. */
export function unexplained({ name }: Named): Failure {
  return { cause: 'unavailable', ...problem('fault.unexplained', { name }) }
}

/** From the last words of the subagent of status.ts, which may have got through or failed for a reason of its own. */
export function statusIn(cli: Named, said: string): Failure {
  const error = /^subagent try: sub-agent: (.*(?:status \d{3}|request failed)[^]*)/m.exec(said)?.[1]
  return error ? failureIn(cli, error) : unexplained(cli)
}
