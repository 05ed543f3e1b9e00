import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase, problem } from '../../../messages/phrase'
import type { Output, Request, Session } from '../agent'
import { Channels, filesOf } from '../channels'
import { apiFailure, badAnswer, brokeOff, cutShort, failed, NO_KEY, unreadable, type Named } from '../failures'
import { grantOf } from '../grants'
import { Ledger } from '../ledger'
import { mcpToolName, serversFailed } from '../mcp'
import { on, Records } from '../records'
import { Retries } from '../retries'
import { ToolUse, type Call } from '../tool-use'

const Event = z.object({
  type: z.string(),
  properties: z.looseObject({ sessionID: z.string().optional(), part: z.object({ type: z.string() }).optional() }),
})
const properties = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> =>
  z.preprocess((event) => (event as { properties: unknown }).properties, z.object(shape))

const Parts = z
  .array(z.object({ text: z.string().optional(), synthetic: z.boolean().optional() }))
  .transform((parts) => parts.flatMap(({ text, synthetic }) => (text && !synthetic ? [text] : [])).join('\n'))
const ErrorInfo = z.object({
  name: z.string(),
  data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).default({}),
})
const ToolPart = z.object({
  // Its own id, since some providers give every call the same one.
  id: z.string(),
  messageID: z.string(),
  tool: z.string(),
  state: z.object({
    status: z.string(),
    input: z.record(z.string(), z.unknown()),
    output: z.string().optional(),
    error: z.string().optional(),
    metadata: z.object({ dir: z.string().optional(), exit: z.number().nullish() }).default({}),
  }),
})
const Summary = properties({ info: z.object({ id: z.string(), summary: z.literal(true) }) })
const Tokens = z.object({
  ...{ input: z.number(), output: z.number(), reasoning: z.number() },
  cache: z.object({ read: z.number(), write: z.number() }),
})

const MOST_EMPTY_STEPS = 3
const BASE_FOLDER = /^Base directory for this skill: (.+)$/m
const REFUSED = /rejected permission|specified a rule which prevents/
const OWN_TOOLS =
  /^(bash|read|write|edit|apply_patch|glob|grep|skill|task|webfetch|websearch|question|todowrite|mcp__.*)$/
const KNOWN_PARTS = /^(text|tool|step-(start|finish)|reasoning|patch|snapshot|file|agent|subtask|retry|compaction)$/
/** In its list of skills, a path alone is escaped. */
const LOCATION = /(?<=<location>).*(?=<\/location>)/g
const ENTITIES: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#39;': "'",
}
const unescaped = (text: string): string => text.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity)
const REJECTED: Failure = { cause: 'interrupted', ...problem('opencode.stopped-early', { retry: 'case' }) }

/** How the turn ends if no step follows one that finished for this reason. */
function endingAfter(reason: string, cli: Named): Failure | 'completed' {
  if (reason === 'stop') return 'completed'
  if (reason === 'length') return cutShort(cli)
  return reason === 'tool-calls' ? REJECTED : brokeOff(cli, reason)
}

