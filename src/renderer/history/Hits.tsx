import type { ReactNode } from 'react'
import { LIMITS } from '../../domain/model/limits'
import { revisionLabel } from '../../domain/model/skill'
import type { RunListing } from '../../domain/results/listing'
import { targetLabel } from '../../messages/cell'
import { say } from '../../messages/say'
import { Mark } from '../common/Mark'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { setStore } from '../store'

/** The attempts of these runs whose prompt, reply or note has each word. */
export function Hits({ text, runs }: { readonly text: string; readonly runs: readonly RunListing[] }): ReactNode {
  const ids = runs.map(({ id }) => id)
  const hits = useAnswer(['searchRuns', text, ids], () => engine.searchRuns(text, ids))
  // The previous answer stays until the next arrives, so drop its hits from other runs.
  const shown = hits?.filter(({ runId }) => ids.includes(runId))
  return (
    <>
      <div className="card" role="group" aria-label={say('history.search.found')}>
        {!shown?.length && (
          <p className="item muted">{shown ? say('history.search.nothing') : say('history.search.busy')}</p>
        )}
        {shown?.map(({ attemptId, prompt, where, excerpt, verdict, target, revision, startedAt }) => (
          <button
            key={attemptId}
            className="item stack hit"
            onClick={() => setStore({ dialog: { attemptIds: [attemptId] } })}
          >
            <span className="row">
              <Mark kind={verdict ?? 'not-measured'} />
              <strong className="ellipsis">{prompt}</strong>
              <span className="muted push">
                {[targetLabel(target), revisionLabel(revision), dateTime(startedAt)].join(' · ')}
              </span>
            </span>
            {excerpt && <span className="muted ellipsis">{say('history.search.excerpt', { where, excerpt })}</span>}
          </button>
        ))}
      </div>
      {hits?.length === LIMITS.searchHits && (
        <p className="muted">{say('history.search.capped', { count: LIMITS.searchHits })}</p>
      )}
    </>
  )
}
