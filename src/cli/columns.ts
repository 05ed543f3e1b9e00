import stringWidth from 'string-width'

// Widths are in a terminal's columns, where a Chinese character or an emoji takes two.

export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)))
}

/** The width of a column of these texts, with a space after the widest. */
export function columnWidth(texts: readonly string[], least: number): number {
  return texts.reduce((width, text) => Math.max(width, stringWidth(text) + 1), least)
}

/** At most `width` wide, including the … that ends a text that was cut. */
export function clipped(text: string, width: number): string {
  if (/^[ -~]*$/.test(text)) return text.length > width ? `${text.slice(0, width - 1)}…` : text
  let [used, end] = [0, 0]
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += stringWidth(segment)
    if (used > width) return `${text.slice(0, end)}…`
    if (used < width) end += segment.length
  }
  return text
}

export type Row = readonly [label: string, first: string, ...more: string[]]

/** Each label, with its lines in a column beside it. */
export function labelled(rows: readonly Row[], least: number): string[] {
  const width = columnWidth(
    rows.map(([label]) => label),
    least,
  )
  return rows.map(([label, ...lines]) =>
    lines.map((line, index) => (padded(index === 0 ? label : '', width) + line).trimEnd()).join('\n'),
  )
}
