import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase, problem } from '../../../messages/phrase'
import type { Request, Session } from '../agent'
import {
  apiFailure,
  badAnswer,
  brokeOff,
  cutShort,
  endedEarly,
  failed,
  NO_KEY,
  NO_RESPONSE,
  unreadable,
  type Named,
} from '../failures'
import { Instructions } from '../instructions'
import { Ledger } from '../ledger'
import { slashCommandOf } from '../prompts'
import { on, Records } from '../records'
import { Retries } from '../retries'
import { listed } from '../skill-list'
import { folderOf } from '../spelling'
import { ToolUse } from '../tool-use'
import { Approvals, Shown } from './approvals'
import { entriesIn } from './listing'
import { POINTER } from './prompt'
import { Steps, Text, ToolCall, ToolResult } from './steps'

const OWN_TOOLS =
  /^(Skill|Bash|Read|ReadMediaFile|Write|Edit|Grep|Glob|Agent|AgentSwarm|AskUserQuestion|FetchURL|WebSearch|TodoList)$/
/** What it calls the model that its variables set up. */
const FROM_VARIABLES = '__kimi_env_model__'

const Kind = z.object({ type: z.string(), event: z.object({ type: z.string() }).optional() })
const event = <Shape>(shape: z.ZodType<Shape>): z.ZodType<Shape> =>
  z.object({ event: shape }).transform((record) => record.event)
const Activation = z.object({ skillName: z.string(), skillPath: z.string(), skillArgs: z.string().optional() })
const Origin = z.object({
  ...{ kind: z.string(), trigger: z.string().optional(), skillActivations: z.array(Activation).default([]) },
  ...Activation.partial().shape,
})
const Part = z.union([
  z.object({ text: z.string() }),
  z.object({ type: z.string().regex(/^(image|video|audio)/) }).transform(() => ({ text: '' })),
])
const Prompt = z.object({ input: z.array(Part), origin: Origin })
const Message = z.object({ message: z.object({ content: Text, origin: Origin.optional() }) })
const Usage = z.object({
  ...{ inputOther: z.number(), inputCacheRead: z.number(), inputCacheCreation: z.number(), output: z.number() },
})
const StepEnd = z.object({ uuid: z.string(), finishReason: z.string(), rawFinishReason: z.string().optional() })
const Retry = z.object({
  ...{ failedAttempt: z.number(), delayMs: z.number(), statusCode: z.number().optional() },
  ...{ errorName: z.string(), errorMessage: z.string() },
})
const Ended = z.object({
  reason: z.string(),
  error: z
    .object({
      ...{ code: z.string(), name: z.string().default(''), message: z.string() },
      details: z.object({ statusCode: z.number() }).optional().catch(undefined),
    })
    .optional(),
})
const Subagent = z.object({ subagentId: z.string() })

/** Turns the logs of a conversation and of its subagents into evidence. */
export class Transcript {
  session: Session | null = null
  readonly approvals: Approvals
  private readonly toolUse: ToolUse
  private readonly ledger: Ledger
  private readonly records: Records
  private readonly steps: Steps
  private readonly instructions: Instructions
  private readonly retries = new Retries()
  /** Null once its list of skills has been told of. */
  private systemPrompt: string | null = ''
  /** The subagents at work. One in the background starts another turn when it is done, and that ends this one. */
  private readonly working = new Set<string>()
  /** How the turn would end after its last step. */
  private ending: Failure | 'replied' | null = null
  /** A call that was cut fails, and the model may then answer without the skill that it was asking for. */
  private cutCall: Failure | null = null

