import type { ReactNode } from 'react'
import { CLI_AGENT_IDS, type CliAgentId } from '../../domain/model/agent'
import type { AgentChoice } from '../../domain/model/plan'
import { say } from '../../messages/say'
import { useStore } from '../store'
import { AgentList } from './AgentList'
import { ModelFields } from './AgentRow'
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
  const chosen = useOneAgent(role)
  return (
    <AgentList
      type="radio"
      label={say('common.agent')}
      isChosen={(id) => id === chosen?.agent}
      onChange={(id) => setForm({ [role]: id })}
      fieldsOf={(agent) => <ModelFields agent={agent} />}
    />
  )
}
