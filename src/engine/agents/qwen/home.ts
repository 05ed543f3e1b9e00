// A home of Qwen Code's own for one workspace. The administrator's settings lie elsewhere, and so hold as they are.
import { copyFileSync, mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Environment } from '../../process/environment'
import type { Place, StagedSkill } from '../agent'
import { filesOf, writePrivately } from '../channels'
import { giveBack, lend, namesIn } from '../own-home'
import { homeOf, installedSkills, variablesIn, withImports } from '../user-files'
import { HOOK_VARIABLES } from './hooks'
import { profile } from './profile'
import { settingsFor, type Isolation } from './settings'
import { userFolder, userSettings } from './user'

/** Linked, and never copied. Without `updates`, it would run the version that was first installed. */
const ALWAYS = ['.env', 'updates', 'locales', 'installation_id']
/** It renews one by putting a new file in the link's place. */
const SERVER_TOKENS = ['mcp-oauth-tokens.json', 'mcp-oauth-tokens-v2.json']
const MINE = ['commands', 'agents', 'rules', 'workflows', 'output-styles', ...SERVER_TOKENS]
const ENABLEMENT = 'extension-enablement.json'
/** Copies, since it writes to them. */
const REWRITTEN = ['output-language.md', join('extensions', ENABLEMENT), join('extension-store', 'state.json')]

const ownFolder = ({ scratch }: Place): string => join(scratch, 'home')

function lendMine(from: string, home: string, skill: StagedSkill, memoryNames: readonly string[]): void {
  const skills = installedSkills([join(from, 'skills')], skill.name).others.map((each) =>
    join('skills', basename(each)),
  )
  const extensions = namesIn(join(from, 'extensions')).filter((name) => name !== ENABLEMENT)
  lend(from, home, [...MINE, ...skills, ...extensions.map((name) => join('extensions', name))])
  lend(from, home, [...REWRITTEN, ...withImports(from, memoryNames)], copyFileSync)
}

/** Once its home is moved, `$NAME` in its settings no longer finds what ~/.env has. */
function namedInSettings(env: Environment, settings: object): Environment {
  const names = new Set(JSON.stringify(settings).match(/(?<=\$\{?)\w+/g))
  const nearer = variablesIn(join(userFolder(env), '.env'))
  const all = Object.entries(variablesIn(join(homeOf(env), '.env')))
  return Object.fromEntries(all.filter(([name]) => names.has(name) && !(name in nearer)))
}

/** Makes the home, and returns the environment that has it used. */
export function makeHome(env: Environment, isolation: Isolation, skill: StagedSkill): Environment {
  const [from, home, user] = [userFolder(env), ownFolder(skill), userSettings(env)]
  const isMine = isolation.kind === 'mine'
  mkdirSync(home, { recursive: true })
  lend(from, home, ALWAYS)
  if (isMine) lendMine(from, home, skill, [user.context.fileName ?? [profile.ruleFile, 'AGENTS.md']].flat())
  writePrivately(home, 'settings.json', settingsFor(user, isolation, skill))
  return {
    ...{ ...namedInSettings(env, user), ...env, ...HOOK_VARIABLES },
    // They take the place of the system prompt.
    ...(!isMine && { QWEN_SYSTEM_MD: 'false', QWEN_SYSTEM_IDENTITY_MD: 'false' }),
    ...{ QWEN_HOME: home, QWEN_RUNTIME_DIR: home, SKILLWALK_HOOKS: filesOf(skill).hooks },
    QWEN_CODE_TRUSTED_FOLDERS_PATH: writePrivately(home, 'trustedFolders.json', { [skill.workspace]: 'TRUST_FOLDER' }),
    // It would start itself a second time, ask the model for a title, and send a prompt before its servers are up.
    ...{ QWEN_CODE_NO_RELAUNCH: 'true', QWEN_DISABLE_AUTO_TITLE: '1', QWEN_CODE_LEGACY_MCP_BLOCKING: '1' },
  }
}

export function tokenKeeper(env: Environment, place: Place): () => void {
  const from = userFolder(env)
  return () => giveBack(from, ownFolder(place), SERVER_TOKENS)
}
