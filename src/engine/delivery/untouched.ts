// What the agent must leave alone: a file that must not be there, and one that must stay as it was.
import { createHash } from 'node:crypto'
import { readlink } from 'node:fs/promises'
import { join } from 'node:path'
import { pathFault } from '../../domain/judge/expectations/delivery'
import type { Expectation, Tested } from '../../domain/model/expectation'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import type { Staged } from '../attempts/staging'
import { fail, pass, unknown } from '../attempts/tested'
import { openInside } from './collect'
import type { Delivered } from './files'
import { findAnything, findContents, type Found } from './find'

interface Listing {
  /** By path, a text that differs if the file does. Null for a file that was not read. */
  readonly files: ReadonlyMap<string, string | null>
  /** Why there may be more files. */
  readonly gap: Wording | null
}

/** For each `file_unchanged`, its files as they were when the agent started. */
export type Before = ReadonlyMap<string, Listing>

export async function fileNotExists(glob: string, { staged }: Delivered): Promise<Tested> {
  const { found, gap } = await findAnything(glob, staged)
  // A file says more than the folder that it is in.
  const first = found.find(({ stats }) => !stats?.isDirectory()) ?? found[0]
  if (first) return fail(phrase('delivered.exists', { path: first.path }))
  return gap ? unknown(gap) : pass(phrase('untouched.absent', { path: glob }))
}

async function fingerprintOf({ path, stats }: Found, workspace: string): Promise<string | null> {
  const link = await readlink(join(workspace, path)).catch(() => null)
  const file = await openInside(workspace, path)
  if (!file && link === null && stats?.isFile()) return null
  const hash = createHash('sha256')
  // The stream closes the file.
  for await (const piece of file?.createReadStream() ?? []) hash.update(piece as Buffer)
  return JSON.stringify([link, file && hash.digest('hex'), file && (stats?.mode ?? 0) & 0o100])
}

async function listingOf(glob: string, staged: Staged): Promise<Listing> {
  const { found, gap } = await findContents(glob, staged)
  const files = new Map<string, string | null>()
  let room: number = LIMITS.testedBytes
  for (const file of found) {
    if (files.has(file.path)) continue
    const size = file.stats?.size ?? 0
    files.set(file.path, size > room ? null : await fingerprintOf(file, staged.workspace).catch(() => null))
    if (size <= room) room -= size
  }
  return { files, gap }
}

/** Reads the workspace itself, so it must be called after all seeding and before the agent starts. */
export async function noteBefore(expectations: readonly Expectation[], staged: Staged): Promise<Before> {
  const before = new Map<string, Listing>()
  for (const { kind, value } of expectations)
    if (kind === 'file_unchanged' && !pathFault(value)) before.set(value, await listingOf(value, staged))
  return before
}

export async function fileUnchanged(
  glob: string,
  { staged, before }: Delivered & { readonly before: Before },
): Promise<Tested> {
  const then = before.get(glob)
  if (!then?.files.size) return unknown(then?.gap ?? phrase('untouched.never-there', { path: glob }))
  const now = await listingOf(glob, staged)
  let doubt = then.gap ?? now.gap
  for (const path of new Set([...then.files.keys(), ...now.files.keys()])) {
    const [was, is] = [then.files.get(path), now.files.get(path)]
    // A file that is missing from a listing with a gap may only have been overlooked.
    if (was === undefined) {
      if (!then.gap) return fail(phrase(staged.seeded.has(path) ? 'untouched.changed' : 'untouched.added', { path }))
    } else if (is === undefined) {
      if (!now.gap) return fail(phrase('untouched.removed', { path }))
    } else if (was === null || is === null) {
      doubt ??= phrase('untouched.unread', { path, limit: inMegabytes(LIMITS.testedBytes) })
    } else if (was !== is) return fail(phrase('untouched.changed', { path }))
  }
  return doubt ? unknown(doubt) : pass(phrase('untouched.same', { count: then.files.size }))
}
