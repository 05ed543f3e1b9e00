import { clip } from '../../domain/model/words'
import { pathFrom } from '../../engine/paths'

interface Place {
  readonly path: string
  readonly line: number
  readonly title: string
}

const LONGEST = { text: 2000, title: 200 }

const escaped = (text: string, special: RegExp): string =>
  text.replace(special, (character) => encodeURIComponent(character))

/** One of GitHub's workflow commands. Whatever the text holds, it stays one line and one command. */
export function annotation(level: 'error' | 'warning' | 'notice', text: string, place?: Place): string {
  const properties = Object.entries(
    place
      ? {
          file: pathFrom(process.env.GITHUB_WORKSPACE ?? '.', place.path),
          line: place.line,
          title: clip(place.title, LONGEST.title),
        }
      : {},
  ).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`)
  return `::${level}${place ? ' ' : ''}${properties.join()}::${escaped(clip(text, LONGEST.text), /[%\r\n]/g)}`
}
