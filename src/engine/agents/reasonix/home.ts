// A home of Reasonix's own for one workspace. It then looks in none of the user's folders, and keeps its history here.
import { cpSync, mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { stringify } from 'smol-toml'
import type { Environment } from '../../process/environment'
import type { Place, StagedSkill, Wanted } from '../agent'
import { filesOf, TAP, writePrivately } from '../channels'
import { withoutMocked } from '../mocked'
import { lend, namesBesides, namesIn } from '../own-home'
import { fromHome, homeOf, withImports, without } from '../user-files'
import { userConfig, userFolder, userHooks, userPackages, type Config } from './settings'
import { installTap } from './tap'

const LENT = ['commands', 'output-styles', 'mcp-state', 'mcp-activation.json']
const INSTRUCTIONS = ['REASONIX', 'AGENTS', 'CLAUDE'].flatMap((name) => [`${name}.md`, `${name}.local.md`])
const NOT_CLEAN = ['system_prompt', 'system_prompt_file', 'output_style']
const OTHER_AGENTS = ['.agents', '.agent', '.claude']

export const ownFolder = ({ scratch }: Pick<Place, 'scratch'>): string => join(scratch, 'reasonix')

export function variablesForHome(home: string): Environment {
  return {
    ...{ REASONIX_HOME: home, REASONIX_STATE_HOME: home, REASONIX_CACHE_HOME: join(home, 'cache') },
    // Each attempt would count as a new install, and a walkthrough would ask for consent every time.
    REASONIX_TELEMETRY: '0',
  }
}

export function serversFor(env: Environment, wanted: Wanted): Record<string, Config['plugins'][number]> {
  const theirs = wanted.kind === 'mine' ? userConfig(env).plugins : []
  const staged = Object.entries(wanted.mcpServers).map(([name, server]) => ({
    ...{ name, ...server },
    ...('url' in server && { type: 'http' }),
  }))
  const byName = (servers: Config['plugins']): ReturnType<typeof serversFor> =>
    Object.fromEntries(servers.map((server) => [server.name, server]))
  return { ...withoutMocked(byName(theirs), wanted.mocked), ...byName(staged) }
}

function lendSkills(env: Environment, { skills }: Config, skill: StagedSkill): void {
  const others = env.REASONIX_HOME ? [] : OTHER_AGENTS.map((name) => join(homeOf(env), name))
  const excluded = skills.excluded_paths.map((path) => resolve(fromHome(path, homeOf(env))))
  const roots = [userFolder(env), ...others].map((folder) => join(folder, 'skills'))
  for (const root of roots.filter((each) => !excluded.includes(each)))
    lend(root, join(ownFolder(skill), 'skills'), namesBesides(root, skill.name))
}

function lendTheirs(env: Environment, user: Config, skill: StagedSkill): void {
  const [from, home] = [userFolder(env), ownFolder(skill)]
  lend(from, home, LENT)
  lendSkills(env, user, skill)
  // Copies, since the model may add to its memory.
  const copy = (source: string, target: string): void => cpSync(source, target, { recursive: true, dereference: true })
  lend(from, home, withImports(from, INSTRUCTIONS), copy)
  lend(env.REASONIX_STATE_HOME || from, home, ['memory'], copy)
}

function configFor(env: Environment, user: Config, wanted: Wanted, skill: StagedSkill): object {
  const isMine = wanted.kind === 'mine'
  const { agent, skills, statusline, ...rest } = user
  const file = agent.system_prompt_file
  const staged = namesIn(dirname(skill.folder))
  return {
    ...rest,
    ...(isMine && { statusline }),
    agent: isMine
      ? { ...agent, system_prompt_file: file && resolve(userFolder(env), file) }
      : without(agent, NOT_CLEAN),
    skills: {
      ...{ ...skills, paths: isMine ? skills.paths : [] },
      // A skill that the user has turned off is their own copy.
      disabled_skills: skills.disabled_skills.filter((name) => !staged.includes(name)),
    },
    plugins: Object.values(serversFor(env, wanted)),
    notifications: { enabled: false },
  }
}

/** `user` is their configuration, with any rules of ours. Returns the variables for Reasonix to run with. */
export function makeHome(env: Environment, user: Config, wanted: Wanted, skill: StagedSkill): Environment {
  const [from, home, isMine] = [userFolder(env), ownFolder(skill), wanted.kind === 'mine']
  mkdirSync(home, { recursive: true })
  // It reads instructions from each folder up to the nearest with a `.git`. Git itself passes over an empty one.
  mkdirSync(join(skill.scratch, '.git'), { recursive: true })
  // It takes a key from this file alone, and never from the environment.
  lend(from, home, ['.env'])
  if (isMine) lendTheirs(env, user, skill)
  writePrivately(home, 'config.toml', stringify(configFor(env, user, wanted, skill), { numbersAsFloat: true }))

  const packages = isMine ? userPackages(env).map((each) => ({ ...each, root: resolve(from, each.root) })) : []
  writePrivately(home, 'plugin-packages.json', { version: 1, plugins: [...packages, installTap(home, env)] })
  const { hooks, ...settings } = isMine ? userHooks(env) : { hooks: {} as Record<string, unknown[]> }
  const ours = wanted.isLive ? TAP.flatMap((each) => each.hooks.map(({ command }) => ({ command }))) : []
  writePrivately(home, 'settings.json', { ...settings, hooks: { ...hooks, Stop: [...ours, ...(hooks.Stop ?? [])] } })
  return { ...env, ...variablesForHome(home), SKILLWALK_HOOKS: filesOf(skill).hooks }
}
