// What lies around the agent's copy of the skill: its plugin, and the files that it reaches with `../`.
import { existsSync } from 'node:fs'
import { mkdir, rename, rm } from 'node:fs/promises'
import { basename, dirname, join, posix, relative, resolve } from 'node:path'
import { abilitiesOf, AGENT_NAMES } from '../../domain/model/agent'
import { parseJson } from '../../domain/model/json'
import { filesOf, type Workspace } from '../../domain/model/workspace'
import { refusal } from '../../messages/problem'
import type { Agent } from '../agents/agent'
import { slashCommandOf } from '../agents/prompts'
import { isScript } from '../agents/script-commands'
import type { Staged } from '../attempts/staging'
import { isInside, pathFrom } from '../paths'
import { SKILL_FILE } from '../skills/discovery'
import { parseSkillText } from '../skills/front-matter'
import { nameOf } from '../skills/source'
import type { Db } from '../store/database'
import { storedFiles, writeFiles } from './files'
import { isAgentSettings, MANIFEST } from './reserved'

const COMMAND = /^(?:\.\.\/)+(?:commands\/(.+)\.md|skills\/([^/]+)\/SKILL\.md)$/

function skillNamesIn(db: Db, source: string, workspace: Workspace): [folder: string, name: string][] {
  const skills = filesOf(workspace, 'plugin').filter(({ name }) => posix.basename(name) === SKILL_FILE)
  return storedFiles(db, source, skills).map(({ path, content }) => {
    const folder = resolve(source, dirname(path))
    return [basename(folder), nameOf(folder, parseSkillText(content.toString()))]
  })
}

/** Moves the skill to where it lies in its plugin. `source` is its own folder. */
async function inPlugin(db: Db, staged: Staged, agent: Agent, source: string, workspace: Workspace): Promise<Staged> {
  const plugin = workspace.sources.find(({ role }) => role === 'plugin')
  if (!plugin || !workspace.pluginName) return staged
  if (!abilitiesOf(agent.id).loadsPlugins) throw refusal('workspaces.no-plugin', { name: AGENT_NAMES[agent.id] })
  const root = join(staged.workspace, dirname(agent.skillsFolder), 'plugin')
  const folder = join(root, relative(resolve(source, plugin.path), source))
  const moved = (path: string): string =>
    isInside(path, staged.folder) ? join(folder, relative(staged.folder, path)) : path
  await mkdir(dirname(folder), { recursive: true })
  // A baseline has none.
  if (existsSync(staged.folder)) await rename(staged.folder, folder)
  const commands = plugin.files.flatMap(({ name }) => {
    const [, command, skill] = COMMAND.exec(name) ?? []
    return command?.replaceAll('/', ':') ?? skill ?? []
  })
  return {
    ...{ ...staged, folder, scripts: staged.scripts.map(moved) },
    plugin: {
      ...{ name: workspace.pluginName, folder: root, commands: [...commands, staged.name, basename(folder)] },
      skillNames: new Map([...skillNamesIn(db, source, workspace), [basename(folder), staged.name]]),
    },
    lent: staged.lent.map((file) => ({ ...file, path: moved(file.path) })),
    seeded: new Map(
      [...staged.seeded].map(([path, hash]) => [pathFrom(staged.workspace, moved(join(staged.workspace, path))), hash]),
    ),
  }
}

/** The hashes of the SKILL.md files that the plugin offers: those under `skills`, and where its manifest points. */
function offeredBy(db: Db, source: string, workspace: Workspace): Set<string> {
  const { path = '', files = [] } = workspace.sources.find(({ role }) => role === 'plugin') ?? {}
  const [manifest] = storedFiles(
    db,
    source,
    files.filter(({ name }) => name === posix.join(path, MANIFEST)),
  )
  const { skills } = (parseJson(manifest?.content.toString() ?? '') ?? {}) as { skills?: unknown }
  const places = ['skills', skills]
    .flat()
    .flatMap((each) => (typeof each === 'string' ? posix.join(path, each, SKILL_FILE) : []))
  const isOffered = (name: string): boolean =>
    posix.basename(name) === SKILL_FILE &&
    [name, posix.join(name, '../..', SKILL_FILE)].some((each) => places.includes(each))
  return new Set(files.flatMap(({ name, hash }) => (isOffered(name) ? hash : [])))
}

/** Removes the library's copies of the skills that the plugin brings, which would be listed twice. */
async function withoutTwins(db: Db, source: string, staged: Staged, workspace: Workspace): Promise<Staged> {
  const { plugin, listedOnly = [], seeded } = staged
  if (!plugin || listedOnly.length === 0) return staged
  const offered = offeredBy(db, source, workspace)
  const twins = listedOnly.filter((path) => offered.has(seeded.get(posix.join(path, SKILL_FILE)) ?? ''))
  await Promise.all(twins.map((path) => rm(join(staged.workspace, path), { recursive: true })))
  return {
    ...staged,
    seeded: new Map([...seeded].filter(([path]) => !twins.some((twin) => path.startsWith(`${twin}/`)))),
  }
}

/** A baseline has the rest of the plugin, but none of the files that are shared with the skill. */
export async function withSurroundings(
  db: Db,
  source: string,
  agent: Agent,
  given: Staged,
  workspace: Workspace | undefined,
): Promise<Staged> {
  if (!workspace) return given
  const staged = await withoutTwins(db, source, await inPlugin(db, given, agent, source, workspace), workspace)
  const wanted = existsSync(staged.folder) ? filesOf(workspace, 'plugin', 'beside') : filesOf(workspace, 'plugin')
  const files = storedFiles(db, source, wanted).flatMap((file) => {
    const path = posix.join(pathFrom(staged.workspace, staged.folder), file.path)
    if (path.startsWith('../')) throw refusal('workspaces.too-far', { path: file.path })
    if (isAgentSettings(path)) throw refusal('workspaces.reserved', { path: file.path })
    // Such as a neighbour skill that is shared too.
    return staged.seeded.has(path) ? [] : [{ ...file, path }]
  })
  await writeFiles(staged.workspace, files)
  const scripts = files.filter(({ path, executable }) => isScript(path, executable))
  return {
    ...{ ...staged, stagedAt: Date.now() },
    scripts: [...staged.scripts, ...scripts.map(({ path }) => join(staged.workspace, path))],
    seeded: new Map([...staged.seeded, ...files.map(({ path, hash }) => [path, hash] as const)]),
  }
}

/** The name that a text may invoke with a slash: one of the plugin's commands if it begins with that, or else the skill's. */
export function commandNameIn(text: string, { name, folder, plugin }: Staged): string {
  const command = slashCommandOf(text)
  // Without the plugin's name, Claude Code does not always take a command for the plugin's.
  const names = plugin && [basename(folder), ...plugin.commands.map((each) => `${plugin.name}:${each}`)]
  return command && names?.includes(command) ? command : name
}
