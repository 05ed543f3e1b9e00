import { BadgeCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { EngineState, ReleaseView } from '../../domain/contract'
import type { Blocker } from '../../domain/gate/blocker'
import type { Gate } from '../../domain/gate/gate'
import type { Deletion, SignOff } from '../../domain/gate/sign-off'
import { revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { blockerText } from '../../messages/blocker'
import { deletionText, flakyScriptsText, gateLabel, waiverText } from '../../messages/gate'
import { say } from '../../messages/say'
import { isWalking, planWalkthrough } from '../choices/start'
import { Button } from '../common/Button'
import { Prose, Said } from '../common/Said'
import { Mark } from '../common/Mark'
import { dateTime } from '../common/format'
import { setStore, useStore } from '../store'
import { ReviewFile } from './ReviewFile'
import { stepsFor } from './steps'

const SHOWN = 6
const MARKS = { failed: 'fail', stale: 'stale', 'not-measured': 'not-measured', 'never-run': 'unvisited' } as const

function Signed({ signOff, gate }: { readonly signOff: SignOff; readonly gate: Gate }): ReactNode {
  const isCurrent = signOff === gate.signOff
  const { tester, createdAt, revision, note, waivers } = signOff
  return (
    <div className="row top signed" role="group" aria-label={say('overview.sign-off-group')}>
      <BadgeCheck className={`toned ${isCurrent ? 'pass' : 'plain'}`} />
      <div className="grow stack tight">
        <p>
          <strong>{say('overview.signed', { tester, version: revisionLabel(revision) })}</strong>{' '}
          <span className="muted">{say('overview.signed-on', { date: dateTime(createdAt), isCurrent })}</span>
        </p>
        {isCurrent && note && <p>{note}</p>}
        {isCurrent &&
          waivers.map((each) => (
            <p key={each.id} className="muted">
              <Said
                code="overview.waived"
                values={{ message: waiverText(each, gate), reason: <em>{each.reason}</em> }}
              />
            </p>
          ))}
      </div>
    </div>
  )
}

interface Props {
  readonly release: ReleaseView
  readonly state: EngineState
  readonly skill: OpenSkill
}

function BlockerRow({ blocker, release, state, skill }: Props & { readonly blocker: Blocker }): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const { message, remedy } = blockerText(blocker)
  return (
    <li className="row top">
      <Mark kind={MARKS[blocker.kind]} />
      <p className="grow">
        <strong>
          <Prose text={message} />
        </strong>{' '}
        <span className="muted">
          <Prose text={remedy} />
        </span>
      </p>
      {stepsFor(blocker, release, state, skill).map(({ label, run }, index, { length }) =>
        index < length - 1 ? (
          <button key={label} className="link" disabled={isBusy} onClick={run}>
            {label}
          </button>
        ) : (
          <Button key={label} className="small" disabled={isBusy} onClick={run}>
            {label}
          </Button>
        ),
      )}
    </li>
  )
}

/** Walks the cases that need a review on one target, since a walkthrough can use only one. */
function WalkButton({ release: { gate, choices }, state, skill }: Props): ReactNode {
  const waiting = gate.blockers.filter(({ source }) => source === 'reviews')
  const target = waiting.find((each) => each.target)?.target
  const due = [
    ...new Set(waiting.flatMap((each) => (!each.target || each.target.key === target?.key ? each.caseIds : []))),
  ]
  const isFirst = due.length === skill.cases.length && waiting.every(({ kind }) => kind === 'never-run')
  const plan = (): void =>
    planWalkthrough({ only: isFirst ? null : due, agent: target?.agent, choice: choices[target?.key ?? ''] })
  if (due.length === 0) return null
  return (
    <Button className="primary" onClick={isWalking(state) ? () => setStore({ tab: 'walkthrough' }) : plan}>
      {isWalking(state)
        ? say('overview.resume')
        : say(isFirst ? 'overview.walk-cases' : 'overview.retest-cases', { count: due.length })}
    </Button>
  )
}

export function GateCard(props: Props): ReactNode {
  const { gate, signOffs, hasRecord, revision, deletions, flakyScripts } = props.release
  const { blockers, ready } = gate
  const [showsAll, setShowsAll] = useState(false)
  const isOfNow = ({ run }: Deletion): boolean => revision?.triggering === run.revision.triggering
  const signOff = gate.signOff ?? signOffs[0]
  return (
    <section className="panel stack gate" aria-label={say('overview.release-check')}>
      <header className="row">
        {ready && <Mark kind="pass" />}
        <h1>{gateLabel(gate)}</h1>
        {!ready && <span className="chip fail">{say('overview.blocker-count', { count: blockers.length })}</span>}
        <Button className="push" onClick={() => setStore({ dialog: 'try-description' })}>
          {say('overview.try-description-more')}
        </Button>
        {hasRecord && (
          <Button
            className={ready && gate.signOff ? 'primary' : ''}
            onClick={() => setStore({ dialog: { exportOf: 'release' } })}
          >
            {say('common.export')}
          </Button>
        )}
        <Button disabled={!revision} onClick={() => setStore({ dialog: 'pack' })}>
          {say('pack.button')}
        </Button>
        <Button
          className={ready && !gate.signOff ? 'primary' : ''}
          disabled={!revision}
          onClick={() => setStore({ dialog: 'sign-off' })}
        >
          {say('overview.sign-off')}
        </Button>
        <WalkButton {...props} />
      </header>
      {ready && !signOff && <p className="muted">{say('overview.ready-hint')}</p>}
      {!ready && <p className="muted">{say('overview.blocked-hint')}</p>}
      <ul className="stack" aria-label={say('overview.blockers')} hidden={ready}>
        {blockers.slice(0, showsAll ? undefined : SHOWN).map((blocker) => (
          <BlockerRow key={blocker.id} blocker={blocker} {...props} />
        ))}
      </ul>
      {!showsAll && blockers.length > SHOWN && (
        <button className="link" onClick={() => setShowsAll(true)}>
          {say('overview.more-blockers', { count: blockers.length - SHOWN })}
        </button>
      )}
      {deletions.map(
        (each) =>
          each.failures.length > 0 &&
          isOfNow(each) && (
            <p key={each.id} className="muted">
              {deletionText(each)}
            </p>
          ),
      )}
      {flakyScripts.length > 0 && <p className="muted">{flakyScriptsText(flakyScripts)}</p>}
      {signOff && <Signed signOff={signOff} gate={gate} />}
      <ReviewFile state={props.release.reviewFile} />
    </section>
  )
}
