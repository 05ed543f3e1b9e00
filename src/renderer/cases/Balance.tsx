import { Check, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { EXPECTS, GROUP_LABELS, type Case, type Expect } from '../../domain/model/case'
import { balanceOf, countByExpect } from '../../domain/model/case-advice'

export const EXPECT_TONES: Record<Expect, string> = { trigger: 'accent', 'no-trigger': 'plain', unspecified: 'warn' }

export function Balance({ cases }: { readonly cases: readonly Case[] }): ReactNode {
  const counts = countByExpect(cases)
  return (
    <section className="stack balance" aria-label="Balance">
      <div className="progress" aria-hidden>
        {EXPECTS.map(
          (expect) =>
            counts[expect] > 0 && (
              <div key={expect} className={EXPECT_TONES[expect]} style={{ flex: counts[expect] }} />
            ),
        )}
      </div>
      <ul className="row wrap">
        {EXPECTS.map((expect) => (
          <li key={expect} className="row">
            <span className={`dot ${EXPECT_TONES[expect]}`} />
            <strong>{counts[expect].toLocaleString('en')}</strong> {GROUP_LABELS[expect].toLowerCase()}
          </li>
        ))}
      </ul>
      <ul className="row wrap muted">
        {balanceOf(cases).map(({ isMet, text }) => (
          <li key={text} className="row">
            {isMet ? <Check className="toned pass" /> : <TriangleAlert className="toned warn" />}
            {text}
          </li>
        ))}
      </ul>
    </section>
  )
}
