import { BadgeCheck, Check, Circle, History, LoaderCircle, X, type LucideIcon } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { nameOfRow, type LibraryRow, type Readiness, type RowRelease } from '../../domain/model/library'
import { percent } from '../../messages/figures'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import type { Tab } from '../store'
import { openSkill, takeStep } from './steps'

export const LOOKS: Record<Readiness, readonly [tone: string, icon: LucideIcon]> = {
  blocked: ['fail', X],
  stale: ['warn', History],
  untested: ['plain', Circle],
  ready: ['pass', Check],
  'signed-off': ['accent', BadgeCheck],
}

/** A figure with its tone, and a line about it. */
type Figure = readonly [text: string, tone: string, detail?: string]

type Checked = NonNullable<LibraryRow['checked']>

function checksOf({ counts: { error, warning } }: Checked): Figure {
  const warnings = say('overview.warnings', { count: warning })
  if (error > 0) return [say('overview.errors', { count: error }), 'fail', warning > 0 ? warnings : '']
  return warning > 0 ? [warnings, 'warn'] : [say('board.no-errors'), 'pass']
}

function scriptsOf({ scripts }: RowRelease): Figure {
  if (!scripts) return [say('overview.not-run'), 'plain']
  if (scripts.status === 'no-tests') return [say('overview.no-tests'), 'plain']
  if (scripts.status === 'not-measured') return [say('overview.not-measured'), 'warn']
  return [say('board.passed', scripts), scripts.status === 'passed' ? 'pass' : 'fail']
}

function casesOf({ cases: of }: Checked, { cases: { passed, failed } }: RowRelease): Figure {
  if (of === 0) return [say('board.no-cases'), 'plain']
  const text = say('board.passed', { count: passed, of })
  return failed > 0 ? [text, 'fail', say('board.failed', { count: failed })] : [text, passed === of ? 'pass' : 'plain']
}

function rateOf({ triggerRate }: RowRelease): Figure {
  return triggerRate.of === 0
    ? [percent(triggerRate), 'plain']
    : [percent(triggerRate), '', say('board.loads', triggerRate)]
}

function Standing({ release, isCurrent }: Pick<LibraryRow, 'release' | 'isCurrent'>): ReactNode {
  if (!release || !isCurrent)
    return (
      <>
        <span className="chip plain row">
          <LoaderCircle className="spin" /> {say('board.checking')}
        </span>
        {release && (
          <p className="detail ellipsis">{say('board.before', { was: say(`board.readiness.${release.readiness}`) })}</p>
        )}
      </>
    )
  const { readiness, why, blockers, waived, signedBy } = release
  const [tone, Icon] = LOOKS[readiness]
  const detail = why || (signedBy === null ? '' : say('board.signed-by', { tester: signedBy, waived }))
  return (
    <>
      <span className={`chip row ${tone}`}>
        <Icon /> {say(`board.readiness.${readiness}`)}
      </span>
      {blockers > 1 && <span className="detail count">{say('overview.blocker-count', { count: blockers })}</span>}
      <p className="detail ellipsis" title={words(detail)}>
        <Prose text={detail} />
      </p>
    </>
  )
}

interface Props {
  readonly row: LibraryRow
  /** Among all the rows that pass the filters, from 0. */
  readonly index: number
  readonly isChosen: boolean
  /** A prop only so that a change of it redraws the row. */
  readonly language: string
}

export const BoardRow = memo(
  function BoardRow({ row, index, isChosen }: Props): ReactNode {
    const { checked, release, isCurrent } = row
    const name = nameOfRow(row)
    const cell = (tab: Tab, [text, tone, detail]: Figure = ['…', 'plain'], title?: string): ReactNode => (
      <td className="number" title={title} onClick={() => openSkill(row, tab)}>
        <p className={`ellipsis toned ${isCurrent ? tone : 'plain'}`}>{text}</p>
        {detail && <p className="detail ellipsis">{detail}</p>}
      </td>
    )
    const step = release && say(`board.step.${release.step}`, { count: release.toWalk })
    return (
      <tr data-folder={row.folder} aria-rowindex={index + 2} aria-current={isChosen || undefined}>
        <th scope="row" title={checked?.description} onClick={() => openSkill(row)}>
          <button className="ellipsis">{name}</button>
          {row.path !== name && <p className="detail ellipsis">{row.path}</p>}
        </th>
        {cell('checks', checked ? checksOf(checked) : undefined, words(checked?.worst ?? ''))}
        {cell('scripts', release ? scriptsOf(release) : undefined)}
        {cell('cases', checked && release ? casesOf(checked, release) : undefined)}
        {cell('overview', release ? rateOf(release) : undefined)}
        <td className="standing" onClick={() => openSkill(row, 'overview')}>
          <Standing {...{ release, isCurrent }} />
        </td>
        <td>
          {step && (
            <Button
              className="small"
              aria-label={say('board.step-of', { step, name })}
              disabled={!isCurrent}
              onClick={() => takeStep(row)}
            >
              {step}
            </Button>
          )}
        </td>
      </tr>
    )
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
)
