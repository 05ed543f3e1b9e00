import { z } from 'zod'

const Text = z.object({ type: z.literal('text'), text: z.string() })
const OtherBlock = z.object({ type: z.string() }).transform(() => ({ type: 'other' as const }))
const asBlocks = (value: unknown): unknown => (typeof value === 'string' ? [{ type: 'text', text: value }] : value)
const Texts = z.preprocess(asBlocks, z.array(z.union([Text, OtherBlock])))

const ToolCall = z.object({
  type: z.literal('tool_use'),
  id: z.string(),
  name: z.string(),
  input: z.record(z.string(), z.unknown()),
})
const ToolResult = z.object({
  type: z.literal('tool_result'),
  tool_use_id: z.string(),
  content: Texts.default([]),
  is_error: z.boolean().default(false),
})
/** A block that has one of our types but not its shape must fail, or a load could go unseen. */
const ForeignBlock = z
  .object({ type: z.string().refine((type) => !['text', 'tool_use', 'tool_result'].includes(type)) })
  .transform(() => ({ type: 'other' as const }))
const Content = z.preprocess(asBlocks, z.array(z.union([Text, ToolCall, ToolResult, ForeignBlock])))
const Origin = z.object({ kind: z.string() }).optional()
const tokens = z.number().nullish()

export const User = z.object({
  message: z.object({ content: Content }),
  isMeta: z.boolean().optional(),
  isCompactSummary: z.boolean().optional(),
  origin: Origin,
  toolDenialKind: z.string().optional(),
})
export const Assistant = z.object({
  message: z.object({
    id: z.string().optional(),
    model: z.string().optional().catch(undefined),
    content: Content,
    stop_reason: z.string().nullish(),
    usage: z
      .object({
        input_tokens: tokens,
        cache_creation_input_tokens: tokens,
        cache_read_input_tokens: tokens,
        output_tokens: tokens,
      })
      .nullish(),
  }),
  isApiErrorMessage: z.boolean().optional(),
  error: z.string().optional().catch(undefined),
  effort: z.string().optional().catch(undefined),
})
export const System = z.object({
  subtype: z.string().optional(),
  pendingBackgroundAgentCount: z.number().default(0),
  pendingWorkflowCount: z.number().default(0),
  hookErrors: z.array(z.unknown()).catch([]),
})
export const Attachment = z.object({
  attachment: z.object({
    type: z.string(),
    content: z.unknown().optional(),
    prompt: z.unknown().optional(),
    failedMcpServers: z.array(z.object({ name: z.string() })).catch([]),
    pendingMcpServers: z.array(z.string()).catch([]),
    needsAuthMcpServers: z.array(z.string()).catch([]),
    origin: Origin,
  }),
})
export const CallStarted = z.object({ toolUseId: z.string() })

export const Hook = z.object({
  hook_event_name: z.string(),
  transcript_path: z.string(),
  model: z.string().optional().catch(undefined),
  tool_name: z.string().optional(),
  tool_input: z.unknown().optional(),
  background_tasks: z.array(z.unknown()).catch([]),
})

/** What a headless session prints that its transcript does not hold. */
export const StreamEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().optional(),
    total_cost_usd: z.number().optional(),
    modelUsage: z
      .record(
        z.string(),
        z.object({
          inputTokens: tokens,
          cacheCreationInputTokens: tokens,
          cacheReadInputTokens: tokens,
          outputTokens: tokens,
          costBasis: z.string().optional().catch(undefined),
        }),
      )
      .catch({}),
  }),
  z.object({
    type: z.literal('system'),
    subtype: z.literal('api_retry'),
    attempt: z.number(),
    retry_delay_ms: z.number().optional(),
    error_status: z.number().nullish(),
    error: z.string(),
  }),
])

/** The first line of a headless session. */
export const Init = z.object({
  subtype: z.literal('init'),
  session_id: z.string(),
  model: z.string().optional().catch(undefined),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })),
})

export type StreamEvent = z.infer<typeof StreamEvent>
export type AttachmentRecord = z.infer<typeof Attachment>
export type UserRecord = z.infer<typeof User>
export type AssistantRecord = z.infer<typeof Assistant>
export type ToolCall = z.infer<typeof ToolCall>
export type ToolResult = z.infer<typeof ToolResult>

export function textOf(content: z.infer<typeof Content>): string {
  return content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n')
}
