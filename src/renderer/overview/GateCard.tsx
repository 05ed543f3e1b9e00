import { BadgeCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { Blocker, SignOff } from '../../domain/gate/blocker'
import { gateLabel } from '../../domain/gate/gate'
import { toRetest, type Release } from '../../domain/gate/release'
import { isStatedFor } from '../../domain/model/agent'
import { revisionLabel } from '../../domain/model/skill'
import { counted } from '../../messages/amounts'
import { setForm } from '../choices/form'
import { Button } from '../common/Button'
import { Prose } from '../common/Callout'
import { Mark } from '../common/Mark'
import { dateTime } from '../common/format'
import { engine } from '../connection'
import { act, setStore } from '../store'

const SHOWN = 6
const MARKS = { failed: 'fail', stale: 'stale', 'not-measured': 'not-measured', 'never-run': 'unvisited' } as const

function actionsOn({ source, attemptIds, since, layer, agent, caseIds, kind }: Blocker): Record<string, () => void> {
  const sample = (): void => {
    setForm({ isPlanning: true, only: caseIds ?? null, ...(agent && !isStatedFor(agent) && { sampled: [agent] }) })
    setStore({ tab: 'sampling' })
  }
  return {
    ...(layer === 'description' && { 'Try a description': () => setStore({ dialog: 'try-description' }) }),
    ...(attemptIds?.length && { 'See the evidence': () => setStore({ dialog: { attemptIds } }) }),
    ...(since && { 'See the change': () => setStore({ dialog: { changesSince: since } }) }),
    ...(source === 'sampling' && kind !== 'failed' && { Sample: sample }),
    ...(source !== 'sampling' && source !== 'reviews' && { [`Open ${source}`]: () => setStore({ tab: source }) }),
  }
}

function Signed({ signOff, isCurrent }: { readonly signOff: SignOff; readonly isCurrent: boolean }): ReactNode {
  const { tester, createdAt, revision, note, waivers } = signOff
  return (
    <div className="row top signed" role="group" aria-label="Sign-off">
      <BadgeCheck className={`toned ${isCurrent ? 'pass' : 'plain'}`} />
      <div className="grow stack tight">
        <p>
          <strong>
            {tester} signed off {revisionLabel(revision)}
          </strong>{' '}
          <span className="muted">
            on {dateTime(createdAt)}. {!isCurrent && 'The skill has changed since.'}
          </span>
        </p>
        {isCurrent && note && <p>{note}</p>}
        {isCurrent &&
          waivers.map(({ id, message, reason }) => (
            <p key={id} className="muted">
              Waived: {message} <em>{reason}</em>
            </p>
          ))}
      </div>
    </div>
  )
}

export function GateCard({ release, state }: { readonly release: Release; readonly state: EngineState }): ReactNode {
  const { gate, cases, signOffs, latestRunId, revision } = release
  const { blockers, ready } = gate
  const [showsAll, setShowsAll] = useState(false)
  const due = blockers.some(({ source }) => source === 'reviews') ? toRetest(cases) : []
  const isFirst = cases.every(({ status }) => status === 'unvisited')
  const isWalking = state.walk?.run.finishedAt === null && !state.walk.run.isImported
  const signOff = gate.signOff ?? signOffs[0]
  async function retest(): Promise<void> {
    const agent = cases.flatMap(({ reviews }) => reviews).findLast(({ caseId }) => due.includes(caseId))?.agent
    await engine.closeRun()
    setForm({ only: isFirst ? null : due, ...(agent && { walker: agent }) })
    setStore({ tab: 'walkthrough' })
  }
  return (
    <section className="panel stack gate" aria-label="Gate">
      <header className="row">
        {ready && <Mark kind="pass" />}
        <h1>{gateLabel(gate)}</h1>
        {!ready && <span className="chip fail">{counted(blockers.length, 'blocker')}</span>}
        <Button className="push" onClick={() => setStore({ dialog: 'try-description' })}>
          Try a description…
        </Button>
        {latestRunId && (
          <Button
            className={ready && gate.signOff ? 'primary' : ''}
            onClick={() => setStore({ dialog: { exportOf: latestRunId } })}
          >
            Export
          </Button>
        )}
        <Button
          className={ready && !gate.signOff ? 'primary' : ''}
          disabled={!revision}
          onClick={() => setStore({ dialog: 'sign-off' })}
        >
          Sign off
        </Button>
        {due.length > 0 && isWalking && <Button onClick={() => setStore({ tab: 'walkthrough' })}>Resume</Button>}
        {due.length > 0 && (
          <Button className="primary" onClick={() => void act(retest)}>
            {isFirst ? 'Walk through' : 'Retest'} {counted(due.length, 'case')}
          </Button>
        )}
      </header>
      {ready && !signOff && <p className="muted">Nothing blocks it. Sign off to pin that to this revision.</p>}
      <ul className="stack" aria-label="Blockers" hidden={ready}>
        {blockers.slice(0, showsAll ? undefined : SHOWN).map((blocker) => (
          <li key={blocker.id} className="row top">
            <Mark kind={MARKS[blocker.kind]} />
            <p className="grow">
              <strong>
                <Prose text={blocker.message} />
              </strong>{' '}
              <span className="muted">
                <Prose text={blocker.remedy} />
              </span>
            </p>
            {Object.entries(actionsOn(blocker)).map(([name, onClick]) => (
              <button key={name} className="link" onClick={onClick}>
                {name}
              </button>
            ))}
          </li>
        ))}
      </ul>
      {!showsAll && blockers.length > SHOWN && (
        <button className="link" onClick={() => setShowsAll(true)}>
          Show {blockers.length - SHOWN} more
        </button>
      )}
      {signOff && <Signed signOff={signOff} isCurrent={signOff === gate.signOff} />}
    </section>
  )
}
