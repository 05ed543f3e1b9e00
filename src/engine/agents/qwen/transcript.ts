import { z } from 'zod'
import type { Failure, Observation } from '../../../domain/model/evidence'
import { LIMITS } from '../../../domain/model/limits'
import { clip } from '../../../domain/model/words'
import { INTERRUPTED } from '../../../messages/outcome'
import { phrase } from '../../../messages/phrase'
import type { Request, Session } from '../agent'
import { apiFailure, failed, type Named } from '../failures'
import { Ledger } from '../ledger'
import { slashCommandOf } from '../prompts'
import { on, Records } from '../records'
import { Audit } from './audit'
import { Calls, FunctionCall, FunctionResponse, Hooked, loadedFolderIn, Outcome } from './calls'
import { OWN_TOOLS } from './tools'
import { ApiEvent, Tries } from './tries'

const Kind = z.object({ type: z.string(), subtype: z.string(), hook_event_name: z.string() }).partial()
const Part = z
  .object({ text: z.string(), thought: z.boolean(), functionCall: FunctionCall, functionResponse: FunctionResponse })
  .partial()
const Message = z.object({
  timestamp: z.string(),
  message: z.object({ parts: z.array(Part) }),
  model: z.string().optional().catch(undefined),
  toolCallResult: Outcome.catch({}),
})
type Message = z.infer<typeof Message>
const Submitted = z.object({ timestamp: z.string(), prompt: z.string(), submitted_prompt: z.string().optional() })
const Stop = z.object({
  timestamp: z.string(),
  background_tasks: z.array(z.object({ id: z.string(), status: z.string() })).catch([]),
})
const Telemetry = z.object({ systemPayload: z.object({ uiEvent: z.looseObject({ 'event.name': z.string() }) }) })
/** To the model that started it, the call is a success. */
const FailedSubagent = z.object({ status: z.literal('failed'), terminateReason: z.string().catch('') })

const LAUNCHED = /^Background agent launched.*\ntask_id: (\S+)/
const REPORT = /<task-id>(.*)<\/task-id>[^]*?<status>(.*)<\/status>\n(?:<summary>(.*)<\/summary>)?/g
// Not translated: what it writes in place of an answer that stayed empty through its retries.
const PLACEHOLDER = '(empty content)'
const KNOWN_TOOLS = new RegExp(`^(${OWN_TOOLS.join('|')})$`)
/** What shows that the model has answered. Some gateways count no tokens. */
const ANSWERS: readonly Observation['type'][] = ['usage', 'reply', 'tool-call']

const textOf = ({ message }: Message): string =>
  message.parts.map(({ text = '', thought }) => (thought ? '' : text)).join('')

function kindOf(record: unknown): string | undefined {
  const known = Kind.safeParse(record).data
  return known?.hook_event_name ?? known?.subtype ?? known?.type
}

/** Turns Qwen Code's hooks and transcripts into evidence. */
export class Transcript {
  session: Session | null = null
  private readonly audit: Audit
  private readonly ledger: Ledger
  private readonly calls: Calls
  private readonly tries: Tries
  private readonly records: Records
  /** The subagents in the background that have not yet reported. A report sets the model to work again. */
  private readonly away = new Set<string>()
  private isInTurn = false
  private hasFinalReply = false
  private isAllRefused = false
  /** Its own time stamps, since a hook can be read before what the transcript has of an earlier moment. */
  private began = ''
  private stop: { readonly stamp: string; readonly seenAt: number } | null = null

  constructor(
    private readonly cli: Named,
    private readonly request: Pick<Request, 'skill' | 'guarded' | 'mode' | 'requiredServers'>,
    servers: readonly string[],
  ) {
    this.ledger = new Ledger(request.skill, KNOWN_TOOLS)
    this.audit = new Audit(cli, request, servers, this.ledger)
    this.calls = new Calls(request, this.ledger)
    this.tries = new Tries(cli, request.mode === 'live')
    this.records = new Records(cli, kindOf, {
      UserPromptSubmit: on(Submitted, (hook) => this.submitted(hook)),
      PermissionRequest: on(Hooked, (hook) => this.calls.requested(hook)),
      PreToolUse: on(Hooked, (hook) => this.calls.answered(hook.tool_name, hook.tool_input)),
      Stop: on(Stop, ({ timestamp, background_tasks }) => {
        for (const { id, status } of background_tasks) if (status === 'cancelled') this.away.delete(id)
        this.stop = { stamp: timestamp, seenAt: Date.now() }
        return []
      }),
      StopFailure: on(z.object({ error: z.string(), error_details: z.string().optional() }), (hook) =>
        this.failed(hook.error_details ?? hook.error),
      ),
      mid_turn_user_message: on(Message, (record) => [{ type: 'prompt', text: textOf(record) }]),
      notification: on(Message, (record, isSubagent) => (isSubagent ? [] : this.reported(record))),
      assistant: on(Message, (record, isSubagent) => this.assistant(record, isSubagent)),
      tool_result: on(Message, (record, isSubagent) => this.results(record, isSubagent)),
      ui_telemetry: (record) => {
        const event = Telemetry.safeParse(record).data?.systemPayload.uiEvent
        if (event && !/api_(response|error)$/.test(event['event.name'])) return []
        const known = ApiEvent.safeParse(event).data
        return known ? this.tries.ended(known) : null
      },
    })
  }

