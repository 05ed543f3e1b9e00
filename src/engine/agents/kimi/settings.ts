// The user's own settings, which are only ever read.
import { basename, join } from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../process/environment'
import { homeOf, readUserSettings, readUserToml } from '../user-files'

const Config = z.looseObject({
  extra_skill_dirs: z.array(z.string()).catch([]),
  hooks: z.array(z.unknown()).catch([]),
  thinking: z.looseObject({}).optional().catch(undefined),
})
export type Config = z.infer<typeof Config>

const Account = z.object({ 'managed:kimi-code': z.object({ oauth: z.object({ key: z.string() }) }) })

const McpFile = z.object({
  mcpServers: z.record(z.string(), z.looseObject({ enabled: z.boolean().optional() })).default({}),
})

export const userFolder = (env: Environment): string => env.KIMI_CODE_HOME || join(homeOf(env), '.kimi-code')

export const userConfig = (env: Environment): Config => readUserToml(join(userFolder(env), 'config.toml'), Config)

/** Less those that the user has turned off. */
export function userServers(env: Environment): Record<string, object> {
  const { mcpServers } = readUserSettings(join(userFolder(env), 'mcp.json'), McpFile)
  return Object.fromEntries(Object.entries(mcpServers).filter(([, { enabled }]) => enabled !== false))
}

/** The folder that is there while it renews an account's token. The token's name depends on the account's region. */
export function loginLock(env: Environment): string {
  const key = Account.safeParse(userConfig(env).providers).data?.['managed:kimi-code'].oauth.key ?? 'kimi-code'
  return join(userFolder(env), 'oauth', `${basename(key)}.lock`)
}
