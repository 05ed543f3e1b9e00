import type { CSSProperties, ReactNode } from 'react'
import type { ShownMatrix } from '../../domain/contract/routing'
import { countOf, isMisrouted, tableOf, type Pair } from '../../domain/results/routing'
import { say } from '../../messages/say'
import { showAttempts } from './attempts'

interface Props {
  readonly matrix: ShownMatrix
  readonly names: readonly string[]
  readonly onOpen: (pairs: readonly Pair[]) => void
}

export function MatrixTable({ matrix, names, onOpen }: Props): ReactNode {
  const rows = tableOf(matrix, names)
  const asides = [
    ['none', say('routing.none')],
    ['builtIn', say('routing.built-in')],
    ...(rows.some(({ others }) => others.length > 0) ? [['others', say('routing.others')] as const] : []),
  ] as const

  function count(expected: string, loaded: string, pairs: readonly Pair[]): ReactNode {
    const [first] = pairs
    if (!first) return null
    const label = say('routing.screen.cell', { expected, loaded, count: countOf(pairs) })
    return (
      <button
        className={isMisrouted(first) ? 'fail' : 'pass'}
        style={{ '--share': countOf(pairs) / first.of } as CSSProperties}
        title={label}
        aria-label={label}
        onClick={() => onOpen(pairs)}
      >
        {countOf(pairs)}
      </button>
    )
  }

  function unmeasured(expected: string, ids: readonly string[]): ReactNode {
    const label = say('routing.screen.cell', { expected, loaded: say('routing.not-measured'), count: ids.length })
    return (
      <button className="warn" title={label} aria-label={label} onClick={() => showAttempts(ids)}>
        {ids.length}
      </button>
    )
  }

  const head = (label: string, className = ''): ReactNode => (
    <th key={className + label} scope="col" className={className} title={label}>
      <span className="ellipsis">{label}</span>
    </th>
  )
  return (
    <div className="matrix" tabIndex={0} role="group" aria-label={say('routing.matrix')}>
      <table>
        <thead>
          <tr>
            <th className="axes">
              <span>{say('routing.loaded')} →</span>
              <span>{say('routing.expected')} ↓</span>
            </th>
            {head(say('routing.not-measured'), 'aside')}
            {asides.map(([, label]) => head(label, 'aside'))}
            {names.map((name) => head(name))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={row.name}>
              <th scope="row" className="ellipsis" title={row.name}>
                {row.name}
              </th>
              <td className="aside">{row.unmeasuredIds.length > 0 && unmeasured(row.name, row.unmeasuredIds)}</td>
              {asides.map(([key, label]) => (
                <td key={key} className="aside">
                  {count(row.name, label, row[key])}
                </td>
              ))}
              {row.cells.map((pair, column) => (
                <td key={column} className={column === index ? 'own' : undefined}>
                  {pair && count(row.name, pair.loaded ?? '', [pair])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
