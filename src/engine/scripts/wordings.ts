import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'

type Part = Wording | null | undefined

function joined(code: 'script-run.lines' | 'script-run.paragraphs', parts: readonly Part[]): Wording {
  const kept = parts.flatMap((part) => part || [])
  if (kept.length < 2) return kept[0] ?? ''
  // In halves, so that a long list does not nest deeply.
  const half = Math.ceil(kept.length / 2)
  return phrase(code, { before: joined(code, kept.slice(0, half)), next: joined(code, kept.slice(half)) })
}

export const lines = (...parts: Part[]): Wording => joined('script-run.lines', parts)
export const paragraphs = (...parts: Part[]): Wording => joined('script-run.paragraphs', parts)
