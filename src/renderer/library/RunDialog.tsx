import type { ReactNode } from 'react'
import { nameOfRow, type LibraryRow } from '../../domain/model/library'
import type { Problem } from '../../domain/model/problem'
import { problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Dialog } from '../common/Dialog'
import { engine } from '../connection'
import { act, useStore } from '../store'
import { closePlan } from './steps'

interface Props {
  readonly title: string
  readonly lead: string
  readonly rows: readonly LibraryRow[]
  readonly sizeOf: (row: LibraryRow) => string
  /** Those of the rows whose code an agent may run. */
  readonly run: readonly LibraryRow[]
  readonly notices: readonly Problem[]
  /** What it will spend. */
  readonly about: string
  readonly label: string
  /** Null while it cannot start. */
  readonly onStart: (() => Promise<void>) | null
  readonly children: ReactNode
}

/** What both kinds of run over a library ask before they start. */
export function RunDialog(props: Props): ReactNode {
  const { title, lead, rows, sizeOf, run, notices, about, label, onStart, children } = props
  const canStart = useStore((store) => store.busy === 0) && onStart !== null
  const untrusted = run.filter(({ isTrusted }) => !isTrusted).map(({ folder }) => folder)
  const count = untrusted.length
  async function start(): Promise<void> {
    if (count > 0) await engine.trustSkills(untrusted)
    closePlan()
    await onStart?.()
  }
  return (
    <Dialog className="library-run" title={title} onClose={closePlan}>
      <div className="stack loose scrolled">
        <p className="muted">{lead}</p>
        <ul className="card legs" tabIndex={0} aria-label={say('board.tab.skills')}>
          {rows.map((row) => (
            <li key={row.folder} className="row">
              <strong className="ellipsis" title={row.path}>
                {nameOfRow(row)}
              </strong>
              {row.release?.hasTargets && <span className="chip plain">{say('board.own-targets')}</span>}
              {untrusted.includes(row.folder) && <span className="chip accent">{say('board.untrusted')}</span>}
              <span className="muted push">{sizeOf(row)}</span>
            </li>
          ))}
        </ul>
        {children}
      </div>
      {notices.length > 0 && (
        <section className="stack run-notices" tabIndex={0} aria-label={say('board.notices')}>
          {notices.map((notice, index) => (
            <Callout key={index} tone="warn" problem={notice} />
          ))}
        </section>
      )}
      {count > 0 && <Callout tone="accent" problem={problem('board.trust', { count })} />}
      <div className="row">
        <p className="muted grow">{about}</p>
        <Button onClick={closePlan}>{say('common.cancel')}</Button>
        <Button className="primary" disabled={!canStart} onClick={() => void act(start)}>
          {count > 0 ? say('board.trust-and-start', { count }) : label}
        </Button>
      </div>
    </Dialog>
  )
}
