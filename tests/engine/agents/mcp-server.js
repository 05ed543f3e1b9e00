// An MCP server on standard input and output, with one tool. Its answer comes from its environment.
import { createInterface } from 'node:readline'

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'harbour', version: '1' },
  }),
  'tools/list': () => ({
    tools: [
      { name: 'depth', description: 'The depth of the harbour.', inputSchema: { type: 'object', properties: {} } },
    ],
  }),
  'tools/call': () => ({ content: [{ type: 'text', text: `The depth is ${process.env.HARBOUR_DEPTH}.` }] }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (method === 'tools/call' && process.env.HARBOUR_DIES) process.exit(1)
  const answer = RESULTS[method] ? { result: RESULTS[method](params) } : { error: { code: -32601, message: method } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
}
