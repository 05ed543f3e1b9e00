import type { ReactNode } from 'react'
import { EXPECTS, type Expect } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { groupLabel } from '../../messages/case'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, setStore, showDone, useStore } from '../store'
import { keepWork, NO_WORK, useCases } from './state'

const HINTS: Record<Expect, string> = {
  trigger: 'What a user who needs this skill would say',
  'no-trigger': 'Near misses: the same words, another need',
  unspecified: 'Odd or impossible requests, for you to judge',
}

const linesIn = (text: string): number => text.split('\n').filter((line) => line.trim()).length

export function AddCases(): ReactNode {
  const texts = useCases((state) => state.typed)
  const isBusy = useStore((store) => store.busy > 0)
  const count = linesIn(Object.values(texts).join('\n'))

  /** A box that holds more than a prompt a line, such as a pasted checklist, is shown as it was read first. */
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
      if (cases.length > 0) showDone(`Saved ${counted(cases.length, 'case')} to the skill`)
      keepWork('typed', NO_WORK.typed)
      if (!first) return
      const rest = others.slice(1).map(({ expect, text }) => `## ${groupLabel(expect)}\n${text}`)
      const text = [useCases.getState().pasted.text, first.text, ...rest].filter(Boolean).join('\n')
      keepWork('pasted', { text, expect: first.expect })
      setStore({ tab: 'cases', dialog: 'paste-cases' })
    })

  return (
    <section className="stack" aria-label="Add cases">
      {EXPECTS.map((expect) => (
        <label key={expect} className="stack">
          <span className="caption">Add: {groupLabel(expect)}</span>
          <textarea
            className="field"
            rows={3}
            placeholder={HINTS[expect]}
            value={texts[expect]}
            onChange={({ target }) => keepWork('typed', { ...texts, [expect]: target.value })}
          />
        </label>
      ))}
      <div className="row">
        <p className="muted grow">One prompt a line. They are saved to manual_cases.md in the skill.</p>
        <Button onClick={() => setStore({ tab: 'cases', dialog: 'draft-cases' })}>Draft cases</Button>
        <Button className="primary" disabled={count === 0 || isBusy} onClick={() => void save()}>
          Save {count > 0 ? counted(count, 'case') : 'cases'}
        </Button>
      </div>
    </section>
  )
}
