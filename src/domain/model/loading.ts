import type { Wording } from './phrase'

/** How one agent loads a skill. */
export interface Loading {
  readonly agent: string
  readonly name: string
  /** The version that this was observed on. */
  readonly version: string
  readonly result: 'loads' | 'no-description' | 'cut' | 'needs-approval' | 'dropped'
  readonly cutAt: number | null
  /** Empty when there is nothing to explain. */
  readonly reason: Wording
  /** What the model is told. Null when it is told nothing. */
  readonly preview: string | null
}
