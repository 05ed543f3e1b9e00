import type { ReactNode } from 'react'
import { EXPECTS } from '../../domain/model/case'
import { groupLabel } from '../../messages/case'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, setStore, showDone, useStore } from '../store'
import { keepWork, NO_WORK, useCases } from './state'

const linesIn = (text: string): number => text.split('\n').filter((line) => line.trim()).length

export function AddCases(): ReactNode {
  const texts = useCases((state) => state.typed)
  const isBusy = useStore((store) => store.busy > 0)
  const count = linesIn(Object.values(texts).join('\n'))

  /** A box with anything but one prompt per line, such as a checklist, opens in the paste dialog for review. */
  const save = (): Promise<boolean> =>
    act(async () => {
      const boxes = await Promise.all(
        EXPECTS.map(async (expect) => ({
          expect,
          text: texts[expect],
          ...(await engine.readPasted(texts[expect], expect)),
        })),
      )
      const [plain, others] = [true, false].map((isPlain) =>
        boxes.filter(({ cases, text }) => (cases.length === linesIn(text)) === isPlain),
      )
      const cases = plain?.flatMap((box) => box.cases) ?? []
      if (cases.length > 0) await engine.addCases(cases)
      const first = others?.[0]
      if (cases.length > 0) showDone(phrase('cases-screen.saved-count', { count: cases.length }))
      keepWork('typed', NO_WORK.typed)
      if (!first) return
      const rest = others.slice(1).map(({ expect, text }) => `## ${groupLabel(expect)}\n${text}`)
      const text = [useCases.getState().pasted.text, first.text, ...rest].filter(Boolean).join('\n')
      keepWork('pasted', { text, expect: first.expect })
      setStore({ tab: 'cases', dialog: 'paste-cases' })
    })

  return (
    <section className="stack" aria-label={say('cases-screen.add-cases')}>
      {EXPECTS.map((expect) => (
        <label key={expect} className="stack">
          <span className="caption">{say('cases-screen.add-group', { group: groupLabel(expect) })}</span>
          <textarea
            className="field"
            rows={3}
            placeholder={say(`cases-screen.hint.${expect}`)}
            value={texts[expect]}
            onChange={({ target }) => keepWork('typed', { ...texts, [expect]: target.value })}
          />
        </label>
      ))}
      <div className="row">
        <p className="muted grow">{say('cases-screen.add-hint')}</p>
        <Button onClick={() => setStore({ tab: 'cases', dialog: 'draft-cases' })}>{say('cases-screen.draft')}</Button>
        <Button className="primary" disabled={count === 0 || isBusy} onClick={() => void save()}>
          {say('cases-screen.save-count', { count })}
        </Button>
      </div>
    </section>
  )
}
