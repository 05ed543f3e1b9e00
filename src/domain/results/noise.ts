import { estimateOf, evened, meanOf, spreadOf, sum, type Estimate, type Rate } from '../model/statistics'

const LEVEL = 0.05

/** By Fisher's exact test, two-sided: whether two rates differ by more than chance would make them. */
export function ratesDiffer(a: Rate, b: Rate): boolean {
  const [all, hits] = [a.of + b.of, a.count + b.count]
  const logs = [0]
  for (let n = 1; n <= all; n++) logs.push((logs[n - 1] ?? 0) + Math.log(n))
  const ways = (n: number, k: number): number => (logs[n] ?? NaN) - (logs[k] ?? NaN) - (logs[n - k] ?? NaN)
  const chance = (k: number): number => Math.exp(ways(a.of, k) + ways(b.of, hits - k) - ways(all, hits))
  const seen = chance(a.count) * (1 + 1e-9)
  // A table that cannot occur has no number, and drops out.
  return sum(Array.from({ length: a.of + 1 }, (_, k) => chance(k)).filter((each) => each <= seen)) < LEVEL
}

/** Student's t at 5%, two-sided, from one degree of freedom up. */
const T = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26]
/** With fewer, equal scores show no spread, and any gap would seem sure. */
const FEWEST = 4

/** By Welch's test. */
export function meansDiffer(a: readonly number[], b: readonly number[]): boolean {
  if (Math.min(a.length, b.length) < FEWEST) return false
  const [x = 0, y = 0] = [a, b].map((values) => (spreadOf(values) ?? 0) ** 2 / values.length)
  const gap = Math.abs(sum(a) / a.length - sum(b) / b.length)
  if (x + y === 0) return gap > 0
  const freedom = Math.floor((x + y) ** 2 / (x ** 2 / (a.length - 1) + y ** 2 / (b.length - 1)))
  return gap / Math.sqrt(x + y) > (T[freedom - 1] ?? 1.96 + 2.7 / freedom)
}

/** One case, before and after. */
export type Paired<Value> = readonly [Value, Value]

/** Thirds that cancel out leave a rounding error. */
export const ROUNDING = 1e-9

/** Whether the second side is ahead. Each case weighs the same: pooled, the side with more samples of the easy ones would win. */
export function signOf(pairs: readonly Paired<number | null>[], margin = ROUNDING): number {
  const gain = meanOf(pairs.map(([a, b]) => (b ?? 0) - (a ?? 0))).mean ?? 0
  return Math.abs(gain) < margin ? 0 : Math.sign(gain)
}

export interface RateChange extends Record<'before' | 'after', Estimate> {
  readonly sign: number
  readonly isBeyondNoise: boolean
}

/** Over the cases that both sides measured, or they would be asked different things. */
export function compareRates(all: readonly Paired<Rate>[]): RateChange {
  const pairs = all.filter(([a, b]) => a.of > 0 && b.of > 0)
  const [before, after] = [pairs.map(([a]) => a), pairs.map(([, b]) => b)]
  const sign = signOf(pairs.map(([a, b]) => [a.count / a.of, b.count / b.of]))
  const isBeyondNoise = sign !== 0 && ratesDiffer(evened(before), evened(after))
  return { before: estimateOf(before), after: estimateOf(after), sign, isBeyondNoise }
}
