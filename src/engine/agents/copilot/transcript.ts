import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase } from '../../../messages/phrase'
import type { Request, Session } from '../agent'
import { apiFailure, endedEarly, failed, type Named } from '../failures'
import { Ledger } from '../ledger'
import { on, Records } from '../records'
import { folderOf } from '../spelling'
import { Calls, KNOWN_TOOLS } from './calls'
import { listingIn } from './listing'
import { grantOfRequest } from './permissions'
import { AS_TEXT } from './prompts'

const Kind = z.object({ type: z.string() })
const Prompt = z.object({
  ...{ content: z.string(), transformedContent: z.string().default('') },
  source: z.string().default('user'),
})
const Usage = z.object({
  usage: z.object({
    ...{
      model: z.string(),
      reasoningEffort: z.string().nullish(),
      interactionType: z.string().default('conversation'),
    },
    ...{ inputTokens: z.number().default(0), outputTokens: z.number().default(0) },
    ...{ numToolCalls: z.number().default(0), finishReason: z.string().default('stop') },
  }),
})
const Message = z.object({
  content: z.string(),
  toolRequests: z.array(z.object({ toolCallId: z.string(), name: z.string() })).default([]),
})
const Load = z.object({ name: z.string(), path: z.string(), trigger: z.string().default('') })
const Hook = z.object({
  hookType: z.string(),
  input: z.object({ agentId: z.string().optional() }).catch({}),
  output: z.object({ decision: z.string().optional() }).catch({}),
})
const Permission = z.looseObject({
  ...{ requestId: z.string(), resolvedByHook: z.boolean().default(false) },
  permissionRequest: z.looseObject({ kind: z.string() }),
})

/** Turns the events of Copilot CLI's session into evidence. A subagent's are among them, with its id. */
export class Transcript {
  session: Session | null = null
  private readonly ledger: Ledger
  private readonly calls: Calls
  private readonly records: Records
  private readonly questions = new Set<string>()
  private readonly subagents = new Set<string>()
  /** Live, `/skill` loads the skill before its prompt is written down. */
  private early: Observation[] = []
  private firstPrompt = ''
  private hasListed = false
  private isInTurn = false
  private hasFinalReply = false
  /** A hook of the user's has refused to let the turn end. Its reason comes next, as if it were a prompt. */
  private isSentBack = false
  private isSubagentStopping = false
  /** It asks the model to go on after a cut reply, and keeps only the rest. */
  private cut: Failure | null = null

  constructor(
    private readonly request: Pick<Request, 'skill' | 'guarded' | 'mode'>,
    private readonly cli: Named,
  ) {
    const isLive = request.mode === 'live'
    this.ledger = new Ledger(request.skill, KNOWN_TOOLS)
    this.calls = new Calls(request, this.ledger)
    const event = <Data>(
      data: z.ZodType<Data>,
      handle: (data: Data, isSubagent: boolean) => Observation[],
    ): ReturnType<typeof on> =>
      on(z.object({ data, agentId: z.string().nullish() }), (record) => handle(record.data, !!record.agentId))
    const loaded = event(Load, (load) => this.loaded(load))
    const delivered = event(z.object({ source: z.string() }), ({ source }) => {
      if (source === `skill-${request.skill.name}`) this.ledger.expect(source, phrase('doubt.which-copy'))
      return []
    })
    const Subagent = z.object({ toolCallId: z.string(), error: z.string().default('') })

    this.records = new Records(cli, (record) => Kind.safeParse(record).data?.type, {
      'user.message': event(Prompt, (prompt, isSubagent) => (isSubagent ? [] : this.prompted(prompt))),
      'system.message': event(z.object({ content: z.string() }), ({ content }, isSubagent) =>
        isSubagent ? [] : this.listing(content),
      ),
      'session.usage_record': event(Usage, ({ usage }, isSubagent) => this.used(usage, isSubagent)),
      'assistant.message': event(Message, (message, isSubagent) => this.said(message, isSubagent)),
      'tool.execution_start': event(Calls.Start, (start) => this.calls.started(start)),
      'tool.execution_complete': event(Calls.End, (end) => this.calls.ended(end)),
      'human_response.recorded': event(Calls.Response, ({ response }) => this.calls.responded(response.content)),
      ...{ 'skill.invoked': loaded, 'skill.invoked_ref': loaded },
      ...{ 'skill.context_delivered': delivered, 'skill.context_delivered_ref': delivered },
      'permission.requested': event(Permission, (asked) => {
        if (!isLive || asked.resolvedByHook) return []
        this.questions.add(asked.requestId)
        const { kind, toolName = kind } = asked.permissionRequest
        return [{ type: 'permission-asked', tool: String(toolName), ...grantOfRequest(asked, request.skill) }]
      }),
      'permission.completed': event(z.object({ requestId: z.string() }), ({ requestId }) =>
        this.questions.delete(requestId) ? [{ type: 'permission-answered' }] : [],
      ),
      'subagent.started': event(Subagent, ({ toolCallId }) => (this.subagents.add(toolCallId), [])),
      'subagent.completed': event(Subagent, ({ toolCallId }) => (this.subagents.delete(toolCallId), [])),
      'subagent.failed': event(Subagent, ({ toolCallId, error }) => {
        this.subagents.delete(toolCallId)
        return this.records.subagentFailed(apiFailure(cli, error))
      }),
      'session.error': event(
        z.object({ message: z.string(), statusCode: z.number().nullish() }),
        ({ message, statusCode }, isSubagent) => {
          const failure = apiFailure(cli, message, `${statusCode ?? ''}`)
          return isSubagent ? this.records.subagentFailed(failure) : this.broken(failure)
        },
      ),
      abort: event(z.object({}), (_, isSubagent) =>
        isSubagent ? this.records.subagentFailed(INTERRUPTED) : this.broken(INTERRUPTED),
      ),
      'hook.start': event(Hook, ({ hookType, input }) => {
        if (hookType === 'agentStop') this.isSubagentStopping = input.agentId !== undefined
        return isLive && hookType === 'errorOccurred' ? [{ type: 'api-retried' }] : []
      }),
      'hook.end': event(Hook, ({ hookType, output }, isSubagent) => {
        if (hookType !== 'agentStop' || isSubagent || this.isSubagentStopping) return []
        this.isSentBack = output.decision === 'block'
        return isLive && this.isInTurn && !this.isSentBack ? this.ended() : []
      }),
    })
  }

