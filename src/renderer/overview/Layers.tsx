import type { ReactNode } from 'react'
import type { Release } from '../../domain/gate/release'
import { groupBy } from '../../domain/model/group'
import { countResults, scriptStatus, type ScriptReport } from '../../domain/model/scripts'
import { countBySeverity, isSameContent, revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { meanLabel } from '../../messages/figures'
import { say } from '../../messages/say'
import { scriptLabel } from '../../messages/scripts'
import { setStore, type Tab } from '../store'

type Layer = readonly [tab: Tab, figure: string, detail: ReactNode]

function structure({ findings, loadings }: OpenSkill): Layer {
  const { error, warning } = countBySeverity(findings)
  const loads = loadings.filter(({ result }) => result !== 'dropped').length
  const detail = (
    <>
      <span className={warning > 0 ? 'toned warn' : ''}>{say('overview.warnings', { count: warning })}</span>
      {loadings.length > 0 && ` · ${say('overview.loads-in', { count: loads, of: loadings.length })}`}
    </>
  )
  return ['checks', say('overview.errors', { count: error }), detail]
}

function tests(report: ScriptReport): Layer {
  const { passed, failed } = countResults(report)
  if (report.state === 'untrusted') return ['scripts', say('overview.not-run'), say('overview.untrusted')]
  if (report.state === 'waiting') return ['scripts', say('overview.not-run'), say('overview.start-by-hand')]
  if (scriptStatus(report) === 'no-tests') return ['scripts', say('overview.no-tests'), say('overview.nothing-to-run')]
  const suites = [...groupBy(report.results, ({ suite }) => suite)].map(([suite, own]) =>
    say('overview.suite-tests', { suite, count: own.length }),
  )
  const figure =
    report.state === 'running'
      ? say('overview.running')
      : passed + failed > 0
        ? say('overview.tests-passed', { count: passed, of: passed + failed })
        : say('overview.not-measured')
  return ['scripts', figure, scriptStatus(report) === 'not-measured' ? scriptLabel(report) : suites.join(' · ')]
}

function behaviour({ cases, figures: { triggerRate: loads, falseTriggerRate: wrong, loadRate } }: Release): Layer {
  const cells = cases.flatMap((each) => each.cells)
  const tab = cells.some(({ sampled }) => sampled > 0) ? 'sampling' : 'walkthrough'
  const passing = say('overview.cases-pass', {
    count: cases.filter(({ state }) => state === 'pass').length,
    of: cases.length,
  })
  if (loads.of > 0)
    return [
      tab,
      say('overview.loaded', loads),
      wrong.of > 0 ? say('overview.false-triggers', wrong) : say('overview.no-false-triggers'),
    ]
  // Boundary cases do not count towards either trigger rate.
  if (loadRate.of > 0) return [tab, say('overview.loaded', loadRate), passing]
  if (cells.some(({ made }) => made > 0)) return [tab, say('overview.not-measured'), passing]
  return cells.some(({ state }) => state === 'stale')
    ? [tab, say('overview.out-of-date'), say('overview.no-current-attempt')]
    : [tab, say('overview.never-run'), say('overview.no-attempt')]
}

function delivery({ figures: { meanScore: now }, trend, revision }: Release): Layer {
  if (now.mean === null) return ['gallery', say('overview.not-scored'), say('overview.no-current-score')]
  const then = trend.findLast((point) => point.meanScore.of > 0 && revision && !isSameContent(point.revision, revision))
  const detail = then
    ? say('overview.scored-before', {
        count: now.of,
        score: meanLabel(then.meanScore),
        version: revisionLabel(then.revision),
      })
    : say('overview.scored', { count: now.of })
  return ['gallery', say('overview.out-of-five', { score: meanLabel(now) }), detail]
}

interface Props {
  readonly release: Release
  readonly skill: OpenSkill
  readonly scripts: ScriptReport
}

export function Layers({ release, skill, scripts }: Props): ReactNode {
  const layers = [
    ['overview.structure', structure(skill)],
    ['overview.scripts', tests(scripts.state === 'running' ? scripts : (release.scripts ?? scripts))],
    ['overview.behaviour', behaviour(release)],
    ['overview.quality', delivery(release)],
  ] as const
  return (
    <section className="layers" aria-label={say('overview.summary')}>
      {layers.map(([name, [tab, figure, detail]], index) => (
        <button key={name} className="panel stack tight" onClick={() => setStore({ tab })}>
          <span className="muted">
            {index + 1} · {say(name)}
          </span>
          <strong>{figure}</strong>
          <span className="muted">{detail}</span>
        </button>
      ))}
    </section>
  )
}
