import type { ReactNode } from 'react'
import { create } from 'zustand'
import { NO_FIELDS } from '../../domain/judge/case-fields'
import { EXPECTS, type Expect } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { groupLabel } from '../../messages/case'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, setStore, showDone, useStore } from '../store'

const EMPTY: Record<Expect, string> = { trigger: '', 'no-trigger': '', unspecified: '' }
const HINTS: Record<Expect, string> = {
  trigger: 'What a user who needs this skill would say',
  'no-trigger': 'Near misses: the same words, another need',
  unspecified: 'Odd or impossible requests, for you to judge',
}

/** By folder, and outside the component, so that a look at another screen loses nothing. */
const useTyped = create<Record<string, typeof EMPTY>>(() => ({}))

export function AddCases(): ReactNode {
  const folder = useStore((store) => store.engine?.skill?.folder ?? '')
  const texts = useTyped((typed) => typed[folder] ?? EMPTY)
  const setTexts = (typed: typeof EMPTY): void => useTyped.setState({ [folder]: typed })
  const isBusy = useStore((store) => store.busy > 0)
  const cases = EXPECTS.flatMap((expect) =>
    texts[expect].split('\n').flatMap((line) => (line.trim() ? [{ ...NO_FIELDS, prompt: line, expect }] : [])),
  )

  async function save(): Promise<void> {
    if (!(await act(() => engine.addCases(cases)))) return
    setTexts(EMPTY)
    showDone(`Saved ${counted(cases.length, 'case')} to the skill`)
  }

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
            onChange={({ target }) => setTexts({ ...texts, [expect]: target.value })}
          />
        </label>
      ))}
      <div className="row">
        <p className="muted grow">One prompt a line. They are saved to manual_cases.md in the skill.</p>
        <Button onClick={() => setStore({ tab: 'cases', dialog: 'draft-cases' })}>Draft cases</Button>
        <Button className="primary" disabled={cases.length === 0 || isBusy} onClick={() => void save()}>
          Save {cases.length > 0 ? counted(cases.length, 'case') : 'cases'}
        </Button>
      </div>
    </section>
  )
}
