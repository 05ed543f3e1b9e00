import { GROUP_LABELS, groupOf } from '../../domain/case'
import { AGENT_NAMES, disagrees, effortLabel, type Run } from '../../domain/run'
import { setupLabel } from '../../domain/setup'
import { standingOf, STATUS_LABELS } from '../../domain/standing'
import { meanLabel, rateLabel } from '../../domain/statistics'
import { reviewedCount, summarise } from '../../domain/summary'
import { clip, counted } from '../../domain/words'
import { outcomeLine } from './markdown-case'
import { distinct, inline, table } from './markdown-text'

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
    ['Reviewed', `${reviewedCount(summary)} of ${summary.cases}: ${pass} pass, ${fail} fail, ${blocked} blocked`],
    ['Trigger rate', rateLabel(summary.triggerRate)],
    ['False-trigger rate', rateLabel(summary.falseTriggerRate)],
    ['Field completeness', rateLabel(summary.fieldCompleteness)],
    ['Step adherence', rateLabel(summary.stepAdherence)],
    ['Not measured', `${counted(summary.notMeasured, 'attempt')}, in neither rate`],
    ['Mean score', `${meanLabel(summary.meanScore)} (${counted(summary.meanScore.of, 'score')})`],
    ['Disagreements', String(summary.disagreements)],
  ]
}

export function walkthroughSections(run: Run): string[] {
  const rows = run.cases.map((entry, index) => {
    const { status, review, attempt } = standingOf(entry, run.revision)
    const verdict = STATUS_LABELS[status] + (review && disagrees(review) ? ` (suggested: ${review.suggested})` : '')
    const outcome = attempt ? outcomeLine(attempt) : ''
    const prompt = inline(clip(entry.case.prompt, 80))
    return [`${index + 1}`, prompt, GROUP_LABELS[groupOf(entry.case)], outcome, verdict, `${review?.score ?? ''}`]
  })
  return ['## Cases', table(['#', 'Prompt', 'Kind', 'Outcome', 'Verdict', 'Score'], rows)]
}
