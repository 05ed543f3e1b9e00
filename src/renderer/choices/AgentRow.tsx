import './choices.css'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import type { AgentChoice } from '../../domain/model/plan'
import { words } from '../../messages/say'
import { Prose } from '../common/Said'
import { TextField } from '../common/fields'
import { SelfTestButton, SelfTestOffer } from '../self-test/offers'
import { choiceIn, setForm, useForm } from './form'

interface Props {
  readonly type: 'radio' | 'checkbox'
  /** One with no CLI of its own has only a name. */
  readonly agent: AgentStatus | Pick<AgentStatus, 'name'>
  readonly about?: string
  readonly isChosen: boolean
  readonly onChange: () => void
  /** Its fields, which show once it is chosen. */
  readonly children?: ReactNode
}

export function AgentRow({ type, agent, about, isChosen, onChange, children }: Props): ReactNode {
  const cli = 'id' in agent ? agent : null
  const problem = cli?.problem
  const choice = useForm((form) => form.agents.find((each) => each.agent === cli?.id))
  // How to install one that is not there would fill the list, for someone who uses just one.
  const remedy = problem && cli.path ? ` ${words(problem.remedy)}` : ''
  return (
    <div className="agent-choice" role="group" aria-label={agent.name}>
      <label className="item row top" title={problem ? words(problem.remedy) : undefined}>
        <input {...{ type, onChange }} name="agent" checked={isChosen} disabled={Boolean(problem)} />
        <strong className={problem ? 'muted' : ''}>{agent.name}</strong>
        <span className="muted grow">
          <Prose text={problem ? words(problem.message) + remedy : (cli?.version ?? about ?? '')} />
        </span>
      </label>
      {isChosen && children && <div className="row fields">{children}</div>}
      {cli && !problem && <SelfTestButton agent={cli} choice={choice} />}
      {cli && !problem && isChosen && <SelfTestOffer agent={cli} choice={choice} />}
    </div>
  )
}

export function ModelFields({ agent: { id, takesEffort } }: { readonly agent: AgentStatus }): ReactNode {
  const agents = useForm((form) => form.agents)
  const choice = choiceIn({ agents }, id)
  const field = (label: string, key: keyof Pick<AgentChoice, 'model' | 'effort'>): ReactNode => (
    <TextField
      label={label}
      placeholder="agent default"
      value={choice[key] ?? ''}
      onChange={(text) =>
        setForm({ agents: [...agents.filter((each) => each !== choice), { ...choice, [key]: text.trim() || null }] })
      }
    />
  )
  return (
    <>
      {field('Model', 'model')}
      {takesEffort && field('Reasoning effort', 'effort')}
    </>
  )
}
