import { structuredPatch } from 'diff'
import { useMemo, type ReactNode } from 'react'
import { clip } from '../../domain/model/words'
import { say } from '../../messages/say'

const MOST_LINES = 2000
const LONGEST_LINE = 2000
const DIFF_MS = 300

interface Line {
  readonly number: number | null
  readonly mark: string
  readonly text: string
}

const TONES: Record<string, string> = { '+': 'pass', '-': 'fail', '⋯': 'plain' }

function numbered(text: string): Line[] {
  return text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line, index) => ({ number: index + 1, mark: '', text: line }))
}

/** Null when the two are too unlike to compare in time. */
function changes(seed: string, text: string): Line[] | null {
  const patch = structuredPatch('', '', seed, text, '', '', { context: 4, timeout: DIFF_MS, stripTrailingCr: true })
  const lines = patch?.hunks.flatMap(({ lines, newStart }) => {
    let number = newStart
    const own = lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): Line => ({
        number: line.startsWith('-') ? null : number++,
        mark: line.charAt(0),
        text: line.slice(1),
      }))
    return newStart > 1 ? [{ number: null, mark: '⋯', text: '' }, ...own] : own
  })
  return lines?.length ? lines : null
}

/** Numbered lines, or the diff from `seed` if there is one. */
export function Lines({ text, seed }: { readonly text: string; readonly seed?: string | null | undefined }): ReactNode {
  const lines = useMemo(() => (typeof seed === 'string' && changes(seed, text)) || numbered(text), [text, seed])
  return (
    <div className="lines mono">
      {lines.slice(0, MOST_LINES).map(({ number, mark, text }, index) => (
        <div key={index} className={TONES[mark]}>
          <span aria-hidden>{number}</span>
          <span>{mark}</span>
          <span>{clip(text, LONGEST_LINE)}</span>
        </div>
      ))}
      {lines.length > MOST_LINES && (
        <p className="muted">{say('preview.more-lines', { count: lines.length - MOST_LINES })}</p>
      )}
    </div>
  )
}
