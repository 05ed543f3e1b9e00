import { Download, LoaderCircle, PencilLine } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import { groupAgents } from '../../domain/contract/agent-groups'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { ProblemText } from '../common/Callout'
import { Mark } from '../common/Mark'
import { lookAgain } from '../connection'
import { SelfTestButton, SelfTestOffer, SelfTestOffers, useOffered } from '../self-test/offers'
import { useStore } from '../store'
import { AgentLine } from './AgentLine'
import { MissingAgents } from './MissingAgents'

function Agent({ agent, hasOffer }: { readonly agent: AgentStatus; readonly hasOffer: boolean }): ReactNode {
  const { name, version, path, problem } = agent
  return (
    <AgentLine agent={agent} below={!problem && hasOffer && <SelfTestOffer agent={agent} />}>
      {problem ? (
        <Mark kind="fail" />
      ) : !path ? (
        <Download className="muted" />
      ) : version ? (
        <Mark kind="pass" />
      ) : (
        <LoaderCircle className="spin muted" />
      )}
      <strong>{name}</strong>
      {problem ? (
        <ProblemText problem={problem} />
      ) : (
        <>
          <span className="muted ellipsis grow">
            {version && `${version} · `}
            {path ?? say('agents.on-demand')}
          </span>
          <SelfTestButton agent={agent} />
        </>
      )}
    </AgentLine>
  )
}

export function Agents(): ReactNode {
  const agents = useStore((store) => store.agents)
  const { usable, broken, missing } = groupAgents(agents ?? [])
  const offered = useOffered(usable)
  return (
    <section className="stack">
      <div className="row">
        <h2>{say('home.agents')}</h2>
        <Button className="quiet small muted push" onClick={lookAgain}>
          {say('home.look-again')}
        </Button>
      </div>
      <ul className="card">
        {!agents && (
          <li className="item row muted">
            <LoaderCircle className="spin" /> {say('home.looking')}
          </li>
        )}
        {[...usable, ...broken].map((agent) => (
          <Agent key={agent.id} agent={agent} hasOffer={offered.length === 1} />
        ))}
        {offered.length > 1 && (
          <li>
            <SelfTestOffers agents={offered} />
          </li>
        )}
        <li className="item agent-line">
          <div className="row top">
            <PencilLine className="muted" />
            <strong>{say('agent-name.manual')}</strong>
            <span className="muted grow">{say('home.manual.about')}</span>
          </div>
        </li>
        {missing.length > 0 && (
          <li>
            <MissingAgents agents={missing} startsOpen={usable.length === 0} />
          </li>
        )}
      </ul>
    </section>
  )
}
