import { LoaderCircle } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import { LIMITS } from '../../domain/model/limits'
import { DEFAULT_ROUNDS } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import type { TargetChoice } from '../../domain/model/target'
import type { Improvement, Trial } from '../../domain/results/improvement'
import { problemOf } from '../../messages/problem'
import { conclusionText, improvementPlanLabel, roundRemark, stageLabel } from '../../messages/routing'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog } from '../common/Dialog'
import { NumberField } from '../common/fields'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { TRUST } from '../scripts/Scripts'
import { act, useStore } from '../store'
import type { Beside } from './use-library'
import { KeptFolded } from './Kept'

interface Props {
  readonly skill: OpenSkill
  readonly state: EngineState
  readonly choice: TargetChoice | undefined
  readonly beside: Beside
  readonly samples: number | null
  /** The fields for the choice and the samples. */
  readonly children: ReactNode
  /** Back to the text that is being tried, or with another in its place. */
  readonly onBack: (text?: string) => void
}

function Rounds({ improvement: { current, rounds, winner } }: { readonly improvement: Improvement }): ReactNode {
  const row = (label: string, trial: Trial | null, remark = ''): ReactNode => (
    <li key={label} className="item row top">
      <strong className="name">{label}</strong>
      <div className="grow stack tight">
        {trial && <p>{trial.description}</p>}
        {remark && <p className="toned warn">{remark}</p>}
        {trial && <KeptFolded description={trial.description} isOpen={trial.description === winner} />}
      </div>
      {trial && trial.description === winner && <span className="chip accent">{say('improve.best')}</span>}
      {trial && (
        <span className={`chip ${trial.right.count === trial.right.of ? 'pass' : 'plain'}`}>
          {say('overview.trial.right', { count: trial.right.count, of: trial.right.of })}
        </span>
      )}
    </li>
  )
  return (
    current && (
      <section className="stack labelled">
        <h2>{say('improve.visible')}</h2>
        <ol className="card rounds">
          {row(say('overview.trial.current'), current)}
          {rounds.map((each, index) => row(say('improve.round', { round: index + 1 }), each.trial, roundRemark(each)))}
        </ol>
      </section>
    )
  )
}

export function ImproveDescription({ skill, state, choice, beside, samples, children, onBack }: Props): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  const [rounds, setRounds] = useState<number | null>(DEFAULT_ROUNDS)
  const { improvement } = state
  const { hasLibrary, isTrusted } = beside
  const order = choice && samples && rounds ? { ...choice, samples, rounds, hasLibrary } : null
  const answer = useAnswer(['planImprovement', order, skill.revision?.id, skill.cases.length], async () =>
    order ? engine.planImprovement(order).catch(problemOf) : null,
  )
  const plan = answer && 'notes' in answer ? answer : null
  const isRunning = improvement !== null && improvement.stage !== 'done'
  // It was about a description that has since been replaced.
  const shown =
    isRunning || (improvement?.current?.description ?? skill.description) === skill.description ? improvement : null
  const conclusion = shown && conclusionText(shown)
  const isBetter = shown?.conclusion === 'better'

  async function start(): Promise<void> {
    await beside.trust()
    if (order) await engine.improveDescription(order)
  }

  return (
    <>
      <p className="muted">{say('improve.about')}</p>
      <fieldset className="stack loose" disabled={isRunning}>
        <div className="row bottom">
          {children}
          <NumberField
            label={say('improve.rounds')}
            max={LIMITS.improvementRounds}
            value={rounds}
            onChange={setRounds}
          />
          <Button
            className={shown ? '' : 'primary'}
            disabled={!order || !plan || isBusy}
            onClick={() => void act(start)}
          >
            {say('improve.start', { isTrusted })}
          </Button>
        </div>
        {beside.toggle}
      </fieldset>
      {plan && <p>{improvementPlanLabel(plan)}</p>}
      {answer && 'remedy' in answer && <Callout tone="warn" problem={answer} />}
      {!shown && plan?.notes.map((each, index) => <Callout key={index} tone="warn" problem={each} />)}
      {!isTrusted && <Callout tone="accent" problem={TRUST} />}
      {shown && <Rounds improvement={shown} />}
      {conclusion && <Callout tone={shown.conclusion === 'stopped' ? 'warn' : 'accent'} problem={conclusion} />}
      <div className="row">
        {isRunning && <LoaderCircle className="spin muted" />}
        <p className="muted grow" role="status">
          {shown ? stageLabel(shown) : say('overview.trial.untouched')}
        </p>
        {isRunning && (
          <Button onClick={() => void act(() => engine.cancelImprovement())}>{say('common.cancel')}</Button>
        )}
        <Button onClick={() => onBack()}>{say('improve.back')}</Button>
        <Button onClick={closeDialog}>{say('common.close')}</Button>
        {shown?.winner && !isRunning && (
          <Button className={isBetter ? 'primary' : ''} onClick={() => onBack(shown.winner ?? undefined)}>
            {say('improve.use')}
          </Button>
        )}
      </div>
    </>
  )
}
