import type { Evidence } from '../../domain/model/evidence'
import type { Environment } from '../process/environment'
import type { Db } from '../store/database'
import type { Screen } from '../process/terminal'
import type { Pool } from '../sampling/pool'
import type { Probes } from './probes'

/** What a run needs from the engine around it. */
export interface RunContext {
  readonly db: Db
  readonly dataFolder: string
  readonly env: Promise<Environment>
  /** For samplings that run together. */
  readonly pool?: Pool
  readonly probes?: Probes
  /** The tester has let set-up commands use the network, for this command alone. */
  readonly allowsNetwork?: boolean | undefined
  /** The run, or what its agents are doing, has changed. */
  onChange(this: void): void
  onError(this: void, error: unknown): void
}

export interface LiveContext extends RunContext {
  readonly screen: Screen
  onEvidence(this: void, attemptId: string, events: Evidence): void
  /** The case's turns are complete, and the attempt's files are kept and tested. */
  onSettled?(this: void, attemptId: string): void
}
