import { existsSync, readFileSync } from 'node:fs'
import type { Environment } from '../../process/environment'
import type { Place, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { withoutMocked, type Mocks } from '../mocked'
import { userServers } from './home'

/** Nothing real is reached, so nobody need be asked. */
export function mockRules(mocks: Mocks | undefined): string[] {
  const { servers = {}, shell } = mocks ?? {}
  return [
    ...Object.keys(servers).map((name) => `mcp__${name}`),
    ...(shell?.commands ?? []).map((name) => `Bash(${name} *)`),
  ]
}

/** It sources that file before each command, after the user's profile. Its own calls to `git` or `gh` stay real. */
export function mockVariables(mocks: Mocks | undefined, { scratch }: Place, env: Environment): Environment {
  if (!mocks?.shell) return {}
  const files = [env.CLAUDE_ENV_FILE ?? '', mocks.shell.script].filter(existsSync)
  return {
    CLAUDE_ENV_FILE: writePrivately(scratch, 'env.sh', files.map((path) => readFileSync(path, 'utf8')).join('\n')),
  }
}

/**
 * With `mine`, a plugin or a connector may bring the real server under a longer name. So beside a mock it gets only the
 * user's own other servers, and these are they. Null where it can be left to find them all.
 */
export function serversBesideMocks(env: Environment, { kind, mocked }: Wanted): object | null {
  if (kind === 'clean' || !mocked?.servers.length) return null
  return withoutMocked((userServers(env) ?? {}) as Record<string, unknown>, mocked)
}
