import { say } from '../../messages/say'

// Dates and punctuation, as the record's language writes them.

export function dayOf(iso: string): string {
  const [year, month, day] = iso.slice(0, 10).split('-')
  return say('record.day', { year, month, day })
}

export function minuteOf(iso: string): string {
  return say('record.minute', { day: dayOf(iso), time: iso.slice(11, 16) })
}

export function withAside(text: string, aside: string | false): string {
  return aside ? say('record.aside', { text, aside }) : text
}

/** Leaves out the parts that are empty. */
export function joined(sign: 'comma' | 'semicolon', parts: readonly (string | false | null)[]): string {
  const [start = '', ...rest] = parts.flatMap((part) => part || [])
  return rest.reduce((first, second) => say(`record.${sign}`, { first, second }), start)
}
