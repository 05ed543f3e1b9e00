import { app } from 'electron'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dataFolder } from '../engine/paths'
import { DATABASE_FILE } from '../engine/store/damage'

const file = (): string => join(app.getPath('userData'), 'starts-at-home')

/** Only the engine knows whether a walkthrough will resume, and the window does not wait for it. In doubt, one may. */
export function mayResume(): boolean {
  try {
    return readFileSync(file(), 'utf8') !== app.getVersion()
  } catch {
    return existsSync(join(dataFolder(), DATABASE_FILE))
  }
}

export function noteResumes(resumes: boolean): void {
  try {
    writeFileSync(file(), resumes ? '' : app.getVersion())
  } catch {
    // The next launch may then show the wrong screen for a moment.
  }
}
