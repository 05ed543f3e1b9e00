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

/** The turns that a case scripts: its prompt, its follow-ups, and what its simulated user says. Later ones are the tester's own. */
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

/** `a` is what the agent recorded, and `b` what it was sent. */
export function isSameText(a: string, b: string): boolean {
  const squash = (text: string): string => text.normalize('NFC').replace(/[\s\p{Cc}]+/gu, '')
  // Claude Code records a plugin's command under its full name.
  return [a, a.replace(/^\/[\w.-]+:/, '/')].some((text) => squash(text) === squash(b))
}

/** Whether Skillwalk broke the attempt off. */
export function isCutOff({ failure }: Pick<Conversation, 'failure'>): boolean {
  return failure !== null && 'isCutOff' in failure && failure.isCutOff === true
}

export type Scripted = Pick<Case, 'followUps' | 'user'>

interface Script {
  /** The messages after the prompt, as far as they are known. */
  readonly messages: readonly string[]
  /** The simulated user may yet add one. */
  readonly isOpen: boolean
  /** Why the simulated user could not go on. */
  readonly failure: Failure | null
}

export function scriptOf({ followUps = [], user }: Scripted, evidence: Evidence): Script {
  if (!user) return { messages: followUps, isOpen: false, failure: null }
  const decisions = eventsOf(evidence, 'user-decided')
  const messages = [...followUps, ...decisions.flatMap(({ text }) => text || [])]
  const { isLast = false, failure = null } = decisions.at(-1) ?? {}
  return { messages, isOpen: !isLast && messages.length + 1 < user.maxTurns, failure }
}

/** Whether the simulated user wrote the prompt of this turn. */
export function isSimulated(turn: number, evidence: Evidence): boolean {
  return eventsOf(evidence, 'user-decided').some((each) => each.turn === turn - 1 && each.text !== '')
}

function endedWith(last: Evidence, isComplete: boolean, isStated: boolean): Pick<Conversation, 'reply' | 'flaw'> {
  const reply = replyOf(last)
  return { reply, flaw: !isComplete ? null : isReplyCut(last) ? 'cut' : !isStated && isBlank(reply) ? 'empty' : null }
}

/** `isOver` says that no more evidence will come. */
export function conversationOf(snapshot: Scripted, evidence: Evidence, isOver = false): Conversation {
  const isStated = eventsOf(firstTurn(evidence), 'stated').length > 0
  const { messages, isOpen, failure: unanswered } = scriptOf(isStated ? {} : snapshot, evidence)
  const turns = messages.length + 1
  const strayed = eventsOf(evidence, 'prompt').find(
    ({ turn, text }) => turn > 1 && (turn <= turns ? !isSameText(text, messages[turn - 2] ?? '') : isOpen),
  )
  const events = evidence.filter(({ turn }) => turn <= (strayed ? strayed.turn - 1 : turns))
  const ends = eventsOf(events, 'turn-ended')
  const isShort = isOver && ends.length > 0 && (ends.length < turns || isOpen)
  const failure =
    ends.find((end) => end.failure)?.failure ??
    unanswered ??
    (strayed ? OTHER_FOLLOW_UP : isShort ? NOT_FOLLOWED_UP : null)
  const last = events.filter(({ turn }) => turn === turns)
  const isComplete = !failure && ends.length === turns && !isOpen
  return { events, ...endedWith(last, isComplete, isStated), isComplete, failure, isStated }
}

/** One turn as if it were the whole conversation, with times from its own start. What went wrong later does not touch it. */
export function turnOf({ events: all, failure, isStated }: Conversation, number: number): Conversation {
  const own = all.filter(({ turn }) => turn === number)
  const start = number > 1 ? (own[0]?.at ?? 0) : 0
  const events = own.map((event) => ({ ...event, at: event.at - start }))
  const isComplete = eventsOf(events, 'turn-ended')[0]?.failure === null
  return { events, ...endedWith(own, isComplete, isStated), isComplete, failure: isComplete ? null : failure, isStated }
}

/** The turn that has just ended, if the conversation has gone as the case says so far. */
export function endedTurn(snapshot: Scripted, evidence: Evidence): number | undefined {
  const last = lastOfAgent(evidence)
  return last?.type === 'turn-ended' && !conversationOf(snapshot, evidence).failure ? last.turn : undefined
}

/** Whether it is for the simulated user to decide what comes next. */
export function awaitsUser(snapshot: Scripted, evidence: Evidence): boolean {
  const { messages, isOpen } = scriptOf(snapshot, evidence)
  return isOpen && endedTurn(snapshot, evidence) === messages.length + 1
}

/** The follow-up that is due now, if any. */
export function nextFollowUp(snapshot: Scripted, evidence: Evidence): string | undefined {
  const turn = endedTurn(snapshot, evidence)
  return turn === undefined ? undefined : scriptOf(snapshot, evidence).messages[turn - 1]
}