  constructor(
    private readonly cli: Named,
    private readonly request: Request,
    /** The prompt that went through a hook, if one did. */
    private readonly carried: string | null,
  ) {
    this.toolUse = new ToolUse(request.skill, request.guarded)
    this.ledger = new Ledger(request.skill, OWN_TOOLS)
    this.steps = new Steps(this.toolUse, this.ledger)
    this.instructions = new Instructions(request.skill)
    this.approvals = new Approvals(request)
    const { steps, approvals, working } = this
    const kindOf = (record: unknown): string | undefined => {
      const known = Kind.safeParse(record).data
      return known?.event?.type ?? known?.type
    }
    const prompted = on(Prompt, (prompt, isSubagent) => (isSubagent ? [] : this.prompted(prompt)))
    const bound = on(z.object({ systemPrompt: z.string().optional() }), ({ systemPrompt }, isSubagent) => {
      if (!isSubagent && this.systemPrompt !== null) this.systemPrompt = systemPrompt ?? this.systemPrompt
      return []
    })
    const stopped = on(Subagent, ({ subagentId }) => (working.delete(subagentId), []))

    this.records = new Records(cli, kindOf, {
      ...{ 'profile.bind': bound, 'config.update': bound, 'turn.prompt': prompted, 'turn.steer': prompted },
      'context.append_message': on(Message, ({ message }) => this.added(message)),
      'llm.request': on(
        z.object({ model: z.string(), modelAlias: z.string(), thinkingEffort: z.string().optional() }),
        ({ model, modelAlias, thinkingEffort: effort }, isSubagent) => {
          if (isSubagent) return []
          this.session ??= {
            model: modelAlias === FROM_VARIABLES ? model : modelAlias,
            effort: effort === 'off' ? undefined : effort,
          }
          return this.listing()
        },
      ),
      'usage.record': on(z.object({ usage: Usage }), ({ usage }) => {
        const inputTokens = usage.inputOther + usage.inputCacheRead + usage.inputCacheCreation
        return [{ type: 'usage', inputTokens, outputTokens: usage.output }]
      }),
      'content.part': on(
        event(z.object({ part: z.object({ text: z.string().default('') }) })),
        ({ part }, isSubagent) => (isSubagent ? [] : steps.said(part.text)),
      ),
      'tool.call': on(event(ToolCall), (call, isSubagent) => [
        ...(isSubagent ? [] : steps.takeReply()),
        ...steps.called(call),
      ]),
      'tool.result': on(event(ToolResult), (result) => steps.answered(result)),
      'step.end': on(event(StepEnd), (step, isSubagent) => this.stepEnded(step, isSubagent)),
      'turn.step.retrying': on(Retry, ({ errorName, errorMessage, statusCode, failedAttempt, delayMs }) => {
        if (request.mode === 'live') return [{ type: 'api-retried' }]
        return this.retries.announced(this.failureOf(errorName, errorMessage, statusCode), failedAttempt, delayMs)
      }),
      'interaction.request': on(
        z.object({ id: z.string(), request: z.unknown() }),
        ({ id, request: asked }, isSubagent) =>
          approvals.asked(id, Shown.safeParse(asked).data ?? null, !isSubagent && working.size === 0),
      ),
      'interaction.resolved': on(z.object({ id: z.string() }), ({ id }) => approvals.answered(id)),
      'subagent.started': on(Subagent, ({ subagentId }) => (working.add(subagentId), [])),
      ...{ 'subagent.completed': stopped, 'subagent.cancelled': stopped },
      'subagent.failed': on(Subagent.extend({ error: z.string() }), ({ subagentId, error }) => {
        working.delete(subagentId)
        return this.records.subagentFailed(apiFailure(cli, error))
      }),
      'turn.ended': on(Ended, (ended, isSubagent) => this.turnEnded(ended, isSubagent)),
    })
  }

  read(line: string, isSubagent: boolean): Observation[] {
    return this.records.read(line, isSubagent)
  }

  /** For an agent that has exited. */
  leftOver(): Observation[] {
    return this.working.size > 0 ? failed(unreadable(this.cli, phrase('doubt.subagent-running'))) : []
  }

  private listing(): Observation[] {
    const { systemPrompt } = this
    if (systemPrompt === null) return []
    this.systemPrompt = null
    const { skill } = this.request
    const entries = entriesIn(systemPrompt)
    if (entries.length === 0 && (systemPrompt === '' || systemPrompt.includes(`${skill.name}/SKILL.md`)))
      return (this.ledger.doubt(phrase('doubt.list-format')), [])
    return [listed(entries, skill)]
  }

