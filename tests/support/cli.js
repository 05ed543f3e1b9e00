// The built command line, as a program that calls it would see it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { createSandbox, ROOT } from './sandbox.js'

export async function sandboxed(options) {
  const sandbox = await createSandbox(options)
  onTestFinished(sandbox.remove)
  return sandbox
}

/** The promise has the running process as `child`. It speaks English, whatever the system's language. */
export function skillwalk({ env }, args, nodeArgs = []) {
  const child = spawn(process.execPath, [...nodeArgs, join(ROOT, 'bin/skillwalk.js'), ...args], {
    env: { SKILLWALK_LANG: 'en', ...env },
  })
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr, json: args.includes('--json') && JSON.parse(stdout) }),
  )
  return Object.assign(ended, { child })
}
