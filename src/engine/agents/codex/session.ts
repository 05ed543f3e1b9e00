import { readFileSync } from 'node:fs'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import type { Output, Request } from '../agent'
import { Channels, filesOf, inTimeOrder } from '../channels'
import { apiFailure, failed, type Named } from '../failures'
import { serversFailed } from '../mcp'
import { Retries } from '../retries'
import { entriesOf } from '../user-files'
import { rolloutsOf } from './home'
import { Rollout } from './rollout'

/** Its tool definitions and its own state. */
const BULK = /^\{[^{]*("type":"world_state"|"payload":\{"type":"additional_tools")/

const NO_SERVERS = /required MCP servers failed to initialize(: .*)/

const Hook = z.object({ hook_event_name: z.string(), session_id: z.string(), tool_name: z.string().default('a tool') })
const StreamEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thread.started'), thread_id: z.string() }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
])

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

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    private readonly home: string,
  ) {
    this.rollout = new Rollout(request, cli)
  }

  private linesOf(thread: string): string[] {
    const path =
      this.paths.get(thread) ??
      [...new Set([this.startedAt, new Date()].map((day) => rolloutsOf(this.home, day)))]
        .flatMap(entriesOf)
        .find((each) => each.endsWith(`${thread}.jsonl`))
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

  read(): Output {
    const files = filesOf(this.request.skill)
    const hooks = this.channels.lines(files.hooks).flatMap((line) => Hook.safeParse(parseJson(line)).data ?? [])
    const stream = this.channels
      .lines(files.stdout)
      .flatMap((line) => StreamEvent.safeParse(parseJson(line)).data ?? [])
    this.thread ??= hooks[0]?.session_id ?? stream.find((event) => event.type === 'thread.started')?.thread_id ?? null

    const observations = this.readRollouts()
    if (observations.some(({ type }) => type === 'usage')) this.reconnections = 0
    for (const { hook_event_name: name, tool_name: tool } of hooks) {
      if (name === 'PermissionRequest') observations.push(...this.rollout.asked(tool))
    }
    for (const event of stream) {
      if (event.type === 'turn.failed') this.failure = event.error.message
      if (event.type === 'error' && event.message.startsWith('Reconnecting')) {
        observations.push(...this.retries.announced(apiFailure(this.cli, event.message), ++this.reconnections))
      }
    }
    return { observations, raw: this.channels.takeRaw(), session: this.rollout.session }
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
