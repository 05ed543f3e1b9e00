import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { writeFiles } from './sandbox.js'

export const skillText = (body = 'Look the tide up.', front = '') =>
  `---\nname: tides\ndescription: Tide times. Use when asked about tides.\n${front}---\n${body}\n`

export function tempFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'sw-')))
  onTestFinished(() => {
    try {
      rmSync(folder, { recursive: true, force: true })
    } catch (error) {
      // Windows keeps a database that a test has left open.
      if (process.platform !== 'win32') throw error
    }
  })
  return folder
}

/** A valid skill named `tides`, with these files added or replaced. */
export const tempSkill = (files = {}) => writeFiles(join(tempFolder(), 'tides'), { 'SKILL.md': skillText(), ...files })
