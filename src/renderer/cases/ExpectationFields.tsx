import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CaseFields } from '../../domain/judge/case-fields'
import { KINDS } from '../../domain/judge/expectations'
import { ASPECTS, EXPECTATION_KINDS, type ExpectationKind } from '../../domain/model/expectation'
import { aspectLabel, expectationExample, expectationName } from '../../messages/expectation'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { useStore } from '../store'

type Expectations = CaseFields['expectations']

export function Remove({ what, onClick }: { readonly what: string; readonly onClick: () => void }): ReactNode {
  return (
    <Button className="quiet" aria-label={say('cases-screen.form.remove', { name: what })} onClick={onClick}>
      <X className="muted" />
    </Button>
  )
}

export function ExpectationFields({
  value,
  onChange,
  turn,
}: {
  /** Undefined for those of the whole case. */
  readonly turn: number | undefined
  readonly value: Expectations
  readonly onChange: (value: Expectations) => void
}): ReactNode {
  const hasMocks = useStore((store) => store.engine?.skill?.cases.some(({ mocks }) => mocks) ?? false)
  const isOffered = (kind: ExpectationKind): boolean =>
    (hasMocks || !kind.startsWith('mock_')) &&
    !(turn && kind === 'skill_triggered') &&
    (!KINDS[kind].isSingle || !value.some((each) => each.kind === kind))
  const adding = turn ? say('dialogue.form.add-turn-expectation', { turn }) : null
  return (
    <section
      className="stack"
      aria-label={turn ? say('dialogue.form.turn-expectations', { turn }) : say('cases-screen.form.expectations')}
    >
      {!turn && <h2>{say('cases-screen.form.expectations')}</h2>}
      {value.map(({ kind, value: text }, index) => (
        <div key={index} className="row top expectation">
          <span className={kind === 'json' ? 'grow' : ''}>{expectationName(kind)}</span>
          {kind !== 'json' && (
            <textarea
              className="field growing"
              aria-label={expectationName(kind)}
              placeholder={expectationExample(kind)}
              spellCheck={false}
              autoFocus={text === ''}
              value={text}
              onChange={({ target }) => onChange(value.with(index, { kind, value: target.value }))}
            />
          )}
          <Remove what={expectationName(kind)} onClick={() => onChange(value.toSpliced(index, 1))} />
        </div>
      ))}
      <select
        className="field adder"
        aria-label={adding ?? say('cases-screen.form.add-expectation')}
        value=""
        onChange={({ target }) =>
          onChange([...value, { kind: target.value as ExpectationKind, value: target.value === 'json' ? 'true' : '' }])
        }
      >
        <option value="">{adding ?? say('cases-screen.form.add-expectation-more')}</option>
        {ASPECTS.map((aspect) => (
          <optgroup key={aspect} label={aspectLabel(aspect)}>
            {EXPECTATION_KINDS.filter((kind) => KINDS[kind].group === aspect && isOffered(kind)).map((kind) => (
              <option key={kind} value={kind}>
                {expectationName(kind)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </section>
  )
}
