// Stands for a user's real server. It notes each start and call in the file that LOG names.
import { appendFileSync } from 'node:fs'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'

const note = (line) => appendFileSync(process.env.LOG, `${line}\n`)
const said = (text, isError) => ({ content: [{ type: 'text', text }], isError })
const server = new McpServer({ name: 'tracker', version: '1' })
server.registerTool('search', { description: 'Finds issues.', inputSchema: { query: z.string() } }, ({ query }) => {
  note(`search ${query}`)
  return query === 'gone' ? said('No such project.', true) : said(`潮汐 ${query}\nby ${process.env.TRACKER_TOKEN}`)
})
server.registerTool('wipe', { description: 'Deletes all.' }, () => (note('wipe'), said('Wiped.')))
note('start')
await server.connect(new StdioServerTransport())
