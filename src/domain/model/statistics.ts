export interface Rate {
  readonly count: number
  readonly of: number
  /** Only where stopping early has made `count / of` a biased estimate. Read it with `shareOf`. */
  readonly share?: number | null
}

/** A rate over several cases, each of which weighs the same in `share` and counts once in its 95% Wilson interval. */
export interface Estimate extends Rate {
  /** Null over nothing. */
  readonly share: number | null
  readonly interval: ReturnType<typeof wilson>
  /** Some case's share is not its `count / of`. */
  readonly isAdjusted?: true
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

/** How many of the items that `read` as a pass or a fail are `counted`. */
export function rateOf<Item>(
  items: readonly Item[],
  read: (item: Item) => string | null,
  counted: 'pass' | 'fail' = 'pass',
): Rate {
  let [count, of] = [0, 0]
  for (const item of items) {
    const result = read(item)
    if (result === 'pass' || result === 'fail') of += 1
    if (result === counted) count += 1
  }
  return { count, of }
}

export function shareOf({ count, of, share }: Rate): number {
  return share ?? count / of
}

export function pooled(rates: readonly Rate[]): Rate {
  return { count: rates.reduce((all, { count }) => all + count, 0), of: rates.reduce((all, { of }) => all + of, 0) }
}

/** The 95% Wilson score interval, which stays sound with few samples and at 0% or 100%. */
function wilson({ count, of }: Rate): readonly [low: number, high: number] | null {
  if (of === 0) return null
  const centre = count + Z ** 2 / 2
  const spread = Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)
  return [Math.max(0, (centre - spread) / (of + Z ** 2)), Math.min(1, (centre + spread) / (of + Z ** 2))]
}

/** From one rate for each case. Repeats of a case tend to agree, so they say little about prompts that were not tried. */
export function estimateOf(byCase: readonly Rate[]): Estimate {
  const rates = byCase.filter(({ of }) => of > 0)
  const share = meanOf(rates.map(shareOf)).mean
  const interval = wilson({ count: (share ?? 0) * rates.length, of: rates.length })
  const isAdjusted = rates.some((each) => shareOf(each) !== each.count / each.of)
  return { ...pooled(rates), share, interval, ...(isAdjusted && { isAdjusted }) }
}
