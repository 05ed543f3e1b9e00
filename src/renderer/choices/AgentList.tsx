import type { ReactNode } from 'react'
import { groupAgents } from '../../domain/contract/agent-groups'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { lookAgain } from '../connection'
import { MissingAgents } from '../home/MissingAgents'
import { SelfTestOffers, useOffered } from '../self-test/offers'
import { useStore } from '../store'
import { AgentRow } from './AgentRow'
import { useForm } from './form'
import { UsableAgents, type Choosing } from './UsableAgents'

interface Props extends Choosing {
  readonly label: string
  /** Rows for agents that have no CLI. */
  readonly children?: ReactNode
}

/** The agents that the user has, with the rest folded away. */
export function AgentList({ label, children, ...choosing }: Props): ReactNode {
  const { type, isChosen, onChange } = choosing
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
      <UsableAgents {...choosing} agents={usable} hasOffer={offered.length === 1} />
      <SelfTestOffers agents={offered} />
      {[...broken, ...needed].map((agent) => (
        <AgentRow
          key={agent.id}
          {...{ type, agent }}
          isChosen={isChosen(agent.id)}
          onChange={() => onChange(agent.id)}
        />
      ))}
      {children}
      <MissingAgents agents={missing} startsOpen={usable.length === 0 && !children}>
        <Button className="small" onClick={lookAgain}>
          {say('home.look-again')}
        </Button>
      </MissingAgents>
    </div>
  )
}
