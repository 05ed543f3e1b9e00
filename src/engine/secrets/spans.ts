export const MASK = '••••••••'

/** Where a secret lies in a text. */
export type Span = readonly [start: number, end: number]

/** In order, with those that touch made one. */
export function merged(spans: readonly Span[]): Span[] {
  const result: [number, number][] = []
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const last = result.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else result.push([start, end])
  }
  return result
}

export function covered(text: string, spans: readonly Span[], cover: (secret: string) => string): string {
  let [result, from] = ['', 0]
  for (const [start, end] of merged(spans)) {
    result += text.slice(from, start) + cover(text.slice(start, end))
    from = end
  }
  return result + text.slice(from)
}
