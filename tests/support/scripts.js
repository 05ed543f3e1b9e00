import { once } from 'node:events'
import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { runScripts } from '../../src/engine/scripts'
import { accessOf, whyUnconfined } from '../../src/engine/scripts/access'
import { check } from './checks.js'
import { createSandbox, VENV } from './sandbox.js'
import { skillText } from './skills.js'
import { worded } from './words.js'

/** A skill named `tides` in a sandbox. `venv` gives it a `.venv` that has pytest. */
export async function scriptedSkill(files, { venv = false, confines = true, allowsNetwork = false, before } = {}) {
  const sandbox = await createSandbox({ agents: [], confines })
  vi.stubEnv('TMPDIR', sandbox.tmp)
  onTestFinished(() => (vi.unstubAllEnvs(), sandbox.remove()))
  const given = typeof files === 'function' ? files(sandbox) : files
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), ...given })
  if (venv) symlinkSync(VENV, join(folder, '.venv'))
  await before?.(sandbox, folder)
  const { env } = sandbox
  const { subject } = await check(folder, { env })
  const access = accessOf(subject, await whyUnconfined(env), allowsNetwork)
  const conditions = { env, access, signal: new AbortController().signal }
  return {
    ...{ sandbox, folder, subject, conditions },
    run: async (options) => worded(await runScripts(subject, { ...conditions, onProgress() {}, ...options })),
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

/** A server on loopback that counts its callers. */
export async function listener() {
  const heard = { calls: 0 }
  const server = createServer((request, response) => response.end(`call ${(heard.calls += 1)}`))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  return Object.assign(heard, { url: `http://127.0.0.1:${server.address().port}/` })
}
