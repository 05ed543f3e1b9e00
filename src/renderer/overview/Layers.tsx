import type { ReactNode } from 'react'
import { loadRate } from '../../domain/gate/gate-cases'
import { pooledScore, type Release } from '../../domain/gate/release'
import { groupBy } from '../../domain/model/group'
import { countResults, scriptStatus, type ScriptReport } from '../../domain/model/scripts'
import { countBySeverity, isSameContent, revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { meanLabel } from '../../domain/model/statistics'
import { meanScoreOf, sampledAgents } from '../../domain/results/case-standing'
import { counted } from '../../messages/amounts'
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
  if (scriptStatus(report) === 'no-tests') return ['scripts', 'No tests', 'Nothing to run']
  const suites = [...groupBy(report.results, ({ suite }) => suite)].map(([suite, own]) => `${suite} ${own.length}`)
  const figure =
    report.state === 'running' ? 'Running' : passed + failed > 0 ? `${passed} of ${passed + failed}` : 'Not measured'
  return ['scripts', figure, scriptStatus(report) === 'not-measured' ? scriptLabel(report) : suites.join(' · ')]
}

function behaviour({ cases }: Release, { name }: OpenSkill): Layer {
  const [loads, wrong] = (['trigger', 'no-trigger'] as const).map((expect) =>
    loadRate(cases, name, expect, sampledAgents(cases)),
  )
  const reviewed = `${cases.filter(({ status }) => status === 'pass').length} of ${cases.length}`
  if (loads?.of)
    return [
      'sampling',
      `${loads.count} of ${loads.of} loaded`,
      wrong?.of ? `${wrong.count} of ${wrong.of} false triggers` : 'False triggers not measured',
    ]
  const sampled = sampledAgents(cases).length > 0 ? 'no current samples' : 'never sampled'
  return cases.some(({ status }) => status !== 'unvisited')
    ? ['walkthrough', `${reviewed} passed`, `By a tester · ${sampled}`]
    : ['walkthrough', sampledAgents(cases).length > 0 ? 'No result' : 'Never run', `Never reviewed · ${sampled}`]
}

function delivery({ cases, trend, revision }: Release): Layer {
  const now = meanScoreOf(cases)
  if (now.mean === null) return ['gallery', 'Not scored', 'No current score']
  const earlier = trend.findLast(
    (point) => point.score.of > 0 && revision && !isSameContent(point.revision, revision),
  )?.revision
  const then = pooledScore(trend.filter((point) => point.revision.id === earlier?.id))
  return [
    'gallery',
    `${meanLabel(now)} of 5`,
    `${counted(now.of, 'case')}${earlier ? ` · was ${meanLabel(then)} at ${revisionLabel(earlier)}` : ''}`,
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
    Scripts: tests(scripts),
    Behaviour: behaviour(release, skill),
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
