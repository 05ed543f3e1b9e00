import './judging.css'
import type { ReactNode } from 'react'
import { judgeKey } from '../../domain/model/ruling'
import type { Calibration } from '../../domain/results/calibration'
import { calibrationRows, disagreementText, judgeName, standingText } from '../../messages/ruling'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { setStore } from '../store'

/** As many as the dialog can offer at once. */
const HELD_AT_ONCE = 12

const open = (attemptIds: readonly string[]): void => setStore({ dialog: { attemptIds } })

function JudgeCard({ calibration }: { readonly calibration: Calibration }): ReactNode {
  const { lacks, disagreements } = calibration
  const title = say('ruling.judge', { judge: judgeName(calibration) })
  const held = calibration.heldAttemptIds.slice(0, HELD_AT_ONCE)
  return (
    <section className="panel stack judges" aria-label={title}>
      <header className="row">
        <strong className="ellipsis">{title}</strong>
        <span className={`chip ${lacks ? 'warn' : 'pass'}`}>{say('ruling.state', { isCalibrated: !lacks })}</span>
        {held.length > 0 && (
          <Button className="small push" onClick={() => open(held)}>
            {say('ruling.tick-held', { count: held.length })}
          </Button>
        )}
      </header>
      <p>{standingText(calibration)}</p>
      <dl>
        {calibrationRows(calibration).map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {disagreements.length > 0 && (
        <ul className="stack tight" aria-label={say('ruling.disagreements')}>
          {disagreements.map((each, index) => (
            <li key={index}>
              <button className="link" onClick={() => open([each.attemptId])}>
                {disagreementText(each)}
              </button>
            </li>
          ))}
        </ul>
      )}
      <small className="muted">{say('ruling.terms')}</small>
    </section>
  )
}

/** How far each model that has judged checklists can be trusted. */
export function Judges({ judges }: { readonly judges: readonly Calibration[] }): ReactNode {
  return judges.map((each) => <JudgeCard key={judgeKey(each)} calibration={each} />)
}
