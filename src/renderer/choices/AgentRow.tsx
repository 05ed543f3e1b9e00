import './choices.css'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import type { AgentChoice } from '../../domain/model/plan'
import { sentences } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Prose } from '../common/Said'
import { TextField } from '../common/fields'
import { SelfTestButton, SelfTestOffer } from '../self-test/offers'
import { choiceIn, setForm, useForm } from './form'

/** Two lists on one screen need different names. */
export type AgentGroup = 'agent' | 'judge'

interface Props {
  /** Null when it is chosen elsewhere. */
  readonly type: 'radio' | 'checkbox' | null
  /** One with no CLI of its own has only a name. */
  readonly agent: AgentStatus | Pick<AgentStatus, 'name'>
  readonly group?: AgentGroup
  readonly about?: string
  readonly isChosen: boolean
  /** Once it is chosen, it offers a self-test if one is due. */
  readonly hasOffer?: boolean
  readonly onChange: () => void
  /** Its fields, which show once it is chosen. */
  readonly children?: ReactNode
}

export function AgentRow(props: Props): ReactNode {
  const { type, group = 'agent', agent, about, isChosen, hasOffer, onChange, children } = props
  const cli = 'id' in agent ? agent : null
  const problem = cli?.problem
  // A self-test tries the agent's skills, which a judge does not use.
  const isTested = cli && isChosen && !problem && group === 'agent'
  const choice = useForm((form) => form.agents.find((each) => each.agent === cli?.id))
  const Head = type ? 'label' : 'div'
  return (
    <div className="agent-choice" role="group" aria-label={agent.name}>
      <Head className="item row top">
        {type && <input {...{ type, onChange }} name={group} checked={isChosen} disabled={Boolean(problem)} />}
        <strong className={problem ? 'muted' : ''}>{agent.name}</strong>
        <span className="muted grow">
          <Prose text={problem ? sentences(problem.message, problem.remedy) : (cli?.version ?? about ?? '')} />
          {cli && !cli.path && !problem && ` · ${say('agents.on-demand')}`}
        </span>
      </Head>
      {isChosen && children && <div className="row fields">{children}</div>}
      {isTested && <SelfTestButton agent={cli} choice={choice} />}
      {isTested && hasOffer && <SelfTestOffer agent={cli} choice={choice} />}
    </div>
  )
}

export function ModelFields({ agent: { id, takesEffort } }: { readonly agent: AgentStatus }): ReactNode {
  const agents = useForm((form) => form.agents)
  const choice = choiceIn({ agents }, id)
  const field = (label: string, key: keyof Pick<AgentChoice, 'model' | 'effort'>): ReactNode => (
    <TextField
      label={label}
      placeholder={say('effort.default')}
      value={choice[key] ?? ''}
      onChange={(text) =>
        setForm({ agents: [{ ...choice, [key]: text.trim() || null }, ...agents.filter((each) => each !== choice)] })
      }
    />
  )
  return (
    <>
      {field(say('common.model'), 'model')}
      {takesEffort && field(say('choices.effort'), 'effort')}
    </>
  )
}
