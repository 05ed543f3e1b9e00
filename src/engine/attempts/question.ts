import type { Asking } from '../../domain/contract'
import { eventsOf, replyOf, type Failure } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import { DEFAULT_SETUP, type AgentChoice } from '../../domain/model/plan'
import { sum } from '../../domain/model/statistics'
import { Refusal, refusal } from '../../messages/problem'
import { findAdapter } from '../agents'
import type { RunContext } from './context'
import { CANCELLED, withRetry } from './failures'
import { Guardian } from '../process/guardian'
import { runHeadless, type Log } from './headless-attempt'
import { checkAgents } from './planning'
import { stage } from './staging'
import { Turns } from './turns'
import { removePlace } from './workspace'

export interface Answer {
  readonly reply: string
  readonly model: string | null
  readonly hasUsedTool: boolean
  /** In US dollars. Null where the agent does not report it. */
  readonly cost: number | null
}

/** As JSON in which no agent would take `@name` for a file to attach, or `$name` for a skill. */
export function quoted(value: unknown): string {
  return JSON.stringify(value).replaceAll('@', '\\u0040').replaceAll('$', '\\u0024')
}

/** One headless turn with no tools, in an empty workspace and the clean set-up. It is no attempt, and nothing of it is stored. */
export async function askModel(
  choice: AgentChoice,
  prompt: string,
  context: Pick<RunContext, 'db' | 'env' | 'dataFolder'>,
  signal: AbortSignal,
): Promise<Answer> {
  checkAgents({ agents: [choice], sampling: null })
  const { agent, cli } = await findAdapter(choice, context.db, await context.env, signal)
  const nothing = { name: 'no-skill', files: [] }
  const skill = await stage(agent, { skill: nothing, beside: [], rule: '' }, true)
  const turns = new Turns(prompt)
  let { model } = choice
  const log: Log = {
    ...{ skill, evidence: turns.evidence },
    read(launch) {
      const { observations, session } = launch.read()
      model = session?.model ?? model
      return observations
    },
    awaitFiles: () => Promise.resolve(true),
    observe: (observations) => observations.flatMap((observation) => turns.add(observation, 0)),
    end: (failure) => void (failure && turns.add({ type: 'turn-ended', failure }, 0)),
  }
  const guardian = new Guardian()
  try {
    const driver = await agent.prepare(
      cli,
      { ...DEFAULT_SETUP, ...choice, mcpServers: {}, hasNoTools: true },
      skill,
      signal,
    )
    const guarded = { source: context.dataFolder, data: context.dataFolder }
    const launch = driver.launch({ mode: 'headless', skill, prompt, guarded, sendsDescriptions: false })
    await runHeadless({
      cli,
      launch,
      recorder: log,
      guardian,
      signal,
      case: {},
      seconds: LIMITS.turnSeconds,
      endsAtLoad: false,
    })
  } finally {
    await Promise.all([guardian.dismiss(), removePlace(skill)])
  }
  const failure: Failure | null | undefined = eventsOf(turns.evidence, 'turn-ended')[0]?.failure
  if (failure) throw new Refusal(withRetry(failure, 'request'))
  const costs = eventsOf(turns.evidence, 'cost').map(({ usd }) => usd)
  return {
    ...{ reply: replyOf(turns.evidence), model, hasUsedTool: eventsOf(turns.evidence, 'tool-call').length > 0 },
    cost: costs.length > 0 ? sum(costs) : null,
  }
}

/** The request to a model that is under way, if any. Windows are told of it, so that one that is reloaded can stop it. */
export class Questions {
  private open: { readonly abort: AbortController; readonly ended: Promise<unknown> } | null = null
  private asking: Asking | null = null

  constructor(private readonly onChange: () => void) {}

  get state(): Asking | null {
    return this.asking
  }

  private tell(asking: Asking | null): void {
    this.asking = asking
    this.onChange()
  }

  /** Resolves to null if it is cancelled. Work of several model calls says how many are left. */
  async ask<Result>(
    topic: Asking['topic'],
    work: (signal: AbortSignal, onLeft: (left: number) => void) => Promise<Result>,
    folder?: string,
  ): Promise<Result | null> {
    if (this.asking) throw refusal(`asking.${this.asking.topic}`)
    const abort = new AbortController()
    this.tell({ topic, folder, left: 1 })
    const answer = work(abort.signal, (left) => this.tell({ topic, folder, left }))
    this.open = { abort, ended: answer.catch(() => undefined) }
    try {
      return await answer
    } catch (error) {
      if (abort.signal.aborted) return null
      throw error
    } finally {
      this.open = null
      this.tell(null)
    }
  }

  /** Resolves when no process or workspace is left. */
  async cancel(): Promise<void> {
    this.open?.abort.abort(CANCELLED)
    await this.open?.ended
  }
}
