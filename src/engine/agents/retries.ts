import type { Failure, Observation } from '../../domain/model/evidence'
import { failed } from './failures'

/** A server's error, or a dropped connection, that has lasted this long is no longer brief. */
const BRIEF_MS = 10_000
/** A refused login may be fixed by one retry, once a token is renewed. A rate limit is waited out between attempts. */
const RETRIES_OF_A_REFUSAL = 2
const LONGEST_WAIT_MS = { refusal: 10_000, outage: 30_000 }

/** Lets a headless agent retry through a brief fault, and ends a turn that it would go on retrying for minutes. */
export class Retries {
  private since = 0

  /** `retry` counts from 1 for each request. `waitMs` is how long the agent means to wait before it. */
  announced(failure: Failure, retry: number, waitMs = 0): Observation[] {
    if (retry <= 1) this.since = performance.now()
    const isLasting =
      failure.cause === 'login' || failure.cause === 'rate-limit'
        ? retry >= RETRIES_OF_A_REFUSAL || waitMs > LONGEST_WAIT_MS.refusal
        : performance.now() - this.since > BRIEF_MS || waitMs > LONGEST_WAIT_MS.outage
    return isLasting ? failed(failure) : [{ type: 'api-retried' }]
  }
}
