import { useState, type ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import { say } from '../../messages/say'
import { LineForm } from '../common/LineForm'
import { engine, refreshAgents } from '../connection'
import { act } from '../store'

interface Props {
  readonly agent: AgentStatus
  readonly below?: ReactNode
  readonly children: ReactNode
}

/** A line about one agent, which ends in the link that sets its path. */
export function AgentLine({ agent, below, children }: Props): ReactNode {
  const [isEditing, setEditing] = useState(false)
  const setPath = (path: string | null): Promise<boolean> =>
    act(async () => {
      await engine.setAgentPath(agent.id, path)
      setEditing(false)
      refreshAgents()
    })
  return (
    <li className="item stack agent-line" aria-label={agent.name}>
      <div className="row top">
        {children}
        <button className="link" onClick={() => (agent.pathIsSetting ? void setPath(null) : setEditing(!isEditing))}>
          {agent.pathIsSetting ? say('home.clear-path') : say('home.set-path')}
        </button>
      </div>
      {below}
      {isEditing && (
        <LineForm
          label={say('home.agent-path', { name: agent.name })}
          action={say('home.use-path')}
          autoFocus
          onSubmit={setPath}
        />
      )}
    </li>
  )
}
