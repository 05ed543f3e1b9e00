import type { Mask } from './mask'
import { covered, MASK, type Span } from './spans'

/** A run's text in Office's XML, or what ends its line: a break, a tab, or the end of a paragraph or a cell. */
const PIECE = /(<(?:\w+:)?t(?: [^<>]*)?>)([^<]+)|<\/(?:\w+:)?(?:p|si|is|text)>|<(?:\w+:)?(?:br|cr|tab)[ />]/g

interface Run {
  readonly text: string
  /** Where it starts in the XML. */
  readonly at: number
}

function* linesOf(xml: string): Generator<Run[]> {
  let line: Run[] = []
  for (const { 1: tag = '', 2: text, index } of xml.matchAll(PIECE)) {
    if (text) line.push({ text, at: index + tag.length })
    else {
      if (line.length > 1) yield line
      line = []
    }
  }
}

/** Office splits a line into runs wherever its formatting changes, even in the middle of a secret. */
export function maskedRuns(mask: Mask, xml: string): string {
  const spans = [...linesOf(xml)].flatMap((line) => {
    const joined = line.map(({ text }) => text).join('')
    const secrets = mask.spansIn(joined.length, (start, end) => joined.slice(start, end))
    let offset = 0
    return line.flatMap(({ text, at }) => {
      const from = offset
      offset += text.length
      return secrets
        .map(([start, end]): Span => [at + Math.max(start - from, 0), at + Math.min(end - from, text.length)])
        .filter(([start, end]) => start < end)
    })
  })
  return covered(xml, spans, () => MASK)
}
