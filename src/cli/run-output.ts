import type { Case } from '../domain/model/case'
import { nameAmong, type Column, type ColumnName } from '../domain/model/column'
import { tickOf, type Ruling } from '../domain/model/ruling'
import { revisionLabel } from '../domain/model/skill'
import { targetIn, targetsOf, type Target } from '../domain/model/target'
import { oneLine } from '../domain/model/words'
import { agentReports, type AgentReport } from '../domain/results/agent-report'
import { lacksBaseline } from '../domain/results/baseline'
import { passesNeeded } from '../domain/results/cell'
import type { Cheapest } from '../domain/results/cheapest'
import { namedRemarks } from '../domain/results/named-remarks'
import { explainExplicit, type Remark } from '../domain/results/remarks'
import {
  cellIn,
  countCells,
  haltOf,
  openSlots,
  resultsOfSampling,
  samplesIn,
  spareIn,
  standingSamples,
  type Sampling,
} from '../domain/results/sampling'
import { checklistOf } from '../domain/results/ruled'
import { cellLabel, cellReasons, quotedPrompt, targetLabel } from '../messages/cell'
import { cheapestText } from '../messages/cheapest'
import { figureRows } from '../messages/figures'
import { reasonText } from '../messages/outcome'
import { baselineAdvice, haltLabel, remarkText, sideLabel, verdictsLabel } from '../messages/sampling'
import { sentences } from '../messages/phrase'
import { rulingLabel, rulingLines } from '../messages/ruling'
import { say, words } from '../messages/say'
import { savingText } from '../messages/stopping'
import { clipped, columnWidth, labelled, type Row } from './columns'
import { printJudges } from './judges'
import { printDetails, problemLines, type Detail } from './library/table'
import { print } from './output'
import type { Ended } from './run-job'
import { printGrid } from './run-table'

const LABEL_WIDTH = 24
const SHOWN_CASES = 10
/** With more columns than this, they are one table. */
const MOST_BLOCKS = 2

function caseRow(sampling: Sampling, snapshot: Case, column: Column): Row {
  const cell = cellIn(sampling, snapshot, column)
  const { state, isFlaky, takenBy, precededBy, reason } = cell
  const explicit = standingSamples({ samples: samplesIn(sampling, snapshot.id, column) }).filter(
    ({ purpose }) => purpose === 'explicit',
  )
  // A halt is told once, after the cases. One side may be stored text and the other a phrase, so their words are compared.
  const isHalt =
    reason && sampling.halts.some(({ problem }) => words(problem.message) === words(reasonText(reason).message))
  const notes = [
    ...cellReasons(isHalt ? { ...cell, reason: null } : cell),
    ...(takenBy.length > 0 ? [say('cli.run.taken', { names: takenBy })] : []),
    ...(precededBy.length > 0 ? [say('cli.run.preceded', { names: precededBy })] : []),
    ...(passesNeeded(cell) === null ? [say('cli.run.known-answer')] : []),
    ...explicit.flatMap((sample) => {
      const shown = explainExplicit(sample)
      const problem = shown ? remarkText(shown) : sample.reason && reasonText(sample.reason)
      return problem && state !== 'pass' ? words(sentences(problem.message, problem.remedy)) : []
    }),
  ]
  const result = say('cli.run.result', { state, isFlaky, label: cellLabel(cell) })
  const count = spareIn(sampling, snapshot.id, column).length
  const label = count > 0 ? say('cli.comma', { first: result, second: say('stopping.mark', { count }) }) : result
  return [`  ${label}`, clipped(oneLine(snapshot.prompt), 91), ...[...new Set(notes)].map(oneLine)]
}

/** The cases that did not simply pass on a target. A halt explains those that it cut short, and is told apart. */
export function notableLines(sampling: Sampling, target: Target): string[] {
  const isHalted = haltOf(sampling.halts, target) !== undefined
  const notable = sampling.cases.filter((each) => {
    const { state, isFlaky } = cellIn(sampling, each, target)
    return isFlaky || state === 'fail' || (!isHalted && state !== 'pass' && state !== 'observed')
  })
  const rows = notable.slice(0, SHOWN_CASES).map((each) => caseRow(sampling, each, target))
  const count = notable.length - rows.length
  return [
    ...labelled(rows, 0).map((row) => row.replace(/^ {2}/gm, '')),
    ...(count > 0 ? [say('library.run.more', { count })] : []),
    ...(!isHalted && lacksBaseline(sampling, target) ? [say('library.run.lacks-baseline')] : []),
  ]
}

