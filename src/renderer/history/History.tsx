import './history.css'
import { History as HistoryIcon } from 'lucide-react'
import { useMemo, useRef, useState, type ReactNode } from 'react'
import { counted } from '../../messages/amounts'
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
    // Or choosing the same file again would be no change.
    if (files.length > 0) void act(() => importRecords(files)).then(() => (target.value = ''))
  }
  return (
    <>
      <Button onClick={() => input.current?.click()}>Import…</Button>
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
            ? `${ticked.length} of ${counted(runs.length, 'run')} ticked`
            : `${counted(runs.length, 'run')}. Tick two to compare them.`}
        </p>
        <Button className="small" onClick={() => setTicks(ticked.length > 0 ? [] : runs.map(({ id }) => id))}>
          {ticked.length > 0 ? 'Tick none' : 'Tick all'}
        </Button>
        <Button className="small" disabled={ticked.length === 0} onClick={() => setStore({ dialog: 'delete-runs' })}>
          Delete…
        </Button>
        <Button className="small primary" disabled={ticked.length !== 2} onClick={() => setComparing(true)}>
          Compare
        </Button>
      </div>
      <ul className="card" aria-label="Runs" hidden={runs.length === 0}>
        {runs.slice(0, shown).map((run) => (
          <RunRow key={run.id} run={run} isTicked={ticks.includes(run.id)} onTick={tick(run.id)} />
        ))}
      </ul>
      {runs.length > shown && (
        <button className="link" onClick={() => setShown(shown * 4)}>
          Show older runs
        </button>
      )}
    </div>
  )
  return (
    <Page
      title="History"
      lead="Every run of this skill, with the revision and cases as they were then."
      action={<ImportButton />}
    >
      {all?.length === 0 && (
        <div className="empty stack">
          <HistoryIcon className="muted" />
          <strong>No runs yet</strong>
        </div>
      )}
      {!!all?.length && <Filters runs={all} chosen={chosen} onChoose={choose} onSearch={setSearch} />}
      {!!all?.length && (search ? <Hits text={search} runs={runs} /> : list)}
      {dialog === 'delete-runs' && <DeleteDialog runs={ticked} />}
    </Page>
  )
}
