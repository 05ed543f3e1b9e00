import { stringify } from 'yaml'
import { problemOf } from '../../../../messages/problem'
import { words } from '../../../../messages/say'
import type { Folder } from '../../format'
import { parse, type Node } from '../../tree'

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
    message: string,
  ) {
    super(message)
  }
}

export function partAt(files: Folder, path: string): Part | undefined {
  if (!files.has(path)) return undefined
  let text: string
  try {
    text = files.read(path)
  } catch (error) {
    const { message, remedy } = problemOf(error)
    throw new Broken(path, 1, `${words(message)} ${words(remedy)}`)
  }
  const isYaml = path.endsWith('.yaml')
  const [whole = '', front = ''] = isYaml ? [text, text] : (text.startsWith('---') && FRONT_MATTER.exec(text)) || []
  if (!whole && text.startsWith('---')) throw new Broken(path, 1, 'The front matter has no closing `---`. Add one.')
  const root = parse(front, 'yaml')
  if ('kind' in root) return { path, front, root, body: text.slice(whole.length) }
  throw new Broken(path, root.line + Number(!isYaml), `It is ${words(root.message)} ${words(root.remedy)}`)
}

export const withFrontMatter = (front: object, body = ''): string =>
  `---\n${stringify(front, { lineWidth: 0, doubleQuotedAsJSON: true })}---\n${body && `${body}\n`}`

export function textOfPart({ path, front, body }: Part): string {
  if (path.endsWith('.yaml')) return front
  return (front || body.startsWith('---') ? `---\n${front}---\n` : '') + body
}
