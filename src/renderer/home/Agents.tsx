import { LoaderCircle, PencilLine } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { ProblemText } from '../common/Callout'
import { LineForm } from '../common/LineForm'
import { Mark } from '../common/Mark'
import { engine, refreshAgents } from '../connection'
import { SelfTestButton, SelfTestOffer } from '../self-test/offers'
import { act, setStore, useStore } from '../store'

function lookAgain(): void {
  setStore({ agents: null })
  refreshAgents()
}

function Agent({ agent }: { readonly agent: AgentStatus }): ReactNode {
  const [isEditing, setEditing] = useState(false)
  const setPath = (path: string | null): Promise<boolean> =>
    act(() => engine.setAgentPath(agent.id, path).then(lookAgain))
  return (
    <li className="item stack">
      <div className="row top">
        <Mark kind={agent.problem ? 'fail' : 'pass'} />
        <strong>{agent.name}</strong>
        {agent.problem ? (
          <ProblemText problem={agent.problem} />
        ) : (
          <span className="muted ellipsis grow">
            {agent.version} · {agent.path}
          </span>
        )}
        {!agent.problem && <SelfTestButton agent={agent} />}
        <button className="link" onClick={() => (agent.pathIsSetting ? void setPath(null) : setEditing(!isEditing))}>
          {agent.pathIsSetting ? say('home.clear-path') : say('home.set-path')}
        </button>
      </div>
      {!agent.problem && <SelfTestOffer agent={agent} />}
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

export function Agents(): ReactNode {
  const agents = useStore((store) => store.agents)
  return (
    <section className="stack agents">
      <div className="row">
        <h2>{say('home.agents')}</h2>
        <Button className="quiet small muted push" onClick={lookAgain}>
          {say('home.look-again')}
        </Button>
      </div>
      <ul className="card">
        {agents?.map((agent) => <Agent key={agent.id} agent={agent} />) ?? (
          <li className="item row muted">
            <LoaderCircle className="spin" /> {say('home.looking')}
          </li>
        )}
        <li className="item">
          <div className="row top">
            <PencilLine className="muted" />
            <strong>{say('agent-name.manual')}</strong>
            <span className="muted grow">{say('home.manual.about')}</span>
          </div>
        </li>
      </ul>
    </section>
  )
}
