import type { ReactNode } from 'react'
import { CLI_AGENT_IDS, type CliAgentId } from '../../domain/model/agent'
import type { AgentChoice } from '../../domain/model/plan'
import { say } from '../../messages/say'
import { useStore } from '../store'
import { AgentRow, ModelFields } from './AgentRow'
import { choiceIn, setForm, useForm } from './form'

/** Who makes the gallery's samples, and who is asked to draft or judge. */
type Role = 'maker' | 'asked'

/** Null on a machine with no agent CLI. */
export function useOneAgent(role: Role): (AgentChoice & { readonly agent: CliAgentId }) | null {
  const agents = useStore((store) => store.agents)
  const form = useForm()
  const usable = CLI_AGENT_IDS.filter((id) => agents?.some((each) => each.id === id && !each.problem))
  const agent = usable.find((id) => id === form[role]) ?? usable[0]
  return agent ? { ...choiceIn(form, agent), agent } : null
}

export function OneAgent({ role }: { readonly role: Role }): ReactNode {
  const agents = useStore((store) => store.agents)
  const chosen = useOneAgent(role)
  return (
    <div className="card" role="radiogroup" aria-label={say('common.agent')}>
      {!agents && <p className="item muted">{say('home.looking')}</p>}
      {agents?.map((each) => (
        <AgentRow
          key={each.id}
          type="radio"
          agent={each}
          isChosen={each.id === chosen?.agent}
          onChange={() => setForm({ [role]: each.id })}
        >
          <ModelFields agent={each} />
        </AgentRow>
      ))}
    </div>
  )
}