  read(line: string, isSubagent: boolean): Observation[] {
    const observations = this.records.read(line, isSubagent)
    if (observations.some((each) => each.type === 'skill-loaded' && each.copy === 'staged')) this.audit.loaded()
    // What a broken turn left open is no fault of the next.
    if (observations.some(({ type }) => type === 'turn-ended')) {
      this.audit.read()
      this.close()
    }
    return observations.flatMap((each) => (ANSWERS.includes(each.type) ? [...this.audit.takeFirst(), each] : [each]))
  }

  /** The stream only repeats the transcript, but a line that is not JSON puts the turn in doubt. */
  garbled(line: string): void {
    this.records.read(line)
  }

  failed(said: string): Observation[] {
    return failed(this.tries.failure ?? apiFailure(this.cli, said))
  }

  /** The end of a live turn. With `mayGoOn`, a hook that is not ours can still send the model back to work. */
  stopped(graceMs: number, mayGoOn: boolean): Observation[] {
    if (!this.stop || this.stop.stamp < this.began || this.away.size > 0) return []
    this.audit.read()
    const isWhole = this.hasFinalReply && this.audit.count >= this.tries.count
    return (isWhole && !mayGoOn) || Date.now() - this.stop.seenAt > graceMs ? this.ended() : []
  }

  ended(): Observation[] {
    this.audit.read()
    if (!this.hasFinalReply) this.ledger.doubt(phrase('doubt.no-reply'))
    const { cut, end } = this.close()
    return [...this.audit.takeFirst(), ...(cut ? failed(cut) : end)]
  }

  private close(): { readonly cut: Failure | undefined; readonly end: Observation[] } {
    for (const failure of this.tries.close()) this.records.subagentFailed(failure)
    const cut = this.audit.close(this.tries.count)
    ;[this.stop, this.hasFinalReply, this.isInTurn] = [null, false, false]
    this.away.clear()
    this.calls.forget()
    return { cut, end: this.records.completed(this.ledger.close()) }
  }

  /** It also fires, with nothing that was typed, after each tool's result and when a hook refuses a turn's end. */
  private submitted({ timestamp, prompt, submitted_prompt: typed }: z.infer<typeof Submitted>): Observation[] {
    this.began = timestamp
    if (typed === undefined) return []
    // An Esc leaves no record, so the turn before may still be open here.
    if (this.isInTurn) this.close()
    this.isInTurn = true
    this.ledger.settle('prompt')
    const { toolUse } = this.calls
    const command = slashCommandOf(typed)
    const folder = command && loadedFolderIn(prompt)
    // What it has added, for an `@file`, is as good as a read of that file.
    const read = { id: '', tool: 'read_file', input: { path: typed.replaceAll('@', '') } }
    const added = prompt.replace(typed.trim(), '').trim()
    const loads = folder
      ? [toolUse.loaded(folder, command)]
      : added
        ? toolUse.received(read, { status: 'ok', output: added })
        : []
    return [{ type: 'prompt', text: typed.trim() }, ...loads]
  }

  private assistant(record: Message, isSubagent: boolean): Observation[] {
    const calls = record.message.parts.flatMap(({ functionCall }) => functionCall ?? [])
    const text = isSubagent ? '' : clip(textOf(record), LIMITS.replyCharacters)
    if (isSubagent) this.ledger.settle('subagent')
    else {
      this.session ??= { model: record.model }
      ;[this.hasFinalReply, this.isAllRefused] = [calls.length === 0 && text.trim() !== '', true]
    }
    return [
      ...(text.trim() && text !== PLACEHOLDER ? [{ type: 'reply', text } as const] : []),
      ...calls.flatMap((call) => this.calls.called(call)),
    ]
  }

  private results({ message, toolCallResult: outcome }: Message, isSubagent: boolean): Observation[] {
    const responses = message.parts.flatMap(({ functionResponse }) => functionResponse ?? [])
    const observations = responses.flatMap((each) => this.calls.ended(each, outcome))
    const failure = FailedSubagent.safeParse(outcome.resultDisplay).data
    if (failure) this.subagentFailed(failure.terminateReason)
    if (isSubagent) return observations
    for (const { response } of responses) {
      const task = LAUNCHED.exec(response.output ?? '')?.[1]
      if (task) this.away.add(task)
    }
    // When the tester has refused every call of an answer, it stops and waits for their words.
    this.isAllRefused &&= outcome.status === 'cancelled'
    const isOver = this.request.mode === 'live' && this.isAllRefused && this.calls.areOver
    return isOver ? [...observations, ...failed(INTERRUPTED)] : observations
  }

  private reported(record: Message): Observation[] {
    ;[this.began, this.hasFinalReply] = [record.timestamp, false]
    for (const [, id = '', status, summary = ''] of textOf(record).matchAll(REPORT))
      if (this.away.delete(id) && status === 'failed') this.subagentFailed(summary)
    return []
  }

  /** The API's own words say more than the subagent's report. */
  private subagentFailed(said: string): void {
    this.records.subagentFailed(this.tries.close()[0] ?? apiFailure(this.cli, said))
  }
}
