import { z } from 'zod'
import { parseJson } from '../../domain/json'
import { Refusal } from '../../domain/problem'
import { readText } from '../text'

const Strings = z.record(z.string(), z.string()).default({})
const Server = z.union([
  z.object({ command: z.string().min(1), args: z.array(z.string()).default([]), env: Strings }),
  z.object({ url: z.url(), headers: Strings }),
])
const McpFile = z.object({ mcpServers: z.record(z.string().regex(/^[\w-]+$/), Server) })

export type McpServer = z.infer<typeof Server>
export type McpServers = Readonly<Record<string, McpServer>>

const SHAPE =
  'Write `{"mcpServers": {"<name>": {"command": "…", "args": []}}}`, or `url` in place of `command`. A name has letters, digits, `-` and `_`.'

/** No message quotes the file, which may hold keys. */
export function readMcpFile(path: string | null): McpServers {
  if (path === null) return {}
  const json = parseJson(readText(path))
  if (json === undefined) throw new Refusal(`${path} is not valid JSON.`, SHAPE)
  const { data, error } = McpFile.safeParse(json)
  if (data) return data.mcpServers
  throw new Refusal(`${path} does not define MCP servers at \`${error.issues[0]?.path.join('.')}\`.`, SHAPE)
}

/** The servers, each in an agent's own form. */
export function mapServers<Form>(
  servers: McpServers,
  form: (server: McpServer, name: string) => Form,
): Record<string, Form> {
  return Object.fromEntries(Object.entries(servers).map(([name, server]) => [name, form(server, name)]))
}

/** `mcp__<server>__<tool>`, so that one `tool_used` fits every agent. Some name it `<prefix><server>_<tool>`. */
export function mcpToolName(name: string, servers: readonly string[], prefix = ''): string {
  const startOf = (server: string): string => `${prefix}${server.replace(/[^\w-]/g, '_')}_`
  const server = servers.toSorted((a, b) => b.length - a.length).find((each) => name.startsWith(startOf(each)))
  return server === undefined ? name : `mcp__${server}__${name.slice(startOf(server).length)}`
}
