import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { runScripts } from '../../src/engine/scripts'
import { check } from './checks.js'
import { createSandbox, VENV } from './sandbox.js'
import { skillText } from './skills.js'

/** A skill named `tides` in a sandbox. `venv` gives it a `.venv` that has pytest. */
export async function scriptedSkill(files, { venv = false } = {}) {
  const sandbox = await createSandbox({ agents: [] })
  vi.stubEnv('TMPDIR', sandbox.tmp)
  onTestFinished(() => (vi.unstubAllEnvs(), sandbox.remove()))
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), ...files })
  if (venv) symlinkSync(VENV, join(folder, '.venv'))
  const { env } = sandbox
  const { subject } = await check(folder, { env })
  return {
    ...{ sandbox, folder, subject },
    run: (options) => runScripts(subject, { env, signal: new AbortController().signal, onProgress() {}, ...options }),
    /** Linux only. */
    processes: () =>
      readdirSync('/proc').filter((pid) => {
        try {
          return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`HOME=${sandbox.workspaces}`)
        } catch {
          return false
        }
      }),
  }
}

export const runSkill = async (files, options) => (await scriptedSkill(files, options)).run()
export const brief = ({ results }) => results.map(({ name, status }) => `${status} ${name}`).sort()
