// What Reasonix can be asked with no model call.
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import { Refusal } from '../../../messages/problem'
import type { Cli, StagedSkill, Wanted } from '../agent'
import { ask } from '../ask'
import { noLogin } from '../failures'
import { requiredAmong } from '../mcp'
import { makeHome, serversFor } from './home'
import { userConfig } from './settings'

const Entry = z.object({ name: z.string(), scope: z.string(), path: z.string(), status: z.string() })
const Server = z.object({ name: z.string(), runtime_status: z.string().optional() })
const Capabilities = z.object({
  skills: z.object({ entries: z.array(Entry) }),
  mcp: z.object({ servers: z.array(Server) }),
})
const Provider = z.object({ name: z.string(), models: z.array(z.string()).catch([]), key_present: z.boolean() })
const Report = z.object({ config: z.object({ default_model: z.string() }), providers: z.array(Provider) })

interface Asking {
  readonly cli: Cli
  readonly wanted: Wanted
  readonly skill: StagedSkill
  readonly signal: AbortSignal
}

function doctor<Answer>(
  { cli, wanted, skill, signal }: Asking,
  args: readonly string[],
  shape: z.ZodType<Answer>,
  config = userConfig(cli.env),
): Promise<Answer> {
  const question = { args: ['doctor', ...args, '--json'], env: makeHome(cli.env, config, wanted, skill) }
  return ask(cli, question, skill, signal, (stdout) => shape.safeParse(parseJson(stdout)).data)
}

/** The copy of each skill that wins, and the MCP servers. A path in the workspace begins `<workspace>/`. */
export async function capabilities(asking: Asking): Promise<{ skills: z.infer<typeof Entry>[]; servers: string[] }> {
  const { skills, mcp } = await doctor(asking, ['capabilities'], Capabilities)
  const winners = skills.entries.filter(({ status }) => status === 'winner')
  return { skills: winners, servers: mcp.servers.map(({ name }) => name) }
}

/** A session starts a server only when the model calls it, so the required ones are tried beforehand. */
export async function failedServers(asking: Asking): Promise<string[]> {
  const { cli, wanted, skill } = asking
  const servers = serversFor(cli.env, wanted)
  const required = requiredAmong(Object.keys(servers), wanted.requiredServers)
  if (required.length === 0) return []
  const isRequired = ([name]: readonly [string, unknown]): boolean => required.includes(name)
  const user = userConfig(cli.env)
  const { mcp } = await doctor(
    {
      ...asking,
      wanted: { ...wanted, mcpServers: Object.fromEntries(Object.entries(wanted.mcpServers).filter(isRequired)) },
      skill: { ...skill, scratch: join(skill.scratch, 'servers') },
    },
    ['capabilities', '--live', '--timeout=45s'],
    Capabilities,
    { ...user, plugins: user.plugins.filter(({ name }) => required.includes(name)) },
  )
  return mcp.servers.flatMap(({ name, runtime_status: status }) => (status === 'failed' ? name : []))
}

/** Live, it would ask for a key on its screen, and the case's prompt would be typed in as one. */
export async function requireKey(asking: Asking): Promise<void> {
  const { config, providers } = await doctor(asking, [], Report)
  const model = asking.wanted.model ?? config.default_model
  const named = providers.filter(({ name }) => name === model.split('/')[0])
  const offering = named.length > 0 ? named : providers.filter(({ models }) => models.includes(model))
  const candidates = offering.length > 0 ? offering : providers
  if (!candidates.some(({ key_present: hasKey }) => hasKey)) throw new Refusal(noLogin(asking.cli))
}
