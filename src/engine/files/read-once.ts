let [held, holders] = [new Map<string, unknown>(), 0]

/** While many skills are read, what they share is looked at once. At any other time it is read afresh. */
export async function readingOnce<Result>(work: () => Promise<Result>): Promise<Result> {
  holders++
  try {
    return await work()
  } finally {
    if (--holders === 0) held = new Map()
  }
}

export function once<Value>(key: string, work: () => Value): Value {
  if (holders === 0) return work()
  if (!held.has(key)) held.set(key, work())
  return held.get(key) as Value
}
