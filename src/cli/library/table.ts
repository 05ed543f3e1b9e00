import type { Problem } from '../../domain/model/problem'
import { oneLine } from '../../domain/model/words'
import { say, words } from '../../messages/say'
import { columnWidth, padded } from '../columns'
import { print } from '../output'
import type { Entry } from './entries'
import { pathIn, type Selection } from './selection'

const NAMES_IN_HEADING = 5

export type Labels = (entry: Pick<Entry, 'path' | 'name'>) => string

/** A skill goes by its name, or by its path if another has that name too. */
export function labelsOf(library: Selection, entries: readonly Pick<Entry, 'name'>[]): Labels {
  const byName = Map.groupBy(entries, ({ name }) => name)
  return ({ path, name }) => oneLine(byName.get(name)?.length === 1 ? name : pathIn(library, path))
}

export function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  const all = [header, ...rows]
  const widths = header.map((_, column) =>
    columnWidth(
      all.map((row) => row[column] ?? ''),
      0,
    ),
  )
  const lineOf = (row: readonly string[]): string => row.map((cell, at) => padded(cell, widths[at] ?? 0)).join(' ')
  print(all.map((row) => lineOf(row).trimEnd()).join('\n'))
}

export function problemLines({ message, remedy }: Problem): string[] {
  return [words(message), words(remedy)]
}

/** What needs attention in one skill. */
export type Detail = readonly [label: string, lines: readonly string[]]

/** What many skills have in common is said once. */
export function printDetails(details: readonly Detail[], emit = print): void {
  const said = details.filter(([, lines]) => lines.length > 0)
  for (const [text, alike] of Map.groupBy(said, ([, lines]) => lines.join('\n'))) {
    const labels = [...new Set(alike.map(([label]) => label))]
    const names = labels.slice(0, NAMES_IN_HEADING)
    emit(`\n${say('library.names', { names, more: labels.length - names.length })}\n${text.replace(/^/gm, '  ')}`)
  }
}

/** Such as "5 skills: 3 passed, 2 failed". It leaves out what no skill has. */
export function totalsLine<State extends string>(
  states: readonly State[],
  order: readonly State[],
  label: (state: State, count: number) => string,
): string {
  const byState = Map.groupBy(states, (state) => state)
  const parts = order.flatMap((state) => {
    const own = byState.get(state)
    return own ? label(state, own.length) : []
  })
  const totals = parts.reduce((first, second) => say('cli.comma', { first, second }))
  return say('cli.check.totals', { count: states.length, totals })
}
