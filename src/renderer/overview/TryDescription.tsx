import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { Release } from '../../domain/gate/release'
import { AGENT_NAMES, CLI_AGENT_IDS } from '../../domain/model/agent'
import { testsDescription } from '../../domain/model/case'
import { LIMITS } from '../../domain/model/limits'
import type { OpenSkill } from '../../domain/model/skill'
import { progressLabel } from '../../domain/results/sampling'
import { counted } from '../../messages/amounts'
import { choiceIn, setForm, useForm } from '../choices/form'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog, Modal } from '../common/Dialog'
import { NumberField } from '../common/fields'
import { engine } from '../connection'
import { TRUST } from '../scripts/Scripts'
import { act, showDone, useStore } from '../store'
import { TrialTable } from './TrialTable'
import { useTrial } from './use-trial'

interface Props {
  readonly release: Release
  readonly skill: OpenSkill
  readonly state: EngineState
}

export function TryDescription({ release, skill, state: { trial, sampling } }: Props): ReactNode {
  const form = useForm()
  const found = useStore((store) => store.agents)
  const isBusy = useStore((store) => store.busy > 0)
  const [chosen, choose] = useState<string | undefined>(
    trial?.agent ?? release.gate.blockers.find(({ layer }) => layer === 'description')?.agent,
  )
  const [samples, setSamples] = useState<number | null>(3)
  const [isProposing, setProposing] = useState(false)
  const usable = CLI_AGENT_IDS.filter((id) => found?.some((each) => each.id === id && !each.problem))
  const agent = usable.find((id) => id === chosen) ?? usable[0]
  const text = form.candidate ?? skill.description ?? ''
  const isNew = text.trim() !== '' && text.trim() !== skill.description?.trim()
  const cases = skill.cases.filter((each) => testsDescription(each, skill.name)).length
  const progress = trial?.progress ?? sampling?.progress
  const shown = trial?.plan.sampling.candidate === text.trim() || trial?.progress ? trial : null
  const rows = useTrial(shown, release.cases)
  const lacksCurrent = shown && !progress && rows.some(({ isDue }) => isDue)

  const spend = (work: () => Promise<unknown>): Promise<boolean> =>
    act(async () => {
      if (!skill.trusted) await engine.setTrust(true)
      await work()
    })
  async function propose(): Promise<void> {
    if (!agent) return
    setProposing(true)
    await spend(async () =>
      setForm({ candidate: (await engine.proposeDescription({ ...choiceIn(form, agent), agent })) ?? text }),
    )
    setProposing(false)
  }
  async function apply(): Promise<void> {
    await engine.applyDescription(skill.description, text)
    setForm({ candidate: null })
    closeDialog()
    showDone('SKILL.md has the new description. Earlier results are now stale.')
  }

  return (
    <Modal className="trial">
      <Radix.Title>Try a description</Radix.Title>
      <div className="sides">
        <div className="stack labelled">
          <span className="caption">Current</span>
          <p className="current">{skill.description ?? 'None'}</p>
        </div>
        <label className="stack labelled">
          <span className="caption">Candidate</span>
          <textarea
            className="field"
            rows={6}
            maxLength={LIMITS.descriptionCharacters}
            value={text}
            onChange={({ target }) => setForm({ candidate: target.value })}
          />
        </label>
      </div>
      {!skill.trusted && <Callout tone="accent" problem={TRUST} />}
      <div className="row bottom">
        <label className="stack labelled grow">
          <span className="caption">Agent, set up as it was last sampled</span>
          <select className="field" value={agent} onChange={({ target }) => choose(target.value)}>
            {usable.length === 0 && <option>No agent CLI was found</option>}
            {usable.map((id) => (
              <option key={id} value={id}>
                {AGENT_NAMES[id]}
              </option>
            ))}
          </select>
        </label>
        <NumberField label="Samples" max={LIMITS.samples} value={samples} onChange={setSamples} />
        <Button disabled={!agent} onClick={() => void (isProposing ? engine.cancelQuestion() : propose())}>
          {isProposing ? 'Stop proposing' : `${skill.trusted ? 'Propose' : 'Trust and propose'}: 1 call`}
        </Button>
        <Button
          className={shown ? '' : 'primary'}
          disabled={!agent || !isNew || !samples || isBusy || Boolean(trial?.progress)}
          onClick={() => void (agent && samples && spend(() => engine.tryDescription(text, agent, samples)))}
        >
          {skill.trusted ? 'Try it' : 'Trust and try'}: {counted(cases * (samples ?? 0), 'attempt')}
        </Button>
      </div>
      {shown && <TrialTable trial={shown} rows={rows} />}
      <div className="row">
        <p className="muted grow" role="status">
          {progress ? `Sampling: ${progressLabel(progress)}` : 'SKILL.md is not touched until you apply it.'}
        </p>
        {trial?.progress && <Button onClick={() => void act(() => engine.cancelTrial())}>Cancel</Button>}
        {lacksCurrent && (
          <Button onClick={() => void act(() => engine.sampleCurrent())}>
            Sample the current one: {counted(cases * shown.plan.sampling.samples, 'attempt')}
          </Button>
        )}
        <Button onClick={closeDialog}>Close</Button>
        <Button className={shown ? 'primary' : ''} disabled={!isNew || isBusy} onClick={() => void act(apply)}>
          Apply
        </Button>
      </div>
    </Modal>
  )
}
