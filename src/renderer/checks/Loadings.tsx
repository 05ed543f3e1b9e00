import type { ReactNode } from 'react'
import type { Loading } from '../../domain/model/loading'
import { loadingLabel } from '../../messages/loading'
import { say } from '../../messages/say'
import { Prose } from '../common/Said'

const TONES: Record<Loading['result'], string> = {
  loads: 'pass',
  'no-description': 'warn',
  cut: 'warn',
  'needs-approval': 'warn',
  dropped: 'fail',
}

export function Loadings({ loadings }: { readonly loadings: readonly Loading[] }): ReactNode {
  if (loadings.length === 0) return null
  return (
    <section className="stack" aria-label={say('checks-screen.loading')}>
      <h2>{say('checks-screen.loading')}</h2>
      <div className="card">
        {loadings.map((loading) => (
          <details key={loading.agent} className="item result" open={loading.result === 'dropped'}>
            <summary className="row">
              <strong>{loading.name}</strong>
              <span className="muted">{loading.version}</span>
              <span className={`chip push ${TONES[loading.result]}`}>{loadingLabel(loading)}</span>
            </summary>
            <p className="muted">
              <Prose text={loading.reason} />{' '}
              {loading.preview ? say('checks-screen.loading.told') : say('checks-screen.loading.not-told')}
            </p>
            {loading.preview && <pre>{loading.preview}</pre>}
          </details>
        ))}
      </div>
    </section>
  )
}
