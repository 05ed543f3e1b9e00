import { Plus, X } from 'lucide-react'
import { useRef, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import type { AgentStatus } from '../../domain/contract'
import type { AgentId } from '../../domain/model/agent'
import { distinctColumns, isNamedBy, nameAmong } from '../../domain/model/column'
import { LIMITS } from '../../domain/model/limits'
import { MODEL_NAME, type AgentChoice } from '../../domain/model/plan'
import { columnPhrase } from '../../messages/column'
import { phrase, sentences } from '../../messages/phrase'
import { say, words } from '../../messages/say'
import { choicesIn, setForm, useForm } from '../choices/form'
import { Button } from '../common/Button'

function faultIn(typed: readonly AgentChoice[], columns: readonly AgentChoice[]): string | undefined {
  const text = typed.flatMap(({ model, effort }) => [model, effort]).find((each) => each && !MODEL_NAME.test(each))
  if (text) return say('models.bad-name', { text })
  const twice = typed.find((each) => columns.some((kept) => isNamedBy(kept, each) && kept.effort !== each.effort))
  if (twice) {
    const name = columnPhrase(nameAmong(columns, twice))
    return words(sentences(phrase('planning.agent-twice', { name }), phrase('planning.agent-twice.remedy')))
  }
  if (columns.length <= LIMITS.columns) return undefined
  const tooMany = phrase('planning.too-many-columns', { count: columns.length, limit: LIMITS.columns })
  return words(sentences(tooMany, phrase('planning.too-many-columns.remedy')))
}

/** A column for each model of the chosen agents. Two rows that are the same are one. With a `fault`, it cannot be run. */
export function useColumns(chosen: readonly AgentId[]): { columns: AgentChoice[]; fault: string | undefined } {
  const agents = useForm((form) => form.agents)
  const typed = chosen.flatMap((id) => choicesIn({ agents }, id))
  const columns = distinctColumns(typed)
  return { columns, fault: faultIn(typed, columns) }
}

/** A row for each model that an agent is sampled with. */
export function ModelRows({ agent: { id, takesEffort } }: { readonly agent: AgentStatus }): ReactNode {
  const agents = useForm((form) => form.agents)
  const box = useRef<HTMLDivElement>(null)
  const own = choicesIn({ agents }, id)
  const keys = takesEffort ? (['model', 'effort'] as const) : (['model'] as const)
  const labels = { model: say('common.model'), effort: say('choices.effort') }
  const set = (rows: readonly AgentChoice[]): void =>
    setForm({ agents: [...agents.filter(({ agent }) => agent !== id), ...rows] })
  function setAndFocus(rows: readonly AgentChoice[], index: number): void {
    flushSync(() => set(rows))
    box.current?.querySelectorAll('input')[Math.min(index, rows.length - 1) * keys.length]?.focus()
  }
  const add = (): void =>
    setAndFocus([...own, { agent: id, model: null, effort: own.at(-1)?.effort ?? null }], own.length)
  return (
    <div className="stack labelled grow model-rows" ref={box}>
      <div className={own.length > 1 ? 'row several' : 'row'} aria-hidden>
        {keys.map((key) => (
          <span key={key} className="caption grow">
            {labels[key]}
          </span>
        ))}
      </div>
      {own.map((choice, index) => (
        <div key={index} className="row">
          {keys.map((key) => (
            <input
              key={key}
              className="field grow"
              spellCheck={false}
              aria-label={index === 0 ? labels[key] : `${labels[key]} ${index + 1}`}
              placeholder={say('effort.default')}
              value={choice[key] ?? ''}
              onChange={({ target }) => set(own.with(index, { ...choice, [key]: target.value.trim() || null }))}
              onKeyDown={({ key: pressed }) => pressed === 'Enter' && choice.model && choice === own.at(-1) && add()}
            />
          ))}
          {own.length > 1 && (
            <Button
              className="quiet"
              aria-label={say('models.remove', { number: index + 1 })}
              onClick={() => setAndFocus(own.toSpliced(index, 1), index)}
            >
              <X />
            </Button>
          )}
        </div>
      ))}
      <button type="button" className="link row" data-repeats disabled={own.length >= LIMITS.columns} onClick={add}>
        <Plus />
        {say('models.add')}
      </button>
    </div>
  )
}
