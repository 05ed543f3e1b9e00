// An OpenCode plugin that appends the session's events to a file, subagents' included.
import { appendFileSync, readFileSync } from 'node:fs'
import { answering } from './opencode-answers.mjs'
import { limit, slipsPast } from './opencode-limits.mjs'

const NOISE = /^(message\.part\.delta|session\.(diff|updated)|(plugin|catalog|file|lsp|reference|integration)\.)/
/** OpenCode's own words for a call that a rule denies. */
const DENIED = 'The user has specified a rule which prevents you from using this specific tool call.'

/** OpenCode sends a request even when it has no key, and the answer is then the same as for a wrong one. */
function hasKey(input, { headers = input.headers } = {}) {
  const names = [...new Headers(headers).keys(), ...new URL(input.url ?? input).searchParams.keys()]
  return names.some((name) => /auth|key|token|secret|cookie/i.test(name))
}

/** A request for permission, in the form that remembered ones are matched in. `args` are those of its call. */
function askedIn({ permission, patterns: [pattern, ...more] = [], metadata }, args) {
  if (permission === 'bash') return { tool_name: 'Bash', tool_input: { command: args?.command } }
  if (more.length > 0) return undefined
  if (permission === 'edit')
    return { tool_name: 'Write', tool_input: { file_path: args?.filePath && metadata?.filepath } }
  if (permission === 'skill') return { tool_name: 'Skill', tool_input: { skill: pattern } }
  return { tool_name: permission, tool_input: { pattern } }
}

export const Tap = async ({ client }) => {
  const write = (type, properties) =>
    appendFileSync(process.env.SKILLWALK_HOOKS, `${JSON.stringify({ type, properties })}\n`)
  // OpenCode has chosen its folders by now. The commands and servers that it starts get the user's own.
  const userFolders = JSON.parse(process.env.SKILLWALK_SHELL_ENV)
  Object.assign(process.env, userFolders)
  // Only the model's commands get the mocks. OpenCode's own calls to git stay real.
  const forCommands = JSON.parse(process.env.SKILLWALK_COMMAND_ENV ?? '{}')
  const answers = process.env.SKILLWALK_ANSWERS ? answering(client, process.env.SKILLWALK_ANSWERS) : null
  const running = new Set()
  let lastList
  // While it retries, OpenCode passes on an error's words and not its status.
  let httpStatus
  globalThis.fetch = new Proxy(fetch, {
    async apply(...call) {
      httpStatus = undefined
      const response = await Reflect.apply(...call)
      if (!response.ok) httpStatus = response.status
      if (response.status === 401) write('skillwalk.refused', { hasKey: hasKey(...call[2]) })
      return response
    },
  })
  const { SKILLWALK_GRANTED: granted } = process.env
  const limits = JSON.parse(readFileSync(process.env.SKILLWALK_LIMITS, 'utf8'))
  const calls = new Map()
  const allowed = new Set()
  async function answer({ id, sessionID }, asked) {
    if (!granted || !asked || !new RegExp(granted).test(JSON.stringify(asked))) return false
    allowed.add(id)
    const reply = { path: { id: sessionID, permissionID: id }, body: { response: 'once' } }
    const { data } = await client.postSessionIdPermissionsPermissionId(reply).catch(() => ({}))
    if (!data) allowed.delete(id)
    return Boolean(data)
  }
  return {
    async 'tool.execute.before'({ tool, callID }, { args }) {
      calls.set(callID, args)
      if (tool === 'bash' && slipsPast(args.command ?? '', limits)) throw new Error(DENIED)
    },
    config: async (config) => limit(config, limits),
    async event({ event: { type, properties } }) {
      if (type === 'permission.asked') {
        const asked = askedIn(properties, calls.get(properties.tool?.callID))
        return (await answer(properties, asked)) || write(type, { ...properties, asked })
      }
      if (type === 'permission.replied' && allowed.has(properties.requestID)) return
      answers?.see(type, properties)
      // A running command is reported again, with all its output, for each piece that it prints.
      const call = properties?.part?.state?.status === 'running' && properties.part.id
      if (NOISE.test(type) || running.has(call)) return
      if (call) running.add(call)
      write(type, properties?.status?.type === 'retry' ? { ...properties, httpStatus } : properties)
    },
    async 'chat.message'({ sessionID }, output) {
      write('skillwalk.prompt', { sessionID, ...output })
      await answers?.allow(sessionID)
    },
    'command.execute.before': async (input, output) => write('skillwalk.command', { ...input, ...output }),
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const list = /<available_skills>[^]*<\/available_skills>/.exec(system.join('\n'))?.[0]
      if (!list || list === lastList) return
      write('skillwalk.skills', { sessionID, list: (lastList = list) })
      // No event tells of a server that did not start. By now it has tried them all.
      const { data: servers = {} } = await client.mcp.status().catch(() => ({}))
      write('skillwalk.servers', { sessionID, servers })
    },
    'shell.env': async (_input, { env }) => void Object.assign(env, userFolders, forCommands),
  }
}
