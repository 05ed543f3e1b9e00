import { readFileSync } from 'node:fs'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { phrase } from '../../../messages/phrase'
import type { Output, Request } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import { apiFailure, failed, unreadable, type Named } from '../failures'
import { grantOf } from '../grants'
import { serversFailed } from '../mcp'
import { Retries } from '../retries'
import { entriesOf } from '../user-files'
import { headOf, rolloutsOf } from './home'
import { Rollout } from './rollout'

/** Its tool definitions and its own state. */
const BULK = /^\{[^{]*("type":"world_state"|"payload":\{"type":"additional_tools")/

const NO_SERVERS = /required MCP servers failed to initialize(: .*)/

/** The end of a turn is on record as soon as its `Stop` hooks have run. */
const AFTER_STOP_MS = 10_000

const Hook = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  tool_name: z.string().default('tool'),
  tool_input: z.looseObject({ command: z.string().optional() }).optional().catch(undefined),
})
const StreamEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thread.started'), thread_id: z.string() }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({ type: z.literal('item.completed'), item: z.object({ type: z.literal('error'), message: z.string() }) }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
])

/** What the user's settings say of how Codex will behave. */
interface Habits {
  readonly triesWebSocket: boolean
  readonly mayHoldStop: boolean
}

/** Follows a thread's rollout and those of its subagents. Live a hook names the thread, and headless the stream. */
export class SessionReader {
  private readonly channels = new Channels(BULK)
  private readonly rollout: Rollout
  private readonly retries = new Retries()
  private readonly paths = new Map<string, string>()
  private readonly startedAt = new Date()
  thread: string | null = null
  private failure: string | null = null
  private reconnections = 0
  private isOnWebSocket: boolean
  /** The turns that a hook has said are over, less those whose end was read. */
  private unended = 0
  private heardAt = 0

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    private readonly home: string,
    private readonly habits: Habits,
  ) {
    this.isOnWebSocket = habits.triesWebSocket
    this.rollout = new Rollout(request, cli)
  }

  private rollouts(): string[] {
    return [...new Set([this.startedAt, new Date()].map((day) => rolloutsOf(this.home, day)))].flatMap(entriesOf)
  }

  private linesOf(thread: string): string[] {
    const path = this.paths.get(thread) ?? this.rollouts().find((each) => each.endsWith(`${thread}.jsonl`))
    if (path) this.paths.set(thread, path)
    return path ? this.channels.lines(path) : []
  }

  private readRollouts(): Observation[] {
    const main = this.thread ? this.linesOf(this.thread) : []
    const subagents: string[][] = []
    // A subagent may start one of its own, which the loop then reaches too.
    for (const thread of this.rollout.subagentsIn(main)) {
      subagents.push(this.linesOf(thread))
      this.rollout.subagentsIn(subagents.at(-1) ?? [])
    }
    return inTimeOrder([main], subagents).flatMap(({ text, isSubagent }) => this.rollout.read(text, isSubagent))
  }

  /** A subagent whose start was not understood still leaves a rollout, which names its parent. */
  private hasStrayThread(): boolean {
    const known = [...this.paths.values()]
    const heads = this.rollouts().flatMap((path) => (known.includes(path) ? [] : headOf(path)))
    return heads.some((head) => head.includes(`"${this.thread}"`) && !head.includes('"guardian'))
  }

  private ended(observation: Observation): Observation[] {
    if (observation.type !== 'turn-ended') return [observation]
    this.unended = Math.min(this.unended - 1, 0)
    const isDoubted = !observation.failure && this.hasStrayThread()
    return isDoubted ? failed(unreadable(this.cli, phrase('doubt.subagent-start'))) : [observation]
  }

  private heard(hook: z.infer<typeof Hook> | undefined): Observation[] {
    if (!hook) return this.thread ? [] : failed(unreadable(this.cli, phrase('doubt.no-thread')))
    if (hook.hook_event_name !== 'PermissionRequest') return []
    const offer = grantOf(hook, this.request.skill)
    return this.rollout.asked(hook.tool_name, hook.tool_input?.command).map((each) => ({ ...each, ...offer }))
  }

  /** Live, it does not exit, so a turn whose end cannot be read would otherwise last until its time is up. */
  private overdue(): Observation[] {
    if (this.unended <= 0 || this.habits.mayHoldStop || Date.now() - this.heardAt < AFTER_STOP_MS) return []
    this.unended = 0
    return failed(unreadable(this.cli, phrase('doubt.no-end')))
  }

  private printed(event: z.infer<typeof StreamEvent>): Observation[] {
    if (event.type === 'turn.failed') this.failure = event.error.message
    // A follow-up starts it anew.
    if (event.type === 'thread.started') this.isOnWebSocket = this.habits.triesWebSocket
    if (event.type === 'item.completed' && event.item.message.startsWith('Falling back')) this.isOnWebSocket = false
    if (event.type !== 'error' || !event.message.startsWith('Reconnecting')) return []
    // Whatever a proxy says to a WebSocket, Codex goes on to HTTPS once its tries are used up.
    if (this.isOnWebSocket) return [{ type: 'api-retried' }]
    return this.retries.announced(apiFailure(this.cli, event.message), ++this.reconnections)
  }

  read(): Output {
    const files = filesOf(this.request.skill)
    const hooks = this.channels.lines(files.hooks).map((line) => Hook.safeParse(parseJson(line)).data)
    const stream = this.channels
      .lines(files.stdout)
      .flatMap((line) => StreamEvent.safeParse(parseJson(line)).data ?? [])
    this.thread ??= hooks[0]?.session_id ?? stream.find((event) => event.type === 'thread.started')?.thread_id ?? null

    const stops = hooks.filter((hook) => hook?.hook_event_name === 'Stop' && hook.session_id === this.thread)
    this.unended += stops.length
    const observations = this.readRollouts().flatMap((observation) => this.ended(observation))
    if (stops.length + observations.length > 0) this.heardAt = Date.now()
    if (observations.some(({ type }) => ['usage', 'reply', 'tool-call'].includes(type))) this.reconnections = 0
    observations.push(...hooks.flatMap((hook) => this.heard(hook)), ...stream.flatMap((event) => this.printed(event)))
    return {
      observations: [...observations, ...this.overdue()],
      raw: this.channels.takeRaw(),
      session: this.rollout.session,
    }
  }

  /** A failure before the thread began is in no rollout. */
  conclude(): Observation[] {
    if (this.failure) return failed(apiFailure(this.cli, this.failure))
    if (this.thread) return []
    const { skill, requiredServers } = this.request
    const [, list = ''] = NO_SERVERS.exec(readFileSync(filesOf(skill).stderr, 'utf8')) ?? []
    const servers = [...list.matchAll(/(?:^:|;) ([^\s:]+):/g)].map(([, name = '']) => name)
    return serversFailed(servers, requiredServers)
  }
}
