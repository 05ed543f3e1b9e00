import type { Observation } from '../../../domain/model/evidence'
import { sum } from '../../../domain/model/statistics'
import type { AssistantRecord, StreamEvent } from './records'

type Count = Readonly<Record<'inputTokens' | 'outputTokens', number>>

const NONE: Count = { inputTokens: 0, outputTokens: 0 }

/** Counts each of a session's tokens once. */
export class Tokens {
  private readonly byMessage = new Map<string, Count>()
  private total = NONE

  /** What `now` has more than `before`, which goes into the total. */
  private add(now: Count, before: Count): Observation[] {
    const inputTokens = Math.max(0, now.inputTokens - before.inputTokens)
    const outputTokens = Math.max(0, now.outputTokens - before.outputTokens)
    const { total } = this
    this.total = { inputTokens: total.inputTokens + inputTokens, outputTokens: total.outputTokens + outputTokens }
    return inputTokens + outputTokens > 0 ? [{ type: 'usage', inputTokens, outputTokens }] : []
  }

  /** Each block of a message is a record of its own. A subagent's holds the count so far, and others the final one. */
  ofMessage({ id, usage }: AssistantRecord['message']): Observation[] {
    if (!id || !usage) return []
    const before = this.byMessage.get(id) ?? NONE
    const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0)
    const now = {
      inputTokens: Math.max(before.inputTokens, (usage.input_tokens ?? 0) + cached),
      outputTokens: Math.max(before.outputTokens, usage.output_tokens ?? 0),
    }
    this.byMessage.set(id, now)
    return this.add(now, before)
  }

  /** What no record holds: a compaction, and the end of a subagent's message that was written before it was whole. */
  ofSession({ modelUsage }: Extract<StreamEvent, { type: 'result' }>): Observation[] {
    const models = Object.values(modelUsage)
    const inputs = models.flatMap((each) => [
      each.inputTokens,
      each.cacheCreationInputTokens,
      each.cacheReadInputTokens,
    ])
    const outputs = models.map(({ outputTokens }) => outputTokens)
    const totalOf = (counts: readonly (number | null | undefined)[]): number => sum(counts.map((count) => count ?? 0))
    return this.add({ inputTokens: totalOf(inputs), outputTokens: totalOf(outputs) }, this.total)
  }
}
