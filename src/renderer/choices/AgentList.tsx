import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import { groupAgents } from '../../domain/contract/agent-groups'
import type { CliAgentId } from '../../domain/model/agent'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { lookAgain } from '../connection'
import { MissingAgents } from '../home/MissingAgents'
import { SelfTestOffers, useOffered } from '../self-test/offers'
import { useStore } from '../store'
import { AgentRow } from './AgentRow'
import { useForm } from './form'

interface Props {
  readonly type: 'radio' | 'checkbox'
  readonly label: string
  readonly isChosen: (id: CliAgentId) => boolean
  readonly onChange: (id: CliAgentId) => void
  readonly fieldsOf: (agent: AgentStatus) => ReactNode
  /** Rows for agents that have no CLI. */
  readonly children?: ReactNode
}

/** The agents that the user has, with the rest folded away. */
export function AgentList({ type, label, isChosen, onChange, fieldsOf, children }: Props): ReactNode {
  const agents = useStore((store) => store.agents)
  const targets = useStore((store) => store.engine?.skill?.targets)
  const sampled = useForm((form) => form.sampled)
  const { usable, broken, missing } = groupAgents(agents ?? [])
  // The tester must see why an agent that the release or a retest asks for will not run.
  const needed = missing.filter(
    ({ id }) => isChosen(id) || targets?.some(({ agent }) => agent.agent === id) || sampled?.includes(id),
  )
  const offered = useOffered(usable.filter(({ id }) => isChosen(id)))
  return (
    <div className="card agent-list" role={type === 'radio' ? 'radiogroup' : 'group'} aria-label={label}>
      {!agents && <p className="item muted">{say('home.looking')}</p>}
      {[...usable, ...broken, ...needed].map((agent) => (
        <AgentRow
          key={agent.id}
          {...{ type, agent }}
          isChosen={isChosen(agent.id)}
          hasOffer={offered.length === 1}
          onChange={() => onChange(agent.id)}
        >
          {fieldsOf(agent)}
        </AgentRow>
      ))}
      <SelfTestOffers agents={offered} />
      {children}
      <MissingAgents agents={missing} startsOpen={usable.length === 0 && !children}>
        <Button className="small" onClick={lookAgain}>
          {say('home.look-again')}
        </Button>
      </MissingAgents>
    </div>
  )
}
