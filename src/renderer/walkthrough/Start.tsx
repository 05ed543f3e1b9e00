import type { ReactNode } from 'react'
import type { Activity } from '../../domain/contract'
import { abilitiesOf, AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import { groupOf, GROUPS } from '../../domain/model/case'
import { userCallsOf } from '../../domain/model/dialogue'
import type { OpenSkill } from '../../domain/model/skill'
import { sum } from '../../domain/model/statistics'
import type { TargetChoice } from '../../domain/model/target'
import { CALIBRATION } from '../../domain/results/calibration'
import { hasChecklist } from '../../domain/results/sampling'
import { groupLabel } from '../../messages/case'
import { userCallsText } from '../../messages/dialogue'
import { sentences } from '../../messages/phrase'
import { callsText } from '../../messages/ruling'
import { say, words } from '../../messages/say'
import { PreparingPane } from '../agent-pane/PreparingPane'
import { AddCases } from '../cases/AddCases'
import { Declared } from '../choices/Declared'
import { RunNotices } from '../choices/RunNotices'
import { SetupFields } from '../choices/SetupFields'
import { StartRow } from '../choices/StartRow'
import { useWalker, Walkers } from '../choices/Walkers'
import { Warnings } from '../choices/Warnings'
import { choiceIn, setForm, useForm } from '../choices/form'
import { Page } from '../common/Page'
import { Toggle } from '../common/fields'
import { engine } from '../connection'
import { JudgeFields, useJudge } from '../judging/JudgeFields'
import { ManualTests } from '../scripts/ManualTests'

function GrantLimits({ agent }: { agent: AgentId }): ReactNode {
  const { grants } = abilitiesOf(agent)
  if (agent === 'manual' || grants === 'any') return null
  const values = { grants, name: AGENT_NAMES[agent], isCustom: agent === 'custom' }
  return <p className="muted">{say('grant.cannot', values)}</p>
}

export function Start({ skill, activity }: { readonly skill: OpenSkill; readonly activity: Activity }): ReactNode {
  const form = useForm()
  const { agent, hasEvidence, choice } = useWalker()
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

  const start = ({ agent: chosen, setup }: TargetChoice): Promise<void> =>
    engine
      .startWalkthrough(chosen, setup, hasEvidence && form.runsAhead, form.only, judge)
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
      <Declared skill={skill} chosen={agent ? [choiceIn(form, agent)] : []} />
      <Walkers agent={agent} />
      {agent && <GrantLimits agent={agent} />}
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
      <ManualTests />
      <StartRow
        notices={<RunNotices skill={{ ...skill, cases }} agents={agent ? [agent] : []} setup={form.setup} isLive />}
        label={say('walk.start')}
        about={
          activity.preparing
            ? say(activity.preparing.isSettingUp ? 'workspaces.setting-up.about' : 'walk.preparing.about')
            : agent === 'manual'
              ? say('walk.no-cost')
              : words(
                  sentences(
                    say('walk.cost', { count: cases.length }),
                    hasEvidence && userCallsText(sum(cases.map(userCallsOf))),
                    judge && callsText(checklists),
                  ),
                )
        }
        needsTrust={agent !== 'manual' && !skill.trusted}
        takesEnter
        onStart={choice && !skill.problem ? () => start(choice) : null}
      />
    </Page>
  )
}
