/** Split at spaces, except within quotes. No shell ever sees them. */
export function wordsOf(line: string): string[] {
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
}

export function lineOf(words: readonly string[]): string {
  const quoted = (word: string): string => (word.includes('"') ? `'${word}'` : `"${word}"`)
  return words.map((word) => (/^$|[\s"']/.test(word) ? quoted(word) : word)).join(' ')
}
