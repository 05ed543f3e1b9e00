// Whoever launches Skillwalk can supply agents on demand, as the demo does. SKILLWALK_INSTALLER is then the path of a
// socket that speaks HTTP. `GET /` gives the version of each agent on offer. `POST /<agent>` answers once the agent is
// on PATH, with null, or else with a problem. Closing that request cancels it.
import { EventEmitter, once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import { json } from 'node:stream/consumers'
import { AGENT_NAMES, type AgentId, type CliAgentId } from '../../domain/model/agent'
import { isProblem, messageOf } from '../../domain/model/problem'
import { Refusal, refusal } from '../../messages/problem'

type Offers = Partial<Record<AgentId, string>>

async function ask(method: 'GET' | 'POST', path: string, signal?: AbortSignal): Promise<unknown> {
  const socketPath = process.env.SKILLWALK_INSTALLER
  if (!socketPath) return null
  // Not `fetch`, which gives up after five minutes.
  const { request } = await import('node:http')
  const sent = request({ socketPath, method, path, signal, agent: false }).end()
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  return json(response)
}

class Installer extends EventEmitter<{ change: [] }> {
  private readonly waits = new Set<{ readonly id: CliAgentId; readonly abort: AbortController }>()

  /** The agents that are being waited for. */
  get state(): CliAgentId[] {
    return [...new Set([...this.waits].map(({ id }) => id))]
  }

  async offers(): Promise<Offers> {
    return ((await ask('GET', '/').catch(() => null)) as Offers | null) ?? {}
  }

  /** It has no time limit. Call it before any clock starts. */
  async install(id: CliAgentId, signal?: AbortSignal): Promise<void> {
    const name = AGENT_NAMES[id]
    const wait = { id, abort: new AbortController() }
    this.waits.add(wait)
    this.emit('change')
    const answer = await ask('POST', `/${id}`, AbortSignal.any([wait.abort.signal, ...(signal ? [signal] : [])]))
      .catch((error: unknown) => {
        signal?.throwIfAborted()
        throw wait.abort.signal.aborted
          ? refusal('installer.cancelled', { name })
          : refusal('installer.gone', { name, cause: messageOf(error) })
      })
      .finally(() => {
        this.waits.delete(wait)
        this.emit('change')
      })
    if (isProblem(answer)) throw new Refusal(answer)
  }

  cancel(): void {
    for (const { abort } of this.waits) abort.abort()
  }
}

/** One for the process, as its PATH is. */
export const installer = new Installer()
