import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { totalOf, type LibraryRun } from '../../domain/model/library'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { ProgressBar } from '../common/Mark'
import { engine } from '../connection'
import { act } from '../store'

export function SamplingProgress({ run }: { readonly run: LibraryRun }): ReactNode {
  const { legs, at, done, phase } = run
  const total = totalOf(run)
  return (
    <section className="callout accent board-note running" aria-label={say('board.sample.name')}>
      <LoaderCircle className="spin" />
      <strong className="ellipsis">
        {phase === 'moving' ? say('board.sample.preparing') : say('board.sample.at', { name: legs[at]?.name ?? '' })}
      </strong>
      <span className="muted">{say('board.leg', { at: Math.min(at + 1, legs.length), of: legs.length })}</span>
      <ProgressBar label={say('board.sample.name')} {...{ done, total }} />
      <span className="muted">{say('board.sample.progress', { done, total })}</span>
      <Button className="small" onClick={() => void act(() => engine.stopLibraryRun('sample'))}>
        {say('common.stop')}
      </Button>
    </section>
  )
}
