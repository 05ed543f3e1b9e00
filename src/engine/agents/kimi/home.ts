// A folder of Kimi Code's own for one attempt, which takes its history with it.
import { hash } from 'node:crypto'
import { copyFileSync, existsSync, mkdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { stringify } from 'smol-toml'
import { NOT_HIDDEN } from '../../../domain/model/agent'
import { slashed } from '../../paths'
import type { Environment } from '../../process/environment'
import { isWindows } from '../../process/windows'
import type { Place, StagedSkill, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { lend, namesBesides, namesIn } from '../own-home'
import { fromHome, homeOf, isFolder } from '../user-files'
import { userConfig, userFolder, userServers, type Config } from './settings'

/** Whole folders, since it replaces a token's file as it renews it. `oauth` has the locks that keep two from doing so at once. */
const LOGIN = ['credentials', 'oauth']
const COPIED = ['device_id', 'region', 'tui.toml']
const MINE = { linked: ['agents', 'plugins'], copied: ['AGENTS.md', 'SYSTEM.md'] }

export interface Hook {
  readonly event: string
  readonly command: string
  readonly matcher?: string
  readonly timeout?: number
}

export const ownFolder = ({ scratch }: Place): string => join(scratch, 'kimi')

export function variablesForHome(folder: string): Environment {
  // With no older Kimi CLI to find, it does not offer to take its settings over.
  return { KIMI_CODE_HOME: folder, KIMI_SHARE_DIR: join(folder, 'none'), KIMI_CODE_NO_AUTO_UPDATE: '1' }
}

/** It reads these from the user's real home, which its commands and some logins need too. */
export function notHidden(env: Environment): string[] {
  const names = namesIn(join(homeOf(env), '.agents')).map((name) => name.toLowerCase())
  return [
    ...(names.includes('agents.md') ? [NOT_HIDDEN.memory] : []),
    ...(names.includes('agents') ? [NOT_HIDDEN['subagent-roles']] : []),
  ]
}

/** A stand-in for each of the user's folders of skills, without their copy of the one under test. */
function lendSkills(env: Environment, skill: StagedSkill): string[] {
  const extra = userConfig(env).extra_skill_dirs.map((path) => resolve(skill.workspace, fromHome(path, homeOf(env))))
  const roots = [join(userFolder(env), 'skills'), join(homeOf(env), '.agents/skills'), ...extra].filter(existsSync)
  return roots.map((root, index) => {
    const standIn = join(ownFolder(skill), 'lent', `${index}`)
    const names = namesBesides(root, skill.name)
    const folders = names.filter((name) => isFolder(join(root, name)))
    lend(root, standIn, folders)
    // A lone Markdown file is a skill too.
    lend(
      root,
      standIn,
      names.filter((name) => name.endsWith('.md')),
      copyFileSync,
    )
    return standIn
  })
}

/** Named outright, since it would otherwise add the user's, and look in a repository above the workspace. */
export function skillFolders(env: Environment, { kind }: Wanted, skill: StagedSkill): string[] {
  return [dirname(skill.folder), ...(kind === 'mine' ? lendSkills(env, skill) : [])]
}

/** The note by which it remembers that the user trusts a folder. */
export function trustWorkspace(place: Place): void {
  const root = isWindows() ? slashed(place.workspace).toLowerCase() : place.workspace
  const folder = join(ownFolder(place), 'workspace-trust')
  mkdirSync(folder, { recursive: true })
  writePrivately(folder, `wd_${basename(root)}_${hash('sha256', root).slice(0, 12)}`, { root, trustedAt: Date.now() })
}

function configFor(theirs: Config, { kind, effort, hasNoTools }: Wanted, ours: readonly Hook[]): object {
  const { extra_skill_dirs, extra_agent_dirs, hooks, thinking, ...rest } = theirs
  return {
    ...{ ...rest, default_permission_mode: 'manual', default_plan_mode: false },
    ...(kind === 'mine' && { extra_agent_dirs }),
    hooks: [...(kind === 'mine' ? hooks : []), ...ours],
    thinking: effort ? { ...thinking, enabled: true, effort } : thinking,
    // An empty list would allow them all.
    ...(hasNoTools && { tools: { enabled: ['mcp__none__none'] } }),
  }
}

export function writeConfig(env: Environment, wanted: Wanted, place: Place, hooks: readonly Hook[]): void {
  const config = configFor(userConfig(env), wanted, hooks)
  writePrivately(ownFolder(place), 'config.toml', stringify(config, { numbersAsFloat: true }))
}

export function serversFor(env: Environment, { kind, mcpServers }: Wanted): Record<string, object> {
  return { ...(kind === 'mine' && userServers(env)), ...mcpServers }
}

/** All but its configuration. Returns the variables to start it with. */
export function makeHome(env: Environment, wanted: Wanted, place: Place): Environment {
  const [from, home] = [userFolder(env), ownFolder(place)]
  mkdirSync(home, { recursive: true })
  // It would make this itself at the first renewal, but then each attempt would have locks of its own.
  if (existsSync(join(from, 'credentials'))) mkdirSync(join(from, 'oauth'), { recursive: true })
  // It downloads ripgrep and fd to `bin`.
  lend(from, home, [...LOGIN, 'bin', ...(wanted.kind === 'mine' ? MINE.linked : [])])
  lend(from, home, [...COPIED, ...(wanted.kind === 'mine' ? MINE.copied : [])], copyFileSync)
  return {
    ...env,
    ...variablesForHome(home),
    // Its default is ten tries over two and a half minutes. Six take under 20 seconds.
    ...{ KIMI_LOOP_MAX_ATTEMPTS_PER_STEP: '6', KIMI_CODE_INFINITE_RETRY: '0' },
    // One short conversation needs no watchers and no index of conversations.
    ...{ KIMI_CODE_WATCH: '0', KIMI_CODE_PERSISTENCE_MINIDB_READMODEL: '0' },
    ...(wanted.effort && { KIMI_MODEL_THINKING_EFFORT: wanted.effort }),
    // Only its log names a server that did not start.
    KIMI_LOG_LEVEL: 'warn',
  }
}
