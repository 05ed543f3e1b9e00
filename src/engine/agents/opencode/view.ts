// OpenCode is shown a stand-in for each of the user's folders. It would write in the real ones, and nothing else hides a skill there.
import { cpSync, mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Environment } from '../../process/environment'
import type { Place, Wanted } from '../agent'
import { writePrivately } from '../channels'
import { lend, namesIn } from '../own-home'
import { homeOf } from '../user-files'
import { anchored, CONFIG_FILES, configFolders, parseConfig, readConfig, writtenConfigs, type Written } from './written'

/** What `clean` leaves out of a configuration, in both of its forms. All else may be a login or a guard. */
const ADDITIONS = ['mcp', 'instructions', 'command', 'commands', 'references', 'reference', 'plugins']
/** They hold permissions. For `clean`, our plugin drops the rest. */
const AGENTS = /^(agent|mode)s?$/
const PLUGINS = ['plugin', 'plugins']
/** Skills are named one by one, and a plugin finds its packages from where it really is. */
const NEVER_SHOWN = /^(skills?|plugins?|bin|node_modules|package(-lock)?\.json|bun\.lockb?|\.gitignore)$/

export const isOn = (flag: string | undefined): boolean => /^(1|true)$/i.test(flag ?? '')

/** A package's name, or a file's. */
function nameOf(plugin: unknown): string {
  const spec = String(Array.isArray(plugin) ? plugin[0] : plugin)
  return /^(file:|[./~]|\w:)/.test(spec)
    ? spec.replace(/\/(dist\/|src\/)?index\.\w+$/, '').replace(/.*[\\/]/, '')
    : spec
}

/** Some logins come as plugins. */
const isLogin = (plugin: unknown): boolean => /auth(?!or(?!i[sz]))/i.test(nameOf(plugin))

export function loginPlugins(env: Environment): string[] {
  const folders = Object.values(configFolders(env)).filter((folder) => folder !== undefined)
  const files = folders.flatMap((folder) => PLUGINS.flatMap((name) => namesIn(join(folder, name))))
  return [...writtenConfigs(env).flatMap(({ plugin = [] }) => plugin), ...files].filter(isLogin).map(nameOf)
}

function show(from: string, to: string, paths: readonly string[]): void {
  for (const path of paths) {
    try {
      lend(from, to, [path])
    } catch {
      // On Windows a file's link cannot cross drives.
      lend(from, to, [path], cpSync)
    }
  }
}

/** `ours` is added to the user's configuration. Returns the variables that point OpenCode to the stand-ins. */
export function makeView(env: Environment, wanted: Wanted, { scratch, workspace }: Place, ours: Written): Environment {
  const isMine = wanted.kind === 'mine'
  const keepsPlugin = (plugin: unknown): boolean => !isOn(env.OPENCODE_PURE) && (isMine || isLogin(plugin))

  const shown = (written: Written, folder: string): Written => {
    const { skills, plugin = [], mcp = {}, ...rest } = anchored(written, folder, env)
    const servers = Object.entries(mcp).filter(([name]) => !Object.hasOwn(wanted.mcpServers, name))
    const all = Object.entries({ ...rest, mcp: Object.fromEntries(servers), plugin: plugin.filter(keepsPlugin) })
    return Object.fromEntries(all.filter(([key]) => isMine || !ADDITIONS.includes(key)))
  }

  const standIn = (from: string, to: string): string => {
    const names = namesIn(from)
    // In a folder that lacks it, OpenCode would install its plugin package from npm.
    mkdirSync(join(to, 'node_modules'), { recursive: true })
    writePrivately(to, 'package-lock.json', { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } })
    for (const name of names.filter((each) => CONFIG_FILES.includes(each)))
      writePrivately(to, name, shown(readConfig(join(from, name), env), from))
    const plugins = PLUGINS.flatMap((folder) =>
      namesIn(join(from, folder)).flatMap((name) => (keepsPlugin(name) ? [join(folder, name)] : [])),
    )
    show(from, to, [...names.filter((name) => (isMine ? !NEVER_SHOWN.test(name) : AGENTS.test(name))), ...plugins])
    return to
  }

  const { global, dot, extra } = configFolders(env)
  const home = dirname(standIn(dot, join(scratch, 'home/.opencode')))
  if (isMine) show(homeOf(env), home, ['.claude/CLAUDE.md'])
  const path = env.OPENCODE_CONFIG && resolve(env.OPENCODE_CONFIG)
  const custom = path ? shown(readConfig(path, env), dirname(path)) : {}
  const inline = shown(parseConfig(env.OPENCODE_CONFIG_CONTENT ?? '', 'OPENCODE_CONFIG_CONTENT', env), workspace)
  const { plugin = [], share, autoupdate, ...large } = ours
  return {
    XDG_CONFIG_HOME: dirname(standIn(global, join(scratch, 'config/opencode'))),
    // Only OpenCode's own look-ups follow it. With another HOME, a provider would lose such logins as ~/.aws.
    OPENCODE_TEST_HOME: home,
    ...(extra && { OPENCODE_CONFIG_DIR: standIn(extra, join(scratch, 'extra')) }),
    // In a file, since a variable has a limit, and a server's keys would show to a model that prints its environment.
    OPENCODE_CONFIG: writePrivately(scratch, 'opencode.json', {
      ...custom,
      ...large,
      mcp: { ...custom.mcp, ...ours.mcp },
    }),
    // This one is read last.
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...inline, share, autoupdate, plugin: [inline.plugin, plugin].flat() }),
  }
}