  read(line: string): Observation[] {
    return this.records.read(line)
  }

  /** The end of a turn that Copilot CLI calls completed. */
  ended(): Observation[] {
    if (this.cut) return this.broken(this.cut)
    if (!this.hasFinalReply) this.ledger.doubt(phrase('doubt.no-reply'))
    if (this.subagents.size > 0) this.ledger.doubt(phrase('doubt.subagent-running'))
    return this.closed()
  }

  broken(failure: Failure): Observation[] {
    // What a broken turn left open is no fault of the next.
    this.closed()
    return failed(failure)
  }

  private closed(): Observation[] {
    this.calls.close()
    this.questions.clear()
    this.subagents.clear()
    ;[this.isInTurn, this.hasFinalReply, this.isSentBack, this.cut] = [false, false, false, null]
    return this.records.completed(this.ledger.close())
  }

  private prompted({ content, transformedContent, source }: z.infer<typeof Prompt>): Observation[] {
    const { isSentBack } = this
    this.firstPrompt ||= transformedContent
    ;[this.isInTurn, this.hasFinalReply, this.isSentBack] = [true, false, false]
    this.ledger.settle('prompt')
    const text = content.replace(AS_TEXT, '')
    return [...(isSentBack || source !== 'user' ? [] : [{ type: 'prompt', text } as const]), ...this.early.splice(0)]
  }

  private listing(system: string): Observation[] {
    if (this.hasListed) return []
    this.hasListed = true
    const listed = listingIn(system + this.firstPrompt, this.request.skill)
    if (!listed) this.ledger.doubt(phrase('doubt.list-format'))
    return listed ? [listed] : []
  }

  private loaded({ name, path, trigger }: z.infer<typeof Load>): Observation[] {
    const load = this.calls.loaded(folderOf(path), name)
    this.ledger.settle(`skill-${name}`)
    if (trigger !== 'user-invoked' || this.isInTurn) return [load]
    this.early.push(load)
    return []
  }

  private used(usage: z.infer<typeof Usage>['usage'], isSubagent: boolean): Observation[] {
    const { model, reasoningEffort, inputTokens, outputTokens, finishReason } = usage
    if (usage.numToolCalls > 0) this.ledger.expect('call', phrase('doubt.call-missing'))
    const cut = usage.interactionType.startsWith('conversation') ? endedEarly(this.cli, finishReason) : null
    if (isSubagent && cut) this.records.subagentFailed(cut)
    if (!isSubagent && usage.interactionType.startsWith('conversation')) {
      this.session ??= { model, ...(reasoningEffort && { effort: reasoningEffort }) }
      this.cut = cut ?? this.cut
    }
    return inputTokens + outputTokens > 0 ? [{ type: 'usage', inputTokens, outputTokens }] : []
  }

  private said({ content, toolRequests }: z.infer<typeof Message>, isSubagent: boolean): Observation[] {
    if (isSubagent) return []
    for (const { toolCallId, name } of toolRequests)
      this.ledger.expect(toolCallId, phrase('doubt.named-no-result', { tool: name }))
    this.hasFinalReply = toolRequests.length === 0
    return content ? [{ type: 'reply', text: clip(content, LIMITS.replyCharacters) }] : []
  }
}
