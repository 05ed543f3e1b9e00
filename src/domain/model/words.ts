export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

export function characterCount(text: string): number {
  return [...text].length
}

export function clip(text: string, length: number): string {
  // Dropping a trailing lead surrogate keeps the cut from splitting an emoji.
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text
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

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(milliseconds < 100_000 ? 1 : 0)} s`
}

export function dollars(usd: number): string {
  const isTiny = usd > 0 && usd < 0.001
  return `$${isTiny ? usd.toLocaleString('en', { maximumSignificantDigits: 2 }) : usd.toFixed(usd < 0.1 ? 3 : 2)}`
}

export function timeLeft(secondsLeft: number): string {
  return secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s left` : `${Math.round(secondsLeft / 60)} min left`
}
