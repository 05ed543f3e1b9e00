import './history.css'
import { History as HistoryIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { RunListing } from '../../domain/contract'
import { AGENT_NAMES } from '../../domain/run'
import { revisionLabel } from '../../domain/skill'
import { meanLabel, rateLabel } from '../../domain/statistics'
import { reviewedCount } from '../../domain/summary'
import { setForm } from '../choices/form'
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

function figuresOf({ summary, verdicts }: RunListing): Record<string, string | number | undefined> {
  if (!summary) return { Passed: verdicts?.pass, Failed: verdicts?.fail, 'Not measured': verdicts?.['not-measured'] }
  return {
    Reviewed: `${reviewedCount(summary)} of ${summary.cases}, ${summary.statuses.fail} failed`,
    'Trigger rate': rateLabel(summary.triggerRate),
    'False-trigger rate': rateLabel(summary.falseTriggerRate),
    'Mean score': meanLabel(summary.meanScore),
  }
}

function RunRow({ run }: { readonly run: RunListing }): ReactNode {
  const { id, kind, startedAt, finishedAt, agents, revision, label, summary } = run
  const open = (): Promise<void> =>
    engine.openRun(id).then(() => (setForm({ isPlanning: false }), setStore({ tab: kind })))
  return (
    <li className="item stack run">
      <div className="row">
        <strong>{dateTime(startedAt)}</strong>
        <span className="chip plain">{kind === 'sampling' ? 'Sampling' : 'Walkthrough'}</span>
        <span className="muted ellipsis">{agents.map((agent) => AGENT_NAMES[agent]).join(', ')}</span>
        <span className="mono muted ellipsis">{revisionLabel(revision)}</span>
        {!finishedAt && <span className="chip accent">Unfinished</span>}
        <Button className="push" onClick={() => void act(open)}>
          {finishedAt || kind === 'sampling' ? 'Open' : 'Resume'}
        </Button>
        <Menu label="Export" items={exportItems(id)} />
      </div>
      {summary && <Progress summary={summary} />}
      <dl>
        {Object.entries(figuresOf(run)).map(([name, figure]) => (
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
    <Page title="History" lead="Every run of this skill, with the revision and cases as they were then.">
      {runs?.length === 0 ? (
        <div className="empty stack">
          <HistoryIcon className="muted" />
          <strong>No runs yet</strong>
        </div>
      ) : (
        <ul className="card" aria-label="Runs" hidden={!runs}>
          {runs?.map((run) => (
            <RunRow key={run.id} run={run} />
          ))}
        </ul>
      )}
    </Page>
  )
}
