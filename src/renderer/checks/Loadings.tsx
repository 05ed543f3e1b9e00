import type { ReactNode } from 'react'
import type { Loading } from '../../domain/model/loading'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { setStore } from '../store'
import { LoadingRows } from './LoadingRows'

export function Loadings({ loadings }: { readonly loadings: readonly Loading[] }): ReactNode {
  if (loadings.length === 0) return null
  return (
    <section className="stack" aria-label={say('checks-screen.loading')}>
      <div className="row">
        <h2 className="grow">{say('checks-screen.loading')}</h2>
        <Button onClick={() => setStore({ dialog: 'try-description' })}>{say('overview.try-description-more')}</Button>
      </div>
      <LoadingRows loadings={loadings} isFull />
    </section>
  )
}
