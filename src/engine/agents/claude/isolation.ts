import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { Refusal } from '../../../domain/problem'
import type { Environment } from '../../environment'
import { decode } from '../../text'
import type { Cli, Place } from '../agent'

/** What `--setting-sources project` would drop, and the user's login, provider or choice of model needs. */
const PASSED_ON = [
  ...['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'forceLoginMethod'],
  ...['forceLoginOrgUUID', 'model', 'modelOverrides', 'effortLevel', 'alwaysThinkingEnabled', 'language'],
]
const HOOKS = ['SessionStart', 'PermissionRequest', 'Stop']
/** Set when Skillwalk was itself started from inside Claude Code. The agent would take itself for a child session. */
const PARENT_SESSION = /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|CHILD_SESSION|SSE_PORT)|CLAUDE_PROJECT_DIR)$/

const UserSettings = z.looseObject({
  env: z.record(z.string(), z.coerce.string()).default({}),
  permissions: z.object({ deny: z.array(z.string()).default([]) }).default({ deny: [] }),
})

function readUserSettings(env: Environment): z.infer<typeof UserSettings> {
  const path = join(env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? homedir(), '.claude'), 'settings.json')
  try {
    return UserSettings.parse(JSON.parse((existsSync(path) ? decode(readFileSync(path))?.trim() : '') || '{}'))
  } catch {
    // The parser's own message would quote the file, which may hold a key.
    throw new Refusal(`${path} is not valid settings JSON, and your login may depend on it.`, 'Correct that file.')
  }
}

/** The `clean` set-up: the user's login and model, with none of their skills, memory, hooks or MCP servers. */
export function isolate(cli: Cli, { scratch }: Place): { args: string[]; env: Environment; hooksFile: string } {
  const user = readUserSettings(cli.env)
  const hooksFile = join(scratch, 'hooks.jsonl')
  const hook = [{ hooks: [{ type: 'command', command: '{ cat; echo; } >> "$SKILLWALK_HOOKS"' }] }]
  const settings = {
    ...Object.fromEntries(PASSED_ON.map((key) => [key, user[key]])),
    // What the user forbids stays forbidden. What they allow is asked for, as it would be of a new user.
    permissions: user.permissions,
    hooks: Object.fromEntries(HOOKS.map((name) => [name, hook])),
  }
  const settingsFile = join(scratch, 'settings.json')
  writeFileSync(settingsFile, JSON.stringify(settings), { mode: 0o600 })

  const env = {
    // Its default is ten retries over three minutes.
    CLAUDE_CODE_MAX_RETRIES: '2',
    ...Object.fromEntries(Object.entries(cli.env).filter(([name]) => !PARENT_SESSION.test(name))),
    // Keys stay in the environment, and so off the disk.
    ...user.env,
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    // The plain screen keeps scrollback and lets the mouse select text.
    CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN: '1',
    SKILLWALK_HOOKS: hooksFile,
  }
  return { args: ['--setting-sources', 'project', '--strict-mcp-config', '--settings', settingsFile], env, hooksFile }
}
