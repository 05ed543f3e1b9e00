import { aboutFile, matchesGlob } from '../../domain/judge/expectations/delivery'
import { documentKindOf } from '../../domain/model/document'
import type { Expectation, Tested } from '../../domain/model/expectation'
import { parseJson } from '../../domain/model/json'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { clip, isBlank } from '../../domain/model/words'
import { phrase, sentences } from '../../messages/phrase'
import { causeOf } from '../../messages/problem'
import type { Staged } from '../attempts/staging'
import { fail, pass, unknown, worded } from '../attempts/tested'
import type { DocumentText } from '../documents/content'
import { loadSchemaCheck } from '../files/json-schema'
import { documentAt, documentContains } from './document-text'
import { containsInPieces, piecesOf, Unreadable } from './file-text'
import { findFiles, isMade, isPattern, type Found, type Search } from './find'

export interface Delivered {
  readonly staged: Staged
  readonly expectations: readonly Expectation[]
  readonly signal: AbortSignal
}

/** A file of white space alone is short. */
const LONGEST_BLANK = 64 * 1024
/** Its content may be only styles and layouts. */
const TEMPLATE = /\.(dot|xlt|pot)[xm]$/i

/** The result of a search that found nothing. */
export async function absence(glob: string, { gap }: Search, staged: Staged): Promise<Tested> {
  if (gap) return unknown(gap)
  const { found } = await findFiles('**', staged)
  const near = found.find(({ path }) => matchesGlob(`**/${glob.toLowerCase()}`, path.toLowerCase()))
  const values = { path: glob, near: near?.path, hasNear: near !== undefined }
  return fail(phrase(isPattern(glob) ? 'delivered.not-made' : 'delivered.missing', values))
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

/** Null for any other kind of file, and for one with nothing in it. Throws if it does not open. */
async function asDocument(file: Found, { staged, signal }: Delivered): Promise<DocumentText | null> {
  const kind = documentKindOf(file.path)
  if (!kind || !file.stats?.isFile() || (await isEmpty(file, staged))) return null
  return documentAt(kind, staged, file, signal)
}

async function hasNothing(file: Found, delivered: Delivered): Promise<boolean> {
  const document = await asDocument(file, delivered)
  return document ? document.isBlank && !TEMPLATE.test(file.path) : isEmpty(file, delivered.staged)
}

/** A result on a file that the agent was given must not read as its work. */
async function credited(detail: Wording, { path }: Found, staged: Staged): Promise<Wording> {
  const isGiven = staged.seeded.has(path) && !(await isMade(path, staged).catch(() => true))
  return isGiven ? sentences(detail, phrase('workspaces.as-given')) : detail
}

function whenUnread(error: unknown): Tested {
  return error instanceof Unreadable ? { result: error.result, detail: error.reason } : unknown(causeOf(error))
}

export async function fileExists(glob: string, delivered: Delivered): Promise<Tested> {
  const { staged, expectations, signal } = delivered
  const mayBeEmpty = (path: string): boolean =>
    expectations.some(({ kind, value }) => kind === 'file_empty' && matchesGlob(value, path))
  // What the agent made in a folder shows that the folder is there. `*.md` must not ask for one.
  const globs = isPattern(glob) && !glob.endsWith('/') ? [glob] : [glob, glob.replace(/[/\\]?$/, '/**')]
  async function test(file: Found): Promise<Tested> {
    if (!file.stats) return fail(phrase('delivered.broken-link'))
    const isUnexpected = (await hasNothing(file, delivered)) && !mayBeEmpty(file.path)
    return isUnexpected
      ? fail(phrase('delivered.unexpectedly-empty'))
      : pass(phrase('delivered.exists', { path: file.path }))
  }
  let [failure, gap] = [null as Wording | null, null as Wording | null]
  for (const each of globs) {
    const search = await findFiles(each, staged)
    for (const file of search.found) {
      signal.throwIfAborted()
      const tested = await test(file).catch(whenUnread)
      if (tested.result === 'pass') return pass(await credited(tested.detail, file, staged))
      const detail = phrase('delivered.about', { path: file.path, detail: tested.detail })
      if (tested.result === 'fail') failure ??= detail
      else gap ??= detail
    }
    gap ??= search.gap
  }
  return failure && !gap ? fail(failure) : absence(glob, { found: [], gap }, staged)
}

/** Every file that the path names has to pass. One that fails decides, even after one that could not be read. */
async function onEachFile(
  glob: string,
  { staged, signal }: Delivered,
  test: (file: Found) => Promise<Tested>,
): Promise<Tested> {
  const search = await findFiles(glob, staged)
  const files = search.found.filter(({ stats }) => !isPattern(glob) || !stats?.isDirectory())
  let [last, doubt] = [null as Tested | null, search.gap]
  let room: number = LIMITS.testedBytes
  for (const file of files) {
    signal.throwIfAborted()
    const size = file.stats?.size ?? 0
    const { result, detail } = !file.stats
      ? fail(phrase('delivered.broken-link'))
      : size > room
        ? unknown(phrase('delivered.over-limit', { limit: inMegabytes(LIMITS.testedBytes) }))
        : await test(file).catch(whenUnread)
    if (size <= room) room -= size
    last = { result, detail: await credited(phrase('delivered.about', { path: file.path, detail }), file, staged) }
    if (result === 'fail') return last
    if (result === 'not-measured') doubt ??= last.detail
  }
  if (!last) return absence(glob, search, staged)
  if (doubt) return unknown(doubt)
  return files.length > 1 ? pass(phrase('delivered.all-pass', { count: files.length, detail: last.detail })) : last
}

export function fileEmpty(glob: string, delivered: Delivered): Promise<Tested> {
  return onEachFile(glob, delivered, async (file) =>
    (await hasNothing(file, delivered)) ? pass(phrase('delivered.empty')) : fail(phrase('delivered.not-empty')),
  )
}

export function fileContains(value: string, delivered: Delivered): Promise<Tested> {
  const { path: glob, rest: wanted } = aboutFile(value)
  return onEachFile(glob, delivered, async (file) => {
    const document = await asDocument(file, delivered)
    if (document) return documentContains(wanted, document)
    return worded(await containsInPieces(wanted, piecesOf(delivered.staged.workspace, file.path)), 'file')
  })
}

export async function fileMatchesSchema(value: string, delivered: Delivered): Promise<Tested> {
  const { path: glob, rest } = aboutFile(value)
  const schema = parseJson(rest)
  if (typeof schema !== 'object' || !schema) return unknown(phrase('delivered.bad-schema'))
  const check = await loadSchemaCheck()
  return onEachFile(glob, delivered, async (file) => {
    const { path, stats } = file
    if (stats && stats.size > LIMITS.producedFileBytes)
      return unknown(phrase('delivered.too-large', { limit: inMegabytes(LIMITS.producedFileBytes) }))
    const document = await asDocument(file, delivered)
    const gap = document?.gaps.find(({ hides }) => hides !== 'formulas')
    if (gap) return unknown(gap.cause)
    let text = document?.texts[0] ?? ''
    if (!document) for await (const piece of piecesOf(delivered.staged.workspace, path)) text += piece
    const json = parseJson(text)
    if (json === undefined) return fail(phrase('delivered.not-json'))
    const misses = check(schema, json, 'file')
    return misses
      ? fail(phrase('delivered.schema-miss', { misses: clip(misses, 300) }))
      : pass(phrase('delivered.valid-json'))
  })
}
