import { join, resolve } from 'node:path'
import { isConditions } from '../domain/judge/expectations/mock-calls'
import { lineOf } from '../domain/model/command-line'
import { parseJson } from '../domain/model/json'
import { SUITE_MOCKS } from '../domain/model/mocks'
import { readMcpFile } from '../engine/agents/mcp'
import { recordServer, type Call } from '../engine/mocks/recording'
import { typedPath } from '../engine/paths'
import { userEnvironment } from '../engine/process/environment'
import { Mask } from '../engine/secrets/mask'
import { learnSkills, secretsOfUser } from '../engine/secrets/sources'
import { secretsIn } from '../engine/secrets/values'
import { findSkill } from '../engine/skills/discovery'
import { refusal } from '../messages/problem'
import { say } from '../messages/say'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'

interface Options extends JsonOption {
  readonly mcp: string
  readonly server: string
  readonly call?: readonly string[]
  readonly out?: string
  readonly yes?: boolean
}

// Not translated: an example of an argument.
const EXAMPLE = `--call 'search {"query": "tides"}'`

function callOf(written: string): Call {
  const [, tool, json] = /^\s*([^\s{]+)\s*([^]*)$/.exec(written) ?? []
  const input = parseJson(json || '{}')
  if (tool && isConditions(input)) return { tool, input }
  throw refusal('mock.record.bad-call', { call: written, example: EXAMPLE })
}

export async function mock(given: string, { mcp, server: name, call = [], out, yes, json }: Options): Promise<Exit> {
  const skill = await findSkill(given)
  const servers = readMcpFile(typedPath(mcp))
  const server = Object.hasOwn(servers, name) ? servers[name] : undefined
  if (!server) throw refusal('mock.record.no-server', { path: mcp, server: name, servers: Object.keys(servers) })
  const calls = call.map(callOf)
  const env = await userEnvironment(true)
  const mask = new Mask().learn([...secretsOfUser(env), ...secretsIn(servers)])
  learnSkills(mask, [skill])
  if (!yes) {
    const target = mask.text('url' in server ? server.url : lineOf([server.command, ...server.args]))
    const tools = [...new Set(calls.map(({ tool }) => tool))]
    throw refusal('mock.record.needs-yes', { isRemote: 'url' in server, target, count: calls.length, tools })
  }
  const folder = join(out ? resolve(typedPath(out)) : join(skill, SUITE_MOCKS), name)
  const { files, notText } = await recordServer({ name, server, calls, folder, env, mask })
  if (json) await printJson(() => ({ server: name, calls: calls.length, files, notText }))
  else {
    for (const { path, change } of files) print(say('mock.record.file', { path, change }))
    for (const tool of notText) tell(say('mock.record.left-out', { tool }))
    print(say('mock.record.done', { calls: calls.length }))
  }
  return EXIT.passed
}
