import { ArrowRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ShownMatrix } from '../../domain/contract/routing'
import { entangled, isMisrouted, type Pair } from '../../domain/results/routing'
import { loadedLabel, toldLabel } from '../../messages/routing'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { MatrixTable } from './MatrixTable'

/** A larger table is neither read nor drawn quickly. The rest are reached by filtering. */
const MOST_SKILLS = 60
/** So many are taken in at a glance, so none is hidden. */
const FEW_SKILLS = 12
const PAIRS_AT_ONCE = 50

interface Props {
  readonly matrix: ShownMatrix
  readonly onOpen: (pairs: readonly Pair[]) => void
}

function WorstPairs({ matrix, pairs, onOpen }: Props & { readonly pairs: readonly Pair[] }): ReactNode {
  const [shown, setShown] = useState(PAIRS_AT_ONCE)
  return (
    <ul className="card pairs" aria-label={say('routing.worst')}>
      {pairs.slice(0, shown).map((pair) => (
        <li key={`${pair.expected}/${pair.loaded}`}>
          <button className="item row" onClick={() => onOpen([pair])}>
            <span className="grow stack tight">
              <span className="row wrap names">
                <strong>{pair.expected}</strong>
                <ArrowRight className="muted" aria-label={say('routing.loaded')} />
                <span className={pair.loaded === null ? 'muted' : ''}>{loadedLabel(pair)}</span>
              </span>
              <small className="muted ellipsis">{pair.prompts[0]?.prompt}</small>
              {toldLabel(pair, matrix) && <small className="toned warn">{toldLabel(pair, matrix)}</small>}
            </span>
            <span className="chip fail">{say('routing.share', { count: pair.count, of: pair.of })}</span>
          </button>
        </li>
      ))}
      {pairs.length > shown && (
        <li>
          <button className="item link" onClick={() => setShown(shown + PAIRS_AT_ONCE)}>
            {say('routing.screen.more', { count: Math.min(PAIRS_AT_ONCE, pairs.length - shown) })}
          </button>
        </li>
      )}
    </ul>
  )
}

export function MatrixView({ matrix, onOpen }: Props): ReactNode {
  const [filter, setFilter] = useState('')
  const [wantsAll, setWantsAll] = useState(false)
  const term = filter.trim().toLowerCase()
  const matches = (name: string | null): boolean => name?.toLowerCase().includes(term) ?? false
  const pairs = matrix.pairs.filter((pair) => isMisrouted(pair) && (matches(pair.expected) || matches(pair.loaded)))
  const unmeasured = matrix.rows.filter(({ verdict }) => verdict === 'not-measured')
  const troubled = new Set([...entangled({ ...matrix, pairs }), ...unmeasured.map(({ name }) => name).filter(matches)])
  const all = new Set([...troubled, ...matrix.rows.map(({ name }) => name).filter(matches)])
  const hasChoice = all.size > FEW_SKILLS && troubled.size > 0 && troubled.size < all.size
  const names = [...(hasChoice && !wantsAll ? troubled : all)]

  return (
    <div className={`matrix-view ${matrix.changed.length > 0 ? 'is-stale' : ''}`}>
      <div className="stack">
        <div className="row bar">
          <h2 className="grow">{say('routing.worst')}</h2>
          <input
            className="field"
            type="search"
            aria-label={say('routing.screen.filter')}
            placeholder={say('routing.screen.filter')}
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        </div>
        {pairs.length > 0 ? (
          <WorstPairs {...{ matrix, pairs, onOpen }} />
        ) : (
          <p className="empty muted">{say(all.size === 0 ? 'routing.screen.no-match' : 'routing.screen.no-pairs')}</p>
        )}
      </div>
      <div className="stack">
        <div className="row bar">
          <h2 className="grow">{say('routing.matrix')}</h2>
          {hasChoice && (
            <Button className="small accent" aria-pressed={wantsAll} onClick={() => setWantsAll(!wantsAll)}>
              {say('routing.screen.all-skills', { count: all.size })}
            </Button>
          )}
        </div>
        {names.length > 0 && <MatrixTable {...{ matrix, onOpen }} names={names.slice(0, MOST_SKILLS)} />}
        {names.length > MOST_SKILLS ? (
          <small className="muted">{say('routing.screen.capped', { count: MOST_SKILLS, of: names.length })}</small>
        ) : (
          names.length < all.size && (
            <small className="muted">{say('routing.clean', { count: all.size - names.length })}</small>
          )
        )}
      </div>
    </div>
  )
}
