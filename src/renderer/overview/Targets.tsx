import type { ReactNode } from 'react'
import type { EngineState, ReleaseView } from '../../domain/contract'
import type { OpenSkill } from '../../domain/model/skill'
import type { DeclaredTarget } from '../../domain/model/target'
import { targetLabel } from '../../messages/cell'
import { say } from '../../messages/say'
import { isWalking, sampleStep, walkStep } from '../choices/start'
import { Button } from '../common/Button'
import { setStore, useStore } from '../store'

interface Props {
  readonly release: ReleaseView
  readonly state: EngineState
  readonly skill: OpenSkill
}

export function Targets({ release: { declared, cases }, state, skill }: Props): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  function row(choice: DeclaredTarget): ReactNode {
    const { target, problem } = choice
    const passed = cases.filter(({ cells }) =>
      cells.some((cell) => cell.target === target.key && cell.state === 'pass'),
    ).length
    const job = { choice, only: null }
    const steps = [...(isWalking(state) ? [] : [walkStep(say('overview.walk'), skill, job)]), sampleStep(skill, job)]
    return (
      <li key={target.key} className="stack tight" aria-label={targetLabel(target)}>
        <p className="row top">
          <span className="grow">{targetLabel(target)}</span>
          <span className="muted count">
            {say('overview.configurations.passing', { count: passed, of: cases.length })}
          </span>
        </p>
        <div className="row wrap">
          {steps.map(({ label, run }) => (
            <Button
              key={label}
              className="small"
              disabled={isBusy || problem !== null || cases.length === 0}
              onClick={run}
            >
              {label}
            </Button>
          ))}
        </div>
      </li>
    )
  }
  return (
    <section className="panel stack targets" aria-label={say('overview.configurations')}>
      <header className="row">
        <strong>{say('overview.configurations')}</strong>
        <button className="link push" onClick={() => setStore({ dialog: 'targets' })}>
          {declared.length > 0 ? say('overview.configurations.edit') : say('overview.configurations.choose')}
        </button>
      </header>
      {declared.length > 0 ? (
        <ul className="stack">{declared.map(row)}</ul>
      ) : (
        <p className="muted">{say('overview.configurations.none')}</p>
      )}
    </section>
  )
}
