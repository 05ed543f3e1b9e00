import { CircleCheck, Info, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { LibraryRun } from '../../domain/model/library'
import { groupBy } from '../../domain/model/group'
import { clip } from '../../domain/model/words'
import { say, words } from '../../messages/say'
import { librarySavingText } from '../../messages/stopping'
import { Button } from '../common/Button'
import { Prose, Said } from '../common/Said'
import { engine } from '../connection'
import { act } from '../store'
import type { RunKind } from './steps'

/** What came of a run over the library, until the tester closes it. */
export function RunOutcome({ kind, run }: { readonly kind: RunKind; readonly run: LibraryRun }): ReactNode {
  const { legs, phase, passed, failed, undecided = 0 } = run
  const faults = legs.flatMap(({ name, problem }) => (problem ? [{ name, ...problem }] : []))
  const saving = librarySavingText(run)
  const isWhole = phase === 'ended' && faults.length + failed + undecided === 0
  return (
    <section className={`callout board-note ${isWhole ? 'accent' : 'warn'}`} aria-label={say(`board.${kind}.name`)}>
      {isWhole ? <CircleCheck /> : <Info />}
      <div className="grow stack tight" tabIndex={faults.length > 0 ? 0 : undefined}>
        <p>{say(`board.${kind}.over`, { isStopped: phase === 'stopped', passed, failed })}</p>
        {undecided > 0 && <p>{say('board.sample.undecided', { count: undecided })}</p>}
        {saving && <p className="muted">{saving}</p>}
        {[...groupBy(faults, ({ message }) => words(message))].map(([message, alike]) => (
          <p key={message}>
            <Said
              code="board.left-out"
              values={{ names: <strong>{clip(alike.map(({ name }) => name).join(say('list.comma')), 200)}</strong> }}
            />{' '}
            <Prose text={message} />{' '}
            <span className="muted">
              <Prose text={alike[0]?.remedy ?? ''} />
            </span>
          </p>
        ))}
      </div>
      <Button
        className="quiet small"
        aria-label={say('common.close')}
        onClick={() => void act(() => engine.stopLibraryRun(kind))}
      >
        <X />
      </Button>
    </section>
  )
}
