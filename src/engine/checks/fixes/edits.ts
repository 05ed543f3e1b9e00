import type { Wording } from '../../../domain/model/phrase'
import type { Fix, LineEdit } from '../../../domain/model/skill'
import { refusal } from '../../../messages/problem'

/** A fix as a rule gives it. `findingOf` gives it an id, and withholds one that would write outside the skill. */
export type Mend = Omit<Fix, 'id'>

/** A change to lines of the finding's file. Undefined if it would change nothing. */
export function editing(label: Wording, given: readonly LineEdit[], kind: 'edit' | 'quote' = 'edit'): Mend | undefined {
  const edits = given.filter(
    ({ before, after }) => before.length !== after.length || before.join('\n') !== after.join('\n'),
  )
  if (edits.length === 0) return undefined
  const side = (which: 'before' | 'after'): string => edits.flatMap((edit) => edit[which]).join('\n')
  return { kind, label, edits: edits.toSorted((a, b) => a.line - b.line), before: side('before'), after: side('after') }
}

/** Rewrites these lines, counted from 1, of a file whose lines have no ends. */
export function rewriting(
  label: Wording,
  lines: readonly string[],
  numbers: readonly number[],
  rewrite: (line: string) => string,
): Mend | undefined {
  const edits = [...new Set(numbers)].map((line) => {
    const before = lines[line - 1] ?? ''
    return { line, before: [before], after: [rewrite(before)] }
  })
  return editing(label, edits)
}

/** A change to the file as a whole, with the two sides of its preview. */
export function ofFile(kind: Fix['kind'], label: Wording, before: string, after: string): Mend {
  return { kind, label, before, after, edits: [] }
}

/** The line with each whole occurrence of a path replaced. One inside a longer path or an address stays. */
export function withPath(line: string, from: string, to: string): string {
  const escaped = from.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  return line.replace(new RegExp(`(?<![\\w./\\\\-])${escaped}(?![\\w/-]|\\.\\w)`, 'g'), () => to)
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/)

/** Every line keeps the end that it had, and a new one gets its neighbour's. */
export function spliced(text: string, edits: readonly LineEdit[]): string {
  const lines = linesOf(text)
  const ends: string[] = [...(text.match(/\r\n?|\n/g) ?? []), '']
  for (const { line, before, after } of edits.toReversed()) {
    const at = line - 1
    if (before.some((each, index) => lines[at + index] !== each)) throw refusal('fix.file-changed')
    const usual = ends[at] || ends[at - 1] || '\n'
    const own = ends.slice(at, at + before.length)
    const endOf = (index: number): string => (index === after.length - 1 ? (own.at(-1) ?? usual) : own[index] || usual)
    lines.splice(at, before.length, ...after)
    ends.splice(at, before.length, ...after.map((_, index) => endOf(index)))
  }
  return lines.map((line, index) => line + ends[index]).join('')
}
