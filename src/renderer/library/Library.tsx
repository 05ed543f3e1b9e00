import './library.css'
import { ArrowDown, ArrowUp, ChevronLeft, LoaderCircle } from 'lucide-react'
import { memo, useDeferredValue, type ReactNode } from 'react'
import { create } from 'zustand'
import type { Library as LibraryState, LibraryRow } from '../../domain/model/library'
import { spoken } from '../../messages/language'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { engine } from '../connection'
import { act } from '../store'

/** Nobody reads more rows than this. The rest are reached by filtering. */
const MOST_ROWS = 1000
/** They fill the window, and are drawn before the rest. */
const FIRST_ROWS = 30

const NUMBERS = {
  errors: (row: LibraryRow) => row.checked?.counts.error,
  warnings: (row: LibraryRow) => row.checked?.counts.warning,
  notes: (row: LibraryRow) => row.checked?.counts.note,
  cases: (row: LibraryRow) => row.checked?.cases,
  scripts: (row: LibraryRow) => row.checked?.scripts,
}
type Column = 'skill' | keyof typeof NUMBERS
const TONES: Partial<Record<string, string>> = { errors: 'fail', warnings: 'warn' }

interface View {
  /** Of the library that the rest is for. */
  readonly folder: string
  readonly filter: string
  readonly onlyFaults: boolean
  readonly column: Column
  readonly isReversed: boolean
}
const FRESH: View = { folder: '', filter: '', onlyFaults: false, column: 'errors', isReversed: false }

/** Outside the component, so that it is as it was when the tester comes back from a skill. */
const useView = create<View>(() => FRESH)

const nameOf = ({ checked, path }: LibraryRow): string => checked?.name ?? path.split('/').at(-1) ?? path

function comparer(column: Column): (a: LibraryRow, b: LibraryRow) => number {
  const by = (key: keyof typeof NUMBERS, a: LibraryRow, b: LibraryRow): number =>
    (NUMBERS[key](b) ?? -1) - (NUMBERS[key](a) ?? -1)
  return (a, b) =>
    (column === 'skill' ? 0 : by(column, a, b) || by('warnings', a, b)) || nameOf(a).localeCompare(nameOf(b))
}

const Row = memo(
  function Row({ row }: { readonly row: LibraryRow; readonly language: string }): ReactNode {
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
            <span className={of(row) && TONES[name] ? `chip ${TONES[name]}` : 'muted'}>{of(row) ?? '…'}</span>
          </td>
        ))}
        <td className="ellipsis muted" title={words(row.checked?.worst ?? '')}>
          <Prose text={row.checked?.worst ?? ''} />
        </td>
      </tr>
    )
  },
  // The language is a prop only so that a change of it redraws the row.
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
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
  const isAscending = (column === 'skill') !== isReversed

  return (
    <main className="library">
      <header className="top-bar">
        <Button className="quiet muted" onClick={() => void act(() => engine.closeLibrary())}>
          <ChevronLeft /> {say('library-screen.home')}
        </Button>
        <h1 className="ellipsis" title={folder}>
          {folder.split(/[/\\]/).at(-1)}
        </h1>
        <p className="row muted" role="status">
          {isChecking && <LoaderCircle className="spin" />}
          {isRecalled
            ? say('library-screen.rechecking', { count: rows.length })
            : done < rows.length
              ? say('library-screen.checking', { done, count: rows.length })
              : say('library-screen.checked', { count: rows.length, broken })}
        </p>
        <Button className="accent push" aria-pressed={onlyFaults} onClick={() => change({ onlyFaults: !onlyFaults })}>
          {say('library-screen.only-faults')}
        </Button>
        <input
          className="field"
          type="search"
          aria-label={say('common.filter')}
          placeholder={say('library-screen.filter-hint')}
          autoFocus
          value={filter}
          onChange={({ target }) => change({ filter: target.value })}
        />
      </header>
      <div className="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {(['skill', ...Object.keys(NUMBERS)] as Column[]).map((name) => (
                <th
                  key={name}
                  className={name === 'skill' ? 'skill' : 'number'}
                  aria-sort={name !== column ? undefined : isAscending ? 'ascending' : 'descending'}
                >
                  <button
                    className="row"
                    onClick={() => change({ column: name, isReversed: name === column && !isReversed })}
                  >
                    {say(`library-screen.column.${name}`)}
                    {name === column && (isAscending ? <ArrowUp /> : <ArrowDown />)}
                  </button>
                </th>
              ))}
              <th>{say('library-screen.first-finding')}</th>
            </tr>
          </thead>
          <tbody>
            {shown.slice(0, drawn).map((row) => (
              <Row key={row.folder} row={row} language={spoken.language} />
            ))}
          </tbody>
        </table>
        {shown.length === 0 && (
          <p className="muted">
            {rows.length > 0 ? say('library-screen.no-match') : say('library-screen.empty', { folder })}
          </p>
        )}
        {shown.length > MOST_ROWS && (
          <p className="muted">{say('library-screen.more', { count: shown.length - MOST_ROWS })}</p>
        )}
      </div>
    </main>
  )
}
