import './overview.css'
import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import type { EngineState, ReleaseView } from '../../domain/contract'
import { AGENT_NAMES, CLI_AGENT_IDS } from '../../domain/model/agent'
import { testsDescription } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import { choiceOf, DEFAULT_SETUP } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import { targetIn, type Target } from '../../domain/model/target'
import { characterCount } from '../../domain/model/words'
import { isUndecided } from '../../domain/results/contest'
import { targetLabel } from '../../messages/cell'
import { phrase, problem } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { progressLabel } from '../../messages/sampling'
import { say } from '../../messages/say'
import { choiceIn, setForm, useForm } from '../choices/form'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog, Modal } from '../common/Dialog'
import { NumberField } from '../common/fields'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { TRUST } from '../scripts/Scripts'
import { act, showDone, useStore } from '../store'
import { ContestTable } from './ContestTable'
import { ImproveDescription } from './ImproveDescription'
import { Kept, KeptFolded } from './Kept'
import { TrialTable } from './TrialTable'
import { useRelease } from './use-release'
import { useLibrary } from './use-library'
import { useTrial } from './use-trial'

interface Props {
  readonly release: ReleaseView
  readonly skill: OpenSkill
  readonly state: EngineState
}

export function TryDescription(props: Omit<Props, 'release'>): ReactNode {
  const release = useRelease()
  return release && <Trial release={release} {...props} />
}

