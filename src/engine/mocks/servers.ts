// One attempt's MCP mocks. They run in the engine, since the packaged app has no Node to start, and answer on loopback.
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { McpServers } from '../agents/mcp'
import type { Answerer } from './answers'
import type { Mock, Tool } from './mock-set'

export interface MockServers {
  readonly servers: McpServers
  /** Those whose tools the agent has not asked for. */
  readonly unlisted: ReadonlySet<string>
  close(): void
}

function toolOf({ name: whole, listed, description }: Mock): Tool {
  const name = whole.slice(whole.indexOf('/') + 1)
  // A client refuses a text result from a tool that promises a structured one.
  const { outputSchema, ...saved }: Tool = listed ?? {
    name,
    inputSchema: { type: 'object', additionalProperties: true },
  }
  return { ...saved, description: description || (listed?.description ?? name) }
}

export async function startServers(
  names: readonly string[],
  mocks: readonly Mock[],
  answer: Answerer,
): Promise<MockServers> {
  const unlisted = new Set(names)
  // No other program or page on this machine knows it.
  const prefix = `/${randomUUID()}/`

  async function serve(name: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const server = new Server({ name, version: '1.0.0' }, { capabilities: { tools: {} } })
    server.setRequestHandler(ListToolsRequestSchema, () => {
      unlisted.delete(name)
      return { tools: mocks.filter((mock) => mock.name.startsWith(`${name}/`)).map(toolOf) }
    })
    server.setRequestHandler(CallToolRequestSchema, ({ params: { name: tool, arguments: input = {} } }) => {
      const { result, stderr, exitCode } = answer(`${name}/${tool}`, input, JSON.stringify(input))
      return { content: [{ type: 'text', text: result || stderr }], isError: exitCode !== 0 }
    })
    // With no session, an agent that starts again for a follow-up finds the same mock.
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true })
    response.on('close', () => void server.close())
    await server.connect(transport)
    await transport.handleRequest(request, response)
  }

  const listener = createServer((request, response) => {
    const name = names.find((each) => request.url === prefix + each)
    if (!name || request.method !== 'POST') response.writeHead(name ? 405 : 404).end()
    else serve(name, request, response).catch(() => response.destroy())
  })
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening')
  const { port } = listener.address() as AddressInfo
  return {
    servers: Object.fromEntries(
      names.map((name) => [name, { url: `http://127.0.0.1:${port}${prefix}${name}`, headers: {} }]),
    ),
    unlisted,
    close: () => listener.close().closeAllConnections(),
  }
}
