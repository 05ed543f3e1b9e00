import { useState, type ReactNode } from 'react'
import type { Library } from '../../domain/model/library'
import { LIMITS } from '../../domain/model/limits'
import { DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../domain/model/plan'
import type { Target } from '../../domain/model/target'
import { problem } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { routingPlanLabel } from '../../messages/routing'
import { say } from '../../messages/say'
import { formFor, setForm, useForm } from '../choices/form'
import { OneAgent, useOneAgent } from '../choices/OneAgent'
import { SetupFields } from '../choices/SetupFields'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Dialog } from '../common/Dialog'
import { NumberField } from '../common/fields'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore } from '../store'

const isWithin = (value: number | null, most: number): value is number =>
  value !== null && Number.isInteger(value) && value >= 1 && value <= most

/** As the last run was, since only a run on that agent clears its failures. The last skill's rule and servers are dropped. */
export function prepareForm(last: Target | undefined): void {
  if (!last) return setForm({ setup: DEFAULT_SETUP })
  const { agent, model, effort, kind, sendsDescriptions } = last
  setForm(formFor([{ agent: { agent, model, effort }, setup: { ...DEFAULT_SETUP, kind, sendsDescriptions } }]))
}

export function RoutingForm({
  library,
  onClose,
}: {
  readonly library: Library
  readonly onClose: () => void
}): ReactNode {
  const agent = useOneAgent('maker')
  const setup = useForm((form) => form.setup)
  const isBusy = useStore((store) => store.busy > 0)
  const [samples, setSamples] = useState<number | null>(DEFAULT_SAMPLING.samples)
  const [concurrency, setConcurrency] = useState<number | null>(DEFAULT_SAMPLING.concurrency)
  const order = agent &&
    isWithin(samples, LIMITS.samples) &&
    isWithin(concurrency, LIMITS.concurrency) && { agent, setup, samples, concurrency }
  const answer = useAnswer(['planRouting', agent, setup.sendsDescriptions, samples, Boolean(order)], async () =>
    order ? engine.planRouting(order).catch(problemOf) : null,
  )
  const plan = answer && 'notes' in answer ? answer : null
  const needsTrust = library.rows.some(({ isTrusted }) => !isTrusted)

  async function start(): Promise<void> {
    if (!order) return
    if (needsTrust) await engine.trustSkills(library.rows.map(({ folder }) => folder))
    await engine.startRouting(order)
    onClose()
  }

  return (
    <Dialog className="library-run routing-form" title={say('routing.screen.form')} onClose={onClose}>
      <div className="scrolled stack loose">
        <OneAgent role="maker" />
        <div className="row">
          <NumberField
            label={say('overview.trial.samples')}
            max={LIMITS.samples}
            value={samples}
            onChange={setSamples}
          />
          <NumberField
            label={say('sampling-screen.concurrency')}
            max={LIMITS.concurrency}
            value={concurrency}
            onChange={setConcurrency}
          />
        </div>
        {answer && 'remedy' in answer && <Callout tone="fail" problem={answer} />}
        {plan?.notes.map((each, index) => (
          <Callout key={index} tone="warn" problem={each} />
        ))}
        <SetupFields isHeadless hasLibrary />
      </div>
      {needsTrust && <Callout tone="accent" problem={problem('routing.screen.trust')} />}
      <div className="row">
        <p className="muted grow" role="status">
          {plan && routingPlanLabel(plan)}
        </p>
        <Button onClick={onClose}>{say('common.cancel')}</Button>
        <Button className="primary" disabled={!order || !plan?.attempts || isBusy} onClick={() => void act(start)}>
          {needsTrust ? say('choices.trust-and-start') : say('routing.screen.start')}
        </Button>
      </div>
    </Dialog>
  )
}
