export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]
}

export const median = (values) => percentile(values, 0.5)
