import type { ReactNode } from 'react'
import type { Omitted } from '../../domain/model/skill'
import { omissionGroups } from '../../messages/omissions'

export function LeftOut({ leftOut }: { readonly leftOut: readonly Omitted[] }): ReactNode {
  if (leftOut.length === 0) return null
  return (
    <section className="stack" aria-label="Left out of the skill">
      <h2>Left out of the skill</h2>
      <p className="muted">These lie in its folder, and are no part of the revision that is tested.</p>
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
