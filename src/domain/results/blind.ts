import { groupBy } from '../model/group'
import { byTime, type Digest } from './digest'
import { byOrigin, originKey, type Exhibit, type Origin, type Preference } from './gallery'
import { chanceOf, FEWEST_DECIDED, LEVEL } from './noise'

export type Pair = readonly [Exhibit, Exhibit]

export interface Votes {
  /** For the first of the two origins. */
  readonly wins: number
  readonly ties: number
  readonly losses: number
}

export interface Contest extends Votes {
  /** Pairs of one prompt that have not been shown. No sample is in two pairs, so the choices are independent. */
  readonly open: readonly Pair[]
  /** Where the choices are at several cases: one vote for each, since its pairs are not independent. */
  readonly overCases: Votes | null
}

/** The blind choices between two origins on one case, as a record gives them. */
export interface Decided extends Votes, Pick<Digest, 'prompt'> {
  readonly first: Origin
  readonly second: Origin
}

function votesOf(made: readonly Preference[], isFirst: (id: string) => boolean): Votes {
  const wins = made.filter(({ winner }) => winner && isFirst(winner)).length
  const ties = made.filter(({ winner }) => !winner).length
  return { wins, ties, losses: made.length - wins - ties }
}

export function contestOf(
  exhibits: readonly Exhibit[],
  preferences: readonly Preference[],
  first: string,
  second: string,
): Contest {
  const [ours = [], theirs = []] = [first, second].map((key) =>
    exhibits.filter((each) => each.scoreCounts && originKey(each) === key),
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
  const caseIds = new Map([...ours, ...theirs].map(({ id, caseId }) => [id, caseId]))
  const leads = [...groupBy(made, ({ left }) => caseIds.get(left) ?? '').values()]
    .map((own) => votesOf(own, (id) => a.has(id)))
    .map(({ wins, losses }) => Math.sign(wins - losses))
  const count = (lead: number): number => leads.filter((each) => each === lead).length
  return {
    ...votesOf(made, (id) => a.has(id)),
    open: first === second ? [] : open,
    overCases: leads.length > 1 ? { wins: count(1), ties: count(0), losses: count(-1) } : null,
  }
}

/** `digests` are of the attempts that were compared. Wins are for the newer origin, and never for a baseline. */
export function decidedIn(digests: readonly Digest[], preferences: readonly Preference[]): Decided[] {
  const ranked = [...byOrigin(digests.toSorted(byTime)).values()].flat()
  const ranks = new Map(ranked.map((digest, rank) => [digest.id, rank]))
  const made = preferences.flatMap((preference) => {
    const sides = [preference.left, preference.right].flatMap((id) => ranks.get(id) ?? []).sort((a, b) => a - b)
    const [first, second] = sides.map((rank) => ranked[rank])
    return first && second ? [{ ...preference, first, second }] : []
  })
  const contests = groupBy(made, ({ first, second }) => [originKey(first), originKey(second), first.caseId].join())
  const originOf = ({ revision, target, purpose }: Origin): Origin => ({ revision, target, purpose })
  return [...contests.values()].flatMap((own) =>
    own.slice(0, 1).map(({ first, second }) => ({
      ...{ prompt: first.prompt, first: originOf(first), second: originOf(second) },
      ...votesOf(own, (id) => own.some((each) => each.first.id === id)),
    })),
  )
}

/** The pairs in a random order, and each with a random one first. */
export function shuffled(pairs: readonly Pair[], random: () => number): Pair[] {
  const drawn = pairs.map(([a, b]) => ({ pair: random() < 0.5 ? ([a, b] as const) : ([b, a] as const), at: random() }))
  return drawn.sort((x, y) => x.at - y.at).map(({ pair }) => pair)
}

/** Whether the choices tell the two apart. */
export function findingOf({ wins, losses }: Votes): 'clear' | 'too-few' | 'unclear' {
  if (chanceOf(wins, losses) < LEVEL) return 'clear'
  return wins + losses < FEWEST_DECIDED ? 'too-few' : 'unclear'
}
