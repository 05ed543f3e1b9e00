import './loading.css'
import { Scissors } from 'lucide-react'
import type { ReactNode } from 'react'
import { foldLoadings, type Alike, type Loading } from '../../domain/model/loading'
import { cutsOf, loadingLabel } from '../../messages/loading'
import { say } from '../../messages/say'
import { Prose } from '../common/Said'

const TONES: Record<Loading['result'], string> = {
  loads: 'pass',
  'no-description': 'warn',
  cut: 'warn',
  'needs-approval': 'warn',
  dropped: 'fail',
}

function Previews({ alike }: { readonly alike: Alike }): ReactNode {
  return (
    <details className="result">
      <summary className="row muted">{say('checks-screen.loading.told')}</summary>
      {alike.map(({ agent, name, version, preview }) => (
        <div key={agent} className="stack tight">
          <span className="muted">
            {name} {version}
          </span>
          {preview ? <pre>{preview}</pre> : <p>{say('checks-screen.loading.not-told')}</p>}
        </div>
      ))}
    </details>
  )
}

interface Props {
  readonly loadings: readonly Loading[]
  /** With every reason, and the text that each agent sends. */
  readonly isFull?: boolean
}

/** What each agent keeps of a skill's description. Agents that agree share a row. */
export function LoadingRows({ loadings, isFull = false }: Props): ReactNode {
  return (
    <ul className="card loadings">
      {foldLoadings(loadings).map((alike) => {
        const [loading] = alike
        const { agent, result, reason, lostWhen } = loading
        const isExplained = isFull || result === 'dropped' || result === 'loads'
        return (
          <li key={agent} className="item stack tight">
            <div className="row top">
              <strong className="grow">{alike.map(({ name }) => name).join(say('list.comma'))}</strong>
              <span className={`chip ${result === 'cut' && !lostWhen ? 'plain' : TONES[result]}`}>
                {loadingLabel(loading)}
              </span>
            </div>
            {cutsOf(loading).map(({ field, kept, lost }) => (
              <p key={field} className="passage">
                {kept}
                <Scissors role="img" aria-hidden={false} aria-label={say('loading.cut-mark')} />
                <del>{lost}</del>
              </p>
            ))}
            {lostWhen && <p className="toned warn">{say('loading.loses-when')}</p>}
            {reason && isExplained && (
              <p className="muted">
                <Prose text={reason} />
              </p>
            )}
            {isFull && <Previews alike={alike} />}
          </li>
        )
      })}
    </ul>
  )
}
