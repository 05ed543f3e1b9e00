import type { GateFacts } from '../../domain/gate/blocker'
import type { StoredScripts } from '../store/script-results'

export interface Gathered {
  readonly skillId: string
  readonly folder: string
  readonly facts: GateFacts & { readonly scriptRuns: readonly StoredScripts[] }
}
