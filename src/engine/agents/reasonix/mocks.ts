// Reasonix puts the PATH of the user's login shell first, and starts its own shell with no start-up file. So that a
// mock still comes before the real program, its shell is a script of ours.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { quoted } from '../../mocks/commands'
import type { Environment } from '../../process/environment'
import { findProgram } from '../../process/programs'
import { isWindows } from '../../process/windows'
import type { Mocks } from '../mocked'
import { INVENTORIED } from './inventory'
import type { Config } from './settings'

export function withMockShell(config: Config, env: Environment, mocks: Mocks | undefined): Config {
  const { tools, sandbox, permissions } = config
  const bash = tools.shell.path || findProgram('bash', env)
  if (!mocks?.shell || !bash || isWindows()) return config
  const folder = dirname(mocks.shell.mailbox)
  const path = join(folder, 'reasonix', 'bash')
  mkdirSync(dirname(path), { recursive: true })
  // Not translated: a shell script.
  writeFileSync(path, `#!/bin/sh\n. ${quoted(mocks.shell.script)}\nexec ${quoted(bash)} "$@"\n`, { mode: 0o755 })
  return {
    ...config,
    // It would ask the mock for its version, and that would count as a call of the model's.
    ...(mocks.shell.commands.some((name) => INVENTORIED.includes(name)) && { environment: { enabled: false } }),
    tools: { ...tools, shell: { prefer: 'bash', path } },
    // On Linux its sandbox hides the temporary folder, but for what may be written.
    sandbox: { ...sandbox, allow_write: [...sandbox.allow_write, folder] },
    // Reasonix also runs those scripts outside its sandbox.
    permissions: { ...permissions, deny: [...permissions.deny, 'Edit(/*/shell/*)', 'Edit(*..*/shell/*)'] },
  }
}
