import type { Wording } from './phrase'

/** The text of one field that a model chooses by, split where an agent cuts it. */
export interface Passage {
  readonly field: 'description' | 'when_to_use'
  readonly kept: string
  readonly lost: string
}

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
  /** Empty when the model is told none of the description. */
  readonly passages: readonly Passage[]
}
