import './library.css'
import { ArrowDown, ArrowUp, ChevronLeft, LoaderCircle } from 'lucide-react'
import { memo, useDeferredValue, type ReactNode } from 'react'
import { create } from 'zustand'
import type { Library as LibraryState, LibraryRow } from '../../domain/model/library'
import { counted } from '../../messages/amounts'
import { words } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { engine } from '../connection'
import { act } from '../store'

/** More rows than this are not read, only filtered. */
const MOST_ROWS = 1000
/** They fill the window, and are drawn before the rest. */
const FIRST_ROWS = 30

const NUMBERS = {
  Errors: (row: LibraryRow) => row.checked?.counts.error,
  Warnings: (row: LibraryRow) => row.checked?.counts.warning,
  Notes: (row: LibraryRow) => row.checked?.counts.note,
  Cases: (row: LibraryRow) => row.checked?.cases,
  Scripts: (row: LibraryRow) => row.checked?.scripts,
}
type Column = 'Skill' | keyof typeof NUMBERS
const TONES: Partial<Record<string, string>> = { Errors: 'chip fail', Warnings: 'chip warn' }

interface View {
  /** Of the library that the rest is for. */
  readonly folder: string
  readonly filter: string
  readonly onlyFaults: boolean
  readonly column: Column
  readonly isReversed: boolean
}
const FRESH: View = { folder: '', filter: '', onlyFaults: false, column: 'Errors', isReversed: false }

/** Outside the component, so that it is as it was when the tester comes back from a skill. */
const useView = create<View>(() => FRESH)

const nameOf = ({ checked, path }: LibraryRow): string => checked?.name ?? path.split('/').at(-1) ?? path

function comparer(column: Column): (a: LibraryRow, b: LibraryRow) => number {
  const by = (key: keyof typeof NUMBERS, a: LibraryRow, b: LibraryRow): number =>
    (NUMBERS[key](b) ?? -1) - (NUMBERS[key](a) ?? -1)
  return (a, b) =>
    (column === 'Skill' ? 0 : by(column, a, b) || by('Warnings', a, b)) || nameOf(a).localeCompare(nameOf(b))
}

const Row = memo(
  function Row({ row }: { readonly row: LibraryRow }): ReactNode {
    return (
      <tr onClick={() => void act(() => engine.openFolder(row.folder))}>
        <td>
          <button className="ellipsis">
            <strong>{nameOf(row)}</strong>
          </button>
          <div className="muted ellipsis">{row.path}</div>
        </td>
        {Object.entries(NUMBERS).map(([name, of]) => (
          <td key={name} className="number">
            <span className={(of(row) && TONES[name]) || 'muted'}>{of(row) ?? '…'}</span>
          </td>
        ))}
        <td className="ellipsis muted" title={words(row.checked?.worst ?? '')}>
          <Prose text={row.checked?.worst ?? ''} />
        </td>
      </tr>
    )
  },
  (before, after) => JSON.stringify(before.row) === JSON.stringify(after.row),
)

export default function Library({
  library: { folder, rows, isChecking, isRecalled },
}: {
  readonly library: LibraryState
}): ReactNode {
  const view = useView((kept) => (kept.folder === folder ? kept : FRESH))
  const change = (part: Partial<View>): void => useView.setState({ ...view, ...part, folder })
  const drawn = useDeferredValue(MOST_ROWS, FIRST_ROWS)
  const { filter, onlyFaults, column, isReversed } = view
  const terms = filter.toLowerCase().split(/\s+/)
  const matches = ({ path, checked }: LibraryRow): boolean =>
    (!onlyFaults || Boolean(checked?.worst)) &&
    terms.every((word) =>
      `${path} ${checked?.name} ${checked?.description} ${words(checked?.worst ?? '')}`.toLowerCase().includes(word),
    )
  const shown = rows.filter(matches).sort(comparer(column))
  if (isReversed) shown.reverse()
  const done = rows.filter(({ checked }) => checked).length
  const broken = rows.filter(({ checked }) => checked?.counts.error).length
  const isAscending = (column === 'Skill') !== isReversed

  return (
    <main className="library">
      <header className="top-bar">
        <Button className="quiet muted" onClick={() => void act(() => engine.closeLibrary())}>
          <ChevronLeft /> Home
        </Button>
        <h1 className="ellipsis" title={folder}>
          {folder.split(/[/\\]/).at(-1)}
        </h1>
        <p className="row muted" role="status">
          {isChecking && <LoaderCircle className="spin" />}
          {isRecalled
            ? `Checking ${counted(rows.length, 'skill')} again. These are the last results.`
            : done < rows.length
              ? `${done} of ${counted(rows.length, 'skill')} checked`
              : `${counted(rows.length, 'skill')}, ${broken} with errors`}
        </p>
        <Button className="accent push" aria-pressed={onlyFaults} onClick={() => change({ onlyFaults: !onlyFaults })}>
          With errors or warnings
        </Button>
        <input
          className="field"
          type="search"
          aria-label="Filter"
          placeholder="Filter by name, path or description"
          autoFocus
          value={filter}
          onChange={({ target }) => change({ filter: target.value })}
        />
      </header>
      <div className="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {(['Skill', ...Object.keys(NUMBERS)] as Column[]).map((name) => (
                <th
                  key={name}
                  className={name === 'Skill' ? 'skill' : 'number'}
                  aria-sort={name !== column ? undefined : isAscending ? 'ascending' : 'descending'}
                >
                  <button
                    className="row"
                    onClick={() => change({ column: name, isReversed: name === column && !isReversed })}
                  >
                    {name}
                    {name === column && (isAscending ? <ArrowUp /> : <ArrowDown />)}
                  </button>
                </th>
              ))}
              <th>First finding</th>
            </tr>
          </thead>
          <tbody>
            {shown.slice(0, drawn).map((row) => (
              <Row key={row.folder} row={row} />
            ))}
          </tbody>
        </table>
        {shown.length === 0 && (
          <p className="muted">{rows.length > 0 ? 'No skill matches.' : `There is no skill in ${folder} now.`}</p>
        )}
        {shown.length > MOST_ROWS && (
          <p className="muted">Filter or sort to see the other {counted(shown.length - MOST_ROWS, 'skill')}.</p>
        )}
      </div>
    </main>
  )
}
