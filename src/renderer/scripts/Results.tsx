import { LoaderCircle, Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { groupBy } from '../../domain/model/group'
import type { ListedScriptCase } from '../../domain/model/script-case'
import { scriptStatus, type ScriptReport, type ScriptResult } from '../../domain/model/scripts'
import { say, words } from '../../messages/say'
import { testName } from '../../messages/test-name'
import { Button } from '../common/Button'
import { Mark } from '../common/Mark'
import { setStore } from '../store'

const KINDS = {
  passed: 'pass',
  failed: 'fail',
  skipped: 'skipped',
  'not-measured': 'not-measured',
  'no-tests': 'unvisited',
  'not-run': 'unvisited',
  manual: 'unvisited',
} as const
const ORDER: readonly Row['status'][] = ['skipped', 'passed', 'not-run']

export interface Row extends Omit<ScriptResult, 'status'> {
  readonly key: string
  readonly status: ScriptResult['status'] | 'not-run'
  readonly scriptCase?: ListedScriptCase | undefined
}

export function ScriptMark({ report }: { readonly report: ScriptReport }): ReactNode {
  if (report.state === 'running') return <LoaderCircle className="spin muted" />
  const isIdle = report.state === 'untrusted' || report.state === 'waiting'
  return <Mark kind={isIdle ? 'unvisited' : KINDS[scriptStatus(report)]} />
}

/** Every result, and every script case that has none yet. Cases of one name are told apart by their order. */
export function rowsOf(results: readonly ScriptResult[], cases: readonly ListedScriptCase[]): Row[] {
  const waiting = groupBy(cases, ({ place, title }) => `${place.file} ${title}`)
  const rows = results.map((result, index): Row => {
    const scriptCase = waiting.get(`${result.suite} ${result.name}`)?.shift()
    return { ...result, scriptCase, key: scriptCase ? `${result.suite} ${scriptCase.place.index}` : String(index) }
  })
  const rest = [...waiting.values()].flat().map((scriptCase): Row => {
    const { place, title: name } = scriptCase
    return { suite: place.file, name, status: 'not-run', output: '', scriptCase, key: `${place.file} ${place.index}` }
  })
  return [...rows, ...rest]
}

interface Props {
  readonly title: string
  readonly rows: readonly Row[]
  readonly opens: (row: Row) => boolean
}

function Section({ title, rows, opens }: Props): ReactNode {
  if (rows.length === 0) return null
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <div className="card">
        {rows.map(({ scriptCase, ...row }) => (
          <div key={row.key} className="item script-result">
            <details className="result" open={opens(row)}>
              <summary className="row">
                <Mark kind={KINDS[row.status]} />
                <span className="grow">{words(testName(row.name))}</span>
                {row.suite !== title && <span className="muted">{row.suite}</span>}
              </summary>
              <pre>
                {words(row.output) ||
                  (row.status === 'not-run' ? say('scripts-screen.not-run') : say('scripts-screen.no-output'))}
              </pre>
            </details>
            {scriptCase && (
              <Button
                className="quiet small"
                aria-label={say('scripts-screen.edit', { name: row.name })}
                onClick={() => setStore({ dialog: { scriptCase } })}
              >
                <Pencil />
              </Button>
            )}
          </div>
        ))}
      </div>
    </section>
  )
}

/** The failed and unmeasured tests of every suite, shown first. */
export function Failures({ rows }: { readonly rows: readonly Row[] }): ReactNode {
  const of = (wanted: Row['status']): Row[] => rows.filter(({ status }) => status === wanted)
  return (
    <>
      <Section title={say('scripts-screen.failed')} rows={of('failed')} opens={() => true} />
      <Section title={say('scripts-screen.not-measured')} rows={of('not-measured')} opens={() => false} />
    </>
  )
}

/** All that is not among the failures or the manual tests, suite by suite. */
export function Results({ rows }: { readonly rows: readonly Row[] }): ReactNode {
  // With nothing passed, the reason for a skip is worth seeing.
  const hasPass = rows.some(({ status }) => status === 'passed')
  const rest = rows.filter(({ status }) => ORDER.includes(status))
  return [...groupBy(rest, ({ suite }) => suite)].map(([suite, own]) => (
    <Section
      key={suite}
      title={suite}
      rows={own.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))}
      opens={({ status }) => status === 'skipped' && !hasPass}
    />
  ))
}
