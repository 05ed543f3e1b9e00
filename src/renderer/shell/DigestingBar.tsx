import type { ReactNode } from 'react'
import type { Digesting } from '../../domain/contract'
import { say } from '../../messages/say'
import { ProgressBar } from '../common/Mark'

export function DigestingBar({ done, total }: Digesting): ReactNode {
  return (
    <aside className="row digesting">
      <span className="muted">{say('digesting', { done, total })}</span>
      <ProgressBar label={say('shell.reading-history')} {...{ done, total }} />
    </aside>
  )
}
