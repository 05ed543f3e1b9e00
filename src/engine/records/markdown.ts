import { GROUP_LABELS, groupOf } from '../../domain/case'
import { eventsOf, replyOf } from '../../domain/evidence'
import { expectationLabel } from '../../domain/expectations'
import { judgeAttempt } from '../../domain/judgement'
import { loadedAfterFollowUp, OUTCOME_LABELS } from '../../domain/outcome'
import { AGENT_NAMES, disagrees, type Attempt, type Review, type Run, type RunCase } from '../../domain/run'
import { revisionLabel } from '../../domain/skill'
import { isStale, standingOf, STATUS_LABELS } from '../../domain/standing'
import { meanLabel, rateLabel } from '../../domain/statistics'
import { reviewedCount, summarise } from '../../domain/summary'
import { clip, counted, oneLine } from '../../domain/words'

const BASIS = { observed: '', inferred: ' (inferred from a file read)', stated: ' (the tester’s word, not evidence)' }

/** Text from a user or a model, on one line, that no renderer takes for markup. */
function inline(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|~&$#]|:(?=\/\/)/g, '\\$&')
}

function block(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}text\n${text}\n${fence}`
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

function distinct(values: readonly (string | null | undefined)[]): string {
  return inline([...new Set(values.filter(Boolean))].join(', ')) || 'not known'
}

function outcomeLine(attempt: Attempt): string {
  const { outcome, basis } = judgeAttempt(attempt)
  const later = loadedAfterFollowUp(attempt.evidence) ? '; loaded after follow-up' : ''
  return OUTCOME_LABELS[outcome ?? 'not-measured'] + BASIS[basis] + later
}

function reviewSection(review: Review, stands: boolean): string[] {
  const facts = [
    `${stands ? 'Review' : 'Replaced review'}: **${STATUS_LABELS[review.verdict]}**`,
    review.score === null ? '' : `, score ${review.score}`,
    `, by ${inline(review.tester)} at ${review.createdAt}.`,
    disagrees(review) ? ` **Disagreement:** the suggested verdict was ${review.suggested}.` : '',
  ]
  return [facts.join(''), ...(review.note ? [block(review.note)] : [])]
}

function attemptSection(attempt: Attempt, title: string): string[] {
  const { reason, failure, expectations } = judgeAttempt(attempt)
  const loads = eventsOf(attempt.evidence, 'skill-loaded').map(({ skill }) => skill)
  const why = reason ?? failure
  const facts = [
    `Outcome: ${outcomeLine(attempt)}`,
    ...(why ? [`Reason: ${inline(why.message)}`] : []),
    ...(loads.length > 0 ? [`Skills loaded: ${distinct(loads)}`] : []),
    ...expectations.map((each) => `${inline(expectationLabel(each))}: **${each.result}**. ${inline(each.detail)}`),
    `Revision: ${inline(revisionLabel(attempt.revision))}`,
  ]
  const turns = [...new Set(attempt.evidence.map(({ turn }) => turn))].flatMap((number) => {
    const turn = attempt.evidence.filter((event) => event.turn === number)
    const followUps = number > 1 ? eventsOf(turn, 'prompt').flatMap(({ text }) => ['Follow-up:', block(text)]) : []
    return [...followUps, ...(replyOf(turn) ? ['Reply:', block(replyOf(turn))] : [])]
  })
  const reviews = attempt.reviews.flatMap((review) => reviewSection(review, review === attempt.reviews.at(-1)))
  return [`#### ${title}`, facts.map((fact) => `- ${fact}`).join('\n'), ...turns, ...reviews]
}

function caseSection(run: Run, entry: RunCase, index: number): string[] {
  const { prompt, expectedResult, source } = entry.case
  const where =
    entry.progress === 'removed' ? 'since removed from the case files' : source && `${source.file}:${source.line}`
  return [
    `### ${index + 1}. ${inline(clip(prompt, 80))}`,
    `${GROUP_LABELS[groupOf(entry.case)]}${where ? `, ${inline(where)}` : ''}.`,
    block(prompt),
    ...(expectedResult ? [`Expected: ${inline(expectedResult)}`] : []),
    ...entry.attempts.flatMap((attempt, number) =>
      attemptSection(attempt, `Attempt ${number + 1}${isStale(attempt, entry.case, run.revision) ? ' (stale)' : ''}`),
    ),
  ]
}

function facts(run: Run): string[][] {
  const summary = summarise(run)
  const attempts = run.cases.flatMap((entry) => entry.attempts)
  const setups = attempts.map(({ setup }) => setup && `${setup.kind}; not hidden: ${setup.notHidden.join(', ')}`)
  const { pass, fail, blocked } = summary.statuses
  const agent =
    run.agent === 'manual'
      ? [['Agent', 'Manual: every outcome and reply is the tester’s word']]
      : [
          ['Agent', `${AGENT_NAMES[run.agent]} ${distinct(attempts.map(({ agentVersion }) => agentVersion))}`],
          ['Model', distinct(attempts.map(({ model }) => model))],
          ['Set-up', distinct(setups)],
        ]
  return [
    ['Revision', inline(revisionLabel(run.revision))],
    ...agent,
    ['Tester', distinct(attempts.flatMap(({ reviews }) => reviews.map(({ tester }) => tester)))],
    ['Started', run.startedAt],
    ['Finished', run.finishedAt ?? 'not finished'],
    ['Reviewed', `${reviewedCount(summary)} of ${summary.cases}: ${pass} pass, ${fail} fail, ${blocked} blocked`],
    ['Trigger rate', rateLabel(summary.triggerRate)],
    ['False-trigger rate', rateLabel(summary.falseTriggerRate)],
    ['Not measured', `${counted(summary.notMeasured, 'attempt')}, in neither rate`],
    ['Mean score', `${meanLabel(summary.meanScore)} (${counted(summary.meanScore.of, 'score')})`],
    ['Disagreements', String(summary.disagreements)],
  ]
}

export function markdownRecord(run: Run): string {
  const rows = run.cases.map((entry, index) => {
    const { status, review, attempt } = standingOf(entry, run.revision)
    const verdict = STATUS_LABELS[status] + (review && disagrees(review) ? ` (suggested: ${review.suggested})` : '')
    const outcome = attempt ? outcomeLine(attempt) : ''
    const prompt = inline(clip(entry.case.prompt, 80))
    return [`${index + 1}`, prompt, GROUP_LABELS[groupOf(entry.case)], outcome, verdict, `${review?.score ?? ''}`]
  })
  const sections = [
    `# Walkthrough of ${inline(run.skillName)}`,
    ...(run.label ? [`> **${inline(run.label)}**`] : []),
    table(['Run', run.id], facts(run)),
    '## Cases',
    table(['#', 'Prompt', 'Kind', 'Outcome', 'Verdict', 'Score'], rows),
    ...run.cases.flatMap((entry, index) => caseSection(run, entry, index)),
  ]
  return `${sections.join('\n\n')}\n`
}
