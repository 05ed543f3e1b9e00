import type { ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import { groupBy } from '../../domain/model/group'
import { countResults, scriptStatus, type ScriptReport } from '../../domain/model/scripts'
import { countBySeverity, isSameContent, revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { counted } from '../../messages/amounts'
import { meanLabel } from '../../messages/figures'
import { scriptLabel } from '../../messages/scripts'
import { setStore, type Tab } from '../store'

type Layer = readonly [tab: Tab, figure: string, detail: ReactNode]

function structure({ findings, loadings }: OpenSkill): Layer {
  const { error, warning } = countBySeverity(findings)
  const loads = loadings.filter(({ result }) => result !== 'dropped').length
  const detail = (
    <>
      <span className={warning > 0 ? 'toned warn' : ''}>{counted(warning, 'warning')}</span>
      {loadings.length > 0 && ` · loads in ${loads} of ${loadings.length} agents`}
    </>
  )
  return ['checks', counted(error, 'error'), detail]
}

function tests(report: ScriptReport): Layer {
  const { passed, failed } = countResults(report)
  if (report.state === 'untrusted') return ['scripts', 'Not run', 'The folder is not trusted']
  if (report.state === 'waiting') return ['scripts', 'Not run', 'Here they run only when you start them']
  if (scriptStatus(report) === 'no-tests') return ['scripts', 'No tests', 'Nothing to run']
  const suites = [...groupBy(report.results, ({ suite }) => suite)].map(([suite, own]) => `${suite} ${own.length}`)
  const figure =
    report.state === 'running' ? 'Running' : passed + failed > 0 ? `${passed} of ${passed + failed}` : 'Not measured'
  return ['scripts', figure, scriptStatus(report) === 'not-measured' ? scriptLabel(report) : suites.join(' · ')]
}

function behaviour({ cases, figures: { triggerRate: loads, falseTriggerRate: wrong, loadRate } }: Release): Layer {
  const cells = cases.flatMap((each) => each.cells)
  const tab = cells.some(({ sampled }) => sampled > 0) ? 'sampling' : 'walkthrough'
  const passing = `${cases.filter(({ state }) => state === 'pass').length} of ${counted(cases.length, 'case')} pass`
  if (loads.of > 0)
    return [
      tab,
      `${loads.count} of ${loads.of} loaded`,
      wrong.of > 0 ? `${wrong.count} of ${wrong.of} false triggers` : 'False triggers not measured',
    ]
  // Boundary cases are in no trigger rate.
  if (loadRate.of > 0) return [tab, `${loadRate.count} of ${loadRate.of} loaded`, passing]
  if (cells.some(({ made }) => made > 0)) return [tab, 'Not measured', passing]
  return cells.some(({ state }) => state === 'stale')
    ? [tab, 'Stale', 'No current attempt']
    : [tab, 'Never run', 'No attempt yet']
}

function delivery({ figures: { meanScore: now }, trend, revision }: Release): Layer {
  if (now.mean === null) return ['gallery', 'Not scored', 'No current score']
  const then = trend.findLast((point) => point.meanScore.of > 0 && revision && !isSameContent(point.revision, revision))
  return [
    'gallery',
    `${meanLabel(now)} of 5`,
    `${counted(now.of, 'case')}${then ? ` · was ${meanLabel(then.meanScore)} at ${revisionLabel(then.revision)}` : ''}`,
  ]
}

interface Props {
  readonly release: Release
  readonly skill: OpenSkill
  readonly scripts: ScriptReport
}

export function Layers({ release, skill, scripts }: Props): ReactNode {
  const layers = {
    Structure: structure(skill),
    Scripts: tests(scripts.state === 'running' ? scripts : (release.scripts ?? scripts)),
    Behaviour: behaviour(release),
    Delivery: delivery(release),
  }
  return (
    <section className="layers" aria-label="Layers">
      {Object.entries(layers).map(([name, [tab, figure, detail]], index) => (
        <button key={name} className="panel stack tight" onClick={() => setStore({ tab })}>
          <span className="muted">
            {index + 1} · {name}
          </span>
          <strong>{figure}</strong>
          <span className="muted">{detail}</span>
        </button>
      ))}
    </section>
  )
}
