import type { ReactNode } from 'react'
import { revisionLabel } from '../../domain/model/skill'
import type { RunListing } from '../../domain/results/listing'
import { modelsLabel } from '../../messages/column'
import { meanLabel, rateLabel } from '../../messages/figures'
import { verdictsLabel } from '../../messages/sampling'
import { say } from '../../messages/say'
import { setForm } from '../choices/form'
import { Button } from '../common/Button'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { act, setStore } from '../store'

function figuresOf({ summary, verdicts, attempts }: RunListing): string[] {
  if (!summary) return [verdicts ? verdictsLabel(verdicts) : '', say('history.run.attempts', { count: attempts })]
  return [
    say('history.run.reviewed', { count: summary.reviewed, of: summary.cases, failed: summary.statuses.fail }),
    say('history.run.trigger-rate', { rate: rateLabel(summary.triggerRate) }),
    say('history.run.mean', { score: meanLabel(summary.meanScore) }),
  ]
}

interface Props {
  readonly run: RunListing
  readonly isTicked: boolean
  readonly onTick: () => void
}

export function RunRow({ run, isTicked, onTick }: Props): ReactNode {
  const { id, kind, startedAt, finishedAt, agents, revision, label, isCandidate, isRouting, isImported } = run
  const made = agents.map((agent) => modelsLabel(agent, run.columns ?? [])).join(say('list.comma'))
  const open = (): Promise<void> =>
    engine.openRun(id).then(() => (setForm({ isPlanning: false }), setStore({ tab: kind })))
  return (
    <li className="item row">
      <input
        type="checkbox"
        aria-label={say('history.run.name', { kind, date: dateTime(startedAt) })}
        checked={isTicked}
        onChange={onTick}
      />
      <div className="grow stack tight">
        <div className="row">
          <strong>{dateTime(startedAt)}</strong>
          <span className="chip plain">
            {isCandidate
              ? say('history.new-description')
              : kind === 'sampling'
                ? say(isRouting ? 'purpose.routing' : 'history.run.sampling')
                : say('history.run.walkthrough')}
          </span>
          <span className="muted ellipsis" title={made}>
            {made}
          </span>
          <span className="mono muted ellipsis">{revisionLabel(revision)}</span>
          {isImported && <span className="chip plain">{say('history.run.imported')}</span>}
          {!finishedAt && <span className="chip accent">{say('history.run.unfinished')}</span>}
        </div>
        <p className="muted">{figuresOf(run).join(' · ')}</p>
        {label && <p className="toned warn">{label}</p>}
      </div>
      <Button onClick={() => void act(open)}>
        {finishedAt || isImported || kind === 'sampling' ? say('history.run.open') : say('history.run.resume')}
      </Button>
      <Button onClick={() => setStore({ dialog: { exportOf: { runIds: [id] } } })}>{say('common.export')}</Button>
    </li>
  )
}
