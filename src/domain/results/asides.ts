import { scriptOf } from '../judge/conversation'
import { isQuestionTool } from '../model/dialogue'
import { eventsOf, type Evidence } from '../model/evidence'
import { disagrees, lastOfEachTester, type Verdict } from '../model/review'
import type { Attempt } from '../model/run'
import { lacksOutcome } from './walking'

/** What a tester did in an attempt or said of it, which its verdict does not show. */
export type Aside =
  | { readonly code: 'granted' | 'refused' | 'asked'; readonly tool: string }
  | { readonly code: 'follow-up' | 'note'; readonly text: string }
  | { readonly code: 'override'; readonly verdict: Verdict; readonly suggested: Verdict }
  | { readonly code: 'no-outcome' }

/** No agent reports the answer itself, so it is read from what became of the call. */
function answerIn(after: Evidence): 'granted' | 'refused' | 'asked' {
  const end = after.findIndex(({ type }) => type === 'permission-asked' || type === 'turn-ended')
  const events = end < 0 ? after : after.slice(0, end)
  const results = eventsOf(events, 'tool-result')
  if (results.some(({ status }) => status === 'denied') || eventsOf(events, 'skill-denied').length > 0) return 'refused'
  return results.length > 0 || eventsOf(events, 'skill-loaded').length > 0 ? 'granted' : 'asked'
}

export function asidesOf(attempt: Attempt): Aside[] {
  const { evidence, reviews } = attempt
  const { messages } = scriptOf(attempt.case, evidence)
  const done = evidence.flatMap((event, index): Aside[] => {
    if (event.type === 'permission-asked' && !isQuestionTool(event.tool))
      return [{ code: answerIn(evidence.slice(index + 1)), tool: event.tool }]
    const isTesters = event.type === 'prompt' && event.turn > 1 && !messages.includes(event.text)
    return isTesters ? [{ code: 'follow-up', text: event.text }] : []
  })
  const said = lastOfEachTester(reviews).flatMap((review): Aside[] => {
    const { verdict, suggested, note } = review
    return [
      ...(suggested && disagrees(review) ? [{ code: 'override', verdict, suggested } as const] : []),
      ...(note.trim() ? [{ code: 'note', text: note } as const] : []),
    ]
  })
  const isOwed = lacksOutcome(attempt) && lastOfEachTester(reviews).some(({ verdict }) => verdict !== 'blocked')
  return [...(isOwed ? [{ code: 'no-outcome' } as const] : []), ...done, ...said]
}
