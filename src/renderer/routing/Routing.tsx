import './routing.css'
import { LoaderCircle, Waypoints } from 'lucide-react'
import { lazy, Suspense, useState, type ReactNode } from 'react'
import type { RoutingRun, ShownMatrix } from '../../domain/contract/routing'
import type { Library } from '../../domain/model/library'
import { leadingMatrix, type Pair } from '../../domain/results/routing'
import { targetLabel } from '../../messages/cell'
import { matrixLabel, outOfDate } from '../../messages/routing'
import { progressLabel } from '../../messages/sampling'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { dateTime } from '../common/format'
import { Mark, ProgressBar } from '../common/Mark'
import { engine } from '../connection'
import { act, useStore } from '../store'
import { MatrixView } from './MatrixView'
import { PairDialog } from './PairDialog'
import { prepareForm, RoutingForm } from './RoutingForm'
import { useRouting } from './use-routing'

// It brings the terminal with it, which the board does without.
const AttemptDialog = lazy(async () => ({ default: (await import('../history/AttemptDialog')).AttemptDialog }))

const SHOWN_PROBLEMS = 3

function Headline({
  matrix,
  run,
}: {
  readonly matrix: ShownMatrix | undefined
  readonly run: RoutingRun | null
}): ReactNode {
  if (run?.progress)
    return (
      <div className="grow stack">
        <h1 role="status">{say('routing.screen.running', { progress: progressLabel(run.progress) })}</h1>
        <ProgressBar label={say('purpose.routing')} {...run.progress} />
      </div>
    )
  if (!matrix) return null
  const standing = matrix.changed.length > 0 ? 'stale' : matrix.verdict
  return (
    <div className="grow stack tight">
      <h1 className="row">
        <Mark kind={standing} /> {say(`routing.verdict.${standing}`)}
      </h1>
      <p className="muted">{[targetLabel(matrix.target), dateTime(matrix.at), matrixLabel(matrix)].join(' · ')}</p>
    </div>
  )
}

export function Routing({ library }: { readonly library: Library }): ReactNode {
  const run = useStore((store) => store.engine?.routing ?? null)
  const dialog = useStore((store) => store.dialog)
  const view = useRouting(library, Boolean(run?.progress))
  const [isPlanning, setPlanning] = useState(false)
  const [targetKey, setTargetKey] = useState('')
  const [opened, open] = useState<readonly Pair[]>([])
  const matrices = view?.matrices ?? []
  // A tester who has just started a run wants to see that one.
  const matrix =
    matrices.find(({ target }) => target.key === targetKey) ?? (run ? matrices[0] : leadingMatrix(matrices))
  const problems = [...(run?.problems ?? []), ...((matrix && view?.faults) ?? [])]
  const attemptIds = typeof dialog === 'object' && dialog && 'attemptIds' in dialog && dialog.attemptIds
  const plan = (
    <Button className="primary" onClick={() => (prepareForm(matrix?.target), setPlanning(true))}>
      {say('routing.screen.again')}
    </Button>
  )

  return (
    <section className="routing stack" aria-busy={!view}>
      {(matrix ?? run?.progress) && (
        <header className="row">
          <Headline {...{ matrix, run }} />
          {matrices.length > 1 && (
            <select
              className="field"
              aria-label={say('overview.configuration')}
              value={matrix?.target.key}
              onChange={({ target }) => setTargetKey(target.value)}
            >
              {matrices.map(({ target }) => (
                <option key={target.key} value={target.key}>
                  {targetLabel(target)}
                </option>
              ))}
            </select>
          )}
          {run?.progress ? (
            <Button onClick={() => void act(() => engine.cancelRouting())}>{say('common.cancel')}</Button>
          ) : (
            plan
          )}
        </header>
      )}
      {problems.slice(0, SHOWN_PROBLEMS).map((each, index) => (
        <Callout key={index} tone="warn" problem={each} />
      ))}
      {matrix && matrix.changed.length > 0 && !run?.progress && <Callout tone="warn" problem={outOfDate(matrix)} />}
      {matrix ? (
        <MatrixView key={matrix.target.key} matrix={matrix} onOpen={open} />
      ) : !view ? (
        <p className="row muted waiting">
          <LoaderCircle className="spin" /> {say('routing.screen.reading')}
        </p>
      ) : (
        !run?.progress && (
          <div className="empty stack">
            <Waypoints className="muted" />
            <h1>{say('routing.screen.title')}</h1>
            <p className="muted">{say('routing.screen.about')}</p>
            {plan}
          </div>
        )
      )}
      {isPlanning && <RoutingForm library={library} onClose={() => (setPlanning(false), setTargetKey(''))} />}
      {view && matrix && opened.length > 0 && !attemptIds && (
        <PairDialog {...{ matrix, library }} pairs={opened} folders={view.folders} onClose={() => open([])} />
      )}
      <Suspense>{attemptIds && <AttemptDialog key={attemptIds.join()} attemptIds={attemptIds} />}</Suspense>
    </section>
  )
}
