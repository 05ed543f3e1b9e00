import { judgeAttempt } from '../../domain/judge/judgement'
import { loadedAfterFollowUp } from '../../domain/judge/outcome'
import { AGENT_NAMES, type AgentId } from '../../domain/model/agent'
import { verdictGiven, type Review } from '../../domain/model/review'
import { meanScore } from '../../domain/model/rubric'
import type { Attempt, Run, RunCase } from '../../domain/model/run'
import type { AgentReport } from '../../domain/results/agent-report'
import { agentsOf, countCells, resultsOfSampling, samplingOf, type Sampling } from '../../domain/results/sampling'
import { isStale } from '../../domain/results/staleness'
import { summarise } from '../../domain/results/summary'
import { counted } from '../../messages/amounts'
import { statusLabel } from '../../messages/cell'
import { criteriaLabel, figureRows, meanLabel, rateLabel, shortScore } from '../../messages/figures'
import { outcomeLabel } from '../../messages/outcome'
import { baselineAdvice, haltLabel, remarkText, sideLabel, verdictsLabel } from '../../messages/sampling'
import { effortLabel, purposeLabel, setupLabel } from '../../messages/setup'
import { words } from '../../messages/say'

// What the HTML and Markdown records both say of a run, as plain text.

export function distinct(values: readonly (string | null | undefined)[]): string {
  return [...new Set(values.filter(Boolean))].join(', ') || 'not known'
}

const BASIS = { observed: '', inferred: ' (inferred from a file read)', stated: ' (the tester’s word, not evidence)' }

export function outcomeLine(attempt: Attempt): string {
  const { outcome, basis } = judgeAttempt(attempt)
  const later = loadedAfterFollowUp(attempt.evidence) ? '; loaded after follow-up' : ''
  return outcomeLabel(outcome ?? 'not-measured') + BASIS[basis] + later
}

export function attemptTitle(run: Run, entry: RunCase, attempt: Attempt): string {
  const name = attempt.sample
    ? `${AGENT_NAMES[attempt.agent]}, sample ${attempt.sample}`
    : `Attempt ${entry.attempts.indexOf(attempt) + 1}`
  const purpose = attempt.purpose === 'test' ? '' : `: ${purposeLabel(attempt.purpose).toLowerCase()}`
  return `${name}${purpose}${isStale(attempt, entry.case, run.revision) ? ' (stale)' : ''}`
}

function agentFacts({ agent, plan, cases }: Run): string[][] {
  const attempts = cases.flatMap((entry) => entry.attempts)
  const command = plan.agents[0]?.custom?.command.join(' ')
  const setup = ['Set-up', distinct(attempts.map((each) => each.setup && setupLabel(each.setup)))]
  if (agent === 'manual') return [['Agent', 'Manual: every outcome and reply is the tester’s word']]
  if (command) return [['Agent', `Custom (${command}): every outcome and reply is the tester’s word`], setup]
  return [
    ['Agent', `${AGENT_NAMES[agent]} ${distinct(attempts.map(({ agentVersion }) => agentVersion))}`],
    ['Model', distinct(attempts.map(({ model }) => model))],
    ['Reasoning effort', distinct(attempts.map(({ effort }) => effortLabel(effort)))],
    setup,
  ]
}

export function walkthroughFacts(run: Run): string[][] {
  const summary = summarise(run)
  const reviews = run.cases.flatMap((entry) => entry.attempts).flatMap((attempt) => attempt.reviews)
  const { pass, fail, blocked } = summary.statuses
  return [
    ...agentFacts(run),
    ['Tester', distinct(reviews.map(({ tester }) => tester))],
    ['Reviewed', `${summary.reviewed} of ${summary.cases}: ${pass} pass, ${fail} fail, ${blocked} blocked`],
    ['Trigger rate', rateLabel(summary.triggerRate)],
    ['False-trigger rate', rateLabel(summary.falseTriggerRate)],
    ['Field completeness', rateLabel(summary.fieldCompleteness)],
    ['Step adherence', rateLabel(summary.stepAdherence)],
    ['Not measured', `${counted(summary.notMeasured, 'attempt')}`],
    ['Mean score', `${meanLabel(summary.meanScore)} (${counted(summary.meanScore.of, 'case')})`],
    ['Disagreements', String(summary.disagreements)],
  ]
}

export function samplingFacts(run: Run): string[][] {
  const sampling = samplingOf(run)
  const attempts = run.cases.flatMap((entry) => entry.attempts)
  const setupOf = (agent: AgentId): string =>
    distinct(attempts.map((each) => (each.agent === agent && each.setup ? setupLabel(each.setup) : null)))
  return [
    ['Samples', `${sampling.plan.sampling.samples} of each case on each agent`],
    ...agentsOf(run).map((agent) => [`Set-up of ${AGENT_NAMES[agent]}`, setupOf(agent)]),
    ...(sampling.plan.sampling.candidate ? [['Candidate description', sampling.plan.sampling.candidate]] : []),
    ['Verdicts', verdictsLabel(countCells(resultsOfSampling(sampling)))],
  ]
}

export function figureTable(reports: readonly AgentReport[]): [header: string[], rows: string[][]] {
  const columns = reports.map((report) =>
    figureRows(report).map(({ name, value, detail }) => [name, detail ? `${value}, ${detail}` : value] as const),
  )
  const rows = (columns[0] ?? []).map(([name], index) => [name, ...columns.map((column) => column[index]?.[1] ?? '')])
  return [['', ...reports.map(({ agent }) => AGENT_NAMES[agent])], rows]
}

export function baselineLines(reports: readonly AgentReport[]): string[] {
  return reports.flatMap(({ agent, baseline }) =>
    baseline
      ? `${AGENT_NAMES[agent]}. With the skill: ${sideLabel(baseline.withSkill)}. Without: ${sideLabel(baseline.baseline)}. ${baselineAdvice(baseline)}`
      : [],
  )
}

/** Why it stopped early, and what explains an agent's misses. */
export function samplingNotes({ halts }: Sampling, reports: readonly AgentReport[]): string[] {
  const remarks = reports.flatMap(({ agent, remarks }) => remarks.map((remark) => remarkText(remark, agent)))
  return [...halts.map(haltLabel), ...remarks.map(({ message, remedy }) => `${words(message)} ${words(remedy)}`)]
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
