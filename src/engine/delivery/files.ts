import { aboutFile, matchesGlob } from '../../domain/judge/expectations/delivery'
import { contains } from '../../domain/judge/expectations/text'
import type { Deliverable } from '../../domain/model/deliverables'
import type { Tested } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import { clip } from '../../domain/model/words'
import type { Staged } from '../attempts/staging'
import { fail, pass, unknown, worded } from '../attempts/tested'
import { againstClock } from '../files/clock'
import { loadSchemaCheck } from '../files/json-schema'
import { asText } from '../files/text'
import { readInside } from './collect'

export interface Delivered {
  readonly staged: Staged
  readonly files: readonly Deliverable[]
}

const isPattern = (glob: string): boolean => /[*?]/.test(glob)

/** The files that a path or a glob names, of those that the agent made or changed. Only its own path names a fixture. */
export function pathsFor(glob: string, { staged, files }: Delivered): string[] {
  const gone = new Set(files.filter(({ kind }) => kind === 'deleted' || kind === 'link').map(({ path }) => path))
  const made = files.filter(({ kind }) => kind === 'created' || kind === 'changed').map(({ path }) => path)
  return [...new Set([...made, ...(isPattern(glob) ? [] : staged.fixtures)])].filter(
    (path) => !gone.has(path) && matchesGlob(glob, path),
  )
}

export function absence(glob: string, { files }: Delivered): Tested {
  if (files.some(({ kind }) => kind === 'more')) return unknown('The agent made too many files to look through.')
  const near = files.find(
    ({ path, kind }) => kind === 'created' && matchesGlob(`**/${glob.toLowerCase()}`, path.toLowerCase()),
  )
  return fail(
    `${isPattern(glob) ? 'The agent made' : 'There is'} no ${glob}${near ? `, but there is ${near.path}` : ''}.`,
  )
}

export function fileExists(glob: string, delivered: Delivered): Tested {
  // What the agent made in a folder shows that the folder is there. `*.md` must not ask for one.
  const folder = isPattern(glob) && !glob.endsWith('/') ? [] : pathsFor(glob.replace(/\/?$/, '/**'), delivered)
  const paths = [...pathsFor(glob, delivered), ...folder]
  return paths.length > 0 ? pass(`There is ${clip(paths.join(', '), 200)}.`) : absence(glob, delivered)
}

/** Every file that the path names has to pass. */
async function onEachFile(value: string, delivered: Delivered, read: (text: string) => Tested): Promise<Tested> {
  const { path: glob } = aboutFile(value)
  let last = absence(glob, delivered)
  for (const path of pathsFor(glob, delivered)) {
    const bytes = await readInside(delivered.staged.workspace, path)
    const text = asText(bytes)
    const { result, detail } = text === null ? unknown('It is too large to read, or is not UTF-8 text.') : read(text)
    last = { result, detail: `${path}: ${detail}` }
    if (result !== 'pass') break
  }
  return last
}

export function fileContains(value: string, delivered: Delivered): Promise<Tested> {
  return onEachFile(value, delivered, (text) => worded(contains(aboutFile(value).rest, text), 'file'))
}

export async function fileMatchesSchema(value: string, delivered: Delivered): Promise<Tested> {
  const schema = parseJson(aboutFile(value).rest)
  if (typeof schema !== 'object' || !schema) return unknown('The schema could not be read.')
  const check = await loadSchemaCheck()
  return onEachFile(value, delivered, (text) => {
    const json = parseJson(text)
    const misses = json === undefined ? 'It is not valid JSON' : againstClock(() => check(schema, json, 'file'))
    return misses ? fail(`${clip(misses, 300)}.`) : pass('The JSON is valid.')
  })
}
