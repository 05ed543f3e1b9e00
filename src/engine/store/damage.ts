import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDamage } from '../../domain/model/problem'
import { refusal, Refusal } from '../../messages/problem'

export const DATABASE_FILE = 'skillwalk.db'

const markIn = (dataFolder: string): string => join(dataFolder, `${DATABASE_FILE}-suspect`)

/** A check of the whole file is too slow for every start, so one is asked for when a query meets damage. */
export function noteDamage(error: unknown, dataFolder: string): void {
  try {
    if (isDamage(error)) writeFileSync(markIn(dataFolder), '')
  } catch {
    // Where this cannot be written, the file could not be moved either.
  }
}

export function isSuspect(dataFolder: string): boolean {
  return existsSync(markIn(dataFolder))
}

export function clearSuspicion(dataFolder: string): void {
  rmSync(markIn(dataFolder), { force: true })
}

/** For a file's name. */
export function stamp(): string {
  return new Date().toISOString().replaceAll(':', '-')
}

/** Returns what to tell the user, who must not take an empty history for their own. */
export function setAside(dataFolder: string): Refusal {
  const aside = join(dataFolder, `skillwalk-damaged-${stamp()}.db`)
  // The log may hold the last reviews, and SQLite finds it by the file's name.
  for (const ending of ['-wal', '-shm', '']) {
    const path = join(dataFolder, DATABASE_FILE + ending)
    if (existsSync(path)) renameSync(path, aside + ending)
  }
  clearSuspicion(dataFolder)
  return refusal('database.set-aside', { path: aside })
}
