import type { KeyboardEvent } from 'react'

const BUTTON = 'button:enabled'

/** The cells that lie beyond this one in a key's direction, the one to go to first. */
function cellsToward(key: string, cell: HTMLTableCellElement, table: HTMLTableElement): (Element | undefined)[] {
  const row = cell.closest('tr') as HTMLTableRowElement
  const [across, down] = [[...row.cells], [...table.rows].map(({ cells }) => cells[cell.cellIndex])]
  const ways: Record<string, (Element | undefined)[]> = {
    ArrowLeft: across.slice(0, cell.cellIndex).reverse(),
    ArrowRight: across.slice(cell.cellIndex + 1),
    ArrowUp: down.slice(0, row.rowIndex).reverse(),
    ArrowDown: down.slice(row.rowIndex + 1),
    Home: across,
    End: across.toReversed(),
  }
  return ways[key] ?? []
}

/** The arrow keys, Home and End move between a table's results. With `isOneStop`, Tab leaves it. */
export function moveInGrid(event: KeyboardEvent<HTMLTableElement>, isOneStop: boolean): void {
  const { key, target, currentTarget: table, shiftKey } = event
  const cell = target instanceof Element && target.closest('td')
  if (!cell || event.ctrlKey || event.metaKey || event.altKey) return
  if (key === 'Tab' && isOneStop)
    // The browser then moves on from the table's edge.
    return [...table.querySelectorAll<HTMLElement>(BUTTON)].at(shiftKey ? 0 : -1)?.focus({ preventScroll: true })
  const next = cellsToward(key, cell, table)
    .map((each) => each?.querySelector<HTMLElement>(BUTTON))
    .find(Boolean)
  if (!next) return
  event.preventDefault()
  next.focus({ preventScroll: true })
  next.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}
