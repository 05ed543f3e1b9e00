import type { Case } from '../model/case'
import {
  eventsOf,
  firstTurn,
  isReplyCut,
  lastOfAgent,
  replyOf,
  type Evidence,
  type Failure,
  type FailureCause,
} from '../model/evidence'
import { isBlank } from '../model/words'

/** A failure that is not recorded as an event: the case's follow-ups did not go as written. */
export interface FollowUpFailure {
  readonly cause: FailureCause
  readonly code: 'other-follow-up' | 'not-followed-up'
}

/** The turns that a case scripts: its prompt, and each of its follow-ups. Later ones are the tester's own. */
export interface Conversation {
  readonly events: Evidence
  /** Of the last of those turns. */
  readonly reply: string
  readonly isComplete: boolean
  /** The turns completed, but with no reply, as when a provider drops it, or with one that was not kept whole. */
  readonly flaw: 'empty' | 'cut' | null
  /** Why it will never complete. */
  readonly failure: Failure | FollowUpFailure | null
  /** The tester reported the outcome, so there is no other evidence. */
  readonly isStated: boolean
}

const OTHER_FOLLOW_UP: FollowUpFailure = { cause: 'interrupted', code: 'other-follow-up' }
const NOT_FOLLOWED_UP: FollowUpFailure = { cause: 'cancelled', code: 'not-followed-up' }

export function isSameText(a: string, b: string): boolean {
  const squash = (text: string): string => text.normalize('NFC').replace(/[\s\p{Cc}]+/gu, '')
  return squash(a) === squash(b)
}

/** Whether Skillwalk broke the attempt off. */
export function isCutOff({ failure }: Pick<Conversation, 'failure'>): boolean {
  return failure !== null && 'isCutOff' in failure && failure.isCutOff === true
}

/** `isOver` says that no more evidence will come. */
export function conversationOf(
  { followUps = [] }: Pick<Case, 'followUps'>,
  evidence: Evidence,
  isOver = false,
): Conversation {
  const isStated = eventsOf(firstTurn(evidence), 'stated').length > 0
  const turns = isStated ? 1 : followUps.length + 1
  const strayed = eventsOf(evidence, 'prompt').find(
    ({ turn, text }) => turn > 1 && turn <= turns && !isSameText(text, followUps[turn - 2] ?? ''),
  )
  const events = evidence.filter(({ turn }) => turn <= (strayed ? strayed.turn - 1 : turns))
  const ends = eventsOf(events, 'turn-ended')
  const isShort = isOver && ends.length > 0 && ends.length < turns
  const failure =
    ends.find((end) => end.failure)?.failure ?? (strayed ? OTHER_FOLLOW_UP : isShort ? NOT_FOLLOWED_UP : null)
  const last = events.filter(({ turn }) => turn === turns)
  const reply = replyOf(last)
  const isComplete = !failure && ends.length === turns
  const flaw = !isComplete ? null : isReplyCut(last) ? 'cut' : !isStated && isBlank(reply) ? 'empty' : null
  return { events, reply, isComplete, flaw, failure, isStated }
}

/** The follow-up that is due now, if any. */
export function nextFollowUp(snapshot: Pick<Case, 'followUps'>, evidence: Evidence): string | undefined {
  const last = lastOfAgent(evidence)
  if (last?.type !== 'turn-ended' || conversationOf(snapshot, evidence).failure) return undefined
  return snapshot.followUps?.[last.turn - 1]
}
