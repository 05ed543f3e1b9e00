import { markup, type Markup } from '../../markup'
import type { Marked } from '../../release-text'

const SIGNS: Partial<Record<Marked['tone'], string>> = { pass: '✓ ', fail: '✕ ' }

export function chip({ tone, text }: Marked): Markup {
  return markup`${text && markup`<span class="chip ${tone}">${SIGNS[tone]}${text}</span> `}`
}

type Cell = Markup | string | readonly Markup[]

export function table(header: readonly string[], rows: readonly (readonly Cell[])[]): Markup {
  return markup`<table><thead><tr>${header.map((name) => markup`<th>${name}</th>`)}</tr></thead><tbody>${rows.map(
    (cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`,
  )}</tbody></table>`
}

/** As many as fit beside the names of the rows, on screen and on paper. */
export const MOST_COLUMNS = 4

/** A table with a column for each target. A wide one is split into several, which repeat its first `leading` columns. */
export function splitTable(leading: number, header: readonly string[], rows: readonly (readonly Cell[])[]): Markup {
  const count = header.length - leading
  if (count <= MOST_COLUMNS + 1) return table(header, rows)
  const parts = Array.from({ length: Math.ceil(count / MOST_COLUMNS) }, (_, index) => {
    const isShown = (_: unknown, at: number): boolean =>
      at < leading || Math.floor((at - leading) / MOST_COLUMNS) === index
    return table(
      header.filter(isShown),
      rows.map((cells) => cells.filter(isShown)),
    )
  })
  return markup`<div class="split">${parts}</div>`
}

export function facts(rows: readonly (readonly string[])[]): Markup {
  return markup`<dl class="facts">${rows.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`
}
