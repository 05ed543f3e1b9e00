import { judgeAttempt } from '../../../../domain/judge/judgement'
import { groupOf } from '../../../../domain/model/case'
import { eventsOf, replyOf, toldIn } from '../../../../domain/model/evidence'
import { ASPECTS } from '../../../../domain/model/expectation'
import { disagrees, type Review } from '../../../../domain/model/review'
import type { Attempt, Run, RunCase } from '../../../../domain/model/run'
import { revisionLabel } from '../../../../domain/model/skill'
import { clip } from '../../../../domain/model/words'
import { groupLabel } from '../../../../messages/case'
import { detailText, expectationLabel } from '../../../../messages/expectation'
import { modelScoringText } from '../../../../messages/gallery'
import { whyText } from '../../../../messages/outcome'
import { remarkText } from '../../../../messages/sampling'
import { words } from '../../../../messages/say'
import type { Bundle, Kept } from '../../../store/bundle'
import { block, inline } from '../../markdown-text'
import { attemptTitle, distinct, outcomeLine, reviewLabel } from '../../run-text'

function reviewSection(review: Review, stands: boolean): string[] {
  const { verdict, score, criteria } = reviewLabel(review)
  const facts = [
    `${stands ? 'Review' : 'Replaced review'}: **${verdict}**`,
    score && `, score ${score}`,
    criteria && ` (${inline(criteria)})`,
    `, by ${inline(review.tester)} at ${review.createdAt}.`,
    disagrees(review) ? ` **Disagreement:** the suggested verdict was ${review.suggested}.` : '',
  ]
  return [facts.join(''), ...(review.note ? [block(review.note)] : [])]
}

function modelLine({ scoring }: Kept['modelScorings'][number]): string {
  const { title, scores, reason } = modelScoringText(scoring)
  return inline(`${title}: ${scores}. ${reason}`)
}

function attemptSection(attempt: Attempt, title: string, kept: Kept | undefined): string[] {
  const judgement = judgeAttempt(attempt)
  const { expectations } = judgement
  const loads = eventsOf(attempt.evidence, 'skill-loaded').map(({ skill }) => skill)
  const why = whyText(judgement)
  const told = toldIn(attempt.evidence)
  const facts = [
    `Outcome: ${outcomeLine(attempt)}`,
    ...(why ? [`Reason: ${inline(words(why.message))}`] : []),
    ...(loads.length > 0 ? [`Skills loaded, in order: ${inline(distinct(loads))}`] : []),
    ...(told?.hasDescription === false ? [remarkText('no-description').message] : []),
    ...ASPECTS.flatMap((aspect) => expectations.filter(({ group }) => group === aspect)).map(
      (each) =>
        `${inline(expectationLabel(each))} (${each.group}): **${each.result}**. ${inline(detailText(each.detail))}`,
    ),
    `Revision: ${inline(revisionLabel(attempt.revision))}`,
  ]
  const turns = [...new Set(attempt.evidence.map(({ turn }) => turn))].flatMap((number) => {
    const turn = attempt.evidence.filter((event) => event.turn === number)
    const followUps = number > 1 ? eventsOf(turn, 'prompt').flatMap(({ text }) => ['Follow-up:', block(text)]) : []
    return [...followUps, ...(replyOf(turn) ? ['Reply:', block(replyOf(turn))] : [])]
  })
  const reviews = attempt.reviews.flatMap((review) =>
    reviewSection(review, review === attempt.reviews.findLast(({ testerId }) => testerId === review.testerId)),
  )
  return [
    `#### ${title}`,
    facts.map((fact) => `- ${words(fact)}`).join('\n'),
    ...turns,
    ...reviews,
    ...(kept?.modelScorings.map(modelLine) ?? []),
  ]
}

export function caseSection(run: Run, entry: RunCase, index: number, kept: Bundle['kept']): string[] {
  const { prompt, expectedResult, source, note, tags, fixtures } = entry.case
  const where =
    entry.progress === 'removed' ? 'since removed from the case files' : source && `${source.file}:${source.line}`
  return [
    `### ${index + 1}. ${inline(clip(prompt, 80))}`,
    `${groupLabel(groupOf(entry.case))}${where ? `, ${inline(where)}` : ''}.`,
    block(prompt),
    ...(expectedResult ? [`Expected: ${inline(expectedResult)}`] : []),
    ...(note ? [`Reason: ${inline(note)}`] : []),
    ...(tags?.length ? [`Tags: ${inline(distinct(tags))}`] : []),
    ...(fixtures?.length ? [`Fixtures: ${inline(distinct(fixtures.map(({ path }) => path)))}`] : []),
    ...entry.attempts.flatMap((attempt) =>
      attemptSection(attempt, attemptTitle(run, entry, attempt), kept[attempt.id]),
    ),
  ]
}
