import type { ReactNode } from 'react'
import type { AgentId } from '../../domain/model/agent'
import { LIMITS } from '../../domain/model/limits'
import type { OpenSkill } from '../../domain/model/skill'
import { slotsOf } from '../../domain/results/sampling'
import { counted } from '../../messages/amounts'
import { AgentRow, ModelFields } from '../choices/AgentRow'
import { Declared } from '../choices/Declared'
import { SetupFields } from '../choices/SetupFields'
import { StartRow } from '../choices/StartRow'
import { Warnings } from '../choices/Warnings'
import { choiceIn, setForm, useForm } from '../choices/form'
import { Button } from '../common/Button'
import { Page } from '../common/Page'
import { NumberField, Toggle } from '../common/fields'
import { engine } from '../connection'
import { useStore } from '../store'

const NUMBERS = {
  samples: { label: 'Samples', max: LIMITS.samples },
  concurrency: { label: 'At a time', max: LIMITS.concurrency },
  timeout: { label: 'Time-out, s', max: LIMITS.longestTurnSeconds, placeholder: String(LIMITS.turnSeconds) },
  maxAttempts: { label: 'Cap on attempts', max: LIMITS.attemptsOfOneRun, placeholder: 'none' },
  maxCost: { label: 'Cap on cost, $', max: 10_000, min: 0.01, step: 0.01, placeholder: 'none' },
}
const TOGGLES = {
  baseline: { label: 'Baseline.', about: 'Also send the cases without the skill, and compare.' },
  explicit: { label: 'Invoke explicitly.', about: 'Also call the skill by name, once a case.' },
  wholeTurns: { label: 'Whole turns.', about: 'Otherwise an attempt ends at the load when nothing needs its reply.' },
}

function keysOf<Key extends string>(table: Record<Key, unknown>): Key[] {
  return Object.keys(table) as Key[]
}

export function SamplingForm({
  skill,
  canGoBack,
}: {
  readonly skill: OpenSkill
  readonly canGoBack: boolean
}): ReactNode {
  const agents = useStore((store) => store.agents)
  const form = useForm()
  const found: AgentId[] = agents?.filter(({ problem }) => !problem).map(({ id }) => id) ?? []
  const chosen = form.sampled ? found.filter((id) => form.sampled?.includes(id)) : found.slice(0, 1)
  const toggle = (id: AgentId) => () =>
    setForm({ sampled: chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id] })
  const edit = (key: string) => (value: unknown) => setForm({ sampling: { ...form.sampling, [key]: value } })

  const wrong = keysOf(NUMBERS).find((key) => {
    const value = form.sampling[key]
    if (value === null) return !('placeholder' in NUMBERS[key])
    return value <= 0 || value > NUMBERS[key].max || (key !== 'maxCost' && !Number.isInteger(value))
  })
  const choice = { ...form.sampling, samples: form.sampling.samples ?? 1, concurrency: form.sampling.concurrency ?? 1 }
  const cases = skill.cases.filter(({ id, golden }) => !form.only || golden || form.only.includes(id))
  const planned = wrong ? 0 : slotsOf(cases, chosen, choice).length
  const attempts = Math.min(planned, choice.maxAttempts ?? planned)

  async function start(): Promise<void> {
    await engine.startSampling(
      chosen.map((id) => choiceIn(form, id)),
      form.setup,
      choice,
      form.only,
    )
    setForm({ isPlanning: false, only: null })
  }
  function about(): string {
    if (wrong)
      return `“${NUMBERS[wrong].label}” takes a ${wrong === 'maxCost' ? '' : 'whole '}number above 0, up to ${NUMBERS[wrong].max.toLocaleString('en')}.`
    if (skill.cases.length === 0) return 'There are no cases yet. Add some under Cases.'
    if (chosen.length === 0)
      return agents && found.length === 0 ? 'Sampling needs one of these agent CLIs.' : 'Choose an agent.'
    return `This makes ${counted(attempts, 'attempt')}${attempts < planned ? ` of ${planned}` : ''} with your own login, in the background.`
  }

  return (
    <Page
      width="narrow"
      title={`Sample ${form.only ? counted(cases.length, 'case') : skill.name}`}
      lead="One run proves little. This sends each case several times, headless. A case passes when two thirds of its samples do."
    >
      <Warnings skill={skill} />
      <Declared skill={skill} isChosen={(each) => chosen.includes(each.agent.agent)} />
      <section className="stack">
        <h2>Agents</h2>
        <div className="card">
          {!agents && <p className="item muted">Looking for agent CLIs…</p>}
          {agents?.map((agent) => (
            <AgentRow
              key={agent.id}
              type="checkbox"
              agent={agent}
              isChosen={chosen.includes(agent.id)}
              onChange={toggle(agent.id)}
            >
              <ModelFields agent={agent} />
            </AgentRow>
          ))}
        </div>
      </section>
      <div className="row">
        {keysOf(NUMBERS).map((key) => (
          <NumberField key={key} {...NUMBERS[key]} value={form.sampling[key]} onChange={edit(key)} />
        ))}
      </div>
      <div className="stack">
        {keysOf(TOGGLES).map((key) => (
          <Toggle key={key} {...TOGGLES[key]} value={form.sampling[key]} onChange={edit(key)} />
        ))}
      </div>
      <SetupFields isHeadless />
      <StartRow
        label="Start sampling"
        about={about()}
        needsTrust={!skill.trusted}
        onStart={attempts > 0 && !skill.problem ? start : null}
      >
        {canGoBack && <Button onClick={() => setForm({ isPlanning: false, only: null })}>Back</Button>}
      </StartRow>
    </Page>
  )
}
