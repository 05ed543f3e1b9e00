import type { ReactNode } from 'react'
import type { Omitted } from '../../domain/model/skill'
import { omissionGroups } from '../../messages/omissions'
import { say } from '../../messages/say'

export function LeftOut({ leftOut }: { readonly leftOut: readonly Omitted[] }): ReactNode {
  if (leftOut.length === 0) return null
  return (
    <section className="stack" aria-label={say('checks-screen.left-out')}>
      <h2>{say('checks-screen.left-out')}</h2>
      <p className="muted">{say('checks-screen.left-out.about')}</p>
      <div className="card">
        {omissionGroups(leftOut).map(({ title, why, paths, firstFew }) => (
          <details key={title} className="item result omitted">
            <summary className="row">
              <strong>{title}</strong>
              <span className="mono muted ellipsis push">{firstFew}</span>
            </summary>
            <p className="muted">{why}</p>
            <pre tabIndex={0}>{paths.join('\n')}</pre>
          </details>
        ))}
      </div>
    </section>
  )
}
