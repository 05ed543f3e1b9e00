export interface Rate {
  readonly count: number
  readonly of: number
}

/** A rate over samples, with its 95% Wilson interval. */
export interface Estimate extends Rate {
  readonly interval: ReturnType<typeof wilson>
}

export interface Mean {
  /** Null over nothing. */
  readonly mean: number | null
  readonly of: number
}

/** The normal quantile for 95%. */
const Z = 1.959964

export function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0)
}

/** A null is a value that was not measured, and is left out. */
export function meanOf(values: readonly (number | null)[]): Mean {
  const known = values.filter((value) => value !== null)
  return { mean: known.length > 0 ? sum(known) / known.length : null, of: known.length }
}

/** The sample's standard deviation. Null with fewer than two values. */
export function spreadOf(values: readonly number[]): number | null {
  const mean = sum(values) / values.length
  return values.length < 2 ? null : Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1))
}

/** How many of the measured results are `counted`. */
export function rateOf(results: readonly (string | null)[], counted: 'pass' | 'fail'): Rate {
  const measured = results.filter((result) => result === 'pass' || result === 'fail')
  return { count: measured.filter((result) => result === counted).length, of: measured.length }
}

export function pooled(rates: readonly Rate[]): Rate {
  return { count: sum(rates.map(({ count }) => count)), of: sum(rates.map(({ of }) => of)) }
}

/** As if each had as many samples, and worth as many as their mean is. It is `pooled` where they do. None may be empty. */
export function evened(rates: readonly Rate[]): Rate {
  const of = rates.length > 0 ? Math.round(rates.length ** 2 / sum(rates.map((rate) => 1 / rate.of))) : 0
  return { count: Math.round(of * (meanOf(rates.map((rate) => rate.count / rate.of)).mean ?? 0)), of }
}

/** The 95% Wilson score interval, which stays sound with few samples and at 0% or 100%. */
export function wilson({ count, of }: Rate): readonly [low: number, high: number] | null {
  if (of === 0) return null
  const centre = count + Z ** 2 / 2
  const spread = Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)
  return [Math.max(0, (centre - spread) / (of + Z ** 2)), Math.min(1, (centre + spread) / (of + Z ** 2))]
}

export function estimateOf(rate: Rate): Estimate {
  return { ...rate, interval: wilson(rate) }
}

export function percent({ count, of }: Rate): string {
  return of === 0 ? 'n/a' : `${Math.round((count / of) * 100)}%`
}

export function rateLabel(rate: Rate): string {
  return rate.of === 0 ? 'n/a' : `${percent(rate)} (${rate.count} of ${rate.of})`
}

export function intervalLabel(rate: Rate): string {
  const ends = wilson(rate)?.map((end) => Math.round(end * 100))
  return ends ? `${ends.join('–')}%` : ''
}

export function meanLabel({ mean }: Mean): string {
  return mean === null ? 'n/a' : mean.toFixed(1)
}
