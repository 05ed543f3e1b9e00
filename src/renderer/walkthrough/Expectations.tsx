import { Check, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { aspectOf, expectationsOf, isForTester } from '../../domain/judge/expectations'
import type { Judgement } from '../../domain/judge/judgement'
import type { Case } from '../../domain/model/case'
import { ASPECTS } from '../../domain/model/expectation'
import type { Ticks } from '../../domain/model/review'
import { filledIn, type Ruling } from '../../domain/model/ruling'
import { aspectLabel, detailText, expectationLabel } from '../../messages/expectation'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { Mark } from '../common/Mark'
import { RuledItem, RulingNote } from '../judging/Ruled'

interface Props {
  readonly snapshot: Case
  readonly judgement: Judgement | undefined
  /** Undefined where the checklist cannot be ticked. */
  readonly checklist: { readonly ticks: Ticks; readonly onChange: (ticks: Ticks) => void } | undefined
  readonly ruling: Ruling | undefined
}

/** Ticks what is undecided. An item that the tester or a model marked as not met stays so. */
export function withAllTicked(snapshot: Case, own: Ticks, ruling: Ruling | undefined): Ticks {
  const ticks = filledIn(own, ruling)
  return expectationsOf(snapshot)
    .filter(isForTester)
    .map((_, index) => ticks[index] ?? true)
}

export function Expectations({ snapshot, judgement, checklist, ruling }: Props): ReactNode {
  const rows =
    judgement?.expectations ?? expectationsOf(snapshot).map((each) => ({ ...each, result: null, detail: null }))
  const items = rows.filter(isForTester)
  const tickOf = (index: number): boolean | null => checklist?.ticks[index] ?? null
  const toggle = (index: number, tick: boolean) => () =>
    checklist?.onChange(items.map((_, each) => (each !== index ? tickOf(each) : tickOf(each) === tick ? null : tick)))
  const open = ruling?.items.filter((_, index) => tickOf(index) === null) ?? []
  const isToConfirm = open.length > 0 && open.every(({ answer }) => answer !== 'cannot-tell')
  if (rows.length === 0) return null

  function rowOf(row: (typeof rows)[number], key: number): ReactNode {
    const index = items.findIndex((item) => item === row)
    const result = judgement?.ended || row.result === 'pass' ? row.result : null
    const ruled = ruling?.items[index]
    const label = expectationLabel(row)
    const detail = row.detail ? detailText(row.detail) : ''
    return (
      <li key={key} className="row top" data-checklist={index >= 0 || undefined}>
        <Mark kind={(index >= 0 && result === 'not-measured' ? null : result) ?? 'unvisited'} />
        <div className="grow">
          <p>
            {label} {row.check && <span className="muted">· {row.check}</span>}
          </p>
          {result && (index < 0 || row.detail?.code === 'unprepared') && (
            <p className={`muted evidence ${result === 'pass' ? 'ellipsis' : ''}`} title={detail}>
              <Prose text={detail} />
            </p>
          )}
          {ruled && <RuledItem item={ruled} />}
        </div>
        {checklist && index >= 0 && (
          <>
            <Button
              className="small pass"
              aria-label={say('walk.met', { label })}
              aria-pressed={tickOf(index) === true}
              onClick={toggle(index, true)}
            >
              <Check />
            </Button>
            <Button
              className="small fail"
              aria-label={say('walk.not-met', { label })}
              aria-pressed={tickOf(index) === false}
              onClick={toggle(index, false)}
            >
              <X />
            </Button>
          </>
        )}
      </li>
    )
  }

  return (
    <section className="stack" aria-label={say('walk.expectations')}>
      {ASPECTS.map((aspect) => {
        const own = rows.filter((row) => aspectOf(row) === aspect)
        if (own.length === 0) return null
        return (
          <div key={aspect} className="stack expectations">
            <h2 className="row">
              {aspectLabel(aspect)}
              {checklist && own.some((row) => row === items[0]) && (
                <Button
                  className="quiet small push"
                  shortcut="A"
                  onClick={() => checklist.onChange(withAllTicked(snapshot, checklist.ticks, ruling))}
                >
                  {say(isToConfirm ? 'ruling.confirm' : 'walk.tick-all')}
                </Button>
              )}
            </h2>
            {ruling && own.some((row) => row === items[0]) && <RulingNote ruling={ruling} />}
            <ul className="stack" aria-label={say('walk.expectations.of', { aspect: aspectLabel(aspect) })}>
              {own.map(rowOf)}
            </ul>
          </div>
        )
      })}
    </section>
  )
}
