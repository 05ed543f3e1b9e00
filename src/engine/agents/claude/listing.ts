import { existsSync } from 'node:fs'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import type { Cli, Driver, StagedSkill, Wanted } from '../agent'
import { ask } from '../ask'
import { isolate } from './isolation'

const CONTROL = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']

const Command = z.object({ name: z.string(), source: z.string().optional(), builtin: z.boolean().optional() })
const Answer = z.object({
  response: z.object({
    response: z.object({
      commands: z.array(Command).optional(),
      mcpServers: z.array(z.object({ name: z.string(), status: z.string() })).default([]),
    }),
  }),
})

export async function list(
  cli: Cli,
  wanted: Wanted,
  skill: StagedSkill,
  signal: AbortSignal,
): Promise<Omit<Driver, 'launch'>> {
  const { args, env } = isolate(cli, wanted, skill)
  const input = ['initialize', 'mcp_status']
    .map((subtype) => `${JSON.stringify({ type: 'control_request', request_id: subtype, request: { subtype } })}\n`)
    .join('')
  const { commands, servers } = await ask(cli, { args: [...CONTROL, ...args], env, input }, skill, signal, (stdout) => {
    const answers = stdout
      .split('\n')
      .flatMap((line) => Answer.safeParse(parseJson(line)).data?.response.response ?? [])
    const commands = answers.find((answer) => answer.commands)?.commands
    return commands && { commands, servers: answers.flatMap((answer) => answer.mcpServers) }
  })

  const foreign = commands.filter(({ source, builtin }) => !builtin && source !== 'project').map(({ name }) => name)
  const own = commands.filter(({ name }) => name === skill.name)
  const isUnlistable = existsSync(skill.folder) && /^user-invocable:\s*false/m.test(skill.content)
  const isStaged = own.some(({ source }) => source === 'project') || isUnlistable
  const hasNamesake = foreign.some((name) => name === skill.name || name.endsWith(`:${skill.name}`))
  const complaint = {
    message: `Claude Code has a ${skill.name} of its own, and lists that in place of this one.`,
    remedy: 'Give the skill another `name`.',
  }
  const isMine = wanted.kind === 'mine'
  return {
    lists: hasNamesake ? 'other-copy' : isStaged ? 'staged' : 'none',
    complaint: own.some(({ builtin }) => builtin) ? complaint : undefined,
    mcpServers: servers.filter(({ status }) => status !== 'disabled').map(({ name }) => name),
    userSkills: isMine ? foreign : [],
    notHidden: ['Claude Code’s bundled skills', ...(isMine ? [] : foreign)],
  }
}
