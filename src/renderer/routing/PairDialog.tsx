import type { ReactNode } from 'react'
import type { RoutingView, ShownMatrix } from '../../domain/contract/routing'
import type { Library } from '../../domain/model/library'
import { countOf, isMisrouted, type Pair } from '../../domain/results/routing'
import { problem } from '../../messages/phrase'
import { loadedLabel } from '../../messages/routing'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Dialog } from '../common/Dialog'
import { openSkill } from '../library/steps'
import { showAttempts } from './attempts'

interface Props extends Pick<RoutingView, 'folders'> {
  readonly matrix: ShownMatrix
  readonly library: Library
  /** Of one expected skill. A cell such as that of the built-in skills has several. */
  readonly pairs: readonly Pair[]
  readonly onClose: () => void
}

export function PairDialog({ matrix, library, pairs, folders, onClose }: Props): ReactNode {
  const [first] = pairs
  if (!first) return null
  const { expected, of } = first
  const wrong = pairs.filter(isMisrouted)

  function side(role: string, pair: Pick<Pair, 'loaded' | 'isBuiltIn'>): ReactNode {
    const { loaded, isBuiltIn } = pair
    const row = library.rows.find(({ folder }) => loaded !== null && folder === folders[loaded])
    const text =
      loaded === null
        ? say('routing.screen.nothing-loaded')
        : isBuiltIn
          ? say('routing.screen.not-ours')
          : matrix.descriptions[loaded]
    return (
      <section key={loaded} className="stack" aria-label={role}>
        <div className="row">
          <span className="caption">{role}</span>
          <strong className="grow ellipsis">{loadedLabel(pair)}</strong>
          {row && (
            <button className="link" onClick={() => openSkill(row, 'overview', 'try-description')}>
              {say('overview.try-description-more')}
            </button>
          )}
        </div>
        <p className={`text ${loaded === null || isBuiltIn ? 'muted' : ''}`}>{text}</p>
      </section>
    )
  }

  return (
    <Dialog
      className="pair"
      title={say('routing.screen.pair', { expected, loaded: pairs.map(loadedLabel) })}
      onClose={onClose}
    >
      <p className="muted">{say('routing.screen.pair-about', { count: countOf(pairs), of, expected })}</p>
      {wrong.some(({ isNameOnly }) => isNameOnly) ? (
        <Callout tone="warn" problem={problem('routing.screen.name-only', { name: expected })} />
      ) : (
        wrong.length > 0 &&
        matrix.cut.includes(expected) && (
          <Callout tone="warn" problem={problem('routing.screen.cut', { name: expected })} />
        )
      )}
      <div className="sides">
        {side(say('routing.expected'), { loaded: expected, isBuiltIn: false })}
        {wrong.map((pair) => side(say('routing.loaded'), pair))}
      </div>
      <ul className="card prompts" aria-label={say('routing.attempts')}>
        {pairs
          .flatMap(({ prompts }) => prompts)
          .map(({ prompt, attemptIds }) => (
            <li key={attemptIds[0]} className="item row">
              <span className="grow">{prompt}</span>
              <Button className="small" onClick={() => showAttempts(attemptIds)}>
                {say('routing.screen.open-attempts', { count: attemptIds.length })}
              </Button>
            </li>
          ))}
      </ul>
      <div className="row">
        <Button className="push" onClick={onClose}>
          {say('common.close')}
        </Button>
      </div>
    </Dialog>
  )
}