function printRemark(sampling: Sampling, kind: Remark, name: ColumnName): void {
  const { message, remedy } = remarkText(kind, name)
  const flag = say(kind === 'nothing-loaded' ? 'cli.run.try-explicit' : 'cli.run.try-descriptions')
  print(`\n  ${words(message)}`)
  // Each case has already shown what asking by name found.
  if (kind !== 'nothing-loaded' || !sampling.plan.sampling.explicit) print(`  ${words(sentences(remedy, flag))}`)
}

function printTogether(sampling: Sampling, reports: readonly AgentReport[]): void {
  printGrid(sampling, reports)
  printDetails(
    targetsOf(sampling.plan).flatMap((target, index): Detail[] => {
      const baseline = reports[index]?.baseline
      const all = [notableLines(sampling, target), baseline ? [baselineAdvice(baseline)] : []]
      return all.map((lines) => [targetLabel(target), lines])
    }),
  )
  for (const { kind, name } of namedRemarks(reports)) printRemark(sampling, kind, name)
}

export function printCheapest(cheapest: Cheapest | null): void {
  if (cheapest) print(`\n${problemLines(cheapestText(cheapest)).join('\n').trimEnd()}`)
}

function printAgent(sampling: Sampling, report: AgentReport): void {
  const { agent, model, baseline, remarks } = report
  const cases = sampling.cases.map((each) => caseRow(sampling, each, report))
  const figures = figureRows(report).map(({ name, value, detail }): Row => [
    `  ${name}`,
    detail ? say('cli.comma', { first: value, second: detail }) : value,
  ])
  if (baseline) {
    figures.push([`  ${say('cli.run.with-skill')}`, sideLabel(baseline.withSkill)])
    figures.push([`  ${say('cli.run.without-skill')}`, sideLabel(baseline.baseline)])
  }
  const width = columnWidth(
    [...cases, ...figures].map(([label]) => label),
    LABEL_WIDTH,
  )
  print(
    [
      `\n${targetLabel(targetIn(sampling.plan, { agent, askedModel: model ?? undefined }))}`,
      ...labelled(cases, width),
      '',
      ...labelled(figures, width),
    ].join('\n'),
  )
  if (baseline) print(`  ${baselineAdvice(baseline)}`)
  for (const kind of remarks) printRemark(sampling, kind, nameAmong(sampling.plan.agents, report))
}

export function staleWarning({ sampling: { revision }, stale }: Ended): string {
  return say('cli.run.stale', { count: stale.size, revision: revisionLabel(revision) })
}

export function printSaving(samplings: readonly Sampling[]): void {
  const saving = savingText(samplings)
  if (saving) print(words(sentences(saving, say('stopping.flag'))))
}

export function printSampling({ sampling, stale }: Ended): void {
  const reports = agentReports(sampling)
  if (reports.length > MOST_BLOCKS) printTogether(sampling, reports)
  else for (const report of reports) printAgent(sampling, report)
  for (const halt of sampling.halts) print(`\n${haltLabel(halt)}\n${words(halt.problem.remedy)}`)
  if (stale.size > 0) print(`\n${staleWarning({ sampling, stale })}`)
  if (!sampling.id) return
  const verdicts = verdictsLabel(countCells(resultsOfSampling(sampling)))
  print(`\n${say('cli.run.summary', { verdicts, id: sampling.id, revision: revisionLabel(sampling.revision) })}`)
  printSaving([sampling])
  const { unmade, unmeasured } = openSlots(sampling)
  if (unmade.length > 0) print(say('cli.run.resume', { count: unmade.length }))
  if (unmeasured.length > 0) print(say('cli.run.retry', { count: unmeasured.length }))
}

/** A model's answers, less those that say "met", and how far it is trusted. */
export function printRulings(sampling: Sampling, rulings: ReadonlyMap<string, Ruling>): void {
  printJudges(resultsOfSampling(sampling).judges)
  const ticks = sampling.samples.flatMap(({ id }) => rulings.get(id)?.items.map(tickOf) ?? [])
  const count = (tick: boolean | null): number => ticks.filter((each) => each === tick).length
  if (ticks.length > 0)
    print(`\n${say('ruling.cli.answers', { met: count(true), notMet: count(false), cannotTell: count(null) })}`)
  for (const snapshot of sampling.cases) {
    const own = sampling.plan.agents.flatMap((column) => samplesIn(sampling, snapshot.id, column))
    const lines = own
      .flatMap(({ id }) => rulings.get(id) ?? [])
      .flatMap((ruling) =>
        ruling.fault
          ? rulingLabel(ruling)
          : rulingLines(ruling, checklistOf(snapshot)).filter((_, index) => ruling.items[index]?.answer !== 'met'),
      )
    if (lines.length > 0) print([`  ${quotedPrompt(snapshot.prompt)}`, ...new Set(lines.map(oneLine))].join('\n    '))
  }
}
