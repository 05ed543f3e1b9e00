import { isSimulated } from '../../../../domain/judge/conversation'
import { judgeAttempt } from '../../../../domain/judge/judgement'
import { groupOf } from '../../../../domain/model/case'
import { eventsOf, replyOf, toldIn } from '../../../../domain/model/evidence'
import { ASPECTS } from '../../../../domain/model/expectation'
import { disagrees, type Review } from '../../../../domain/model/review'
import { shownRuling } from '../../../../domain/model/ruling'
import type { Attempt, Run, RunCase } from '../../../../domain/model/run'
import { revisionLabel } from '../../../../domain/model/skill'
import { clip } from '../../../../domain/model/words'
import { checklistOf } from '../../../../domain/results/ruled'
import { groupLabel } from '../../../../messages/case'
import { dialogueLines } from '../../../../messages/dialogue'
import { aspectLabel, detailText, expectationLabel } from '../../../../messages/expectation'
import { modelScoringText } from '../../../../messages/gallery'
import { whyText } from '../../../../messages/outcome'
import { sentences } from '../../../../messages/phrase'
import { rulingLabel, rulingLines } from '../../../../messages/ruling'
import { remarkText } from '../../../../messages/sampling'
import { say, words } from '../../../../messages/say'
import type { Bundle, Kept } from '../../../store/bundle'
import { block, inline } from '../../markdown-text'
import { attemptTitle, distinct, outcomeLine, reviewLabel, suggestedLabel } from '../../run-text'
import { joined, minuteOf } from '../../wording'

function reviewSection(review: Review, stands: boolean): string[] {
  const { verdict, score, criteria } = reviewLabel(review)
  const facts = say('record.md.review', {
    ...{ stands, verdict, score, hasScore: score !== '', criteria: inline(criteria), hasCriteria: criteria !== '' },
    ...{ tester: inline(review.tester), time: minuteOf(review.createdAt) },
  })
  const disagreement = disagrees(review) && say('record.md.disagreement', { verdict: suggestedLabel(review) })
  return [words(sentences(facts, disagreement)), ...(review.note ? [block(review.note)] : [])]
}

function modelLine({ scoring }: Kept['modelScorings'][number]): string {
  const { title, scores, reason } = modelScoringText(scoring)
  return inline(say('record.md.model-scores', { title, scores, reason }))
}

function rulingSection(attempt: Attempt): string[] {
  const ruling = shownRuling(attempt)
  if (!ruling) return []
  const lines = rulingLines(ruling, checklistOf(attempt.case)).map((line) => `- ${inline(line)}`)
  return [inline(rulingLabel(ruling)), lines.join('\n')].filter(Boolean)
}

function attemptSection(attempt: Attempt, title: string, kept: Kept | undefined): string[] {
  const judgement = judgeAttempt(attempt)
  const { expectations } = judgement
  const loads = eventsOf(attempt.evidence, 'skill-loaded').map(({ skill }) => skill)
  const why = whyText(judgement)
  const told = toldIn(attempt.evidence)
  const facts = [
    say('record.pair', { name: say('record.outcome'), text: outcomeLine(attempt) }),
    ...(why ? [say('record.reason', { text: inline(words(why.message)) })] : []),
    ...(loads.length > 0 ? [say('record.loads', { skills: inline(distinct(loads)) })] : []),
    ...(told?.hasDescription === false ? [remarkText('no-description').message] : []),
    ...ASPECTS.flatMap((aspect) => expectations.filter(({ group }) => group === aspect)).map((each) =>
      say('record.md.expectation', {
        label: inline(expectationLabel(each)),
        aspect: aspectLabel(each.group),
        result: say(`record.result.${each.result}`),
        detail: inline(detailText(each.detail)),
      }),
    ),
    say('record.pair', { name: say('record.version'), text: inline(revisionLabel(attempt.revision)) }),
  ]
  const turns = [...new Set(attempt.evidence.map(({ turn }) => turn))].flatMap((number) => {
    const turn = attempt.evidence.filter((event) => event.turn === number)
    const from = say(isSimulated(number, attempt.evidence) ? 'dialogue.user-said' : 'record.follow-up')
    const lines = (type: string): string[] =>
      turn.flatMap((event) => (event.type === type ? dialogueLines(event, turn) : []))
    const asked = lines('question-asked').join('\n')
    const followUps = number > 1 ? eventsOf(turn, 'prompt').flatMap(({ text }) => [from, block(text)]) : []
    return [
      ...followUps,
      ...(asked ? [block(asked)] : []),
      ...(replyOf(turn) ? [say('record.reply'), block(replyOf(turn))] : []),
      ...lines('user-decided'),
    ]
  })
  const reviews = attempt.reviews.flatMap((review) =>
    reviewSection(review, review === attempt.reviews.findLast(({ testerId }) => testerId === review.testerId)),
  )
  return [
    `#### ${title}`,
    facts.map((fact) => `- ${words(fact)}`).join('\n'),
    ...turns,
    ...reviews,
    ...rulingSection(attempt),
    ...(kept?.modelScorings.map(modelLine) ?? []),
  ]
}

export function caseSection(run: Run, entry: RunCase, index: number, kept: Bundle['kept']): string[] {
  const { prompt, expectedResult, source, note, tags, fixtures, workspace } = entry.case
  const where = entry.progress === 'removed' ? say('record.removed') : source && `${source.file}:${source.line}`
  return [
    `### ${index + 1}. ${inline(clip(prompt, 80))}`,
    say('record.sentence', { text: joined('comma', [groupLabel(groupOf(entry.case)), where && inline(where)]) }),
    block(prompt),
    ...(expectedResult ? [say('record.expected', { text: inline(expectedResult) })] : []),
    ...(note ? [say('record.reason', { text: inline(note) })] : []),
    ...(tags?.length ? [say('record.tags', { text: inline(distinct(tags)) })] : []),
    ...(fixtures?.length ? [say('record.fixtures', { text: inline(distinct(fixtures.map(({ path }) => path))) })] : []),
    ...(workspace ? [say('workspaces.record', { text: inline(clip(JSON.stringify(workspace.written), 500)) })] : []),
    ...entry.attempts.flatMap((attempt) =>
      attemptSection(attempt, attemptTitle(run, entry, attempt), kept[attempt.id]),
    ),
  ]
}
