import type { ReactNode } from 'react'
import type { Loading } from '../../domain/model/loading'
import type { Problem } from '../../domain/model/problem'
import { allOf } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { say } from '../../messages/say'
import { LoadingRows } from '../checks/LoadingRows'
import { Callout } from '../common/Callout'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'

interface Preview {
  /** The description that this is about. */
  readonly text: string
  readonly loadings: readonly Loading[]
  readonly problem?: Problem
}

function usePreview(text: string): Preview | undefined {
  return useAnswer(['previewDescription', text], async (): Promise<Preview> => {
    try {
      return { text, loadings: text ? await engine.previewDescription(text) : [] }
    } catch (error) {
      return { text, loadings: [], problem: problemOf(error) }
    }
  })
}

function Answer({ preview: { text, loadings, problem } }: { readonly preview: Preview }): ReactNode {
  if (problem) return <Callout tone="warn" problem={problem} />
  return text ? <LoadingRows loadings={loadings} /> : <p className="muted">{say('checks-screen.loading.type')}</p>
}

/** What each agent would keep of a description that is being typed. */
export function Kept({ description }: { readonly description: string }): ReactNode {
  const text = description.trim()
  const preview = usePreview(text)
  const label = say('checks-screen.loading.kept')
  return (
    <section className="stack labelled" aria-label={label}>
      <span className="caption">{label}</span>
      <div className="kept" tabIndex={0} aria-busy={preview?.text !== text}>
        {preview && <Answer preview={preview} />}
      </div>
    </section>
  )
}

/** The same for a proposed one, folded away. */
export function KeptFolded({
  description,
  isOpen,
}: {
  readonly description: string
  readonly isOpen: boolean
}): ReactNode {
  const preview = usePreview(description.trim())
  if (preview?.text !== description.trim()) return null
  const losing = preview.loadings.flatMap(({ name, lostWhen }) => (lostWhen ? name : []))
  return (
    <details className="result" open={isOpen}>
      <summary className="row muted">
        {say('checks-screen.loading.kept')}
        {losing.length > 0 && (
          <span className="chip warn">{say('checks-screen.loading.loses-when', { agents: allOf(losing) })}</span>
        )}
      </summary>
      <Answer preview={preview} />
    </details>
  )
}
