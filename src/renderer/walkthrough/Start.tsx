import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { isStatedFor, type AgentId } from '../../domain/model/agent'
import { groupOf, GROUPS } from '../../domain/model/case'
import { lineOf, wordsOf } from '../../domain/model/command-line'
import { DEFAULT_SETUP } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import { counted } from '../../messages/amounts'
import { groupLabel } from '../../messages/case'
import { PreparingPane } from '../agent-pane/PreparingPane'
import { AddCases } from '../cases/AddCases'
import { AgentRow, ModelFields } from '../choices/AgentRow'
import { Declared } from '../choices/Declared'
import { SetupFields } from '../choices/SetupFields'
import { StartRow } from '../choices/StartRow'
import { Warnings } from '../choices/Warnings'
import { choiceIn, setForm, useForm } from '../choices/form'
import { Page } from '../common/Page'
import { TextField, Toggle } from '../common/fields'
import { engine } from '../connection'
import { ABOUT_MANUAL } from '../home/Agents'
import { Reminders } from '../scripts/Reminders'
import { useStore } from '../store'

function useCustom(): { readonly command: string; readonly skillsFolder: string } {
  const last = useStore((store) => store.engine?.home.custom)
  const typed = useForm((form) => form.custom)
  return typed ?? { command: lineOf(last?.command ?? []), skillsFolder: last?.skillsFolder ?? '.agents/skills' }
}

function Walkers({ agent }: { readonly agent: AgentId | null }): ReactNode {
  const agents = useStore((store) => store.agents)
  const custom = useCustom()
  const choice = (id: AgentId) =>
    ({ type: 'radio', isChosen: agent === id, onChange: () => setForm({ walker: id }) }) as const
  return (
    <section className="stack">
      <h2 id="agent">Agent, live in a terminal and on your own login</h2>
      <div className="card" role="radiogroup" aria-labelledby="agent">
        {!agents && <p className="item muted">Looking for agent CLIs…</p>}
        {agents?.map((each) => (
          <AgentRow key={each.id} agent={each} {...choice(each.id)}>
            <ModelFields agent={each} />
          </AgentRow>
        ))}
        <AgentRow agent={{ name: 'Custom' }} about="Any command, with your word for the outcome." {...choice('custom')}>
          <TextField
            label="Command"
            placeholder="my-agent {prompt}"
            value={custom.command}
            onChange={(command) => setForm({ custom: { ...custom, command } })}
          />
          <TextField
            label="Skills folder in its workspace"
            value={custom.skillsFolder}
            onChange={(skillsFolder) => setForm({ custom: { ...custom, skillsFolder } })}
          />
        </AgentRow>
        <AgentRow agent={{ name: 'Manual' }} about={ABOUT_MANUAL} {...choice('manual')} />
      </div>
    </section>
  )
}

export function Start({ skill, activity }: { readonly skill: OpenSkill; readonly activity: Activity }): ReactNode {
  const agents = useStore((store) => store.agents)
  const form = useForm()
  const { command, skillsFolder } = useCustom()
  const agent = form.walker ?? (agents && (agents.find(({ problem }) => !problem)?.id ?? 'manual'))
  const hasEvidence = agent !== null && !isStatedFor(agent)
  const cases = skill.cases.filter(({ id }) => form.only?.includes(id) ?? true)

  if (activity.preparing?.asking) return <PreparingPane preparing={activity.preparing} />
  if (skill.cases.length === 0) {
    return (
      <Page
        width="narrow"
        title="Write the first cases"
        lead="A case is something that a user might say. Ten to twenty is a good number, with half that should not trigger."
      >
        <Warnings skill={skill} />
        <AddCases />
      </Page>
    )
  }

  const custom = { command: wordsOf(command), skillsFolder: skillsFolder.trim() }
  const isComplete = agent !== null && (agent !== 'custom' || (custom.command.length > 0 && custom.skillsFolder !== ''))
  const start = (chosen: AgentId): Promise<void> =>
    engine
      .startWalkthrough(
        { ...choiceIn(form, chosen), ...(chosen === 'custom' && { custom }) },
        hasEvidence ? form.setup : DEFAULT_SETUP,
        hasEvidence && form.runsAhead,
        form.only,
      )
      .then(() => setForm({ only: null }))
  return (
    <Page
      width="narrow"
      title={form.only ? `Retest ${counted(cases.length, 'case')}` : `Walk through ${skill.name}`}
      lead={
        form.only
          ? 'Only what has failed, gone stale or not been reviewed. The other verdicts stand.'
          : skill.description
      }
    >
      <Warnings skill={skill} />
      <dl className="figures">
        {GROUPS.filter((group) => group !== 'unlisted').map((group) => (
          <div key={group}>
            <dt>{groupLabel(group)}</dt>
            <dd className="figure">{cases.filter((each) => groupOf(each) === group).length}</dd>
          </div>
        ))}
      </dl>
      <Declared skill={skill} isChosen={(each) => each.agent.agent === agent} />
      <Walkers agent={agent} />
      {hasEvidence && (
        <div className="stack loose">
          <SetupFields />
          <Toggle
            label="Run ahead."
            about="The next case runs while you score this one."
            value={form.runsAhead}
            onChange={(runsAhead) => setForm({ runsAhead })}
          />
        </div>
      )}
      <Reminders />
      <StartRow
        label="Start walkthrough"
        about={
          activity.preparing
            ? 'Checking that the agent lists the skill. This makes no model call.'
            : agent === 'manual'
              ? 'Skillwalk calls no model.'
              : `This makes ${counted(cases.length, 'attempt')} with your agent’s login, as you go.`
        }
        needsTrust={agent !== 'manual' && !skill.trusted}
        takesEnter
        onStart={isComplete && !skill.problem ? () => start(agent) : null}
      />
    </Page>
  )
}
