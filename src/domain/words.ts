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
