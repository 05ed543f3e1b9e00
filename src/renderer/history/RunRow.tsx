import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { revisionLabel } from '../../domain/model/skill'
import type { RunListing } from '../../domain/results/listing'
import { counted } from '../../messages/amounts'
import { meanLabel, rateLabel } from '../../messages/figures'
import { verdictsLabel } from '../../messages/sampling'
import { setForm } from '../choices/form'
import { Button } from '../common/Button'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { act, setStore } from '../store'

function figuresOf({ summary, verdicts, attempts }: RunListing): string[] {
  if (!summary) return [verdicts ? verdictsLabel(verdicts) : '', counted(attempts, 'attempt')]
  return [
    `Reviewed ${summary.reviewed} of ${summary.cases}, ${summary.statuses.fail} failed`,
    `trigger rate ${rateLabel(summary.triggerRate)}`,
    `mean score ${meanLabel(summary.meanScore)}`,
  ]
}

interface Props {
  readonly run: RunListing
  readonly isTicked: boolean
  readonly onTick: () => void
}

export function RunRow({ run, isTicked, onTick }: Props): ReactNode {
  const { id, kind, startedAt, finishedAt, agents, revision, label, isCandidate, isImported } = run
  const open = (): Promise<void> =>
    engine.openRun(id).then(() => (setForm({ isPlanning: false }), setStore({ tab: kind })))
  return (
    <li className="item row">
      <input
        type="checkbox"
        aria-label={`The ${kind} of ${dateTime(startedAt)}`}
        checked={isTicked}
        onChange={onTick}
      />
      <div className="grow stack tight">
        <div className="row">
          <strong>{dateTime(startedAt)}</strong>
          <span className="chip plain">
            {isCandidate ? 'Candidate' : kind === 'sampling' ? 'Sampling' : 'Walkthrough'}
          </span>
          <span className="muted ellipsis">{agents.map((agent) => AGENT_NAMES[agent]).join(', ')}</span>
          <span className="mono muted ellipsis">{revisionLabel(revision)}</span>
          {isImported && <span className="chip plain">Imported</span>}
          {!finishedAt && <span className="chip accent">Unfinished</span>}
        </div>
        <p className="muted">{figuresOf(run).join(' · ')}</p>
        {label && <p className="toned warn">{label}</p>}
      </div>
      <Button onClick={() => void act(open)}>
        {finishedAt || isImported || kind === 'sampling' ? 'Open' : 'Resume'}
      </Button>
      <Button onClick={() => setStore({ dialog: { exportOf: { runIds: [id] } } })}>Export</Button>
    </li>
  )
}
