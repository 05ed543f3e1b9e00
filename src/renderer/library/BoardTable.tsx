import { ArrowDown, ArrowUp } from 'lucide-react'
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import type { LibraryRow } from '../../domain/model/library'
import { spoken } from '../../messages/language'
import { say } from '../../messages/say'
import { useShortcuts } from '../common/use-shortcuts'
import { BoardRow } from './BoardRow'
import { openSkill, takeStep } from './steps'
import { COLUMNS, sortedBy, type View } from './view'

/** Every row is this high, so that only those in view need to exist. */
const ROW = 54
const HEAD = 34
const BEYOND_VIEW = 6

/** Where the table was left, for when the tester comes back from a skill. */
let left = { order: '', scrollTop: 0 }

interface Props {
  readonly rows: readonly LibraryRow[]
  readonly view: View
  readonly change: (part: Partial<View>) => void
  /** What to say when there are no rows. */
  readonly empty: string
}

export function BoardTable({ rows, view, change, empty }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const { chosen, tab, ...rest } = view
  const order = JSON.stringify(rest)
  const [top, setTop] = useState(order === left.order ? Math.floor(left.scrollTop / ROW) : 0)
  useLayoutEffect(() => void box.current?.scrollTo(0, order === left.order ? left.scrollTop : 0), [order])

  const at = rows.findIndex(({ folder }) => folder === chosen)
  const row = rows[at]
  function goTo(index: number): void {
    const to = Math.max(0, Math.min(index, rows.length - 1))
    const [list, folder] = [box.current, rows[to]?.folder]
    if (!list || !folder) return
    list.scrollTop = Math.min(to * ROW, Math.max(list.scrollTop, HEAD + (to + 1) * ROW - list.clientHeight))
    // The row has to exist before it can take the focus.
    flushSync(() => (change({ chosen: folder }), setTop(Math.floor(list.scrollTop / ROW))))
    list.querySelector<HTMLElement>('[aria-current] button')?.focus({ preventScroll: true })
  }
  const page = (): number => Math.floor((box.current?.clientHeight ?? 0) / ROW) - 1
  useShortcuts({
    arrowdown: () => goTo(at + 1),
    arrowup: () => goTo(at - 1),
    pagedown: () => goTo(at + page()),
    pageup: () => goTo(at - page()),
    home: () => goTo(0),
    end: () => goTo(rows.length - 1),
    enter: row && (() => openSkill(row)),
    n: row?.isCurrent && (() => takeStep(row)),
    ...Object.fromEntries(COLUMNS.map((column, index) => [index + 1, () => change(sortedBy(column, view))])),
  })

  const first = Math.max(0, Math.min(top, rows.length - 1) - BEYOND_VIEW)
  const shown = rows.slice(first, first + Math.ceil(screen.height / ROW) + 2 * BEYOND_VIEW)
  const choose = (target: EventTarget): void => {
    const folder = target instanceof Element && target.closest('tr')?.dataset.folder
    if (folder && folder !== chosen) change({ chosen: folder })
  }
  return (
    <div
      className="board-table"
      ref={box}
      onScroll={({ currentTarget: { scrollTop } }) => {
        left = { order, scrollTop }
        setTop(Math.floor(scrollTop / ROW))
      }}
    >
      <table aria-label={say('board.tab.skills')} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1} style={{ height: HEAD }}>
            {COLUMNS.map((column) => (
              <th
                key={column}
                className={`of-${column}`}
                aria-sort={column !== view.column ? undefined : view.isReversed ? 'descending' : 'ascending'}
              >
                <button className="row" onClick={() => change(sortedBy(column, view))}>
                  {say(`board.column.${column}`)}
                  {column === view.column && (view.isReversed ? <ArrowDown /> : <ArrowUp />)}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody
          style={{ '--row': `${ROW}px` } as object}
          onFocus={({ target }) => choose(target)}
          onClickCapture={({ target }) => choose(target)}
        >
          <tr aria-hidden style={{ height: first * ROW }} />
          {shown.map((each, index) => (
            <BoardRow
              key={each.folder}
              row={each}
              index={first + index}
              isChosen={each === row}
              language={spoken.language}
            />
          ))}
          <tr aria-hidden style={{ height: (rows.length - first - shown.length) * ROW }} />
        </tbody>
      </table>
      {rows.length === 0 && <p className="muted">{empty}</p>}
    </div>
  )
}
