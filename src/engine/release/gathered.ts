import type { GateFacts } from '../../domain/gate/blocker'
import type { ReviewFile } from '../review-file/read'
import type { StoredScripts } from '../store/script-results'

export interface Gathered {
  readonly skillId: string
  readonly folder: string
  /** What it holds is among the facts too. */
  readonly reviewFile: ReviewFile | null
  readonly facts: GateFacts & { readonly scriptRuns: readonly StoredScripts[] }
}
