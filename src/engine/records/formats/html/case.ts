import { isSimulated } from '../../../../domain/judge/conversation'
import { judgeAttempt } from '../../../../domain/judge/judgement'
import { diagnose } from '../../../../domain/judge/symptom'
import { groupOf } from '../../../../domain/model/case'
import { eventsOf, replyOf, type Evidence, type EvidenceEvent } from '../../../../domain/model/evidence'
import { groupBy } from '../../../../domain/model/group'
import { disagrees, lastOfEachTester, verdictGiven, type Review } from '../../../../domain/model/review'
import { shownRuling } from '../../../../domain/model/ruling'
import type { Attempt, Run, RunCase } from '../../../../domain/model/run'
import { clip } from '../../../../domain/model/words'
import { checklistOf } from '../../../../domain/results/ruled'
import { seconds } from '../../../../messages/amounts'
import { groupLabel } from '../../../../messages/case'
import { diagnosisLabel } from '../../../../messages/diagnosis'
import { dialogueFacts, dialogueLines } from '../../../../messages/dialogue'
import { detailText, expectationLabel } from '../../../../messages/expectation'
import { modelScoringText } from '../../../../messages/gallery'
import { mockSourceText, mockStepText } from '../../../../messages/mock'
import { whyText } from '../../../../messages/outcome'
import { rulingLabel, rulingLines } from '../../../../messages/ruling'
import { say, words } from '../../../../messages/say'
import type { Bundle, Kept } from '../../../store/bundle'
import { markup, type Markup } from '../../markup'
import { attemptTitle, outcomeLine, reviewLabel, suggestedLabel } from '../../run-text'
import { joined, minuteOf } from '../../wording'
import { chip } from './parts'
import { prose, type Previews } from './previews'

function step(event: EvidenceEvent, evidence: Evidence): Markup | string | null {
  const said = dialogueLines(event, evidence)
  if (said.length > 0) return markup`${said.map((line) => markup`<p class="text">${line}</p>`)}`
  if (event.type === 'skill-loaded')
    return say('record.step.loaded', { skill: event.skill, isOtherCopy: event.copy === 'other-copy' })
  if (event.type === 'skill-denied') return say('record.step.denied', { skill: event.skill })
  if (event.type === 'mock-called')
    return markup`${mockStepText(event)} <span class="muted">${mockSourceText(event)}</span>`
  if (event.type === 'left-workspace') return say('record.step.left', { folder: event.folder })
  if (event.type !== 'tool-call' || event.isSkillRequest) return null
  const result = eventsOf(evidence, 'tool-result').find(({ id }) => id === event.id)
  return markup`<code>${clip(event.summary, 200)}</code> → ${say('record.step.result', { status: result?.status })}${
    result?.output && markup`<pre>${clip(result.output.trim(), 600)}</pre>`
  }`
}

function reviewCard(review: Review): Markup {
  const { tester, createdAt, note } = review
  const { verdict, score, criteria } = reviewLabel(review)
  return markup`<div class="review">${chip({ tone: verdictGiven(review) ?? 'unvisited', text: `${verdict} ${score}`.trim() })}<b>${tester}</b> <span class="muted">${minuteOf(createdAt)}${criteria && ` · ${criteria}`}</span>${
    disagrees(review) &&
    markup`<p><b>${say('record.disagreement')}</b> ${say('record.evidence-suggested', { verdict: suggestedLabel(review) })}</p>`
  }${note && markup`<p class="text">${note}</p>`}</div>`
}

function modelCard({ scoring }: Kept['modelScorings'][number]): Markup {
  const { title, scores, reason } = modelScoringText(scoring)
  return markup`<div class="review"><b>${title}</b> <span class="muted">${scores}</span><p class="text">${reason}</p></div>`
}

function rulingCard(attempt: Attempt): Markup | undefined {
  const ruling = shownRuling(attempt)
  if (!ruling) return undefined
  const lines = rulingLines(ruling, checklistOf(attempt.case)).map((line) => markup`<p class="text">${line}</p>`)
  return markup`<div class="review"><b>${rulingLabel(ruling)}</b>${lines}</div>`
}

function attemptSection(
  attempt: Attempt,
  title: string,
  kept: Kept | undefined,
  previews: Previews,
  isFirst: boolean,
): Markup {
  const judgement = judgeAttempt(attempt)
  const { evidence, reviews, id } = attempt
  const { failure, expectations, result } = judgement
  const diagnosis = diagnose(attempt, judgement)
  const turns = [...groupBy(evidence, ({ turn }) => turn)].map(([number, turn]) => {
    const steps = turn.flatMap((event) => {
      const line = step(event, turn)
      return line ? markup`<li><span class="muted">${seconds(event.at)}</span><div>${line}</div></li>` : []
    })
    const followUps =
      number > 1 &&
      eventsOf(turn, 'prompt').map(
        ({ text }) =>
          markup`<p class="text"><b>${say(isSimulated(number, evidence) ? 'dialogue.user-said' : 'record.follow-up')}</b> ${text}</p>`,
      )
    return markup`${followUps}<ol class="steps">${steps}</ol>${replyOf(turn) && prose(replyOf(turn))}`
  })
  // A sample that passed like the first is one line on paper.
  const isOpen = isFirst || attempt.mode !== 'headless' || result !== 'pass' || reviews.length > 0
  const line = outcomeLine(attempt)
  const outcome =
    result === 'fail' && judgement.triggering !== 'fail' ? say('record.and-failed', { outcome: line }) : line
  return markup`<details ${isOpen && 'open'}><summary>${title} ${chip({ tone: result ?? 'unvisited', text: outcome })}</summary>
${[failure?.cause !== 'ended-at-load' && whyText(judgement)?.message, diagnosis && diagnosisLabel(diagnosis)].map((text) => text && markup`<p class="muted">${words(text)}</p>`)}${turns}
${previews.of(id, replyOf(evidence))}
<ul class="met">${expectations.map((each) => markup`<li>${chip({ tone: each.result, text: say(`record.result.${each.result}`) })}<div>${expectationLabel(each)} <span class="muted">${detailText(each.detail)}</span></div></li>`)}</ul>
<div class="reviews">${lastOfEachTester(reviews).map(reviewCard)}${rulingCard(attempt)}${kept?.modelScorings.map(modelCard)}</div></details>\n`
}

export function anchorOf({ id }: Run, index: number): string {
  return `case-${id.slice(0, 8)}-${index + 1}`
}

export function caseSection(run: Run, entry: RunCase, index: number, kept: Bundle['kept'], previews: Previews): Markup {
  const { prompt, expectedResult } = entry.case
  const kind = joined('comma', [groupLabel(groupOf(entry.case)), entry.progress === 'removed' && say('record.removed')])
  const attempts = entry.attempts.map((attempt, at) =>
    attemptSection(attempt, attemptTitle(run, entry, attempt), kept[attempt.id], previews, at === 0),
  )
  return markup`<article id="${anchorOf(run, index)}"><header><p class="muted">${index + 1} · ${kind}${expectedResult && ` · ${say('record.expected', { text: expectedResult })}`}</p><h3 class="text">${prompt}</h3>${dialogueFacts(entry.case).map((line) => markup`<p class="muted text">${line}</p>`)}</header>
${attempts.length > 0 ? attempts : markup`<p class="muted">${say('record.never-run')}</p>`}</article>\n`
}
