import { Refusal } from '../../../messages/problem'
import type { Environment } from '../../process/environment'
import { findProgram } from '../../process/programs'
import type { Cli } from '../agent'
import { noLogin } from '../failures'
import type { UserFiles } from './home'

const SOURCES = ['COPILOT_PROVIDER_BASE_URL', 'COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN']
const KEYS = ['API_KEY', 'API_KEY_COMMAND', 'BEARER_TOKEN', 'HEADERS'].map((name) => `COPILOT_PROVIDER_${name}`)

/** It sends its requests all the same, since a local model needs none. */
export function lacksKey(env: Environment): boolean {
  return Boolean(env.COPILOT_PROVIDER_BASE_URL) && !KEYS.some((name) => env[name])
}

/** Live, it would wait for /login until the time is up. It also takes the login of `gh`. */
export function requireLogin(cli: Cli, { state, providers }: UserFiles): void {
  const hasAccount = Object.keys(state).some((key) => /logged|token/i.test(key))
  const hasOther = Object.keys(providers).length > 0 || SOURCES.some((name) => cli.env[name])
  if (!hasAccount && !hasOther && !findProgram('gh', cli.env)) throw new Refusal(noLogin(cli))
}
