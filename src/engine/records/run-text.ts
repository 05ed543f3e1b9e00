import { judgeAttempt } from '../../domain/judge/judgement'
import { loadedAfterFollowUp } from '../../domain/judge/outcome'
import type { AgentId } from '../../domain/model/agent'
import { verdictGiven, type Review } from '../../domain/model/review'
import { meanScore } from '../../domain/model/rubric'
import type { Attempt, Run, RunCase } from '../../domain/model/run'
import { targetIn } from '../../domain/model/target'
import type { AgentReport } from '../../domain/results/agent-report'
import { cheapestOf } from '../../domain/results/cheapest'
import { namedRemarks } from '../../domain/results/named-remarks'
import { agentsOf, countCells, resultsOfSampling, samplingOf, type Sampling } from '../../domain/results/sampling'
import { isStale } from '../../domain/results/staleness'
import { summarise } from '../../domain/results/summary'
import { agentLabel } from '../../messages/agent'
import { statusLabel } from '../../messages/cell'
import { cheapestLine } from '../../messages/cheapest'
import { columnLabel } from '../../messages/column'
import { criteriaLabel, figureRows, meanLabel, rateLabel, shortScore } from '../../messages/figures'
import { rememberedLabel } from '../../messages/grant'
import { outcomeLabel } from '../../messages/outcome'
import { sentences } from '../../messages/phrase'
import { baselineAdvice, haltLabel, remarkText, sideLabel, verdictsLabel } from '../../messages/sampling'
import { effortLabel, setupLabel } from '../../messages/setup'
import { say, words } from '../../messages/say'
import { savingText } from '../../messages/stopping'
import { joined, minuteOf, withAside } from './wording'

// What the HTML and Markdown records both say of a run, as plain text.

export function distinct(values: readonly (string | null | undefined)[]): string {
  return [...new Set(values.filter(Boolean))].join(say('list.comma')) || say('record.unknown')
}

export function outcomeLine(attempt: Attempt): string {
  const { outcome, basis } = judgeAttempt(attempt)
  const isLate = loadedAfterFollowUp(attempt.evidence)
  return say('record.outcome-line', { outcome: outcomeLabel(outcome ?? 'not-measured'), basis, isLate })
}

export function attemptTitle(run: Run, entry: RunCase, attempt: Attempt): string {
  const { sample, purpose } = attempt
  const name = sample
    ? say('record.sample-name', { agent: columnLabel(targetIn(run.plan, attempt), run.plan.agents), number: sample })
    : say('record.attempt-name', { number: entry.attempts.indexOf(attempt) + 1 })
  return say('record.attempt-title', { name, purpose, isStale: isStale(attempt, entry.case, run.revision) })
}

function agentFacts({ agent, plan, cases }: Run): string[][] {
  const attempts = cases.flatMap((entry) => entry.attempts)
  const command = plan.agents[0]?.custom?.command.join(' ')
  const setup = [say('record.setup'), distinct(attempts.map((each) => each.setup && setupLabel(each.setup)))]
  if (agent === 'manual') return [[say('record.agent'), say('record.agent-manual')]]
  if (command) return [[say('record.agent'), say('record.agent-custom', { command })], setup]
  return [
    [say('record.agent'), `${agentLabel(agent)} ${distinct(attempts.map(({ agentVersion }) => agentVersion))}`],
    [say('figure.models'), distinct(attempts.map(({ model }) => model))],
    [say('figure.efforts'), distinct(attempts.map(({ effort }) => effortLabel(effort)))],
    setup,
  ]
}

export function rememberedIn({ plan }: Run): string[] {
  return plan.remembered?.map((each) => rememberedLabel(each, minuteOf)) ?? []
}

export function walkthroughFacts(run: Run): string[][] {
  const summary = summarise(run)
  const reviews = run.cases.flatMap((entry) => entry.attempts).flatMap((attempt) => attempt.reviews)
  const { reviewed, cases, statuses, meanScore: mean } = summary
  const rates = ['triggerRate', 'falseTriggerRate', 'fieldCompleteness', 'stepAdherence'] as const
  return [
    ...agentFacts(run),
    ...rememberedIn(run).map((text) => [say('grant.one'), text]),
    [say('record.tester'), distinct(reviews.map(({ tester }) => tester))],
    [say('record.reviewed'), say('record.reviewed-counts', { ...statuses, reviewed, cases })],
    ...rates.map((name) => [say(`figure.${name}`), rateLabel(summary[name])]),
    [say('figure.notMeasured'), say('record.attempts', { count: summary.notMeasured })],
    [say('figure.meanScore'), withAside(meanLabel(mean), say('count.cases', { count: mean.of }))],
    [say('record.disagreements'), String(summary.disagreements)],
  ]
}

export function samplingFacts(run: Run): string[][] {
  const sampling = samplingOf(run)
  const { samples, candidate } = sampling.plan.sampling
  const attempts = run.cases.flatMap((entry) => entry.attempts)
  const setupOf = (agent: AgentId): string =>
    distinct(attempts.map((each) => (each.agent === agent && each.setup ? setupLabel(each.setup) : null)))
  return [
    [say('record.samples'), say('record.samples-each', { count: samples, mayStop: run.plan.stopping !== undefined })],
    ...agentsOf(run).map((agent) => [say('record.setup-of', { agent: agentLabel(agent) }), setupOf(agent)]),
    ...(candidate ? [[say('record.candidate'), candidate]] : []),
    [say('record.verdicts'), verdictsLabel(countCells(resultsOfSampling(sampling)))],
  ]
}

export function figureTable(reports: readonly AgentReport[]): [header: string[], rows: string[][]] {
  const columns = reports.map((report) =>
    figureRows(report).map(({ name, value, detail }) => [name, joined('comma', [value, detail])] as const),
  )
  const rows = (columns[0] ?? []).map(([name], index) => [name, ...columns.map((column) => column[index]?.[1] ?? '')])
  return [['', ...reports.map((report) => columnLabel(report, reports))], rows]
}

export function baselineLines(reports: readonly AgentReport[]): string[] {
  return reports.flatMap(({ baseline, ...column }) =>
    baseline
      ? say('record.baseline-line', {
          agent: columnLabel(column, reports),
          withSkill: sideLabel(baseline.withSkill),
          without: sideLabel(baseline.baseline),
          advice: baselineAdvice(baseline),
        })
      : [],
  )
}

/** Which target is the cheapest, why it stopped early, and what explains an agent's misses. */
export function samplingNotes(sampling: Sampling, reports: readonly AgentReport[]): string[] {
  const remarks = namedRemarks(reports).map(({ kind, name }) => remarkText(kind, name))
  const cheapest = cheapestOf([sampling])
  const saving = savingText([sampling])
  return [
    ...(cheapest ? [cheapestLine(cheapest)] : []),
    ...(saving ? [saving] : []),
    ...sampling.halts.map(haltLabel),
    ...remarks.map(({ message, remedy }) => words(sentences(message, remedy))),
  ]
}

/** Its verdict and its own score. */
export function reviewLabel(review: Review): { verdict: string; score: string; criteria: string } {
  const { scoring, score } = review
  return {
    verdict: statusLabel(verdictGiven(review) ?? 'no-verdict'),
    score: shortScore(scoring ? meanScore(scoring.scores) : score),
    criteria: scoring ? criteriaLabel(scoring) : '',
  }
}

export function suggestedLabel({ suggested }: Review): string {
  return statusLabel(suggested ?? 'no-verdict')
}
