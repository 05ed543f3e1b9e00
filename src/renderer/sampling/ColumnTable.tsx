import './column-table.css'
import type { CSSProperties, ReactNode } from 'react'
import type { Column } from '../../domain/model/column'
import { agentLabel } from '../../messages/agent'
import { modelName } from '../../messages/column'
import { words } from '../../messages/say'
import { moveInGrid } from './grid-keys'

/** With more columns than this, a table is set tight, and scrolls under its headings. */
const MOST_ROOMY = 4
/** A long name is given the width to fit on about this many lines. */
const NAME_LINES = 3
/** Such as 4-5, which must not break at its hyphen. */
const VERSION = /((?<!\d)\d{1,2}-\d{1,2}(?!\d))/

export interface Heading extends Column {
  /** What else tells it apart, beside its model. */
  readonly details?: string
  readonly badge?: ReactNode
}

interface Props {
  readonly frame: 'card' | 'panel'
  readonly className: string
  readonly label: string
  /** The headings of the columns that come before the targets'. */
  readonly leading: readonly string[]
  /** In the order of `byAgent`. */
  readonly columns: readonly Heading[]
  /** The table's bodies. */
  readonly children: ReactNode
  readonly after?: ReactNode
}

/** Each agent's columns side by side. */
export function byAgent<Each extends Column>(columns: readonly Each[]): Each[] {
  return [...Map.groupBy(columns, ({ agent }) => agent).values()].flat()
}

function ModelHeading({ column, isAlone }: { readonly column: Heading; readonly isAlone: boolean }): ReactNode {
  const { model, details, badge } = column
  const name = model === null && isAlone ? '' : words(modelName(model))
  const title = [name, details].filter(Boolean).join('\n')
  if (!title && !badge) return <td />
  return (
    <th scope="col" title={title} style={{ '--name': `${Math.ceil(name.length / NAME_LINES) + 2}ch` } as CSSProperties}>
      {name && (
        <span className="model">
          {name.split(VERSION).map((part, index) => (index % 2 ? <span key={index}>{part}</span> : part))}
        </span>
      )}
      {details && <small>{details}</small>}
      {badge}
    </th>
  )
}

/** A table with a column for each target, under the name of its agent. */
export function ColumnTable({ frame, className, label, leading, columns, children, after }: Props): ReactNode {
  const groups = [...Map.groupBy(columns, ({ agent }) => agent)]
  const hasModels = columns.some(({ model, details, badge }) => Boolean(model ?? (details || badge)))
  const isDense = columns.length > MOST_ROOMY
  const rowSpan = hasModels ? 2 : 1
  return (
    <div
      className={`${frame} table columns ${isDense ? 'dense' : ''}`}
      {...(isDense && { tabIndex: 0, role: 'group', 'aria-label': label })}
    >
      <table className={className} aria-label={label} onKeyDown={(event) => moveInGrid(event, isDense)}>
        <colgroup span={leading.length} />
        {groups.map(([agent, { length }]) => (
          <colgroup key={agent} span={length} className="of-agent" />
        ))}
        <thead>
          <tr>
            {leading.map((name) =>
              name ? (
                <th key={name} rowSpan={rowSpan}>
                  {name}
                </th>
              ) : (
                <td key={name} rowSpan={rowSpan} />
              ),
            )}
            {groups.map(([agent, { length }]) => (
              <th key={agent} scope={length > 1 ? 'colgroup' : 'col'} colSpan={length}>
                <span className="agent">{agentLabel(agent)}</span>
              </th>
            ))}
          </tr>
          {hasModels && (
            <tr className="models">
              {groups.flatMap(([agent, own]) =>
                own.map((column, index) => (
                  <ModelHeading key={`${agent} ${index}`} column={column} isAlone={own.length === 1} />
                )),
              )}
            </tr>
          )}
        </thead>
        {children}
      </table>
      {after}
    </div>
  )
}

/** The row that names a group of cases. */
export function GroupRow({ name, span }: { readonly name: string; readonly span: number }): ReactNode {
  return (
    <tr>
      <th scope="rowgroup" colSpan={span}>
        <span>{name}</span>
      </th>
    </tr>
  )
}
