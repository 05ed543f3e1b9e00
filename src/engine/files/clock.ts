import { runInNewContext } from 'node:vm'
import { LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'

/** For a user's regular expression, which can take years on a short text. Throws if the work runs out of time. */
export function againstClock<Result>(work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { timeout: LIMITS.patternMilliseconds }) as Result
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    // Callers quote the message inside a sentence of their own, so it is a clause.
    throw refusal('syntax.slow-pattern', { limit: LIMITS.patternMilliseconds })
  }
}
