import type { ReactNode } from 'react'
import { isStatedFor, type AgentId } from '../../domain/model/agent'
import { lineOf, wordsOf } from '../../domain/model/command-line'
import { DEFAULT_SETUP } from '../../domain/model/plan'
import type { TargetChoice } from '../../domain/model/target'
import { say } from '../../messages/say'
import { TextField } from '../common/fields'
import { useStore } from '../store'
import { AgentList } from './AgentList'
import { AgentRow, ModelFields } from './AgentRow'
import { choiceIn, setForm, useForm } from './form'

function useCustom(): { readonly command: string; readonly skillsFolder: string } {
  const last = useStore((store) => store.engine?.home.custom)
  const typed = useForm((form) => form.custom)
  return typed ?? { command: lineOf(last?.command ?? []), skillsFolder: last?.skillsFolder ?? '.agents/skills' }
}

interface Walker {
  /** Null until the agents have been looked for. */
  readonly agent: AgentId | null
  readonly hasEvidence: boolean
  /** Null while it is incomplete. */
  readonly choice: TargetChoice | null
}

/** The agent that the form has for a walkthrough. */
export function useWalker(): Walker {
  const agents = useStore((store) => store.agents)
  const form = useForm()
  const { command, skillsFolder } = useCustom()
  const agent = form.walker ?? (agents && (agents.find(({ problem }) => !problem)?.id ?? 'manual'))
  const hasEvidence = agent !== null && !isStatedFor(agent)
  const custom = { command: wordsOf(command), skillsFolder: skillsFolder.trim() }
  if (!agent || (agent === 'custom' && (custom.command.length === 0 || custom.skillsFolder === '')))
    return { agent, hasEvidence, choice: null }
  const chosen = { ...choiceIn(form, agent), ...(agent === 'custom' && { custom }) }
  return { agent, hasEvidence, choice: { agent: chosen, setup: hasEvidence ? form.setup : DEFAULT_SETUP } }
}

export function Walkers({ agent }: { readonly agent: AgentId | null }): ReactNode {
  const custom = useCustom()
  const choice = (id: AgentId) =>
    ({ type: 'radio', isChosen: agent === id, onChange: () => setForm({ walker: id }) }) as const
  return (
    <section className="stack">
      <h2>{say('walk.agent')}</h2>
      <AgentList
        type="radio"
        label={say('walk.agent')}
        isChosen={(id) => id === agent}
        onChange={(walker) => setForm({ walker })}
        fieldsOf={(each) => <ModelFields agent={each} />}
      >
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
      </AgentList>
    </section>
  )
}
