// Keeps the workspaces that took work to make. An entry appears and goes by one rename, so no process sees half of one.
import { randomBytes } from 'node:crypto'
import { constants, existsSync } from 'node:fs'
import { cp, mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseJson } from '../../domain/model/json'
import { LIMITS } from '../../domain/model/limits'
import { refusal } from '../../messages/problem'
import { createPlace, removePlace } from '../attempts/workspace'
import type { Place } from '../agents/agent'
import { isRunning } from '../process/processes'
import { moveAnchors } from './anchors'
import { surveyOf, type Survey } from './survey'

const [SURVEY, FILES] = ['survey.json', 'files']
const COPY = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE }
const TRIES = 3

/** By entry: those that this process is making. */
const making = new Map<string, Promise<void>>()

const passing = (shelf: string): string => join(shelf, `passing-${process.pid}-${randomBytes(4).toString('hex')}`)
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 })

async function surveyAt(entry: string): Promise<Survey | undefined> {
  return parseJson(await readFile(join(entry, SURVEY), 'utf8').catch(() => '')) as Survey | undefined
}

async function discard(shelf: string, name: string): Promise<void> {
  const away = passing(shelf)
  // Another process may have been first.
  await rename(join(shelf, name), away).catch(() => undefined)
  await remove(away)
}

/** Those used longest ago go first, and so does what a process that died has left. */
async function trim(shelf: string): Promise<void> {
  const entries: { name: string; usedAt: number; bytes: number }[] = []
  for (const name of await readdir(shelf)) {
    const owner = /^passing-(\d+)-/.exec(name)?.[1]
    const stats = await stat(join(shelf, name)).catch(() => null)
    if (owner && !isRunning(Number(owner))) await remove(join(shelf, name))
    if (!owner && stats)
      entries.push({ name, usedAt: stats.mtimeMs, bytes: (await surveyAt(join(shelf, name)))?.bytes ?? 0 })
  }
  let total = 0
  for (const [index, { name, bytes }] of entries.sort((a, b) => b.usedAt - a.usedAt).entries()) {
    total += bytes
    if (index >= LIMITS.keptWorkspaces || total > LIMITS.keptWorkspaceBytes) await discard(shelf, name)
  }
}

async function shelve(shelf: string, key: string, make: (place: Place) => Promise<void>): Promise<void> {
  const entry = join(shelf, key)
  if (await surveyAt(entry)) return
  // What is there is damaged.
  if (existsSync(entry) && !(await surveyAt(entry))) await discard(shelf, key)
  const [place, partial] = [await createPlace(), passing(shelf)]
  try {
    await make(place)
    const survey = await surveyOf(place.workspace)
    await mkdir(partial, { recursive: true, mode: 0o700 })
    await cp(place.workspace, join(partial, FILES), COPY)
    await writeFile(join(partial, SURVEY), JSON.stringify(survey))
    // Of two processes that made it at once, the first one's is used by both.
    await rename(partial, entry).catch((error: unknown) => {
      if (!existsSync(entry)) throw error
    })
  } finally {
    await Promise.all([removePlace(place), remove(partial)])
  }
  await trim(shelf)
}

type Copied = Pick<Survey, 'files' | 'anchored'>

/** The files have the hashes of their new place. */
async function movedTo(workspace: string, { origin, files, anchored }: Survey): Promise<Copied> {
  const hashes = await moveAnchors(anchored, origin, workspace)
  return { anchored, files: files.map(([path, hash]) => [path, hash && (hashes.get(path) ?? hash)]) }
}

export interface Entry {
  /** The folder that keeps it. */
  readonly shelf: string
  readonly key: string
}

export const isKept = ({ shelf, key }: Entry): boolean => existsSync(join(shelf, key, SURVEY))

interface Wanted extends Entry {
  readonly make: (place: Place) => Promise<void>
  /** The paths that the workspace has already. */
  readonly taken: ReadonlyMap<string, string>
}

/** Copies the workspace of this key into another, and makes it first if it is not kept. */
export async function copyKept(wanted: Wanted, workspace: string, tries = TRIES): Promise<Copied> {
  const { shelf, key, make, taken } = wanted
  const entry = join(shelf, key)
  // Another attempt's failure is not passed on, since it may only have been cancelled.
  while (making.has(entry)) await making.get(entry)?.catch(() => undefined)
  const made = shelve(shelf, key, make).finally(() => making.delete(entry))
  making.set(entry, made)
  await made
  const survey = await surveyAt(entry)
  const clash = survey?.files.find(([path]) => taken.has(path))
  if (clash) throw refusal('case-fixture.clash', { name: clash[0] })
  try {
    await utimes(entry, new Date(), new Date())
    await cp(join(entry, FILES), workspace, COPY)
    if (survey && (await surveyAt(entry))?.origin === survey.origin) return await movedTo(workspace, survey)
  } catch (error) {
    if (survey && (await surveyAt(entry))?.origin === survey.origin) throw error
  }
  // It was removed to make room, while it was being copied.
  if (tries <= 1) throw refusal('workspaces.not-kept', { folder: shelf })
  for (const [path] of survey?.files ?? []) await remove(join(workspace, path))
  return copyKept(wanted, workspace, tries - 1)
}
