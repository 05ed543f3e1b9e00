import type { ReactNode } from 'react'
import type { CaseFields } from '../../domain/judge/case-fields'
import { DEFAULT_MAX_TURNS } from '../../domain/model/dialogue'
import { LIMITS } from '../../domain/model/limits'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { NumberField } from '../common/fields'
import { ExpectationFields, Remove } from './ExpectationFields'

interface Props {
  readonly fields: CaseFields
  readonly onChange: (change: Partial<CaseFields>) => void
}

/** The expectations of one turn, or with no `turn` those of the whole case. */
export function ExpectationsOf({ fields, onChange, turn }: Props & { readonly turn?: number }): ReactNode {
  const others = fields.expectations.filter((each) => each.turn !== turn)
  return (
    <ExpectationFields
      turn={turn}
      value={fields.expectations.filter((each) => each.turn === turn)}
      onChange={(own) =>
        onChange({ expectations: [...others, ...own.map((each) => ({ ...each, ...(turn && { turn }) }))] })
      }
    />
  )
}

function Turns({ fields, onChange }: Props): ReactNode {
  const { followUps, expectations, user } = fields
  if (followUps.length === 0 && !user && !expectations.some(({ turn }) => turn)) return null
  const remove = (index: number): void =>
    onChange({
      followUps: followUps.toSpliced(index, 1),
      expectations: expectations.flatMap((each) => {
        const { turn = 0 } = each
        return turn === index + 2 ? [] : turn > index + 2 ? { ...each, turn: turn - 1 } : each
      }),
    })
  return (
    <section className="stack" aria-label={say('cases-screen.form.follow-ups')}>
      <h2>{say('dialogue.form.turns')}</h2>
      <div className="stack turn">
        <p className="caption">{say('dialogue.form.first-turn')}</p>
        <ExpectationsOf {...{ fields, onChange }} turn={1} />
      </div>
      {followUps.map((text, index) => (
        <div key={index} className="stack turn">
          <p className="caption">{say('dialogue.form.turn', { turn: index + 2 })}</p>
          <div className="row top">
            <textarea
              className="field growing"
              aria-label={say('cases-screen.form.follow-up', { number: index + 1 })}
              autoFocus={text === ''}
              maxLength={LIMITS.promptCharacters}
              value={text}
              onChange={({ target }) => onChange({ followUps: followUps.with(index, target.value) })}
            />
            <Remove what={say('cases-screen.form.follow-up', { number: index + 1 })} onClick={() => remove(index)} />
          </div>
          <ExpectationsOf {...{ fields, onChange }} turn={index + 2} />
        </div>
      ))}
    </section>
  )
}

function Answers({ fields: { answers }, onChange }: Props): ReactNode {
  if (answers.length === 0) return null
  return (
    <section className="stack" aria-label={say('dialogue.form.answers')}>
      <h2>{say('dialogue.form.answers')}</h2>
      {answers.map((each, index) => (
        <div key={index} className="row top">
          {(['question', 'answer'] as const).map((part) => (
            <textarea
              key={part}
              className="field growing"
              aria-label={say(`dialogue.form.${part}`, { number: index + 1 })}
              placeholder={say(`dialogue.form.${part}-hint`)}
              autoFocus={part === 'question' && each.question + each.answer === ''}
              value={each[part]}
              onChange={({ target }) => onChange({ answers: answers.with(index, { ...each, [part]: target.value }) })}
            />
          ))}
          <Remove
            what={say('dialogue.form.answer', { number: index + 1 })}
            onClick={() => onChange({ answers: answers.toSpliced(index, 1) })}
          />
        </div>
      ))}
    </section>
  )
}

function User({ fields: { user }, onChange }: Props): ReactNode {
  if (!user) return null
  return (
    <section className="stack" aria-label={say('dialogue.form.user')}>
      <h2>{say('dialogue.form.user')}</h2>
      <div className="row top simulated-user">
        <label className="stack labelled grow">
          <span className="caption">{say('dialogue.form.brief')}</span>
          <textarea
            className="field growing"
            aria-label={say('dialogue.form.brief')}
            placeholder={say('dialogue.form.brief-hint')}
            autoFocus={user.brief === ''}
            maxLength={LIMITS.promptCharacters}
            value={user.brief}
            onChange={({ target }) => onChange({ user: { ...user, brief: target.value } })}
          />
        </label>
        <NumberField
          label={say('dialogue.form.max-turns')}
          max={LIMITS.turnsWithUser}
          value={user.maxTurns || null}
          onChange={(maxTurns) => onChange({ user: { ...user, maxTurns: maxTurns ?? 0 } })}
        />
        <Remove what={say('dialogue.form.user')} onClick={() => onChange({ user: null })} />
      </div>
    </section>
  )
}

/** A case with one prompt shows only the buttons. */
export function DialogueFields(props: Props): ReactNode {
  const { fields, onChange } = props
  const { followUps, answers, user } = fields
  const maxTurns = Math.max(DEFAULT_MAX_TURNS, followUps.length + 2)
  return (
    <>
      <Turns {...props} />
      <Answers {...props} />
      <User {...props} />
      <div className="row wrap">
        <Button onClick={() => onChange({ followUps: [...followUps, ''] })}>
          {say('cases-screen.form.add-follow-up')}
        </Button>
        <Button onClick={() => onChange({ answers: [...answers, { question: '', answer: '' }] })}>
          {say('dialogue.form.add-answer')}
        </Button>
        {!user && (
          <Button onClick={() => onChange({ user: { brief: '', maxTurns } })}>{say('dialogue.form.add-user')}</Button>
        )}
      </div>
    </>
  )
}

/** A turn with no message goes, unless something is expected of it: saving then says that the message is missing. */
export function filledDialogue(
  fields: CaseFields,
): Pick<CaseFields, 'followUps' | 'answers' | 'user' | 'expectations'> {
  const { followUps, answers, user, expectations } = fields
  const isKept = (text: string, index: number): boolean =>
    text.trim() !== '' || expectations.some(({ turn }) => turn === index + 2)
  const turnOf = (turn: number): number => 1 + followUps.slice(0, turn - 1).filter(isKept).length
  return {
    followUps: followUps.filter(isKept).map((text) => text.trim()),
    expectations: expectations.map((each) => (each.turn ? { ...each, turn: turnOf(each.turn) } : each)),
    answers: answers
      .map(({ question, answer }) => ({ question: question.trim(), answer: answer.trim() }))
      .filter(({ question, answer }) => question || answer),
    user: user?.brief.trim() ? { ...user, brief: user.brief.trim() } : null,
  }
}
