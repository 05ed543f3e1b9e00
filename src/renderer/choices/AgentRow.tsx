import './choices.css'
import type { ReactNode } from 'react'
import type { AgentStatus } from '../../domain/contract'
import type { AgentChoice } from '../../domain/model/plan'
import { Prose } from '../common/Callout'
import { TextField } from '../common/fields'
import { choiceIn, setForm, useForm } from './form'

interface Props {
  readonly type: 'radio' | 'checkbox'
  readonly agent: Pick<AgentStatus, 'name'> & Partial<Pick<AgentStatus, 'version' | 'problem'>>
  readonly about?: string
  readonly isChosen: boolean
  readonly onChange: () => void
  /** Its fields, which show once it is chosen. */
  readonly children?: ReactNode
}

export function AgentRow({
  type,
  agent: { name, version, problem },
  about,
  isChosen,
  onChange,
  children,
}: Props): ReactNode {
  return (
    <div className="agent-choice" role="group" aria-label={name}>
      <label className="item row top" title={problem?.remedy}>
        <input {...{ type, onChange }} name="agent" checked={isChosen} disabled={Boolean(problem)} />
        <strong className={problem ? 'muted' : ''}>{name}</strong>
        <span className="muted grow">
          <Prose text={problem?.message ?? version ?? about ?? ''} />
        </span>
      </label>
      {isChosen && children && <div className="row fields">{children}</div>}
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
