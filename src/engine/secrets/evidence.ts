import { isSameText, scriptOf } from '../../domain/judge/conversation'
import { judge } from '../../domain/judge/judgement'
import { caseKey, type Case } from '../../domain/model/case'
import type { Evidence, EvidenceEvent } from '../../domain/model/evidence'
import type { Attempt } from '../../domain/model/run'
import { phrase } from '../../messages/phrase'
import { keptApart, type Mask } from './mask'

/** A case that masking changes keeps its key, so that its results still count for the case on disk. */
export function maskedCase(mask: Mask, snapshot: Case): Case {
  const masked = mask.all(snapshot)
  if (masked === snapshot) return snapshot
  const valuesOf = ({ expectations }: Case): string[] => expectations.map(({ value }) => value)
  const values = keptApart(valuesOf(snapshot), valuesOf(masked))
  const expectations = masked.expectations.map((each, index) => ({ ...each, value: values[index] ?? each.value }))
  return { ...masked, expectations, key: caseKey(snapshot) }
}

/**
 * One attempt's evidence, masked as it comes. A masked reply no longer has the key that it must not have, so the
 * attempt is judged in clear too, and each result that masking would change is kept as a `tested` event.
 */
export class MaskedEvidence {
  private readonly clear: EvidenceEvent[] = []
  private readonly masked: EvidenceEvent[] = []
  private isChanged: boolean

  constructor(
    private readonly mask: Mask,
    private readonly attempt: Pick<Attempt, 'case' | 'purpose'>,
    /** The case as it is stored with the attempt. */
    private readonly stored: Case,
  ) {
    this.isChanged = stored !== attempt.case
  }

  /** What repeats a part of the case is spelt as the masked case has it, whatever the mask has learnt since. */
  private event(event: EvidenceEvent): EvidenceEvent {
    const { expectations } = this.attempt.case
    const masked = this.mask.all(event)
    if (masked === event && !this.isChanged) return event
    this.isChanged = true
    if (masked.type === 'tested' && event.type === 'tested') {
      const index = expectations.findIndex(({ kind, value }) => kind === event.kind && value === event.value)
      return { ...masked, value: this.stored.expectations[index]?.value ?? masked.value }
    }
    if (event.type !== 'prompt' || event.turn === 1) return masked
    const written = scriptOf(this.attempt.case, this.clear).messages[event.turn - 2]
    const text = scriptOf(this.stored, this.masked).messages[event.turn - 2] ?? ''
    return written !== undefined && isSameText(event.text, written) ? { ...event, text } : masked
  }

  private corrections(): EvidenceEvent[] {
    if (!this.isChanged || this.stored.expectations.length === 0) return []
    const { purpose } = this.attempt
    const before = judge(this.attempt.case, this.clear, { purpose }).expectations
    const at = this.clear.at(-1)?.at ?? 0
    return judge(this.stored, this.masked, { purpose }).expectations.flatMap(
      ({ kind, value, turn, result: now }, index) => {
        const result = before[index]?.result ?? now
        return result === now
          ? []
          : [
              {
                type: 'tested',
                kind,
                value,
                ...(turn && { ofTurn: turn }),
                result,
                detail: phrase('stored.judged-before-masking'),
                turn: 1,
                at,
              } as const,
            ]
      },
    )
  }

  /** Returns what to store for these events. */
  add(events: Evidence): Evidence {
    const from = this.masked.length
    for (const event of events) this.clear.push(event)
    for (const event of events) this.masked.push(this.event(event))
    this.masked.push(...this.corrections())
    return this.masked.slice(from)
  }
}
