// Qwen Code has no command that lists its skills, but it tells an editor of them over the Agent Client Protocol.
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import { Refusal } from '../../../messages/problem'
import { converse } from '../../process/execute'
import { unshimmed } from '../../process/shims'
import type { Cli, Place } from '../agent'
import { askingOptions, noAnswer, type Question } from '../ask'
import { noLogin } from '../failures'

const Skill = z.object({
  ...{ name: z.string(), level: z.string(), installedPath: z.string() },
  ...{ status: z.string(), modelInvocable: z.boolean() },
})
const Extension = z.object({ isActive: z.boolean(), details: z.object({ mcpServers: z.array(z.string()) }) })
const Answers = z.object({
  skills: z.object({ initialized: z.literal(true), skills: z.array(Skill) }),
  extensions: z.object({ extensions: z.array(Extension) }).catch({ extensions: [] }),
})
const Reply = z.object({
  id: z.string(),
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string() }).optional(),
})
const NO_LOGIN = -32_000

export type Listed = z.infer<typeof Skill>

export interface Listing {
  /** Those that are on. Of several with one name, only the one that would load. */
  readonly skills: readonly Listed[]
  /** Those of the user's extensions. */
  readonly servers: readonly string[]
}

const message = (id: string, method: string, params = {}): string =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params })

/** Live, with no login it would sit at its sign-in screen, so `triesLogin` opens a session, with no prompt. */
export async function list(
  cli: Cli,
  question: Question & { readonly triesLogin: boolean },
  place: Place,
  signal: AbortSignal,
): Promise<Listing> {
  const questions = [
    ...Object.keys(Answers.shape).map((id) => message(id, `qwen/status/workspace/${id}`)),
    ...(question.triesLogin ? [message('session', 'session/new', { cwd: place.workspace, mcpServers: [] })] : []),
  ]
  const replies = new Map<string, z.infer<typeof Reply>>()
  const result = await converse(
    ...unshimmed(cli.path, ['--acp', ...question.args], cli.env),
    askingOptions(question, place, signal),
    message('hello', 'initialize', { protocolVersion: 1, clientCapabilities: {} }),
    (line, agent) => {
      const reply = Reply.safeParse(parseJson(line)).data
      if (reply) replies.set(reply.id, reply)
      if (reply?.id === 'hello') for (const each of questions) agent.say(each)
      if (replies.size > questions.length) agent.finish()
    },
  )
  signal.throwIfAborted()
  const { error } = replies.get('session') ?? {}
  if (error?.code === NO_LOGIN) throw new Refusal(noLogin(cli, error.message))
  const answers = Answers.safeParse(Object.fromEntries([...replies].map(([id, reply]) => [id, reply.result]))).data
  if (!answers) throw noAnswer(cli, result)
  return {
    skills: answers.skills.skills.filter(({ status }) => status === 'ok'),
    servers: answers.extensions.extensions.flatMap(({ isActive, details }) => (isActive ? details.mcpServers : [])),
  }
}
