import type { CaseAnswer } from '../model/case'
import { answerTo } from '../model/dialogue'
import { eventsOf, exchangesOf } from '../model/evidence'
import type { Attempt } from '../model/run'
import { oneLine } from '../model/words'

export interface Replay {
  readonly followUps: readonly string[]
  readonly answers: readonly CaseAnswer[]
}

/** All that the user said in an attempt, up to its first turn that did not complete. Null if its case says as much already. */
export function replayOf({ case: snapshot, evidence }: Pick<Attempt, 'case' | 'evidence'>): Replay | null {
  const ends = eventsOf(evidence, 'turn-ended')
  const last = (ends.find(({ failure }) => failure)?.turn ?? ends.length + 1) - 1
  const events = evidence.filter(({ turn }) => turn <= last)
  const followUps = eventsOf(events, 'prompt').flatMap(({ turn, text }) => (turn > 1 ? text.trim() : []))
  const { answers: written = [], followUps: scripted = [] } = snapshot
  const given = events
    .flatMap((event) => exchangesOf(event, events))
    .flatMap(({ question, answer }) =>
      answer && answerTo(question, written) === undefined ? { question: oneLine(question.text), answer } : [],
    )
  const added = [...new Map(given.map((each) => [JSON.stringify(each), each])).values()]
  const isNew = added.length > 0 || followUps.some((text, index) => oneLine(text) !== oneLine(scripted[index] ?? ''))
  return isNew ? { followUps, answers: [...written, ...added] } : null
}
