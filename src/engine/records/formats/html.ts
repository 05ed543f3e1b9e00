import { AGENT_NAMES } from '../../../domain/model/agent'
import { groupOf } from '../../../domain/model/case'
import { groupBy } from '../../../domain/model/group'
import type { Run } from '../../../domain/model/run'
import { revisionLabel } from '../../../domain/model/skill'
import { intervalLabel, percent, wilson, type Rate } from '../../../domain/model/statistics'
import { clip } from '../../../domain/model/words'
import { agentReports, haltLabel } from '../../../domain/results/agent-report'
import { figuresOf } from '../../../domain/results/figures'
import { resultsOf, type CaseResult } from '../../../domain/results/results'
import { agentsOf, samplingOf, type Sampling } from '../../../domain/results/sampling'
import { summarise } from '../../../domain/results/summary'
import { groupLabel } from '../../../messages/case'
import type { Source } from '../source'
import { caseSection } from './html-case'
import { chip, facts, table } from './html-parts'
import { Previews } from './html-previews'
import { releaseSection } from './html-release'
import { markup, Markup } from './markup'
import STYLE from './record.css?raw'
import { minuteOf, partLabel } from './release-text'
import { baselineLines, figureTable, samplingFacts, walkthroughFacts } from './run-text'

/** It has no script, and fetches nothing. A frame inside it inherits this. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; media-src data:; base-uri 'none'; form-action 'none'"

function rateBar(name: string, rate: Rate): Markup {
  const [low, high] = wilson(rate) ?? [0, 0]
  const bar = markup`<i style="left:${low * 100}%;width:${(high - low) * 100}%"></i><u style="left:${(rate.count / rate.of) * 100}%"></u>`
  return markup`<div><span class="muted">${name}</span><strong>${percent(rate)}</strong><span class="bar">${rate.of > 0 && bar}</span><span class="muted">${rate.of > 0 ? `${rate.count} of ${rate.of}, 95% interval ${intervalLabel(rate)}` : 'Nothing measured'}</span></div>`
}

function rates(run: Run, sampling: Sampling | null): Markup {
  const bars = agentsOf(run).flatMap((agent) => {
    const { triggerRate, falseTriggerRate } = sampling ? figuresOf(sampling, agent) : summarise(run)
    return [
      rateBar(`Trigger rate, ${AGENT_NAMES[agent]}`, triggerRate),
      rateBar(`False-trigger rate, ${AGENT_NAMES[agent]}`, falseTriggerRate),
    ]
  })
  return markup`<div class="rates">${bars}</div>`
}

function caseTable(run: Run): Markup {
  const results = groupBy(resultsOf(run), (result) => result.case.id)
  const cell = ({ verdict, label, score }: CaseResult): Markup =>
    chip({ tone: verdict ?? 'unvisited', text: label + (score === null ? '' : ` · ${Number(score.toFixed(1))}`) })
  const rows = run.cases.flatMap(({ case: each }, index) => {
    const own = results.get(each.id)
    return own
      ? [
          [
            markup`<a href="#case-${index + 1}">${clip(each.prompt, 160)}</a>`,
            groupLabel(groupOf(each)),
            ...own.map(cell),
          ],
        ]
      : []
  })
  return table(['Case', 'Kind', ...agentsOf(run).map((agent) => AGENT_NAMES[agent])], rows)
}

function samplingSection(sampling: Sampling): Markup {
  const reports = agentReports(sampling)
  const remarks = reports.flatMap((report) =>
    report.remarks.map(({ problem }) => `${problem.message} ${problem.remedy}`),
  )
  const notes = [...sampling.halts.map(haltLabel), ...remarks, ...baselineLines(reports)]
  return markup`${notes.map((note) => markup`<p class="notice">${note}</p>`)}${table(...figureTable(reports))}`
}

/** One file with no script, which reads the same on screen and on paper. */
export function htmlRecord(source: Source): string {
  const { run, release, isMasked } = source
  const sampling = run.kind === 'sampling' ? samplingOf(run) : null
  const kind = sampling ? 'Sampling' : run.plan.leavesOut ? 'Retest' : 'Walkthrough'
  const part = partLabel(run, release?.cases.map((each) => each.case) ?? [])
  const previews = new Previews(source)
  const about = [
    ['Finished', run.finishedAt ? minuteOf(run.finishedAt) : 'not finished'],
    ...(sampling ? samplingFacts(run) : walkthroughFacts(run)),
  ]
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width"><title>${run.skillName}: ${kind.toLowerCase()} of ${run.startedAt.slice(0, 10)}</title>
<style>${new Markup(STYLE)}</style></head><body><main>
<header><p class="muted">Skillwalk record</p><h1>${run.skillName} <small>${revisionLabel(run.revision)}</small></h1></header>
${run.label && markup`<p class="notice">${run.label}</p>`}
${releaseSection(source)}
<h2>${kind} of ${minuteOf(run.startedAt)}</h2>
${part && markup`<p class="notice">${part}</p>`}${rates(run, sampling)}${facts(about)}
${run.plan.setup.rule && markup`<p class="muted">The routing rule:</p><pre>${run.plan.setup.rule}</pre>`}
${caseTable(run)}${sampling && samplingSection(sampling)}
<h2>Evidence</h2>
${run.cases.map((entry, index) => caseSection(run, entry, index, previews))}
<footer class="muted">Run ${run.id}. ${isMasked ? 'Tokens, keys and the home path are masked, except inside pictures.' : 'Nothing is masked.'}</footer>
</main></body></html>
`.text
}