function Trial({ release, skill, state }: Props): ReactNode {
  const { trial, sampling, asking, improvement, contest } = state
  const beside = useLibrary(skill, state.library)
  const { hasLibrary, isTrusted } = beside
  const [isImproving, setImproving] = useState(improvement !== null && improvement.stage !== 'done')
  const form = useForm()
  const found = useStore((store) => store.agents)
  const isBusy = useStore((store) => store.busy > 0)
  const missed = release.gate.blockers.find(
    ({ cause }) =>
      cause.code === 'routing' || (cause.code === 'case-failed' && cause.cell.diagnosis?.layer === 'description'),
  )
  const isMisrouted = release.gate.blockers.some(({ source }) => source === 'routing')
  const start = trial ? targetIn(trial.plan, trial) : missed?.target
  // A target or an agent's name, since a target's label changes with the language.
  const [picked, pick] = useState<Target | string | undefined>(start ?? undefined)
  const chosen = typeof picked === 'object' ? targetLabel(picked) : picked
  const choose = (name: string): void => pick(release.targets.find((each) => targetLabel(each) === name) ?? name)
  const [samples, setSamples] = useState<number | null>(3)
  const isProposing = asking?.topic === 'description'
  const usable = CLI_AGENT_IDS.filter((id) => found?.some((each) => each.id === id && !each.problem))
  const known = release.targets.flatMap((target) => {
    const choice = release.choices[target.key]
    return choice && usable.some((id) => id === target.agent) ? [[targetLabel(target), choice] as const] : []
  })
  const choices = new Map([
    ...known,
    ...usable.map((id) => [AGENT_NAMES[id], { agent: choiceOf(id), setup: DEFAULT_SETUP }] as const),
  ])
  const label = chosen && choices.has(chosen) ? chosen : [...choices.keys()][0]
  const choice = choices.get(label ?? '')
  const agent = usable.find((id) => id === choice?.agent.agent)
  const text = form.candidate ?? skill.description ?? ''
  // The letters that an input method has not yet turned into characters are no part of the description.
  const [beforeComposing, setBeforeComposing] = useState<string | null>(null)
  const [length, limit] = [characterCount(text.trim()), LIMITS.descriptionCharacters]
  const isNew = length > 0 && length <= limit && text.trim() !== skill.description?.trim()
  const cases = skill.cases.filter((each) => testsDescription(each, skill.name)).length
  const order = hasLibrary && choice && samples ? { ...choice, samples, hasLibrary } : null
  const answer = useAnswer(['planContest', order, skill.revision?.id, skill.cases.length], async () =>
    order ? engine.planContest(order).catch(problemOf) : null,
  )
  const plan = answer && 'notes' in answer ? answer : null
  const isRunning = Boolean(trial?.progress) || isUndecided(contest)
  const progress = contest?.progress ?? trial?.progress ?? sampling?.progress
  const shown = (!hasLibrary && trial?.plan.sampling.candidate === text.trim()) || trial?.progress ? trial : null
  // Not if it was against a description that has since been replaced.
  const isCurrent = (contest?.result?.current.description ?? skill.description) === skill.description
  const decided = hasLibrary && isCurrent && contest?.text === text.trim() ? contest : null
  const hasResult = Boolean(shown ?? decided?.result)
  const isWorthApplying = hasResult && decided?.result?.conclusion !== 'worse'
  const rows = useTrial(shown, skill.cases)
  const lacksCurrent = shown && !progress && rows.some(({ isDue }) => isDue)

  const spend = (work: () => Promise<unknown>): Promise<boolean> =>
    act(async () => {
      if (!skill.trusted) await engine.setTrust(true)
      await work()
    })
  async function propose(): Promise<void> {
    if (!agent) return
    await spend(async () =>
      setForm({ candidate: (await engine.proposeDescription({ ...choiceIn(form, agent), agent })) ?? text }),
    )
  }
  async function sample(): Promise<void> {
    await beside.trust()
    if (order) await engine.contestDescription(text, order)
    else if (choice && samples) await engine.tryDescription(text, choice, samples)
  }
  async function apply(): Promise<void> {
    await engine.applyDescription(skill.description, text)
    setForm({ candidate: null })
    closeDialog()
    showDone(phrase('overview.trial.applied'))
  }

  const fields = (
    <>
      <label className="stack labelled grow">
        <span className="caption">{say('overview.configuration')}</span>
        <select className="field" value={label} onChange={({ target }) => choose(target.value)}>
          {usable.length === 0 && <option>{say('overview.trial.no-agent')}</option>}
          {[...choices.keys()].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <NumberField label={say('overview.trial.samples')} max={LIMITS.samples} value={samples} onChange={setSamples} />
    </>
  )
  function back(proposal?: string): void {
    if (proposal) setForm({ candidate: proposal })
    setImproving(false)
  }

  if (isImproving)
    return (
      <Modal className="trial">
        <Radix.Title>{say('improve.title')}</Radix.Title>
        <ImproveDescription {...{ skill, state, choice, beside, samples }} onBack={back}>
          {fields}
        </ImproveDescription>
      </Modal>
    )
  return (
    <Modal className="trial">
      <Radix.Title>{say('overview.try-description')}</Radix.Title>
      <div className="sides">
        <div className="stack labelled">
          <span className="caption">{say('overview.trial.current')}</span>
          <p className="current" tabIndex={0}>
            {skill.description ?? say('common.none')}
          </p>
        </div>
        <label className="stack labelled">
          <span className="caption">{say('overview.trial.new')}</span>
          <textarea
            className="field"
            rows={6}
            autoFocus
            maxLength={LIMITS.noteCharacters}
            aria-invalid={length > limit}
            onCompositionStart={() => setBeforeComposing(text)}
            onCompositionEnd={() => setBeforeComposing(null)}
            value={text}
            onChange={({ target }) => setForm({ candidate: target.value })}
          />
        </label>
      </div>
      {length > limit && (
        <Callout
          tone="fail"
          problem={problem('finding.description.too-long', { length, limit, over: length - limit })}
        />
      )}
      {hasResult && !isRunning ? (
        <KeptFolded description={text} isOpen={false} />
      ) : (
        <Kept description={beforeComposing ?? text} />
      )}
      {isMisrouted && !hasLibrary && <Callout tone="warn" problem={problem('improve.alone')} />}
      {!isTrusted && <Callout tone="accent" problem={TRUST} />}
      <div className="row bottom">
        {fields}
        <Button disabled={!agent} onClick={() => void (isProposing ? engine.cancelQuestion() : propose())}>
          {isProposing
            ? say('overview.trial.stop-proposing')
            : say(skill.trusted ? 'overview.trial.propose' : 'overview.trial.trust-propose')}
        </Button>
        <Button disabled={!agent || isProposing} onClick={() => setImproving(true)}>
          {say('improve.open')}
        </Button>
        <Button
          className={hasResult ? '' : 'primary'}
          disabled={!agent || !isNew || !samples || isBusy || isRunning || (hasLibrary && !plan)}
          onClick={() => void act(sample)}
        >
          {say('overview.trial.start', { isTrusted, count: plan?.attempts ?? cases * (samples ?? 0) })}
        </Button>
      </div>
      {beside.toggle}
      {answer && 'remedy' in answer && <Callout tone="warn" problem={answer} />}
      {!decided && plan?.notes.map((each, index) => <Callout key={index} tone="warn" problem={each} />)}
      {shown && <TrialTable trial={shown} rows={rows} />}
      {decided && <ContestTable contest={decided} />}
      <div className="row">
        <p className="muted grow" role="status">
          {progress
            ? say('overview.trial.progress', { progress: progressLabel(progress) })
            : say('overview.trial.untouched')}
        </p>
        {isRunning && (
          <Button onClick={() => void act(() => engine[trial?.progress ? 'cancelTrial' : 'cancelImprovement']())}>
            {say('common.cancel')}
          </Button>
        )}
        {lacksCurrent && (
          <Button onClick={() => void act(() => engine.sampleCurrent())}>
            {say('overview.trial.sample-current', { count: cases * shown.plan.sampling.samples })}
          </Button>
        )}
        <Button onClick={closeDialog}>{say('common.close')}</Button>
        <Button
          className={isWorthApplying ? 'primary' : ''}
          disabled={!isNew || isBusy}
          onClick={() => void act(apply)}
        >
          {say('overview.trial.apply')}
        </Button>
      </div>
    </Modal>
  )
}
