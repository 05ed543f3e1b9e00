import { GROUP_LABELS, groupOf } from '../../domain/case'
import { NO_DESCRIPTION } from '../../domain/diagnosis'
import { eventsOf, replyOf, toldIn } from '../../domain/evidence'
import { ASPECTS, expectationLabel } from '../../domain/expectations'
import { judgeAttempt } from '../../domain/judgement'
import { loadedAfterFollowUp, OUTCOME_LABELS } from '../../domain/outcome'
import {
  AGENT_NAMES,
  disagrees,
  PURPOSE_LABELS,
  type Attempt,
  type Review,
  type Run,
  type RunCase,
} from '../../domain/run'
import { revisionLabel } from '../../domain/skill'
import { isStale, STATUS_LABELS } from '../../domain/standing'
import { clip } from '../../domain/words'
import { block, distinct, inline } from './markdown-text'

const BASIS = { observed: '', inferred: ' (inferred from a file read)', stated: ' (the tester’s word, not evidence)' }

export function outcomeLine(attempt: Attempt): string {
  const { outcome, basis } = judgeAttempt(attempt)
  const later = loadedAfterFollowUp(attempt.evidence) ? '; loaded after follow-up' : ''
  return OUTCOME_LABELS[outcome ?? 'not-measured'] + BASIS[basis] + later
}

function reviewSection(review: Review, stands: boolean): string[] {
  const facts = [
    `${stands ? 'Review' : 'Replaced review'}: **${STATUS_LABELS[review.verdict]}**`,
    review.score === null ? '' : `, score ${review.score}`,
    review.scoring
      ? ` (${inline(review.scoring.rubric.map(({ name }, index) => `${name} ${review.scoring?.scores[index]}`).join(', '))})`
      : '',
    `, by ${inline(review.tester)} at ${review.createdAt}.`,
    disagrees(review) ? ` **Disagreement:** the suggested verdict was ${review.suggested}.` : '',
  ]
  return [facts.join(''), ...(review.note ? [block(review.note)] : [])]
}

function attemptSection(attempt: Attempt, title: string): string[] {
  const { reason, failure, expectations } = judgeAttempt(attempt)
  const loads = eventsOf(attempt.evidence, 'skill-loaded').map(({ skill }) => skill)
  const why = reason ?? failure
  const told = toldIn(attempt.evidence)
  const facts = [
    `Outcome: ${outcomeLine(attempt)}`,
    ...(why ? [`Reason: ${inline(why.message)}`] : []),
    ...(loads.length > 0 ? [`Skills loaded, in order: ${inline(distinct(loads))}`] : []),
    ...(told?.hasDescription === false ? [NO_DESCRIPTION.message] : []),
    ...ASPECTS.flatMap((aspect) => expectations.filter(({ group }) => group === aspect)).map(
      (each) => `${inline(expectationLabel(each))} (${each.group}): **${each.result}**. ${inline(each.detail)}`,
    ),
    `Revision: ${inline(revisionLabel(attempt.revision))}`,
  ]
  const turns = [...new Set(attempt.evidence.map(({ turn }) => turn))].flatMap((number) => {
    const turn = attempt.evidence.filter((event) => event.turn === number)
    const followUps = number > 1 ? eventsOf(turn, 'prompt').flatMap(({ text }) => ['Follow-up:', block(text)]) : []
    return [...followUps, ...(replyOf(turn) ? ['Reply:', block(replyOf(turn))] : [])]
  })
  const reviews = attempt.reviews.flatMap((review) =>
    reviewSection(review, review === attempt.reviews.findLast(({ tester }) => tester === review.tester)),
  )
  return [`#### ${title}`, facts.map((fact) => `- ${fact}`).join('\n'), ...turns, ...reviews]
}

export function attemptTitle(run: Run, entry: RunCase, attempt: Attempt): string {
  const name = attempt.sample
    ? `${AGENT_NAMES[attempt.agent]}, sample ${attempt.sample}`
    : `Attempt ${entry.attempts.indexOf(attempt) + 1}`
  const purpose = attempt.purpose === 'test' ? '' : `: ${PURPOSE_LABELS[attempt.purpose].toLowerCase()}`
  return `${name}${purpose}${isStale(attempt, entry.case, run.revision) ? ' (stale)' : ''}`
}

export function caseSection(run: Run, entry: RunCase, index: number): string[] {
  const { prompt, expectedResult, source, note, tags, fixtures } = entry.case
  const where =
    entry.progress === 'removed' ? 'since removed from the case files' : source && `${source.file}:${source.line}`
  return [
    `### ${index + 1}. ${inline(clip(prompt, 80))}`,
    `${GROUP_LABELS[groupOf(entry.case)]}${where ? `, ${inline(where)}` : ''}.`,
    block(prompt),
    ...(expectedResult ? [`Expected: ${inline(expectedResult)}`] : []),
    ...(note ? [`Reason: ${inline(note)}`] : []),
    ...(tags?.length ? [`Tags: ${inline(distinct(tags))}`] : []),
    ...(fixtures?.length ? [`Fixtures: ${inline(distinct(fixtures.map(({ path }) => path)))}`] : []),
    ...entry.attempts.flatMap((attempt) => attemptSection(attempt, attemptTitle(run, entry, attempt))),
  ]
}
