import type { Evidence } from '../../domain/evidence'
import type { Environment } from '../environment'
import type { Db } from '../store/database'
import type { Screen } from './terminal'

/** What a run needs from the engine around it. */
export interface RunContext {
  readonly db: Db
  readonly dataFolder: string
  readonly env: Promise<Environment>
  readonly screen: Screen
  /** The open run, or what its agent is doing, has changed. */
  onChange(this: void): void
  onEvidence(this: void, attemptId: string, events: Evidence): void
  onError(this: void, error: unknown): void
}
