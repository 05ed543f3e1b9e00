import './manual.css'
import { Hand } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ManualItem } from '../../domain/gate/manual'
import { LIMITS } from '../../domain/model/limits'
import { statusLabel } from '../../messages/cell'
import { manualResultLabel } from '../../messages/manual'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Mark } from '../common/Mark'
import { dateTime } from '../common/format'
import { refreshResults } from '../common/use-answer'
import { engine } from '../connection'
import { useRelease } from '../overview/use-release'
import { act, useStore } from '../store'

function Item({ item, revisionId }: { readonly item: ManualItem; readonly revisionId: string }): ReactNode {
  const { suite, name, steps, state, results } = item
  const [note, setNote] = useState('')
  async function record(verdict: 'pass' | 'fail'): Promise<void> {
    if (await act(() => engine.recordManual(revisionId, { suite, name, steps, verdict, note }))) setNote('')
    refreshResults()
  }
  return (
    <li className="item row top manual-test">
      {state === 'never-run' ? <Hand className="muted" aria-hidden /> : <Mark kind={state} />}
      <div className="grow stack">
        <p className="mono">{name}</p>
        {steps && <p className="muted">{steps}</p>}
        {state === 'stale' && <p className="toned warn">{say('manual.stale')}</p>}
        {results.map((each) => (
          <p key={each.id}>{manualResultLabel(each, dateTime)}</p>
        ))}
        <div className="row">
          <input
            className="field grow"
            aria-label={say('manual.note-on', { name })}
            placeholder={say('manual.note')}
            maxLength={LIMITS.noteCharacters}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          {(['pass', 'fail'] as const).map((verdict) => (
            <Button
              key={verdict}
              aria-label={say('manual.record', { verdict, name })}
              onClick={() => void record(verdict)}
            >
              {statusLabel(verdict)}
            </Button>
          ))}
        </div>
      </div>
    </li>
  )
}

function List(): ReactNode {
  const { manual = [], revision } = useRelease() ?? {}
  if (!revision || manual.length === 0) return null
  return (
    <section className="stack" aria-label={say('scripts-screen.manual')}>
      <h2>{say('scripts-screen.manual')}</h2>
      <ul className="card">
        {manual.map((item) => (
          <Item key={`${item.suite} ${item.name}`} item={item} revisionId={revision.id} />
        ))}
      </ul>
    </section>
  )
}

/** The skill's tests marked `manual`, which only a person can carry out, with a place for each result. */
export function ManualTests(): ReactNode {
  const hasAny = useStore((store) => store.engine?.scripts.results.some(({ status }) => status === 'manual'))
  return hasAny ? <List /> : null
}
