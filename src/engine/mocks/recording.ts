// Asks a real MCP server for its tools, and makes the calls that the user has named. No model chooses any.
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js'
import { version } from '../../../package.json'
import type { Conditions } from '../../domain/judge/expectations/mock-calls'
import { messageOf } from '../../domain/model/problem'
import { clip, oneLine } from '../../domain/model/words'
import { Refusal, refusal } from '../../messages/problem'
import type { McpServer } from '../agents/mcp'
import type { Environment } from '../process/environment'
import type { Mask } from '../secrets/mask'
import { MASK } from '../secrets/spans'
import { secretsIn } from '../secrets/values'
import { asPlainText, conditionsFor } from './conditions'
import { TOOL_NAME, type Tool } from './mock-set'
import { saveResponses, saveTools, type Recorded, type Saved } from './recorded-files'

export interface Call {
  readonly tool: string
  readonly input: Conditions
}

interface Recording {
  readonly name: string
  readonly server: McpServer
  readonly calls: readonly Call[]
  /** The server's own folder of mocks. */
  readonly folder: string
  readonly env: Environment
  readonly mask: Mask
}

export interface RecordingResult {
  readonly files: readonly Saved[]
  /** The tools whose results had more than text. */
  readonly notText: readonly string[]
}

const MOST_PAGES = 100
const LAST_WORDS = 300

async function toolsOf(client: Client): Promise<Tool[]> {
  const tools: Tool[] = []
  let cursor: string | undefined
  for (let page = 0; page === 0 || (cursor && page < MOST_PAGES); page++) {
    const listed = await client.listTools(cursor ? { cursor } : {})
    tools.push(...listed.tools)
    cursor = listed.nextCursor
  }
  // A name becomes a file's.
  return tools.filter(({ name }) => TOOL_NAME.test(name) && name !== '_server')
}

/** An argument that holds a key is no condition: no agent would send the masked text. */
function recordedOf({ input }: Call, result: string, isError: boolean, mask: Mask): Recorded {
  const plain = Object.entries(mask.all(input, true)).filter(([, value]) => !asPlainText(value).includes(MASK))
  const response = { match: conditionsFor(Object.fromEntries(plain)), result: mask.text(result) }
  return { input, response: isError ? { ...response, error: true } : response }
}

/** The caller has the user's consent. Throws a Refusal, after saving the calls that were answered. */
export async function recordServer({ name, server, calls, folder, env, mask }: Recording): Promise<RecordingResult> {
  mask.learn(secretsIn([server, calls]))
  const transport =
    'url' in server
      ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
      : new StdioClientTransport({ ...server, env: { ...env, ...server.env }, stderr: 'pipe' })
  let said = ''
  if ('stderr' in transport)
    transport.stderr?.on('data', (data: Buffer) => (said = (said + data.toString()).slice(-100_000)))
  const client = new Client({ name: 'skillwalk', version })
  const [files, notText]: [Saved[], string[]] = [[], []]
  try {
    await client.connect(transport)
    const tools = await toolsOf(client)
    const names = tools.map((tool) => tool.name)
    const stray = calls.find(({ tool }) => !names.includes(tool))
    if (stray) throw refusal('mock.record.no-tool', { server: name, tool: stray.tool, tools: names })
    // A file that could not be added to is found before a real call is spent on it.
    files.push(saveTools(folder, mask.all(tools)), ...names.map((tool) => saveResponses(folder, tool, [])))
    const answered: (Recorded & Call)[] = []
    try {
      for (const call of calls) {
        const request = { method: 'tools/call', params: { name: call.tool, arguments: call.input } }
        const { content, structuredContent, isError = false } = await client.request(request, CallToolResultSchema)
        const texts = content.flatMap((part) => (part.type === 'text' ? part.text : []))
        if (texts.length < content.length) notText.push(call.tool)
        const result = texts.length > 0 ? texts.join('\n') : asPlainText(structuredContent)
        answered.push({ ...call, ...recordedOf(call, result, isError, mask) })
      }
    } finally {
      for (const [tool, own] of Map.groupBy(answered, (each) => each.tool)) {
        const saved = saveResponses(folder, tool, own)
        const index = files.findIndex(({ path, change }) => path === saved.path && change === 'kept')
        if (index >= 0) files[index] = saved
      }
    }
    return { files, notText }
  } catch (error) {
    if (error instanceof Refusal) throw error
    const cause = [messageOf(error), said].map((text) => clip(oneLine(mask.text(text)), LAST_WORDS))
    throw refusal('mock.record.failed', { server: name, cause: cause.join(' ').trim() })
  } finally {
    await client.close()
  }
}
