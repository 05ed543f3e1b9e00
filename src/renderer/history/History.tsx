import './history.css'
import { History as HistoryIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { RunListing } from '../../domain/contract'
import { AGENT_NAMES } from '../../domain/run'
import { revisionLabel } from '../../domain/skill'
import { meanLabel, rateLabel, reviewedCount } from '../../domain/summary'
import { Button } from '../common/Button'
import { exportItems } from '../common/export-record'
import { dateTime } from '../common/format'
import { Progress } from '../common/Mark'
import { Menu } from '../common/Menu'
import { Page } from '../common/Page'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, setStore } from '../store'

const listRuns = (): Promise<RunListing[]> => engine.listRuns()

function RunRow({
  run: { id, startedAt, finishedAt, agent, revision, label, summary },
}: {
  readonly run: RunListing
}): ReactNode {
  const open = (): Promise<void> => engine.openRun(id).then(() => setStore({ tab: 'walkthrough' }))
  const figures = {
    Reviewed: `${reviewedCount(summary)} of ${summary.cases}, ${summary.statuses.fail} failed`,
    'Trigger rate': rateLabel(summary.triggerRate),
    'False-trigger rate': rateLabel(summary.falseTriggerRate),
    'Mean score': meanLabel(summary.meanScore),
  }
  return (
    <li className="item stack run">
      <div className="row">
        <strong>{dateTime(startedAt)}</strong>
        <span className="muted">{AGENT_NAMES[agent]}</span>
        <span className="mono muted ellipsis">{revisionLabel(revision)}</span>
        {!finishedAt && <span className="chip accent">Unfinished</span>}
        <Button className="push" onClick={() => void act(open)}>
          {finishedAt ? 'Open' : 'Resume'}
        </Button>
        <Menu label="Export" items={exportItems(id)} />
      </div>
      <Progress summary={summary} />
      <dl>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {label && <p className="toned warn">{label}</p>}
    </li>
  )
}

export function History(): ReactNode {
  const runs = useAnswer(listRuns)
  return (
    <Page title="History" lead="Every walkthrough of this skill, with the revision and cases as they were then.">
      {runs?.length === 0 ? (
        <div className="empty stack">
          <HistoryIcon className="muted" />
          <strong>No walkthroughs yet</strong>
        </div>
      ) : (
        <ul className="card" aria-label="Walkthroughs" hidden={!runs}>
          {runs?.map((run) => (
            <RunRow key={run.id} run={run} />
          ))}
        </ul>
      )}
    </Page>
  )
}
