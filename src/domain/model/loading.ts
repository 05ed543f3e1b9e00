import { groupBy } from './group'
import { identityOf, type Wording } from './phrase'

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
  /** The sentence that says when to use the skill, if the cut removes it and leaves no other. */
  readonly lostWhen: string | null
}

export type Alike = readonly [Loading, ...Loading[]]

const ORDER: readonly Loading['result'][] = ['loads', 'dropped', 'needs-approval', 'cut', 'no-description']

/** The agents that treat a skill alike, together. Those that keep all of it come first. */
export function foldLoadings(loadings: readonly Loading[]): Alike[] {
  const keyOf = ({ result, cutAt, reason, passages }: Loading): string =>
    JSON.stringify([result, cutAt, identityOf(reason), passages.filter(({ lost }) => lost)])
  const rank = ([{ result, reason }]: Alike): number => (reason ? ORDER.indexOf(result) : -1)
  return [...groupBy(loadings, keyOf).values()]
    .flatMap(([first, ...rest]): Alike[] => (first ? [[first, ...rest]] : []))
    .sort((a, b) => rank(a) - rank(b))
}
