import { groupOf } from '../../../../domain/model/case'
import type { Run, RunCase } from '../../../../domain/model/run'
import { revisionLabel } from '../../../../domain/model/skill'
import type { Estimate } from '../../../../domain/model/statistics'
import { clip } from '../../../../domain/model/words'
import { agentReports } from '../../../../domain/results/agent-report'
import type { Results } from '../../../../domain/results/results'
import { cellIn, resultsOfSampling, samplingOf, type Sampling } from '../../../../domain/results/sampling'
import { standingIn, standingsOf } from '../../../../domain/results/summary'
import { groupLabel } from '../../../../messages/case'
import { columnLabel } from '../../../../messages/column'
import { intervalLabel, percent } from '../../../../messages/figures'
import { decidedText } from '../../../../messages/gallery'
import { spoken } from '../../../../messages/language'
import { say } from '../../../../messages/say'
import { MARKS } from '../../../skills/exports'
import { markup, Markup } from '../../markup'
import { marked, partLabel, standingText, type Marked } from '../../release-text'
import { baselineLines, figureTable, samplingFacts, samplingNotes, walkthroughFacts } from '../../run-text'
import type { Source } from '../../source'
import { dayOf, joined, minuteOf } from '../../wording'
import { anchorOf, caseSection } from './case'
import { chip, facts, MOST_COLUMNS, splitTable } from './parts'
import { Previews } from './previews'
import STYLE from './record.css?raw'
import { releaseSection } from './release'

export const depth = 'previews'
export const showsDocuments = true

/** It has no script, and fetches nothing. A frame inside it inherits this. */
// Not translated: a browser reads it.
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline' data:; font-src data:; img-src data:; media-src data:; base-uri 'none'; form-action 'none'"

function rateBar(name: string, rate: Estimate): Markup {
  const [low, high] = rate.interval ?? [0, 0]
  const bar = markup`<i style="left:${low * 100}%;width:${(high - low) * 100}%"></i><u style="left:${(rate.share ?? 0) * 100}%"></u>`
  return markup`<div><span class="muted">${name}</span><strong>${percent(rate)}</strong><span class="bar">${rate.of > 0 && bar}</span><span class="muted">${rate.of > 0 ? say('record.rate', { count: rate.count, of: rate.of, interval: intervalLabel(rate) }) : say('record.nothing-measured')}</span></div>`
}

function rates({ targets }: Results): Markup | false {
  // So many cards would push the cases out of sight, and the table of figures has these rates too.
  if (targets.length > MOST_COLUMNS) return false
  const bars = targets.flatMap(({ figures, ...column }) => [
    rateBar(joined('comma', [say('figure.triggerRate'), columnLabel(column, targets)]), figures.triggerRate),
    rateBar(joined('comma', [say('figure.falseTriggerRate'), columnLabel(column, targets)]), figures.falseTriggerRate),
  ])
  return markup`<div class="rates">${bars}</div>`
}

function caseTable(run: Run, sampling: Sampling | null): Markup {
  const { agents } = run.plan
  function marks(entry: RunCase): Marked[] {
    if (sampling) return agents.map((column) => marked(cellIn(sampling, entry.case, column)))
    const { status, cell } = standingIn(run, entry)
    return [{ tone: status, text: standingText(status, cell) }]
  }
  const rows = run.cases.map((entry, index) => [
    markup`<a href="#${anchorOf(run, index)}">${clip(entry.case.prompt, 160)}</a>`,
    groupLabel(groupOf(entry.case)),
    ...marks(entry).map(chip),
  ])
  return splitTable(
    2,
    [say('record.case'), say('record.kind'), ...agents.map((column) => columnLabel(column, agents))],
    rows,
  )
}

function samplingSection(sampling: Sampling): Markup {
  const reports = agentReports(sampling)
  const notes = [...samplingNotes(sampling, reports), ...baselineLines(reports)]
  return markup`${notes.map((note) => markup`<p class="notice">${note}</p>`)}${splitTable(1, ...figureTable(reports))}`
}

const kindOf = ({ plan }: Run): string => (plan.sampling ? 'sampling' : plan.leavesOut ? 'retest' : 'walkthrough')

function runSection(run: Run, { release, kept }: Source, previews: Previews): Markup {
  const sampling = run.plan.sampling && samplingOf(run)
  const part = partLabel(run, release?.cases.map((each) => each.case) ?? [])
  const about = [
    [say('record.version'), revisionLabel(run.revision)],
    [say('record.finished'), run.finishedAt ? minuteOf(run.finishedAt) : say('record.not-finished')],
    ...(sampling ? samplingFacts(run) : walkthroughFacts(run)),
  ]
  return markup`<h2>${say('record.run-heading', { kind: kindOf(run), time: minuteOf(run.startedAt) })}</h2>
${part && markup`<p class="notice">${part}</p>`}${rates(sampling ? resultsOfSampling(sampling) : standingsOf(run).results)}${facts(about)}
${run.plan.setup.rule && markup`<p class="muted">${say('record.rule')}</p><pre>${run.plan.setup.rule}</pre>`}
${caseTable(run, sampling)}${sampling && samplingSection(sampling)}
<h2>${say('record.evidence')}</h2>
${run.cases.map((entry, index) => caseSection(run, entry, index, kept, previews))}`
}

function blindSection({ decided = [] }: Source): Markup | false {
  const lines = decided.map((each) => markup`<p class="notice">${decidedText(each)}</p>`)
  return lines.length > 0 && markup`<h2>${say('blind.title')}</h2><p class="muted">${say('blind.about')}</p>${lines}`
}

export function bodyOf(source: Source, previews: Previews): Markup {
  const { runs, release, skillName, isMasked, isRelease } = source
  const revision = (isRelease && release?.revision) || runs[0]?.revision
  return markup`<header><p class="muted">${say(isRelease ? 'record.release-heading' : 'record.heading')}</p><h1>${skillName} <small>${revision && revisionLabel(revision)}</small></h1></header>
${[...new Set(runs.map(({ label }) => label))].map((label) => label && markup`<p class="notice">${label}</p>`)}
${releaseSection(source)}
${runs.map((run) => runSection(run, source, previews))}${blindSection(source)}
<footer class="muted">${runs.map(({ id }) => `${say('record.run-id', { id })} `)}${say(isMasked ? 'record.masked' : 'record.unmasked')}</footer>`
}

/** One file with no script, which reads the same on screen and on paper. */
export function pageOf(title: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="${spoken.language}"><head><meta charset="utf-8">${new Markup(MARKS.html)}<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width"><title>${title}</title>
<style>${new Markup(STYLE)}</style></head><body><main>
${body}
</main></body></html>
`.text
}

export function render(source: Source): string {
  const { runs, skillName, isRelease } = source
  const [first] = runs
  const title =
    isRelease || !first
      ? say('record.release-title', { name: skillName })
      : say('record.run-title', { name: skillName, kind: kindOf(first), day: dayOf(first.startedAt) })
  return pageOf(title, bodyOf(source, new Previews(source)))
}
