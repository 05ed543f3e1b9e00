import { useCallback, useMemo, type ReactNode } from 'react'
import type { RunListing } from '../../domain/results/digest'
import { LIMITS } from '../../domain/model/limits'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { setStore } from '../store'

/** The attempts of these runs whose prompt, reply or note has the text. */
export function Hits({ text, runs }: { readonly text: string; readonly runs: readonly RunListing[] }): ReactNode {
  const dates = useMemo(() => new Map(runs.map(({ id, startedAt }) => [id, startedAt])), [runs])
  const hits = useAnswer(useCallback(() => engine.searchRuns(text, [...dates.keys()]), [text, dates]))
  // The last answer stands until the next arrives.
  const shown = hits?.filter(({ runId }) => dates.has(runId))
  return (
    <>
      <div className="card" role="group" aria-label="Found">
        {!shown?.length && <p className="item muted">{shown ? 'No prompt, reply or note has that.' : 'Searching…'}</p>}
        {shown?.map(({ attemptId, runId, prompt, where, excerpt }) => (
          <button
            key={attemptId}
            className="item stack hit"
            onClick={() => setStore({ dialog: { attemptIds: [attemptId] } })}
          >
            <span className="row">
              <strong className="ellipsis">{prompt}</strong>
              <span className="muted push">{dateTime(dates.get(runId) ?? '')}</span>
            </span>
            {excerpt && (
              <span className="muted ellipsis">
                In the {where}: {excerpt}
              </span>
            )}
          </button>
        ))}
      </div>
      {hits?.length === LIMITS.searchHits && (
        <p className="muted">Only the newest {LIMITS.searchHits} are shown. Add words to narrow it.</p>
      )}
    </>
  )
}
