import { stringify } from 'yaml'
import type { Wording } from '../../../../domain/model/phrase'
import { phrase, problem, sentences } from '../../../../messages/phrase'
import { problemOf } from '../../../../messages/problem'
import type { Folder } from '../../format'
import { isJoined, parse, type Node } from '../../tree'

const FRONT_MATTER = /^---[ \t]*\n([^]*?)^---[ \t]*$\n?/m

/** One file of a case folder. A YAML file is all front matter. */
export interface Part {
  readonly path: string
  readonly front: string
  readonly body: string
  readonly root: Node
}

export class Broken extends Error {
  constructor(
    readonly path: string,
    readonly line: number,
    readonly fault: Wording,
  ) {
    super()
  }
}

export function partAt(files: Folder, path: string): Part | undefined {
  if (!files.has(path)) return undefined
  let text: string
  try {
    text = files.read(path)
  } catch (error) {
    const { message, remedy } = problemOf(error)
    throw new Broken(path, 1, sentences(message, remedy))
  }
  const isYaml = path.endsWith('.yaml')
  const [whole = '', front = ''] = isYaml ? [text, text] : (text.startsWith('---') && FRONT_MATTER.exec(text)) || []
  if (!whole && text.startsWith('---')) throw new Broken(path, 1, phrase('case-file.open-front-matter'))
  const root = parse(front, 'yaml')
  if ('kind' in root && !isJoined(root)) return { path, front, root, body: text.slice(whole.length) }
  const { message, remedy } = 'kind' in root ? problem('syntax.several-documents') : root
  throw new Broken(path, root.line + Number(!isYaml), sentences(message, remedy))
}

export const withFrontMatter = (front: object, body = ''): string =>
  `---\n${stringify(front, { lineWidth: 0, doubleQuotedAsJSON: true })}---\n${body && `${body}\n`}`

export function textOfPart({ path, front, body }: Part): string {
  if (path.endsWith('.yaml')) return front
  return (front || body.startsWith('---') ? `---\n${front}---\n` : '') + body
}
