import type { SignOff } from '../../../domain/gate/blocker'
import { gateLabel } from '../../../domain/gate/gate'
import { AGENT_NAMES } from '../../../domain/model/agent'
import { groupBy } from '../../../domain/model/group'
import { revisionLabel } from '../../../domain/model/skill'
import { clip } from '../../../domain/model/words'
import { sampledAgents } from '../../../domain/results/case-standing'
import type { TrendPoint } from '../../../domain/results/digest'
import { CHART, heightOf, plotTrend } from '../../../domain/results/trend-chart'
import { groupLabel } from '../../../messages/case'
import type { Source } from '../source'
import { chip, table } from './html-parts'
import { markup, type Markup } from './markup'
import { sampledCell, signedLabel, testerCells } from './release-text'

function signed(signOff: SignOff): Markup {
  const waivers = signOff.waivers.map(
    ({ message, reason }) => markup`<li><b>Waived:</b> ${message} <i>${reason}</i></li>`,
  )
  return markup`<div class="signed"><b>${signedLabel(signOff)}</b><p class="text">${signOff.note}</p><ul>${waivers}</ul></div>`
}

function trendChart(title: string, trend: readonly TrendPoint[]): Markup | false {
  const points = plotTrend(trend)
  const rules = [0, 0.5, 1].map(
    (share) =>
      markup`<path class="rule" d="M${CHART.left} ${heightOf(share)}H${CHART.width}"/><text x="15" y="${heightOf(share) + 3}">${share * 100}%</text>`,
  )
  const marks = points.map(
    ({ x, y, low, high, name, label }) =>
      markup`<g><title>${label}</title><path class="interval" d="M${x} ${low}V${high}"/><circle cx="${x}" cy="${y}" r="4"/><text x="${x}" y="${CHART.height - 4}">${name}</text></g>`,
  )
  return (
    points.length > 0 &&
    markup`<figure><figcaption><b>Trigger rate by revision</b><br>${title}, with 95% intervals</figcaption><svg viewBox="0 0 ${CHART.width} ${CHART.height}" role="img" aria-label="${points.map(({ label }) => label).join('; ')}">${rules}${marks}<polyline points="${points.map(({ x, y }) => `${x},${y}`).join(' ')}"/></svg></figure>`
  )
}

/** The gate, and where every case stands over all runs. */
export function releaseSection({ release, signOffs }: Source): Markup {
  if (!release) return markup`${signOffs.map(signed)}`
  const { gate, cases, revision, trend } = release
  const agents = sampledAgents(cases)
  const rows = cases.map((each) => [
    ...[clip(each.case.prompt, 160), groupLabel(each.case.expect), testerCells(each).map(chip)],
    ...agents.map((agent) => chip(sampledCell(each, agent))),
  ])
  return markup`<section class="gate ${gate.ready ? 'pass' : 'fail'}"><h2>${gateLabel(gate)}</h2>
<p class="muted">Over all runs, when this was exported${revision && `, for ${revisionLabel(revision)}`}. ${release.checked}</p>
<ul>${gate.blockers.map(({ message, remedy }) => markup`<li><b>${message}</b> ${remedy}</li>`)}</ul>${signOffs.map(signed)}</section>
${table(['Case', 'Kind', 'Tester', ...agents.map((agent) => AGENT_NAMES[agent])], rows)}
<div class="charts">${[...groupBy(trend, ({ agent }) => agent)].map(([agent, own]) => trendChart(AGENT_NAMES[agent], own))}</div>`
}