  private prompted({ input, origin }: z.infer<typeof Prompt>): Observation[] {
    const isCommand = origin.trigger === 'user-slash'
    if (origin.kind !== 'user' && !isCommand) return []
    // The instructions of each skill that it names come before the words.
    const words = input.slice(origin.skillActivations.length).map(({ text }) => text)
    const text = isCommand ? `/skill:${origin.skillName} ${origin.skillArgs ?? ''}`.trim() : words.join('')
    this.ending = this.cutCall = null
    if (text === POINTER && this.carried) return []
    this.ledger.settle('prompt')
    // Typed before it had read its skills, a command is sent as plain text.
    const { name } = this.request.skill
    if (this.request.mode === 'live' && [name, `skill:${name}`].includes(slashCommandOf(text) ?? ''))
      this.ledger.expect(`skill ${name.toLowerCase()}`, phrase('doubt.request-format'))
    return [{ type: 'prompt', text }]
  }

  /** Something is added to what the model will be sent. */
  private added({ content, origin }: z.infer<typeof Message>['message']): Observation[] {
    const activations = [...(origin?.skillActivations ?? []), ...[Activation.safeParse(origin).data ?? []].flat()]
    if (activations.length > 0) {
      for (const { skillName } of activations) this.ledger.settle(`skill ${skillName.toLowerCase()}`)
      return activations.map(({ skillName, skillPath }) => this.toolUse.loaded(folderOf(skillPath), skillName))
    }
    const text = this.carried
    if (text && origin?.kind === 'hook_result' && content.includes(text.trim())) {
      this.ledger.settle('prompt')
      return [{ type: 'prompt', text }]
    }
    if (origin?.kind !== 'user' && this.instructions.areIn(content)) this.ledger.doubt(phrase('doubt.unknown-load'))
    return []
  }

  private stepEnded(step: z.infer<typeof StepEnd>, isSubagent: boolean): Observation[] {
    const { uuid, finishReason: reason } = step
    if (reason === 'tool_use') this.ledger.expect(uuid, phrase('doubt.call-missing'))
    const cut = this.cutIn(step)
    if (isSubagent) return cut ? this.records.subagentFailed(cut) : []
    const reply = this.steps.takeReply()
    if (reason === 'tool_use') this.cutCall = cut
    this.ending = cut ?? this.cutCall ?? (reason === 'end_turn' && reply.length > 0 ? 'replied' : null)
    // The request is made again.
    return reason === 'error' ? [] : reply
  }

  private cutIn({ finishReason: reason, rawFinishReason: raw }: z.infer<typeof StepEnd>): Failure | null {
    if (reason === 'error') return null
    if (reason === 'tool_use') return endedEarly(this.cli, raw)
    // It takes a stream that just stops for a whole reply.
    if (reason === 'end_turn') return raw ? null : { cause: 'api-error', ...problem('fault.reply-unfinished') }
    return reason === 'max_tokens' ? cutShort(this.cli) : brokeOff(this.cli, raw ?? reason)
  }

  private failureOf(name: string, message: string, status?: number): Failure {
    if (name.includes('EmptyResponse')) return badAnswer(this.cli, message)
    const kind = name.startsWith('auth.') ? NO_KEY : /^Connection error/.test(message) ? NO_RESPONSE : name
    return apiFailure(this.cli, message, `${status ?? kind}`)
  }

  private turnEnded({ reason, error }: z.infer<typeof Ended>, isSubagent: boolean): Observation[] {
    const fault = error ? this.failureOf(`${error.code} ${error.name}`, error.message, error.details?.statusCode) : null
    const failure =
      reason === 'completed' ? null : reason === 'cancelled' ? INTERRUPTED : (fault ?? brokeOff(this.cli, reason))
    if (isSubagent) {
      this.ledger.settle('subagent')
      return failure ? this.records.subagentFailed(failure) : []
    }
    if (!failure && this.working.size > 0) return []
    if (!this.ending) this.ledger.doubt(phrase('doubt.no-reply'))
    const ended = this.records.completed(this.ledger.close())
    const own = failure ?? (this.ending === 'replied' ? null : this.ending)
    return own ? failed(own) : ended
  }
}
