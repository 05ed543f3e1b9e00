import type { Gate } from '../../../../domain/gate/gate'
import type { SignOff } from '../../../../domain/gate/sign-off'
import { groupBy } from '../../../../domain/model/group'
import { clip } from '../../../../domain/model/words'
import type { TrendPoint } from '../../../../domain/results/trend'
import { CHART, heightOf, plotTrend } from '../../../../domain/results/trend-chart'
import { blockerText } from '../../../../messages/blocker'
import { groupLabel } from '../../../../messages/case'
import { targetLabel } from '../../../../messages/cell'
import { trendLabel } from '../../../../messages/figures'
import { checkedLabel, gateLabel, waiverText } from '../../../../messages/gate'
import { sentences } from '../../../../messages/phrase'
import { say, words } from '../../../../messages/say'
import { markup, type Markup } from '../../markup'
import { gridOf, groundsOf, scopeLabel, shownSignOffs, signedLabel } from '../../release-text'
import type { Source } from '../../source'
import { joined } from '../../wording'
import { chip, splitTable } from './parts'

function signed(signOff: SignOff, gate?: Gate): Markup {
  const waivers = signOff.waivers.map(
    (each) =>
      markup`<li><b>${say('record.waived')}</b> ${words(waiverText(each, gate))} <i>${say('record.reason', { text: each.reason })}</i></li>`,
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
    ({ x, y, low, high, name, point }) =>
      markup`<g><title>${trendLabel(point)}</title><path class="interval" d="M${x} ${low}V${high}"/><circle cx="${x}" cy="${y}" r="4"/><text x="${x}" y="${CHART.height - 4}">${name}</text></g>`,
  )
  return (
    points.length > 0 &&
    markup`<figure><figcaption><b>${say('record.trend')}</b><br>${say('record.trend-about', { target: title })}</figcaption><svg viewBox="0 0 ${CHART.width} ${CHART.height}" role="img" aria-label="${joined(
      'semicolon',
      points.map(({ point }) => trendLabel(point)),
    )}">${rules}${marks}<polyline points="${points.map(({ x, y }) => `${x},${y}`).join(' ')}"/></svg></figure>`
  )
}

/** The release check, and each case's result over all runs. */
export function releaseSection(source: Source): Markup {
  const [{ release }, signOffs] = [source, shownSignOffs(source)]
  if (!release) return markup`${signOffs.map((each) => signed(each))}`
  const { gate, trend } = release
  const { header, rows } = gridOf(release)
  const blockers = gate.blockers
    .map(blockerText)
    .map(({ message, remedy }) => markup`<li><b>${words(message)}</b> ${words(remedy)}</li>`)
  const charts = [...groupBy(trend, ({ target }) => targetLabel(target))].map(([name, own]) => trendChart(name, own))
  return markup`<section class="gate ${gate.ready ? 'pass' : 'fail'}"><h2>${gateLabel(gate)}</h2>
<p class="muted">${words(sentences(scopeLabel(release), checkedLabel(release)))}</p>
<ul>${blockers}</ul>${signOffs.map((each) => signed(each, gate))}</section>
${splitTable(
  2,
  [say('record.case'), say('record.kind'), ...header],
  rows.map((row) => [clip(row.case.prompt, 160), groupLabel(row.case.expect), ...row.cells.map(chip)]),
)}
${groundsOf(source).map(([title, items]) => markup`<h3>${title}</h3><ul class="grounds">${items.map((item) => markup`<li>${item}</li>`)}</ul>`)}
<div class="charts">${charts}</div>`
}
