import { aboutFile, matchesGlob } from '../../domain/judge/expectations/delivery'
import type { Expectation, Tested } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { messageOf } from '../../domain/model/problem'
import { clip, isBlank } from '../../domain/model/words'
import { counted, megabytes } from '../../messages/amounts'
import type { Staged } from '../attempts/staging'
import { fail, pass, unknown, worded } from '../attempts/tested'
import { loadSchemaCheck } from '../files/json-schema'
import { containsInPieces, piecesOf } from './file-text'
import { findFiles, isPattern, type Found, type Search } from './find'

export interface Delivered {
  readonly staged: Staged
  readonly expectations: readonly Expectation[]
  readonly signal: AbortSignal
}

/** A file of white space alone is short. */
const LONGEST_BLANK = 64 * 1024
const LEADS_NOWHERE = 'It is a link that leads nowhere.'

/** The result of a search that found nothing. */
export async function absence(glob: string, { gap }: Search, staged: Staged): Promise<Tested> {
  if (gap) return unknown(gap)
  const { found } = await findFiles('**', staged)
  const near = found.find(({ path }) => matchesGlob(`**/${glob.toLowerCase()}`, path.toLowerCase()))
  return fail(
    `${isPattern(glob) ? 'The agent made' : 'There is'} no ${glob}${near ? `, but there is ${near.path}` : ''}.`,
  )
}

/** As `touch` or `echo >` leaves it. */
export async function isEmpty({ path, stats }: Found, { workspace }: Staged): Promise<boolean> {
  if (!stats?.isFile() || stats.size > LONGEST_BLANK) return false
  try {
    for await (const piece of piecesOf(workspace, path)) if (!isBlank(piece)) return false
    return true
  } catch {
    return stats.size === 0
  }
}

export async function fileExists(glob: string, { staged, expectations }: Delivered): Promise<Tested> {
  const mayBeEmpty = (path: string): boolean =>
    expectations.some(({ kind, value }) => kind === 'file_empty' && matchesGlob(value, path))
  // What the agent made in a folder shows that the folder is there. `*.md` must not ask for one.
  const globs = isPattern(glob) && !glob.endsWith('/') ? [glob] : [glob, glob.replace(/[/\\]?$/, '/**')]
  let [first, gap] = [undefined as Found | undefined, null as string | null]
  for (const each of globs) {
    const search = await findFiles(each, staged)
    for (const file of search.found) {
      if (file.stats && (mayBeEmpty(file.path) || !(await isEmpty(file, staged)))) return pass(`There is ${file.path}.`)
    }
    ;[first, gap] = [first ?? search.found[0], gap ?? search.gap]
  }
  if (!first || gap) return absence(glob, { found: [], gap }, staged)
  return fail(`${first.path}: ${first.stats ? 'It is empty. If it should be, use `file_empty`.' : LEADS_NOWHERE}`)
}

/** Every file that the path names has to pass. One that fails decides, even after one that could not be read. */
async function onEachFile(
  glob: string,
  { staged, signal }: Delivered,
  test: (file: Found) => Promise<Tested>,
): Promise<Tested> {
  const search = await findFiles(glob, staged)
  const files = search.found.filter(({ stats }) => !isPattern(glob) || !stats?.isDirectory())
  let [last, doubt] = [null as Tested | null, search.gap as Wording | null]
  let room: number = LIMITS.testedBytes
  for (const file of files) {
    signal.throwIfAborted()
    const size = file.stats?.size ?? 0
    const { result, detail } = !file.stats
      ? fail(LEADS_NOWHERE)
      : size > room
        ? unknown(`It is past the ${megabytes(LIMITS.testedBytes)} that are read for one expectation.`)
        : await test(file).catch((error: unknown) => unknown(messageOf(error)))
    if (size <= room) room -= size
    last = { result, detail: `${file.path}: ${detail}` }
    if (result === 'fail') return last
    if (result === 'not-measured') doubt ??= last.detail
  }
  if (!last) return absence(glob, search, staged)
  if (doubt) return unknown(doubt)
  return files.length > 1 ? pass(`All ${counted(files.length, 'file')} pass. ${last.detail}`) : last
}

export function fileEmpty(glob: string, delivered: Delivered): Promise<Tested> {
  return onEachFile(glob, delivered, async (file) =>
    (await isEmpty(file, delivered.staged)) ? pass('It is empty.') : fail('It is not empty.'),
  )
}

export function fileContains(value: string, delivered: Delivered): Promise<Tested> {
  const { path: glob, rest: wanted } = aboutFile(value)
  return onEachFile(glob, delivered, async ({ path }) =>
    worded(await containsInPieces(wanted, piecesOf(delivered.staged.workspace, path)), 'file'),
  )
}

export async function fileMatchesSchema(value: string, delivered: Delivered): Promise<Tested> {
  const { path: glob, rest } = aboutFile(value)
  const schema = parseJson(rest)
  if (typeof schema !== 'object' || !schema) return unknown('The schema could not be read.')
  const check = await loadSchemaCheck()
  return onEachFile(glob, delivered, async ({ path, stats }) => {
    if (stats && stats.size > LIMITS.producedFileBytes)
      return unknown(`It is over ${megabytes(LIMITS.producedFileBytes)}, which is too large to parse.`)
    let text = ''
    for await (const piece of piecesOf(delivered.staged.workspace, path)) text += piece
    const json = parseJson(text)
    const misses = json === undefined ? 'It is not valid JSON' : check(schema, json, 'file')
    return misses ? fail(`${clip(misses, 300)}.`) : pass('The JSON is valid.')
  })
}
