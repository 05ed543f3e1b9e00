import type { ReactNode } from 'react'
import type { SetupChoice } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import { targetOf, type DeclaredTarget } from '../../domain/model/target'
import { targetLabel } from '../../messages/cell'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { choiceIn, formFor, setForm, useForm } from './form'

interface Props {
  readonly skill: OpenSkill
  /** Whether the form below it is set to this target. */
  readonly isChosen: (target: DeclaredTarget) => boolean
}

/** Sets the form to a declared target, and says when it is set to none. */
export function Declared({ skill: { targets }, isChosen }: Props): ReactNode {
  const setup = useForm((form) => form.setup)
  const agents = useForm((form) => form.agents)
  if (targets.length === 0) return null
  const isSet = (each: DeclaredTarget): boolean => {
    const chosen = { agent: choiceIn({ agents }, each.agent.agent), setup }
    const filesOf = ({ neighbours, rule, mcpFile }: SetupChoice): string => JSON.stringify([neighbours, rule, mcpFile])
    return (
      isChosen(each) &&
      targetOf(chosen, each.target.pins).key === each.target.key &&
      filesOf(setup) === filesOf(each.setup)
    )
  }
  return (
    <section className="stack" aria-label={say('choices.declared')}>
      <h2>{say('choices.declared')}</h2>
      <div className="row wrap">
        {targets.map((each) => (
          <Button
            key={each.target.key}
            className="accent"
            aria-pressed={isSet(each)}
            onClick={() => setForm(formFor([each]))}
          >
            {targetLabel(each.target)}
          </Button>
        ))}
      </div>
      {!targets.some(isSet) && <p className="toned warn">{say('choices.undeclared')}</p>}
    </section>
  )
}
