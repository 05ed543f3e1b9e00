import { estimateOf, meanOf, shareOf, type Estimate, type Rate } from '../model/statistics'

export const LEVEL = 0.05
/** With fewer, even winning every time is not significant. */
export const FEWEST_DECIDED = 6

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

/** One case, before and after. */
export type Paired<Value> = readonly [Value, Value]

/** A tolerance for floating-point error, as when thirds cancel out. */
export const ROUNDING = 1e-9

/** Whether the second side is ahead. Each case weighs the same: pooled, the side with more samples of the easy ones would win. */
export function signOf(pairs: readonly Paired<number | null>[], margin = ROUNDING): number {
  const gain = meanOf(pairs.map(([a, b]) => (b ?? 0) - (a ?? 0))).mean ?? 0
  return Math.abs(gain) < margin ? 0 : Math.sign(gain)
}

/** Whether more cases moved the way of `sign` than chance would move. Each has one vote, since its repeats are not independent. */
export function isBeyondNoise(sign: number, byCase: readonly Paired<number | null>[]): boolean {
  const votes = byCase.map((pair) => signOf([pair]) * sign)
  const [wins, losses] = [votes.filter((vote) => vote > 0).length, votes.filter((vote) => vote < 0).length]
  return wins > losses && chanceOf(wins, losses) < LEVEL
}

export interface RateChange extends Record<'before' | 'after', Estimate> {
  readonly sign: number
  readonly isBeyondNoise: boolean
}

/** Over the cases that both sides measured, or they would be asked different things. */
export function compareRates(all: readonly Paired<Rate>[]): RateChange {
  const pairs = all.filter(([a, b]) => a.of > 0 && b.of > 0)
  const [before, after] = [pairs.map(([a]) => a), pairs.map(([, b]) => b)]
  const shares = pairs.map(([a, b]) => [shareOf(a), shareOf(b)] as const)
  const sign = signOf(shares)
  return { before: estimateOf(before), after: estimateOf(after), sign, isBeyondNoise: isBeyondNoise(sign, shares) }
}
