import { useState, type ReactNode } from 'react'
import type { RequirementResult } from '../../domain/model/requirement'
import type { OpenSkill } from '../../domain/model/skill'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Prose } from '../common/Said'
import { Mark } from '../common/Mark'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { showProblem } from '../store'

function Rows({ results }: { readonly results: readonly RequirementResult[] }): ReactNode {
  return (
    <ul className="card">
      {results.map(({ kind, name, range, optional, status, detail, file }) => (
        <li key={`${kind} ${name} ${range}`} className="item row top" title={say('checks-screen.named-in', { file })}>
          <Mark kind={status === 'met' ? 'pass' : status === 'missing' && !optional ? 'fail' : 'not-measured'} />
          <span className="grow">
            {name} {range} {optional && <span className="muted">{say('checks-screen.optional')}</span>}
          </span>
          <span className="muted detail">
            <Prose text={detail} />
          </span>
        </li>
      ))}
    </ul>
  )
}

export function Requirements({ requirements }: { readonly requirements: readonly RequirementResult[] }): ReactNode {
  if (requirements.length === 0) return null
  return (
    <section className="stack" aria-label={say('checks-screen.requirements')}>
      <h2>{say('checks-screen.requirements.title')}</h2>
      <Rows results={requirements} />
    </section>
  )
}

export function Addresses({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const named = useAnswer(['listAddresses', skill.folder], () => engine.listAddresses()) ?? []
  const [results, setResults] = useState<RequirementResult[]>()
  const [isAsking, setAsking] = useState(false)
  if (named.length === 0) return null

  function ask(): void {
    setAsking(true)
    void engine
      .checkAddresses()
      .then(setResults, showProblem)
      .finally(() => setAsking(false))
  }
  return (
    <section className="stack" aria-label={say('checks-screen.addresses')}>
      <div className="row">
        <h2 className="grow">{say('checks-screen.addresses.title', { count: named.length })}</h2>
        <Button className="small" disabled={isAsking} onClick={ask}>
          {isAsking ? say('checks-screen.addresses.busy') : say('checks-screen.addresses.check')}
        </Button>
      </div>
      {results ? (
        <Rows results={results} />
      ) : (
        <div className="card">
          <details className="item result">
            <summary className="row muted">{say('checks-screen.addresses.idle')}</summary>
            <pre>{named.join('\n')}</pre>
          </details>
        </div>
      )}
    </section>
  )
}
