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

export function facts(rows: readonly (readonly string[])[]): Markup {
  return markup`<dl class="facts">${rows.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`
}
