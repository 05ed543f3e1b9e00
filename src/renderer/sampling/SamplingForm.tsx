import type { ReactNode } from 'react'
import { allowsStopping } from '../../domain/gate/stopping'
import type { AgentId } from '../../domain/model/agent'
import type { OpenSkill } from '../../domain/model/skill'
import { slotsOf, userCallsIn, withinCap } from '../../domain/results/sampling'
import { userCallsText } from '../../messages/dialogue'
import { sentences } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { AgentList } from '../choices/AgentList'
import { Declared } from '../choices/Declared'
import { RunNotices } from '../choices/RunNotices'
import { SetupFields } from '../choices/SetupFields'
import { StartRow } from '../choices/StartRow'
import { Warnings } from '../choices/Warnings'
import { setForm, useForm } from '../choices/form'
import { Button } from '../common/Button'
import { Page } from '../common/Page'
import { Toggle } from '../common/fields'
import { engine } from '../connection'
import { useStore } from '../store'
import { AllSamples } from './AllSamples'
import { CaseFilterFields, useFilteredCases } from './CaseFilterFields'
import { ModelRows, useColumns } from './ModelRows'
import { NumberFields, useSamplingChoice } from './NumberFields'

const TOGGLES = ['baseline', 'explicit', 'wholeTurns'] as const
const TOGGLE_LABELS = {
  baseline: 'sampling-screen.with-baseline',
  explicit: 'sampling-screen.with-name',
  wholeTurns: 'sampling-screen.whole-turns',
} as const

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
  const toggle = (id: AgentId): void =>
    setForm({ sampled: chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id] })
  const edit = (key: string) => (value: unknown) => setForm({ sampling: { ...form.sampling, [key]: value } })

  const { choice, fault: badNumber } = useSamplingChoice()
  const { columns, fault: badModel } = useColumns(chosen)
  const filtered = useFilteredCases(skill.cases)
  const { cases, isNarrowed } = filtered
  const fault = badModel ?? filtered.fault ?? badNumber
  const slots = fault ? [] : slotsOf(cases, columns, choice)
  const planned = slots.length
  const { attempts, userCalls } = withinCap(slots.map(userCallsIn(cases)), choice.maxAttempts)

  async function start(): Promise<void> {
    await engine.startSampling(columns, form.setup, choice, isNarrowed ? cases.map(({ id }) => id) : null)
    setForm({ isPlanning: false, only: null })
  }
  function about(): string {
    if (fault) return fault
    if (skill.cases.length === 0) return say('sampling-screen.no-cases')
    if (chosen.length === 0)
      return agents && found.length === 0 ? say('sampling-screen.no-agent') : say('sampling-screen.choose-agent')
    if (attempts === 0 && planned > 0) return say('user.over-limit', { count: choice.maxAttempts })
    const cost = say('sampling-screen.cost', {
      count: attempts,
      planned,
      isCapped: attempts < planned,
      mayStop: allowsStopping(choice),
    })
    return words(sentences(cost, userCallsText(userCalls)))
  }

  return (
    <Page
      width="narrow"
      title={
        form.only
          ? say('sampling-screen.sample-cases', { count: cases.length })
          : say('sampling-screen.sample-skill', { name: skill.name })
      }
      lead={say('sampling-screen.lead')}
    >
      <Warnings skill={skill} />
      <Declared skill={skill} chosen={columns} />
      <section className="stack">
        <h2>{say('sampling-screen.agents')}</h2>
        <AgentList
          type="checkbox"
          label={say('sampling-screen.agents')}
          isChosen={(id) => chosen.includes(id)}
          onChange={toggle}
          fieldsOf={(agent) => <ModelRows agent={agent} />}
        />
      </section>
      <CaseFilterFields filtered={filtered} />
      <NumberFields />
      <div className="stack">
        <AllSamples />
        {TOGGLES.map((key) => (
          <Toggle
            key={key}
            label={say(TOGGLE_LABELS[key])}
            about={say(`${TOGGLE_LABELS[key]}.about`)}
            value={form.sampling[key]}
            onChange={edit(key)}
          />
        ))}
      </div>
      <SetupFields isHeadless />
      <StartRow
        notices={<RunNotices skill={{ ...skill, cases }} agents={chosen} setup={form.setup} />}
        label={say('sampling-screen.start')}
        about={about()}
        needsTrust={!skill.trusted}
        onStart={attempts > 0 && !skill.problem ? start : null}
      >
        {canGoBack && <Button onClick={() => setForm({ isPlanning: false, only: null })}>{say('common.back')}</Button>}
      </StartRow>
    </Page>
  )
}
