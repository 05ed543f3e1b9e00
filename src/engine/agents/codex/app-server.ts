import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import { converse } from '../../process/execute'
import { unshimmed } from '../../process/shims'
import type { Cli, Place } from '../agent'
import { askingOptions, noAnswer, type Question } from '../ask'

const Skill = z.object({ name: z.string(), path: z.string(), scope: z.string(), enabled: z.boolean() })
const Hook = z.object({ key: z.string(), currentHash: z.string(), source: z.string(), command: z.string().nullish() })
const HookState = z.object({ trusted_hash: z.string().catch(''), enabled: z.boolean().catch(true) })
const Answers = z.object({
  initialize: z.object({ platformOs: z.string() }).catch({ platformOs: '' }),
  'windowsSandbox/readiness': z.object({ status: z.string() }).optional().catch(undefined),
  'skills/list': z.object({
    data: z.tuple([
      z.object({ skills: z.array(Skill), errors: z.array(z.object({ path: z.string(), message: z.string() })) }),
    ]),
  }),
  'hooks/list': z.object({ data: z.tuple([z.object({ hooks: z.array(Hook) })]) }),
  'config/read': z.object({
    config: z.looseObject({
      hooks: z.looseObject({ state: z.record(z.string(), HookState) }).catch({ state: {} }),
      cli_auth_credentials_store: z.string().catch('file'),
    }),
  }),
})
const METHODS = Object.keys(Answers.shape).slice(1)
const HELLO = { id: 'initialize', method: 'initialize', params: { clientInfo: { name: 'skillwalk', version: '1' } } }
const Reply = z.object({ id: z.string(), result: z.unknown().optional() })

export type Answers = z.infer<typeof Answers>

/** Codex's skills, hooks and MCP servers. Its server exits with its input, so that stays open until all have come. */
export async function askServer(cli: Cli, question: Question, place: Place, signal: AbortSignal): Promise<Answers> {
  const command = unshimmed(cli.path, ['app-server', ...question.args], cli.env)
  const results: Record<string, unknown> = {}
  const result = await converse(
    ...command,
    askingOptions(question, place, signal),
    JSON.stringify(HELLO),
    (line, server) => {
      const send = (message: object): void => server.say(JSON.stringify(message))
      const reply = Reply.safeParse(parseJson(line)).data
      if (reply) results[reply.id] = reply.result
      if (reply?.id === HELLO.id) {
        send({ method: 'initialized' })
        for (const method of METHODS)
          send({ id: method, method, params: method.endsWith('/readiness') ? null : { cwds: [place.workspace] } })
      }
      if (METHODS.every((method) => method in results)) server.finish()
    },
  )
  signal.throwIfAborted()
  const answers = Answers.safeParse(results).data
  if (!answers) throw noAnswer(cli, result)
  return answers
}
