import type { Wording } from '../domain/model/phrase'
import { clip } from '../domain/model/words'
import { phrase } from './phrase'

export type Part = Wording | false | null | undefined

function joined(mark: 'comma' | 'semicolon', parts: readonly Part[]): Wording {
  const [first = '', ...rest] = parts.flatMap((part) => part || [])
  return rest.reduce((before, next) => phrase(`joined.${mark}`, { before, next }), first)
}

/** For short statements. Chinese puts another comma between these than between the names in a list. */
export function withCommas(...parts: readonly Part[]): Wording {
  return joined('comma', parts)
}

export function withSemicolons(...parts: readonly Part[]): Wording {
  return joined('semicolon', parts)
}

export function withAside(text: Wording, aside: Wording): Wording {
  return aside ? phrase('joined.aside', { text, aside }) : text
}

export function withLabel(label: Wording, text: Wording): Wording {
  return phrase('joined.label', { label, text })
}

/** As many names as fit in about this many characters. */
export function clippedList(names: readonly string[], characters: number): readonly string[] {
  const shown: string[] = []
  let room = characters
  for (const name of names) {
    shown.push(clip(name, Math.max(0, room)))
    if (name.length > room) break
    room -= name.length + 2
  }
  return shown
}
