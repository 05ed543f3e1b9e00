import { useState, type ReactNode } from 'react'
import { GROUP_LABELS, groupOf, GROUPS } from '../../domain/case'
import type { Activity } from '../../domain/contract'
import { choiceOf, DEFAULT_SETUP } from '../../domain/plan'
import { isUnmet } from '../../domain/requirement'
import type { AgentId } from '../../domain/run'
import { countResults } from '../../domain/scripts'
import { countBySeverity, type OpenSkill } from '../../domain/skill'
import { clip, counted } from '../../domain/words'
import { PreparingPane } from '../agent-pane/PreparingPane'
import { AddCases } from '../cases/AddCases'
import { Button } from '../common/Button'
import { Callout, ProblemText } from '../common/Callout'
import { Page } from '../common/Page'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { ABOUT_MANUAL } from '../home/Agents'
import { Reminders } from '../scripts/Reminders'
import { TRUST } from '../scripts/Scripts'
import { act, setStore, useStore } from '../store'

function Warnings({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const { error } = countBySeverity(skill.findings)
  const unread = skill.caseProblems.length
  const unmet = useStore((store) => store.engine?.requirements)?.filter(isUnmet) ?? []
  const failed = useStore((store) => (store.engine ? countResults(store.engine.scripts).failed : 0))
  const errors = {
    message: `The checks found ${counted(error, 'error')}.`,
    remedy: 'Correcting them first costs no model call.',
  }
  const problems = {
    message: `The case files have ${counted(unread, 'problem')}.`,
    remedy: 'What could not be read will not be tested.',
  }
  return (
    <>
      {(skill.problem ?? error > 0) && (
        <Callout tone="fail" problem={skill.problem ?? errors}>
          <Button onClick={() => setStore({ tab: 'checks' })}>See checks</Button>
        </Callout>
      )}
      {unmet.length > 0 && (
        <Callout
          tone="warn"
          problem={{
            message: `The skill needs what it will not have: ${clip(unmet.map(({ name }) => name).join(', '), 120)}.`,
            remedy: 'Cases may fail for that, and not for a fault of the skill’s.',
          }}
        >
          <Button onClick={() => setStore({ tab: 'checks' })}>See requirements</Button>
        </Callout>
      )}
      {failed > 0 && (
        <Callout tone="fail" problem={{ message: `${counted(failed, 'script test')} failed.`, remedy: errors.remedy }}>
          <Button onClick={() => setStore({ tab: 'scripts' })}>See scripts</Button>
        </Callout>
      )}
      {unread > 0 && (
        <Callout tone="warn" problem={problems}>
          <Button onClick={() => setStore({ tab: 'cases' })}>See cases</Button>
        </Callout>
      )}
    </>
  )
}

export function Start({ skill, activity }: { readonly skill: OpenSkill; readonly activity: Activity }): ReactNode {
  const agents = useStore((store) => store.agents)
  const isBusy = useStore((store) => store.busy > 0)
  const [chosen, choose] = useState<AgentId>()
  const agent = chosen ?? (agents && (agents.find(({ problem }) => !problem)?.id ?? 'manual'))
  const needsTrust = agent !== 'manual' && !skill.trusted
  const { cases } = skill
  const canStart = agent !== null && !isBusy && !skill.problem && cases.length > 0

  const start = (): Promise<boolean> =>
    act(async () => {
      if (needsTrust) await engine.setTrust(true)
      if (agent) await engine.startWalkthrough(choiceOf(agent), DEFAULT_SETUP, false)
    })
  // Trust is given by its own button, never by a stray key.
  useShortcuts({ enter: canStart && !needsTrust && start })

  if (activity.preparing?.asking) return <PreparingPane preparing={activity.preparing} />
  if (cases.length === 0) {
    return (
      <Page
        narrow
        title="Write the first cases"
        lead="A case is something that a user might say. Ten to twenty is a good number, with half that should not trigger."
      >
        <Warnings skill={skill} />
        <AddCases />
      </Page>
    )
  }
  const choices = [...(agents ?? []), { id: 'manual', name: 'Manual', version: null, problem: null } as const]
  return (
    <Page narrow title={`Walk through ${skill.name}`} lead={skill.description}>
      <Warnings skill={skill} />
      <dl className="figures">
        {GROUPS.filter((group) => group !== 'unlisted').map((group) => (
          <div key={group}>
            <dt>{GROUP_LABELS[group]}</dt>
            <dd className="figure">{cases.filter((each) => groupOf(each) === group).length}</dd>
          </div>
        ))}
      </dl>
      <section className="stack">
        <h2 id="agent">Agent</h2>
        <div className="card" role="radiogroup" aria-labelledby="agent">
          {!agents && <p className="item muted">Looking for agent CLIs…</p>}
          {choices.map(({ id, name, version, problem }) => (
            <label key={id} className="item row top agent-choice">
              <input
                type="radio"
                name="agent"
                checked={agent === id}
                disabled={problem !== null}
                onChange={() => choose(id)}
              />
              <div className="grow">
                <strong>{name}</strong> <span className="muted">{version}</span>
                {problem ? (
                  <ProblemText problem={problem} />
                ) : (
                  <p className="muted">
                    {id === 'manual'
                      ? ABOUT_MANUAL
                      : 'Live in a terminal, on your own login, with your other skills hidden.'}
                  </p>
                )}
              </div>
            </label>
          ))}
        </div>
      </section>
      <Reminders />
      {needsTrust && <Callout tone="accent" problem={TRUST} />}
      <div className="row">
        <p className="muted grow">
          {activity.preparing
            ? 'Checking that the agent lists the skill. This makes no model call.'
            : agent === 'manual'
              ? 'Skillwalk calls no model.'
              : `This makes ${counted(cases.length, 'attempt')} with your agent’s login, one at a time, as you go.`}
        </p>
        <Button
          className="primary"
          shortcut={needsTrust ? undefined : 'Enter'}
          disabled={!canStart}
          onClick={() => void start()}
        >
          {needsTrust ? 'Trust folder and start' : 'Start walkthrough'}
        </Button>
      </div>
    </Page>
  )
}
