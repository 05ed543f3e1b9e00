import { Dialog as Radix } from 'radix-ui'
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react'
import type { Pasted, PastedCase } from '../../domain/contract'
import { EXPECTS, type Case } from '../../domain/model/case'
import { countByExpect } from '../../domain/model/case-advice'
import { groupLabel } from '../../messages/case'
import { expectationLabel } from '../../messages/expectation'
import { phrase } from '../../messages/phrase'
import { say, type Code } from '../../messages/say'
import { Button } from '../common/Button'
import { Said } from '../common/Said'
import { closeDialog, Modal } from '../common/Dialog'
import { ExpectChoice } from '../common/ExpectChoice'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'
import { EXPECT_TONES } from './Balance'
import { keepWork, NO_WORK, useCases } from './state'

const SHOWN_AT_ONCE = 200

interface Row {
  readonly each: PastedCase
  /** It stays the same while other lines are typed. */
  readonly key: string
  /** Why it is not ticked to begin with. */
  readonly doubt: Code | null
}

function rowsOf({ cases, unsure }: Pasted, existing: readonly Case[]): Row[] {
  const known = new Set(existing.map(({ prompt }) => prompt))
  const [doubted, seen] = [new Set(unsure), new Map<string, number>()]
  return [...cases, ...unsure]
    .sort((a, b) => a.line - b.line)
    .map((each) => {
      const times = seen.get(each.prompt) ?? 0
      seen.set(each.prompt, times + 1)
      const repeat = known.has(each.prompt)
        ? 'cases-screen.paste.known'
        : times > 0
          ? 'cases-screen.paste.repeated'
          : null
      return {
        each,
        key: `${times} ${each.prompt}`,
        doubt: doubted.has(each) ? 'cases-screen.paste.unsure' : repeat,
      }
    })
}

function Preview({
  row: { each, doubt },
  isTicked,
  onToggle,
}: {
  readonly row: Row
  readonly isTicked: boolean
  readonly onToggle: () => void
}): ReactNode {
  const facts = [
    each.expectedResult && say('cases-screen.paste.expected', { result: each.expectedResult }),
    ...each.expectations.map(expectationLabel),
    each.tags.length > 0 && say('cases-screen.paste.tags', { tags: each.tags }),
    doubt && say(doubt),
  ].filter(Boolean)
  return (
    <li>
      <label className="row top item">
        <input type="checkbox" checked={isTicked} onChange={onToggle} />
        <span className="grow">
          <span className={isTicked ? 'prompt' : 'prompt muted'}>{each.prompt}</span>
          {facts.length > 0 && <span className="muted facts">{facts.join(' · ')}</span>}
        </span>
        {isTicked && <span className={`chip ${EXPECT_TONES[each.expect]}`}>{groupLabel(each.expect)}</span>}
      </label>
    </li>
  )
}

export function PasteCases({ existing }: { readonly existing: readonly Case[] }): ReactNode {
  const { text, expect } = useCases((state) => state.pasted)
  const isBusy = useStore((store) => store.busy > 0)
  const [toggled, setToggled] = useState<readonly string[]>([])
  const [most, setMost] = useState(SHOWN_AT_ONCE)
  const settled = useDeferredValue(text)
  const read = useAnswer(['readPasted', settled, expect], async () => ({
    text: settled,
    expect,
    ...(await engine.readPasted(settled, expect)),
  }))
  const rows = useMemo(() => (read ? rowsOf(read, existing) : []), [read, existing])
  const isTicked = ({ key, doubt }: Row): boolean => (doubt === null) !== toggled.includes(key)
  const toggle =
    ({ key }: Row) =>
    (): void =>
      setToggled(toggled.includes(key) ? toggled.filter((each) => each !== key) : [...toggled, key])
  const cases = rows.filter(isTicked).map(({ each }) => each)
  const counts = countByExpect(cases)
  const found = [
    ...EXPECTS.flatMap((each) =>
      counts[each] > 0 ? [say(`cases-screen.count.${each}`, { count: counts[each] })] : [],
    ),
    ...(rows.length > cases.length ? [say('cases-screen.paste.left-out', { count: rows.length - cases.length })] : []),
  ]

  async function save(): Promise<void> {
    if (!(await act(() => engine.addCases(cases)))) return
    keepWork('pasted', NO_WORK.pasted)
    closeDialog()
    showDone(phrase('cases-screen.saved-count', { count: cases.length }))
  }

  return (
    <Modal className="pasting">
      <Radix.Title>{say('cases-screen.paste')}</Radix.Title>
      <div className="sides">
        <div className="stack">
          <textarea
            className="field"
            aria-label={say('cases-screen.paste.list')}
            placeholder={say('cases-screen.paste.hint')}
            value={text}
            onChange={({ target }) => keepWork('pasted', { text: target.value, expect })}
          />
          <div className="stack labelled">
            <span className="caption">{say('cases-screen.paste.default')}</span>
            <ExpectChoice value={expect} onChange={(chosen) => keepWork('pasted', { text, expect: chosen })} />
          </div>
        </div>
        <section className="stack" aria-label={say('cases-screen.paste.preview')} tabIndex={0}>
          {read?.problems.slice(0, most).map(({ line, message }, index) => (
            <p key={index} className="toned warn">
              <Said code="cases-screen.paste.problem" values={{ line, message }} />
            </p>
          ))}
          {rows.length > 0 ? (
            <ul className="card">
              {rows.slice(0, most).map((row) => (
                <Preview key={row.key} row={row} isTicked={isTicked(row)} onToggle={toggle(row)} />
              ))}
            </ul>
          ) : (
            <p className="empty muted">{say('cases-screen.paste.empty')}</p>
          )}
          {rows.length > most && (
            <Button onClick={() => setMost(rows.length)}>
              {say('cases-screen.paste.more', { count: rows.length - most })}
            </Button>
          )}
        </section>
      </div>
      <div className="row">
        <p className="muted grow" role="status">
          {found.join(say('list.comma'))}
        </p>
        <Button onClick={closeDialog}>{say('common.cancel')}</Button>
        <Button
          className="primary"
          disabled={isBusy || cases.length === 0 || read?.text !== text || read.expect !== expect}
          onClick={() => void save()}
        >
          {say('cases-screen.paste.add', { count: cases.length })}
        </Button>
      </div>
    </Modal>
  )
}
