import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { isStatedFor, type AgentId } from '../../domain/model/agent'
import { groupOf, GROUPS } from '../../domain/model/case'
import { lineOf, wordsOf } from '../../domain/model/command-line'
import { DEFAULT_SETUP } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import { CALIBRATION } from '../../domain/results/calibration'
import { hasChecklist } from '../../domain/results/sampling'
import { groupLabel } from '../../messages/case'
import { sentences } from '../../messages/phrase'
import { callsText } from '../../messages/ruling'
import { say, words } from '../../messages/say'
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
import { JudgeFields, useJudge } from '../judging/JudgeFields'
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
      <h2 id="agent">{say('walk.agent')}</h2>
      <div className="card" role="radiogroup" aria-labelledby="agent">
        {!agents && <p className="item muted">{say('home.looking')}</p>}
        {agents?.map((each) => (
          <AgentRow key={each.id} agent={each} {...choice(each.id)}>
            <ModelFields agent={each} />
          </AgentRow>
        ))}
        <AgentRow agent={{ name: say('agent-name.custom') }} about={say('walk.custom.about')} {...choice('custom')}>
          <TextField
            label={say('walk.custom.command')}
            // Not translated: a command.
            placeholder="my-agent {prompt}"
            value={custom.command}
            onChange={(command) => setForm({ custom: { ...custom, command } })}
          />
          <TextField
            label={say('walk.custom.folder')}
            value={custom.skillsFolder}
            onChange={(skillsFolder) => setForm({ custom: { ...custom, skillsFolder } })}
          />
        </AgentRow>
        <AgentRow agent={{ name: say('agent-name.manual') }} about={say('home.manual.about')} {...choice('manual')} />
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
  const checklists = hasEvidence ? cases.filter(hasChecklist).length : 0
  const chosenJudge = useJudge()
  const judge = checklists > 0 && form.judge.isOn ? chosenJudge : null

  if (activity.preparing?.asking) return <PreparingPane preparing={activity.preparing} />
  if (skill.cases.length === 0) {
    return (
      <Page width="narrow" title={say('walk.no-cases')} lead={say('walk.no-cases.about')}>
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
        judge,
      )
      .then(() => setForm({ only: null }))
  return (
    <Page
      width="narrow"
      title={form.only ? say('walk.retest', { count: cases.length }) : say('walk.title', { name: skill.name })}
      lead={form.only ? say('walk.retest.about') : skill.description}
    >
      <Warnings skill={skill} />
      <div className="stack">
        <dl className="figures">
          {GROUPS.filter((group) => group !== 'unlisted').map((group) => (
            <div key={group}>
              <dt>{groupLabel(group)}</dt>
              <dd className="figure">{cases.filter((each) => groupOf(each) === group).length}</dd>
            </div>
          ))}
        </dl>
        <p className="muted">{say('walk.terms')}</p>
      </div>
      <Declared skill={skill} isChosen={(each) => each.agent.agent === agent} />
      <Walkers agent={agent} />
      {hasEvidence && (
        <div className="stack loose">
          <SetupFields />
          <Toggle
            label={say('walk.ahead')}
            about={say('walk.ahead.about')}
            value={form.runsAhead}
            onChange={(runsAhead) => setForm({ runsAhead })}
          />
          {checklists > 0 && (
            <Toggle
              label={say('ruling.choose')}
              about={say('ruling.choose.about', { every: CALIBRATION.holdsEvery })}
              value={form.judge.isOn}
              onChange={(isOn) => setForm({ judge: { ...form.judge, isOn } })}
            />
          )}
          {judge && <JudgeFields />}
        </div>
      )}
      <Reminders />
      <StartRow
        label={say('walk.start')}
        about={
          activity.preparing
            ? say('walk.preparing.about')
            : agent === 'manual'
              ? say('walk.no-cost')
              : words(sentences(say('walk.cost', { count: cases.length }), judge && callsText(checklists)))
        }
        needsTrust={agent !== 'manual' && !skill.trusted}
        takesEnter
        onStart={isComplete && !skill.problem ? () => start(agent) : null}
      />
    </Page>
  )
}
