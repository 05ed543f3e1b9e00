import './agents.css'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import { say } from '../../messages/say'
import { AgentLine } from './AgentLine'

interface Props {
  readonly agents: readonly AgentStatus[]
  readonly startsOpen: boolean
  /** What to press after installing one. */
  readonly children?: ReactNode
}

/** One line, which opens to say how to get each of them. Not having an agent is no problem. */
export function MissingAgents({ agents, startsOpen, children }: Props): ReactNode {
  if (agents.length === 0) return null
  return (
    <details className="missing-agents" open={startsOpen}>
      <summary className="item row muted">
        <ChevronRight />
        <span className="ellipsis">{say('agents.missing', { names: agents.map(({ name }) => name) })}</span>
      </summary>
      <div className="item row">
        <p className="muted grow">{say('agents.missing.about')}</p>
        {children}
      </div>
      <ul>
        {agents.map((agent) => (
          <AgentLine key={agent.id} agent={agent}>
            <strong>{agent.name}</strong>
            <span className="mono muted grow install">{agent.howToInstall}</span>
          </AgentLine>
        ))}
      </ul>
    </details>
  )
}
