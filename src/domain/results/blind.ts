import { counted } from '../../messages/amounts'
import { groupBy } from '../model/group'
import { isOfSkill, originKey, type Exhibit, type Preference } from './gallery'

export type Pair = readonly [Exhibit, Exhibit]

export interface Contest {
  /** For the first of the two origins. */
  readonly wins: number
  readonly ties: number
  readonly losses: number
  /** Pairs of one prompt that have not been shown. No sample is in two, so that each choice is news. */
  readonly open: readonly Pair[]
}

const SIGNIFICANT = 0.05
/** With fewer, even a clean sweep has a chance above that. */
const FEWEST_DECIDED = 6

export function contestOf(
  exhibits: readonly Exhibit[],
  preferences: readonly Preference[],
  first: string,
  second: string,
): Contest {
  const [ours = [], theirs = []] = [first, second].map((key) =>
    exhibits.filter((each) => isOfSkill(each) && originKey(each) === key),
  )
  const [a, b] = [new Set(ours.map(({ id }) => id)), new Set(theirs.map(({ id }) => id))]
  const made = preferences.filter(({ left, right }) => (a.has(left) && b.has(right)) || (b.has(left) && a.has(right)))
  const used = new Set(made.flatMap(({ left, right }) => [left, right]))
  const unused = (side: readonly Exhibit[]): Map<string, Exhibit[]> =>
    groupBy(
      side.filter(({ id }) => !used.has(id)),
      ({ caseId, prompt }) => `${caseId} ${prompt}`,
    )
  const rivals = unused(theirs)
  const open = [...unused(ours)].flatMap(([key, own]) =>
    own.flatMap(
      (each, index): Pair[] =>
        rivals
          .get(key)
          ?.slice(index, index + 1)
          .map((rival) => [each, rival]) ?? [],
    ),
  )
  const wins = made.filter(({ winner }) => winner && a.has(winner)).length
  const ties = made.filter(({ winner }) => !winner).length
  return { wins, ties, losses: made.length - wins - ties, open: first === second ? [] : open }
}

/** The pairs in a random order, and each with a random one first. */
export function shuffled(pairs: readonly Pair[], random: () => number): Pair[] {
  const drawn = pairs.map(([a, b]) => ({ pair: random() < 0.5 ? ([a, b] as const) : ([b, a] as const), at: random() }))
  return drawn.sort((x, y) => x.at - y.at).map(({ pair }) => pair)
}

/** The exact two-sided sign test: how often two equals would split this unevenly. Ties say nothing. */
export function chanceOf(wins: number, losses: number): number {
  const all = wins + losses
  let [term, tail] = [0.5 ** all, 0]
  for (let count = 0; count <= Math.min(wins, losses); count++) {
    tail += term
    term *= (all - count) / (count + 1)
  }
  return Math.min(1, 2 * tail)
}

export function contestLabel(
  { wins, losses }: Contest,
  first: string,
  second: string,
): { isClear: boolean; text: string } {
  const chance = chanceOf(wins, losses)
  const often = `Two equals would split like this, or more, ${chance < 0.01 ? 'under 1' : Math.round(chance * 100)}% of the time.`
  if (chance < SIGNIFICANT) return { isClear: true, text: `You prefer ${wins > losses ? first : second}. ${often}` }
  const decided = wins + losses
  const few = `${counted(decided, 'decided pair')} cannot tell the two apart.`
  return {
    isClear: false,
    text: decided < FEWEST_DECIDED ? `${few} It takes at least ${FEWEST_DECIDED}, all one way.` : `${few} ${often}`,
  }
}
