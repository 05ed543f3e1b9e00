import './history.css'
import { History as HistoryIcon } from 'lucide-react'
import { useMemo, useRef, useState, type ReactNode } from 'react'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Page } from '../common/Page'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'
import { Comparison } from './Comparison'
import { DeleteDialog } from './DeleteDialog'
import { filtered, Filters, type Chosen } from './Filters'
import { Hits } from './Hits'
import { RunRow } from './RunRow'
import { importRecords } from './import-records'

const PAGE = 30

function ImportButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  function onChange({ target }: { target: HTMLInputElement }): void {
    const files = [...(target.files ?? [])]
    // Clear the input, so that choosing the same file again fires a change.
    if (files.length > 0) void act(() => importRecords(files)).then(() => (target.value = ''))
  }
  return (
    <>
      <Button onClick={() => input.current?.click()}>{say('history.import.button')}</Button>
      <input ref={input} type="file" accept=".json" multiple hidden onChange={onChange} />
    </>
  )
}

export function History(): ReactNode {
  const dialog = useStore((store) => store.dialog)
  const all = useAnswer(['listRuns'], () => engine.listRuns())
  const [chosen, choose] = useState<Chosen>({})
  const [search, setSearch] = useState('')
  const [ticks, setTicks] = useState<readonly string[]>([])
  const [isComparing, setComparing] = useState(false)
  const [shown, setShown] = useState(PAGE)
  const runs = useMemo(() => filtered(all ?? [], chosen), [all, chosen])
  const ticked = runs.filter(({ id }) => ticks.includes(id))
  // The newest is first, but a candidate is always the one that is judged.
  const [after, before] = ticked.toSorted((a, b) => Number(b.isCandidate) - Number(a.isCandidate))
  if (isComparing && before && after)
    return <Comparison before={before.id} after={after.id} onBack={() => setComparing(false)} />

  const tick = (id: string) => () => setTicks(ticks.includes(id) ? ticks.filter((each) => each !== id) : [...ticks, id])
  const list = (
    <div className="stack">
      <div className="row">
        <p className="muted grow">
          {ticked.length > 0
            ? say('history.ticked', { count: ticked.length, of: runs.length })
            : say('history.run-count', { count: runs.length })}
        </p>
        <Button className="small" onClick={() => setTicks(ticked.length > 0 ? [] : runs.map(({ id }) => id))}>
          {ticked.length > 0 ? say('history.tick-none') : say('history.tick-all')}
        </Button>
        <Button className="small" disabled={ticked.length === 0} onClick={() => setStore({ dialog: 'delete-runs' })}>
          {say('history.delete.button')}
        </Button>
        <Button className="small primary" disabled={ticked.length !== 2} onClick={() => setComparing(true)}>
          {say('history.compare.button')}
        </Button>
      </div>
      <ul className="card" aria-label={say('history.runs')} hidden={runs.length === 0}>
        {runs.slice(0, shown).map((run) => (
          <RunRow key={run.id} run={run} isTicked={ticks.includes(run.id)} onTick={tick(run.id)} />
        ))}
      </ul>
      {runs.length > shown && (
        <button className="link" onClick={() => setShown(shown * 4)}>
          {say('history.older')}
        </button>
      )}
    </div>
  )
  return (
    <Page title={say('history.title')} lead={say('history.lead')} action={<ImportButton />}>
      {all?.length === 0 && (
        <div className="empty stack">
          <HistoryIcon className="muted" />
          <strong>{say('history.empty')}</strong>
        </div>
      )}
      {!!all?.length && <Filters runs={all} chosen={chosen} onChoose={choose} onSearch={setSearch} />}
      {!!all?.length && (search ? <Hits text={search} runs={runs} /> : list)}
      {dialog === 'delete-runs' && <DeleteDialog runs={ticked} />}
    </Page>
  )
}
