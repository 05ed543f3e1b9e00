import { GitPullRequest } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ReviewFileState } from '../../domain/contract'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { engine } from '../connection'
import { act, useStore } from '../store'

/** Whether CI has what this machine has. Only its button writes to the skill's folder. */
export function ReviewFile({ state }: { readonly state: ReviewFileState }): ReactNode {
  const isBusy = useStore((store) => store.busy > 0)
  if (!state) return null
  return (
    <div className="row top signed" role="group" aria-label={say('review-file.group')}>
      <GitPullRequest className={`toned ${{ none: 'plain', behind: 'warn', saved: 'pass' }[state]}`} />
      <p className="grow">
        <strong>
          <Prose text={phrase(`review-file.state.${state}`)} />
        </strong>{' '}
        <span className="muted">
          <Prose text={phrase(`review-file.state.${state}.remedy`)} />
        </span>
      </p>
      {state !== 'saved' && (
        <Button className="small" disabled={isBusy} onClick={() => void act(() => engine.saveReviews())}>
          {say('review-file.save')}
        </Button>
      )}
    </div>
  )
}
