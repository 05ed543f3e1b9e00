import './checks.css'
import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { OpenSkill } from '../../domain/skill'
import { Callout, ProblemText } from '../common/Callout'
import { Page } from '../common/Page'

const TONES = { error: 'fail', warning: 'warn', note: 'plain' }

export function Checks({ skill: { findings, problem, description } }: { readonly skill: OpenSkill }): ReactNode {
  return (
    <Page
      title="Checks"
      lead="Will an agent load it? The front matter, name, description and referenced files are checked on every save."
    >
      {problem && !findings.some(({ message }) => message === problem.message) && (
        <Callout tone="fail" problem={problem} />
      )}
      {findings.length === 0 ? (
        <div className="empty stack">
          <CircleCheck className="toned pass" />
          <strong>No findings</strong>
        </div>
      ) : (
        <ul className="card" aria-label="Findings">
          {findings.map((finding, index) => (
            <li key={index} className="item stack finding">
              <div className="row">
                <span className={`chip ${TONES[finding.severity]}`}>{finding.severity}</span>
                <span className="mono muted">
                  {finding.file}:{finding.line}
                </span>
                <span className="mono muted push">{finding.rule}</span>
              </div>
              <ProblemText problem={finding} />
              {finding.excerpt && <pre>{finding.excerpt}</pre>}
            </li>
          ))}
        </ul>
      )}
      {description && (
        <section className="stack">
          <h2>The description, as YAML reads it</h2>
          <div className="card">
            <p className="item grow">{description}</p>
          </div>
        </section>
      )}
    </Page>
  )
}
