import { existsSync } from 'node:fs'
import { z } from 'zod'
import type { Observation } from '../../domain/model/evidence'
import { parseJson } from '../../domain/model/json'
import { isServer } from '../../domain/model/setup'
import { refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { findProgram } from '../process/programs'
import { readText } from '../files/text'

const Strings = z.record(z.string(), z.string()).default({})
const Server = z.union([
  z.object({ command: z.string().min(1), args: z.array(z.string()).default([]), env: Strings }),
  z.object({ url: z.url(), headers: Strings }),
])
const McpFile = z.object({ mcpServers: z.record(z.string().regex(/^[\w-]+$/), Server) })

export type McpServer = z.infer<typeof Server>
export type McpServers = Readonly<Record<string, McpServer>>

const EXAMPLE = '{"mcpServers": {"<name>": {"command": "…", "args": []}}}'

/** No message quotes the file, which may hold keys. */
export function readMcpFile(path: string | null): McpServers {
  if (path === null) return {}
  const json = parseJson(readText(path))
  if (json === undefined) throw refusal('mcp-file.not-json', { path, example: EXAMPLE })
  const { data, error } = McpFile.safeParse(json)
  if (data) return data.mcpServers
  throw refusal('mcp-file.invalid', { path, key: error.issues[0]?.path.join('.'), example: EXAMPLE })
}

/** Only a bare name or a full path can be looked up: the agent may expand variables, and has a folder of its own. */
export function lacksProgram(server: McpServer | undefined, env: Environment): boolean {
  if (!server || !('command' in server)) return false
  const { command } = server
  if (/^[\w-]+$/.test(command)) return !findProgram(command, { ...env, ...server.env })
  return /^\/[^${]*$/.test(command) && !existsSync(command)
}

export function requiredAmong(servers: readonly string[], required: readonly string[] = []): string[] {
  return servers.filter((server) => required.some((name) => isServer(name, server)))
}

/** For the servers that an agent says it could not start. One that the skill does not require changes nothing. */
export function serversFailed(failed: readonly string[], required?: readonly string[]): Observation[] {
  const servers = requiredAmong(failed, required)
  return servers.length > 0 ? [{ type: 'servers-hidden', servers }] : []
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
