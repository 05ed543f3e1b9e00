import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Cli } from '../agent'
import { tableAt, type Config } from './config'
import { userHome } from './home'

const KEYS = ['CODEX_API_KEY', 'CODEX_ACCESS_TOKEN', 'OPENAI_API_KEY']

/** Its provider wants a login, and there is certainly none. One in the keyring cannot be seen, and is taken to be there. */
export function lacksLogin(cli: Cli, theirs: Config): boolean {
  const name = typeof theirs.model_provider === 'string' ? theirs.model_provider : 'openai'
  const provider = tableAt(tableAt(theirs, 'model_providers'), name)
  const hasOwnKey = Boolean(provider.env_key ?? provider.experimental_bearer_token ?? provider.auth)
  return (
    (name === 'openai' || (provider.requires_openai_auth === true && !hasOwnKey)) &&
    theirs.cli_auth_credentials_store === 'file' &&
    !existsSync(join(userHome(cli), 'auth.json')) &&
    !KEYS.some((key) => cli.env[key])
  )
}
