import type { ReactNode } from 'react'
import type { AgentChoice, SetupChoice } from '../../domain/model/plan'
import type { OpenSkill } from '../../domain/model/skill'
import { targetOf, type DeclaredTarget } from '../../domain/model/target'
import { targetLabel } from '../../messages/cell'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { formFor, setForm, useForm } from './form'

interface Props {
  readonly skill: OpenSkill
  /** The agents and models that the form below it is set to. */
  readonly chosen: readonly AgentChoice[]
}

/** Sets the form to a declared target, and says when it is set to none. */
export function Declared({ skill: { targets }, chosen }: Props): ReactNode {
  const setup = useForm((form) => form.setup)
  if (targets.length === 0) return null
  const isSet = (each: DeclaredTarget): boolean => {
    const filesOf = ({ neighbours, rule, mcpFile }: SetupChoice): string => JSON.stringify([neighbours, rule, mcpFile])
    return (
      chosen.some((agent) => targetOf({ agent, setup }, each.target.pins).key === each.target.key) &&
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