/** Turns the events that our plugin writes into evidence. */
export class SessionReader {
  sessionId = ''
  private readonly channels = new Channels()
  private readonly toolUse: ToolUse
  private readonly ledger: Ledger
  private readonly records: Records
  private readonly retries = new Retries()
  private readonly subagents = new Set<string>()
  /** The messages in which it has the model sum up a conversation that has grown too long. */
  private readonly summaries = new Set<string>()
  /** A part is sent again each time it changes. */
  private readonly seen = new Set<string>()
  private session: Session | null = null
  /** How the turn would end if the session went idle now. */
  private ending: Failure | 'completed' | null = null
  private isExpanding = false
  private hasUnpricedStep = false
  private hadKey = true
  private emptySteps = 0

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    private readonly servers: readonly string[],
  ) {
    this.toolUse = new ToolUse(request.skill, request.guarded)
    this.ledger = new Ledger(request.skill, OWN_TOOLS)
    const kindOf = (event: unknown): string | undefined => {
      const known = Event.safeParse(event).data
      return known?.type === 'message.part.updated' ? known.properties.part?.type : known?.type
    }
    const Model = z.object({ providerID: z.string(), modelID: z.string(), variant: z.string().optional() })
    const Status = z.object({
      attempt: z.number().optional(),
      message: z.string().default(''),
      next: z.number().default(0),
    })

    this.records = new Records(cli, kindOf, {
      'session.created': on(
        properties({ info: z.object({ id: z.string(), parentID: z.string().optional() }) }),
        ({ info }) => {
          if (info.parentID) this.subagents.add(info.id)
          else this.sessionId ||= info.id
          return []
        },
      ),
      'skillwalk.skills': on(properties({ list: z.string() }), ({ list }, isSubagent) =>
        isSubagent ? [] : this.ledger.listing(list.replace(LOCATION, unescaped)),
      ),
      'skillwalk.servers': on(
        properties({ servers: z.record(z.string(), z.object({ status: z.string() })) }),
        ({ servers }) =>
          serversFailed(
            Object.keys(servers).filter((name) => /^(failed|needs_)/.test(servers[name]?.status ?? '')),
            request.requiredServers,
          ),
      ),
      // As a command, the skill's text takes the place of the prompt, and no tool is called.
      'skillwalk.command': on(properties({ command: z.string(), arguments: z.string(), parts: Parts }), (command) => {
        this.isExpanding = true
        const folder = BASE_FOLDER.exec(command.parts)?.[1]
        const prompt: Observation = { type: 'prompt', text: `/${command.command} ${command.arguments}` }
        return [prompt, ...(folder ? [this.toolUse.loaded(folder, command.command)] : [])]
      }),
      'skillwalk.prompt': on(
        properties({ message: z.object({ model: Model }), parts: Parts }),
        ({ message, parts }, isSubagent) => {
          if (isSubagent) return []
          const { providerID, modelID, variant } = message.model
          const wasExpanding = this.isExpanding
          this.session ??= { model: `${providerID}/${modelID}`, effort: variant }
          ;[this.ending, this.isExpanding] = [null, false]
          if (parts) this.ledger.settle('prompt')
          return wasExpanding || !parts ? [] : [{ type: 'prompt', text: parts }]
        },
      ),
      'message.updated': (event) => {
        const id = Summary.safeParse(event).data?.info.id
        if (id) this.summaries.add(id)
        return []
      },
      text: on(
        properties({
          part: z.object({
            id: z.string(),
            messageID: z.string(),
            text: z.string(),
            synthetic: z.boolean().optional(),
            time: z.object({ end: z.number().optional() }).optional(),
          }),
        }),
        ({ part: { id, messageID, text, synthetic, time } }, isSubagent) => {
          const isAside = isSubagent || synthetic || this.summaries.has(messageID)
          if (!text || !time?.end || isAside || !this.isNew(id)) return []
          this.ledger.settle('reply')
          return [{ type: 'reply', text: clip(text, LIMITS.replyCharacters) }]
        },
      ),
      tool: on(properties({ part: ToolPart }), ({ part }) => this.tool(part)),
      'step-finish': on(
        properties({ part: z.object({ messageID: z.string(), reason: z.string(), tokens: Tokens, cost: z.number() }) }),
        ({ part: { messageID, reason, tokens, cost } }, isSubagent) => {
          if (reason === 'tool-calls') this.ledger.expect(messageID, phrase('doubt.call-missing'))
          if (isSubagent) this.ledger.settle('subagent')
          if (!isSubagent) this.ending = endingAfter(reason, cli)
          else if (reason === 'length') this.records.subagentFailed(cutShort(cli))
          const inputTokens = tokens.input + tokens.cache.read + tokens.cache.write
          // It takes a web page for an empty answer, and would ask again for ever.
          this.emptySteps = inputTokens === 0 && /^(unknown|other)$/.test(reason) ? this.emptySteps + 1 : 0
          if (this.emptySteps === MOST_EMPTY_STEPS) return failed(badAnswer(cli, `finish_reason=${reason}`))
          const usage: Observation = { type: 'usage', inputTokens, outputTokens: tokens.output + tokens.reasoning }
          // A model with no price in the configuration costs 0, which is no report.
          this.hasUnpricedStep ||= cost === 0 && inputTokens > 0
          if (cost === 0) return [usage]
          // A cost stands for all the usage before it, which it no longer can once a step has had no price.
          const spent: Observation = { type: 'cost', usd: cost }
          return this.hasUnpricedStep ? [spent, usage] : [usage, spent]
        },
      ),
      'permission.asked': on(
        properties({ permission: z.string(), asked: z.unknown().optional() }),
        ({ permission, asked }) => [{ type: 'permission-asked', tool: permission, ...grantOf(asked, request.skill) }],
      ),
      'skillwalk.refused': on(properties({ hasKey: z.boolean() }), ({ hasKey }) => ((this.hadKey = hasKey), [])),
      'permission.replied': () => [{ type: 'permission-answered' }],
      'question.asked': () => [{ type: 'permission-asked', tool: 'question' }],
      'question.replied': () => [{ type: 'permission-answered' }],
      'question.rejected': () => [{ type: 'permission-answered' }],
      'session.status': on(
        properties({ status: Status, httpStatus: z.number().optional() }),
        ({ status: { attempt, message, next }, httpStatus }) => {
          if (!attempt) return []
          if (request.mode === 'live') return [{ type: 'api-retried' }]
          return this.retries.announced(apiFailure(cli, message, `${httpStatus ?? ''}`), attempt, next - Date.now())
        },
      ),
      'session.error': on(properties({ error: ErrorInfo }), ({ error }, isSubagent) => {
        if (isSubagent) return this.records.subagentFailed(this.failureOf(error))
        this.ending = this.failureOf(error)
        return []
      }),
      'session.idle': (_event, isSubagent) => (isSubagent ? [] : this.ended()),
    })
  }

  private isNew(key: string): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key))
  }

  private failureOf({ name, data }: z.infer<typeof ErrorInfo>): Failure {
    if (name === 'MessageAbortedError') return INTERRUPTED
    const lacksKey = name === 'ProviderAuthError' || (data.statusCode === 401 && !this.hadKey)
    return apiFailure(this.cli, data.message ?? name, lacksKey ? NO_KEY : `${data.statusCode ?? ''}`)
  }

  private ended(): Observation[] {
    const { ending } = this
    const doubt = this.ledger.close()
    if (ending === 'completed') return this.records.completed(doubt)
    return failed(ending ?? unreadable(this.cli, phrase('doubt.no-step-ended')))
  }

  private tool({ id, messageID, tool: name, state }: z.infer<typeof ToolPart>): Observation[] {
    const { status, input, metadata } = state
    if (status === 'pending') return []
    // A call to a tool that it withheld, or does not have, is reported as a completed call to `invalid`.
    const isInvalid = name === 'invalid'
    const tool = mcpToolName(isInvalid ? String(input.tool) : name, this.servers)
    const isWithheld = isInvalid && OWN_TOOLS.test(tool) && String(input.error).includes('unavailable tool')
    const command = name === 'bash' ? String(input.command) : undefined
    const call: Call = {
      id,
      tool,
      input,
      command,
      skill: name === 'skill' ? String(input.name ?? Object.values(input)[0]) : undefined,
    }
    this.ledger.expect(id, phrase('doubt.named-no-result', { tool: name }))
    const begun = this.isNew(`call ${id}`) ? this.toolUse.call(call) : []
    if (status !== 'completed' && status !== 'error') return begun
    for (const key of [id, messageID]) this.ledger.settle(key)
    if (!this.isNew(`result ${id}`)) return begun

    const output = state.output ?? state.error ?? ''
    const exitCode = metadata.exit || undefined
    const isRefused = isWithheld || (status === 'error' && REFUSED.test(output))
    // A command that was stopped has no exit code.
    const hasFailed = isInvalid || status === 'error' || exitCode !== undefined || metadata.exit === null
    const result = { status: isRefused ? 'denied' : hasFailed ? 'error' : 'ok', output, exitCode } as const
    const observations = [...begun, ...this.toolUse.result(call, result)]
    if (isInvalid && tool === 'skill') this.ledger.doubt(phrase('doubt.no-skill-tool'))
    if (result.status !== 'ok') return observations
    this.ledger.succeeded(call, observations, state.output !== undefined)
    if (name === 'task') this.ledger.expect('subagent', phrase('doubt.subagent-missing'))
    if (call.skill === undefined) return observations
    if (metadata.dir) return [...observations, this.toolUse.loaded(metadata.dir, call.skill)]
    this.ledger.doubt(phrase('doubt.which-copy'))
    return observations
  }

  read(): Output {
    const observations = this.channels.lines(filesOf(this.request.skill).hooks).flatMap((line) => {
      const { sessionID = '', part } = Event.safeParse(parseJson(line)).data?.properties ?? {}
      if (part && !KNOWN_PARTS.test(part.type))
        this.ledger.expect('reply', phrase('doubt.unknown-part', { kind: part.type }))
      return this.records.read(line, this.subagents.has(sessionID))
    })
    return { observations, raw: this.channels.takeRaw(), session: this.session }
  }

  /** It may exit on an error before it tells the plugin that the session is idle. */
  conclude(): Observation[] {
    const Printed = z.object({ error: ErrorInfo })
    const printed = this.channels.lines(filesOf(this.request.skill).stdout)
    const [error] = printed.flatMap((line) => Printed.safeParse(parseJson(line)).data?.error ?? [])
    return error ? failed(this.failureOf(error)) : []
  }
}
