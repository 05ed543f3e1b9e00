import { Hand, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { scriptStatus, type ScriptReport, type ScriptResult } from '../../domain/model/scripts'
import { Mark } from '../common/Mark'

const KINDS = {
  passed: 'pass',
  failed: 'fail',
  skipped: 'skipped',
  'not-measured': 'not-measured',
  'no-tests': 'unvisited',
} as const
const ORDER: readonly ScriptResult['status'][] = ['failed', 'manual', 'skipped', 'passed']

export function ScriptMark({ report }: { readonly report: ScriptReport }): ReactNode {
  if (report.state === 'running') return <LoaderCircle className="spin muted" />
  return <Mark kind={report.state === 'untrusted' ? 'unvisited' : KINDS[scriptStatus(report)]} />
}

export function Results({ results }: { readonly results: readonly ScriptResult[] }): ReactNode {
  // With nothing passed, the reason for a skip is what the tester came for.
  const opened = results.some(({ status }) => status === 'passed') ? ['failed'] : ['failed', 'skipped']
  return [...new Set(results.map(({ suite }) => suite))].map((suite) => (
    <section key={suite} className="stack" aria-label={suite}>
      <h2>{suite}</h2>
      <div className="card">
        {results
          .map((result, index) => ({ ...result, index }))
          .filter((result) => result.suite === suite)
          .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
          .map(({ name, status, output, index }) => (
            <details key={index} className="item result" open={opened.includes(status)}>
              <summary className="row">
                {status === 'manual' ? <Hand className="muted" /> : <Mark kind={KINDS[status]} />}
                <span className="grow">{name}</span>
                {status === 'manual' && <span className="muted">by hand</span>}
              </summary>
              <pre>{output || 'No output.'}</pre>
            </details>
          ))}
      </div>
    </section>
  ))
}
