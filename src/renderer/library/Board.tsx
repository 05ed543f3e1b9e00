import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'
import { isUnderWay, READINESS, type Library } from '../../domain/model/library'
import { sum } from '../../domain/model/statistics'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { ENTER } from '../common/keys'
import { actionOf, releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { showProblem, useStore } from '../store'
import { LOOKS } from './BoardRow'
import { BoardTable } from './BoardTable'
import { RunOutcome } from './RunOutcome'
import { SampleDialog } from './SampleDialog'
import { SamplingProgress } from './SamplingProgress'
import { plan, usePlanned } from './steps'
import { matching, sorted, useView } from './view'
import { WalkDialog } from './WalkDialog'

const FILTERS = [null, ...READINESS]
const HINTS = [
  ['↑ ↓', 'board.keys.choose'],
  [ENTER, 'board.keys.open'],
  ['N', 'board.keys.step'],
  ['← →', 'board.keys.readiness'],
  ['1…7', 'board.keys.sort'],
  ['/', 'common.filter'],
] as const

/** The tester may be back from their editor, and should not wait for the next look. */
function useLookOnReturn(): void {
  useEffect(() => {
    const look = (): void => void engine.lookAtLibrary().catch(showProblem)
    addEventListener('focus', look)
    return () => removeEventListener('focus', look)
  }, [])
}

function leaveFilter(event: KeyboardEvent): void {
  if (event.key === 'Escape') return releaseFocus()
  if (event.key !== 'ArrowDown' && event.key !== ENTER) return
  event.preventDefault()
  event.stopPropagation()
  releaseFocus()
  actionOf('home')?.()
}

export function Board({ library: { folder, rows } }: { readonly library: Library }): ReactNode {
  const [view, change] = useView(folder)
  const planned = usePlanned()
  const walked = useStore((store) => store.engine?.libraryWalk)
  const sampled = useStore((store) => store.engine?.librarySampling ?? null)
  const field = useRef<HTMLInputElement>(null)
  const { filter, onlyFaults, readiness } = view
  const matches = matching(rows, filter, onlyFaults)
  const shown = sorted(
    matches.filter(({ release }) => !readiness || release?.readiness === readiness),
    view.column,
    view.isReversed,
  )
  const current = shown.filter(({ isCurrent }) => isCurrent)
  const toWalk = current.filter(({ release }) => release?.toWalk)
  const walk = toWalk.length > 0 && (() => plan('walk', toWalk))
  const toSample = isUnderWay(sampled) ? [] : current.filter(({ release }) => release?.toSample.cases)
  const sample = toSample.length > 0 && (() => plan('sample', toSample))
  const Planned = planned?.kind === 'sample' ? SampleDialog : WalkDialog
  const step = (by: number) => () =>
    change({ readiness: FILTERS.at((FILTERS.indexOf(readiness) + by) % FILTERS.length) ?? null })
  useShortcuts({ '/': () => field.current?.select(), arrowleft: step(-1), arrowright: step(1), w: walk, s: sample })
  useLookOnReturn()

  return (
    <>
      <div className="row board-bar">
        <input
          ref={field}
          className="field"
          type="search"
          aria-label={say('common.filter')}
          placeholder={say('library-screen.filter-hint')}
          autoFocus={view.chosen === null}
          value={filter}
          onChange={({ target }) => change({ filter: target.value })}
          onKeyDown={leaveFilter}
        />
        <Button className="accent" aria-pressed={onlyFaults} onClick={() => change({ onlyFaults: !onlyFaults })}>
          {say('library-screen.only-faults')}
        </Button>
        <span className="grow" />
        {sample && (
          <Button shortcut="S" onClick={sample}>
            {say('board.sample', { count: sum(toSample.map(({ release }) => release?.toSample.cases ?? 0)) })}
          </Button>
        )}
        <Button className="primary" shortcut="W" disabled={!walk} onClick={walk || undefined}>
          {say('board.walk', { count: sum(toWalk.map(({ release }) => release?.toWalk ?? 0)) })}
        </Button>
      </div>
      <div className="row board-counts" role="group" aria-label={say('board.column.readiness')}>
        {FILTERS.map((each) => (
          <button
            key={each}
            className={each ? LOOKS[each][0] : 'all'}
            aria-pressed={each === readiness}
            onClick={() => change({ readiness: each === readiness ? null : each })}
          >
            <strong>
              {say('cases-screen.number', {
                count: matches.filter((row) => !each || (row.isCurrent && row.release?.readiness === each)).length,
              })}
            </strong>{' '}
            {say(each ? `board.readiness.${each}` : 'board.all')}
          </button>
        ))}
      </div>
      {walked && <RunOutcome kind="walk" run={walked} />}
      {isUnderWay(sampled) ? <SamplingProgress run={sampled} /> : sampled && <RunOutcome kind="sample" run={sampled} />}
      <BoardTable
        {...{ view, change }}
        rows={shown}
        empty={rows.length > 0 ? say('library-screen.no-match') : say('library-screen.empty', { folder })}
      />
      <footer className="status-bar">
        {HINTS.map(([keys, code]) => (
          <span key={keys} className="row">
            <kbd>{keys}</kbd> {say(code)}
          </span>
        ))}
      </footer>
      {planned && <Planned rows={planned.folders.flatMap((each) => rows.find((row) => row.folder === each) ?? [])} />}
    </>
  )
}
