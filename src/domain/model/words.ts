export function characterCount(text: string): number {
  return [...text].length
}

export function clip(text: string, length: number): string {
  // Dropping a trailing lead surrogate keeps the cut from splitting an emoji.
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text
}

/** Nothing that a reader could see. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cc}\p{Cf}]/u.test(text)
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Keeps new lines and tabs. Any other control character could drive a terminal. */
export function withoutControls(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '')
}

/** The known word that shares most of its letter pairs with a misspelt one. */
export function closest(word: string, known: readonly string[]): string | null {
  const pairs = (text: string): string[] => [...`^${text.toLowerCase()}`].map((letter, i) => letter + (text[i] ?? '$'))
  const own = pairs(word.toLowerCase())
  const likeness = (other: string): number =>
    (2 * pairs(other).filter((pair) => own.includes(pair)).length) / (own.length + other.length + 1)
  const [best] = known.toSorted((a, b) => likeness(b) - likeness(a))
  return best && likeness(best) >= 0.6 ? best : null
}
