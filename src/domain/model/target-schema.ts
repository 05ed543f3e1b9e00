import { z } from 'zod'
import { CLI_AGENT_IDS } from './agent'
import { LIMITS } from './limits'
import { MODEL_NAME } from './plan'
import type { WrittenTarget } from './target'

const path = z.string().trim().min(1).max(4096)
export const ModelName = z.string().regex(MODEL_NAME)

/** It is read as typed, so that 4.10 stays 4.10. YAML's words for nothing still mean the agent's default. */
const OptionalName = z.preprocess(
  (value) => (/^(null|~|)$/i.test(String(value)) ? undefined : value),
  ModelName.optional(),
)

const Entry = z.strictObject({
  agent: z.enum(CLI_AGENT_IDS),
  model: OptionalName.optional(),
  effort: OptionalName.optional(),
  setup: z.enum(['clean', 'mine']).optional(),
  with: z
    .preprocess(
      (value) => (typeof value === 'string' ? [value] : value),
      z.array(path).max(LIMITS.neighbours).readonly(),
    )
    .optional(),
  rule: path.optional(),
  mcp: path.optional(),
  send_descriptions: z.boolean().optional(),
  allow_commands: z.boolean().optional(),
  run_unconfined: z.boolean().optional(),
}) satisfies z.ZodType<WrittenTarget>

/** `targets` in skillwalk.yaml. An agent's id alone stands for that agent with its defaults. */
export const WrittenTargets = z
  .array(z.preprocess((value) => (typeof value === 'string' ? { agent: value } : value), Entry))
  .max(LIMITS.targets)
  .readonly()
