import { FileQuestion, Paperclip } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { groupOf, isUnlabelled, type Case, type Group } from '../../domain/model/case'
import { missingFixture } from '../../domain/model/case-advice'
import { isGuard } from '../../domain/model/mocks'
import { groupLabel } from '../../messages/case'
import { say } from '../../messages/say'
import { EXPECT_TONES } from './Balance'
import { setCases, setTicked, useCases, useUnsaved } from './state'

/** Every row is this high, so that only those in view need to exist. */
const ROW = 52
const BEYOND_VIEW = 6
const SHOWN_TAGS = 3

type Row = Case | { readonly group: Group; readonly count: number }

interface Props {
  /** In walking order. */
  readonly cases: readonly Case[]
  readonly selected: Case | undefined
  readonly onMove: (each: Case, target: Case) => void
}

export function isSameList(a: Case, b: Case): boolean {
  // Golden cases are shown together, while a checklist keeps each under its own heading.
  const isApart = a.expect !== b.expect && a.source?.file.endsWith('.md')
  return a !== b && !isApart && a.source?.file === b.source?.file && groupOf(a) === groupOf(b)
}

function Summary({ each }: { readonly each: Case }): ReactNode {
  const { prompt, source, tags = [], expectations, followUps = [], fixtures = [] } = each
  const isUnsaved = useUnsaved(each.id) !== undefined
  const lacksFixture = missingFixture(each) !== null || fixtures.some(({ fault }) => fault)
  const count = expectations.filter((one) => !isGuard(one)).length
  const facts = [
    isUnlabelled(each) && say('cases-screen.row.no-label'),
    count > 0 && say('cases-screen.row.expectations', { count }),
    followUps.length > 0 && say('cases-screen.row.follow-ups', { count: followUps.length }),
    each.answers && say('dialogue.row.answers', { count: each.answers.length }),
    each.user && say('dialogue.row.user'),
  ]
  return (
    <>
      <span className={`dot ${EXPECT_TONES[each.expect]}`} />
      <span className="grow">
        <span className="row">
          <span className="ellipsis">{prompt}</span>
          {lacksFixture && (
            <FileQuestion className="toned warn" role="img" aria-label={say('cases-screen.row.needs-fixture')} />
          )}
          {!lacksFixture && fixtures.length > 0 && (
            <Paperclip className="muted" role="img" aria-label={say('cases-screen.row.has-fixtures')} />
          )}
        </span>
        <span className="muted ellipsis facts">
          {[`${source?.file}:${source?.line}`, ...facts].filter(Boolean).join(' · ')}
        </span>
      </span>
      {isUnsaved && <span className="chip warn">{say('cases-screen.not-saved')}</span>}
      {tags.slice(0, SHOWN_TAGS).map((tag) => (
        <span key={tag} className="chip plain ellipsis tag">
          {tag}
        </span>
      ))}
    </>
  )
}

export function CaseRows({ cases, selected, onMove }: Props): ReactNode {
  const rows = useMemo(
    () =>
      [...Map.groupBy(cases, groupOf)].flatMap(([group, members]): Row[] => [
        { group, count: members.length },
        ...members,
      ]),
    [cases],
  )
  const box = useRef<HTMLElement>(null)
  const [top, setTop] = useState(0)
  const [dragged, setDragged] = useState<Case>()
  const ticked = useCases((state) => state.ticked)
  const lastTicked = useRef('')
  /** With Shift, all from the last one that was clicked. */
  function tick(each: Case, isRange: boolean): void {
    const [from, to] = [cases.findIndex(({ id }) => id === lastTicked.current), cases.indexOf(each)]
    const range = isRange && from >= 0 ? cases.slice(Math.min(from, to), Math.max(from, to) + 1) : [each]
    lastTicked.current = each.id
    setTicked(range, !ticked.has(each.id))
  }
  const at = selected ? rows.indexOf(selected) : -1
  useEffect(() => {
    const list = box.current
    if (list && at >= 0)
      list.scrollTop = Math.min((at - 1) * ROW, Math.max(list.scrollTop, (at + 1) * ROW - list.clientHeight))
  }, [at])

  const first = Math.max(0, Math.min(top, rows.length - 1) - BEYOND_VIEW)
  const shown = rows.slice(first, top + Math.ceil(screen.height / ROW) + BEYOND_VIEW)
  return (
    <nav
      className="case-rows"
      aria-label={say('cases-screen.title')}
      ref={box}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW))}
    >
      <div style={{ height: rows.length * ROW }}>
        {shown.map((row, index) => {
          const style = { top: (first + index) * ROW, height: ROW }
          return 'group' in row ? (
            <h2 key={`group ${row.group}`} style={style}>
              {groupLabel(row.group)} · {say('cases-screen.number', { count: row.count })}
            </h2>
          ) : (
            <div key={row.id} className="tickable" style={style}>
              <input
                type="checkbox"
                aria-label={say('cases-screen.row.select', { prompt: row.prompt })}
                checked={ticked.has(row.id)}
                onChange={({ nativeEvent }) => tick(row, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)}
              />
              <button
                className="row"
                aria-current={row === selected}
                draggable
                onClick={() => setCases({ selectedId: row.id })}
                onDragStart={() => setDragged(row)}
                onDragEnd={() => setDragged(undefined)}
                onDragOver={(event) => dragged && isSameList(dragged, row) && event.preventDefault()}
                onDrop={() => dragged && onMove(dragged, row)}
              >
                <Summary each={row} />
              </button>
            </div>
          )
        })}
      </div>
    </nav>
  )
}
