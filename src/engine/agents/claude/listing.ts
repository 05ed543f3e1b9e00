import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { z } from 'zod'
import { NOT_HIDDEN } from '../../../domain/model/agent'
import { parseJson } from '../../../domain/model/json'
import { problem } from '../../../messages/phrase'
import { isInside } from '../../paths'
import type { Cli, Driver, StagedSkill } from '../agent'
import { ask } from '../ask'
import { ownFolder } from './home'
import { isolate, type Isolation } from './isolation'
import type { Plugin } from './namesakes'
import { isOfPlugin, plainName } from './plugin'
import { configFolder } from './settings'

const CONTROL = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']

const Command = z.object({
  name: z.string(),
  description: z.string().catch(''),
  source: z.string().optional(),
  builtin: z.boolean().optional(),
})
type Command = z.infer<typeof Command>
const Answer = z.object({
  response: z.object({
    response: z.object({
      commands: z.array(Command).optional(),
      mcpServers: z.array(z.object({ name: z.string(), status: z.string() })).default([]),
      plugins: z.array(z.object({ name: z.string(), source: z.string(), path: z.string() })).catch([]),
      effective: z.object({ allowManagedHooksOnly: z.boolean() }).optional().catch(undefined),
    }),
  }),
})

export interface Listing {
  readonly offer: Omit<Driver, 'launch'>
  /** The commands that are neither its own nor the workspace's. */
  readonly foreign: readonly string[]
  readonly plugins: readonly Plugin[]
  readonly hasOnlyManagedHooks: boolean
}

function isOfProject({ source, description }: Command): boolean {
  return source ? source === 'project' : description.endsWith('(project)')
}

export async function list(cli: Cli, wanted: Isolation, skill: StagedSkill, signal: AbortSignal): Promise<Listing> {
  const { args, env } = isolate(cli, wanted, skill, {})
  const isMine = wanted.kind === 'mine'
  const input = ['initialize', 'mcp_status', 'get_settings', ...(isMine ? ['reload_plugins'] : [])]
    .map((subtype) => `${JSON.stringify({ type: 'control_request', request_id: subtype, request: { subtype } })}\n`)
    .join('')
  const { commands, answers } = await ask(cli, { args: [...CONTROL, ...args], env, input }, skill, signal, (stdout) => {
    const answers = stdout
      .split('\n')
      .flatMap((line) => Answer.safeParse(parseJson(line)).data?.response.response ?? [])
    const commands = answers.find((answer) => answer.commands)?.commands
    return commands && { commands, answers }
  })

  // A plugin that is given by its folder takes the place of an installed one of its name.
  const isOfWorkspace = (command: Command): boolean => isOfProject(command) || isOfPlugin(skill, command.name)
  const foreign = commands.filter((each) => !each.builtin && !isOfWorkspace(each)).map(({ name }) => name)
  const named = (wanted: string): typeof commands => commands.filter(({ name }) => plainName(skill, name) === wanted)
  const hasNamesake = (own: string): boolean => foreign.some((name) => name === own || name.endsWith(`:${own}`))
  const own = named(skill.name)
  const isUnlistable = existsSync(skill.folder) && /^user-invocable:\s*false/m.test(skill.content)
  const isStaged = own.some(isOfWorkspace) || isUnlistable
  const complaint = problem('claude.name-taken', { skill: skill.name })
  const servers = answers.flatMap(({ mcpServers }) => mcpServers).filter(({ status }) => status !== 'disabled')
  const offer: Listing['offer'] = {
    lists: hasNamesake(skill.name) ? 'other-copy' : isStaged ? 'staged' : 'none',
    alsoLists: (name) => !hasNamesake(name) && named(name).length === 1 && named(name).every(isOfWorkspace),
    complaint: own.some(({ builtin }) => builtin) ? complaint : undefined,
    mcpServers: [...new Set(servers.map(({ name }) => name))],
    userSkills: isMine ? foreign : [],
    notHidden: [NOT_HIDDEN['claude-skills'], ...(isMine ? [] : foreign)],
  }
  // One that lies among the user's skills was reached through this place, which goes.
  const lasting = (path: string): string =>
    isInside(path, ownFolder(skill)) ? join(configFolder(cli.env), relative(ownFolder(skill), path)) : path
  return {
    ...{ offer, foreign },
    plugins: answers.flatMap(({ plugins }) => plugins.map((plugin) => ({ ...plugin, path: lasting(plugin.path) }))),
    hasOnlyManagedHooks: answers.some(({ effective }) => effective?.allowManagedHooksOnly),
  }
}
