// The ways in which a newer version could change the JSON lines that an agent writes. Each maps a line to a line.

const WORD = /"([\w.$-]{2,40})"(?=[:,}\]])/g

const ofRecord = (change) => (line) => JSON.stringify(change(JSON.parse(line)))

/** By name: a rename of each key and each one-word value in these lines, and the changes that any line can have. */
export function changesTo(lines) {
  const words = new Set(lines.flatMap((line) => [...line.matchAll(WORD)].map(([, word]) => word)))
  const moved = (word) =>
    ofRecord((record) =>
      JSON.parse(JSON.stringify(record), (key, value) => (key === word ? { version: 2, data: value } : value)),
    )
  return [
    ['removed', () => ''],
    ['wrapped', ofRecord((record) => ({ type: 'envelope', payload: record }))],
    ...[...words].flatMap((word) => [
      [`${word} renamed`, (line) => line.replaceAll(`"${word}"`, `"new_${word.slice(0, -1)}"`)],
      ...(lines.some((line) => line.includes(`"${word}":`)) ? [[`${word} moved`, moved(word)]] : []),
    ]),
  ]
}

export const withNewField = ofRecord((record) => ({ ...record, novelty: { size: 1 } }))
