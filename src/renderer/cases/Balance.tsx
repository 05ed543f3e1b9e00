import { Check, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { EXPECTS, type Case, type Expect } from '../../domain/model/case'
import { balanceOf, countByExpect } from '../../domain/model/case-advice'
import { adviceText } from '../../messages/case'
import { say } from '../../messages/say'
import { Said } from '../common/Said'

export const EXPECT_TONES: Record<Expect, string> = { trigger: 'accent', 'no-trigger': 'plain', unspecified: 'warn' }

export function Balance({ cases }: { readonly cases: readonly Case[] }): ReactNode {
  const counts = countByExpect(cases)
  return (
    <section className="stack balance" aria-label={say('cases-screen.balance')}>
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
          <li key={expect} className="row" title={say(`cases-screen.hint.${expect}`)}>
            <span className={`dot ${EXPECT_TONES[expect]}`} />
            <span>
              <Said
                code={`cases-screen.count.${expect}`}
                values={{ count: <strong>{say('cases-screen.number', { count: counts[expect] })}</strong> }}
              />
            </span>
          </li>
        ))}
      </ul>
      <ul className="row wrap muted">
        {balanceOf(cases).map((advice) => (
          <li key={advice.code} className="row">
            {advice.isMet ? <Check className="toned pass" /> : <TriangleAlert className="toned warn" />}
            {adviceText(advice)}
          </li>
        ))}
      </ul>
    </section>
  )
}
