import { create } from 'zustand'
import { nameOfRow, READINESS, type LibraryRow, type Readiness } from '../../domain/model/library'
import { words } from '../../messages/say'

const SCRIPT_ORDER = ['failed', 'not-measured', 'never-run', 'passed', 'no-tests']

/** By column: what a row is sorted by, the worst first. Null puts it last. */
const RANKS = {
  skill: () => 0,
  checks: ({ checked }) => checked && -(checked.counts.error * 1e6 + checked.counts.warning),
  scripts: ({ release }) => release && SCRIPT_ORDER.indexOf(release.scripts?.status ?? 'never-run'),
  cases: ({ checked, release }) =>
    checked?.cases && release ? release.cases.passed / checked.cases - release.cases.failed : null,
  'trigger-rate': ({ release }) => release?.triggerRate.share ?? null,
  readiness: ({ release }) => release && READINESS.indexOf(release.readiness),
  step: ({ release }) => release?.step ?? null,
} satisfies Record<string, (row: LibraryRow) => number | string | null>

export type Column = keyof typeof RANKS
export const COLUMNS = Object.keys(RANKS) as Column[]

export interface View {
  /** Of the library that the rest is for. */
  readonly folder: string
  readonly tab: string
  readonly filter: string
  readonly readiness: Readiness | null
  readonly onlyFaults: boolean
  readonly column: Column
  readonly isReversed: boolean
  /** The folder of the row that the keys act on. */
  readonly chosen: string | null
}

const FRESH: View = {
  ...{ folder: '', tab: 'skills', filter: '', readiness: null, onlyFaults: false },
  ...{ column: 'readiness', isReversed: false, chosen: null },
}

/** Outside the components, so that it is as it was when the tester comes back from a skill. */
const useKept = create<View>(() => FRESH)

export function useView(folder: string): readonly [View, (part: Partial<View>) => void] {
  const own = (kept: View): View => (kept.folder === folder ? kept : FRESH)
  return [useKept(own), (part) => useKept.setState((kept) => ({ ...own(kept), ...part, folder }))]
}

export function showTab(folder: string, tab: string): void {
  useKept.setState((kept) => ({ ...(kept.folder === folder ? kept : FRESH), folder, tab }))
}

export function sortedBy(column: Column, view: View): Partial<View> {
  return { column, isReversed: column === view.column && !view.isReversed }
}

/** The rows that pass every filter but that on readiness. */
export function matching(rows: readonly LibraryRow[], filter: string, onlyFaults: boolean): LibraryRow[] {
  const terms = filter.toLowerCase().split(/\s+/).filter(Boolean)
  const hasTerms = ({ path, checked, release }: LibraryRow): boolean => {
    const texts = [path, checked?.name, checked?.description, words(checked?.worst ?? ''), words(release?.why ?? '')]
    const text = texts.join(' ').toLowerCase()
    return terms.every((term) => text.includes(term))
  }
  return rows.filter((row) => (!onlyFaults || Boolean(row.checked?.worst)) && (terms.length === 0 || hasTerms(row)))
}

const NAMES = new Intl.Collator(undefined, { numeric: true })

export function sorted(rows: readonly LibraryRow[], column: Column, isReversed: boolean): LibraryRow[] {
  const sign = isReversed ? -1 : 1
  return rows
    .map((row) => ({ row, name: nameOfRow(row), rank: RANKS[column](row) }))
    .sort((a, b) => {
      if (a.rank === b.rank) return (column === 'skill' ? sign : 1) * NAMES.compare(a.name, b.name)
      return a.rank === null ? 1 : b.rank === null ? -1 : a.rank < b.rank ? -sign : sign
    })
    .map(({ row }) => row)
}
