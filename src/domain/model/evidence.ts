import type { Tested } from './expectation'
import type { Grant } from './grant'
import { LIMITS } from './limits'
import type { MockCall } from './mocks'
import type { Wording } from './phrase'
import type { Problem } from './problem'

export const FAILURE_CAUSES = [
  'timeout',
  'rate-limit',
  'login',
  'api-error',
  'unavailable',
  'token-limit',
  'crash',
  'cancelled',
  'interrupted',
  'unreadable',
  'refused',
  'ended-at-load',
  'unanswered',
] as const
export type FailureCause = (typeof FAILURE_CAUSES)[number]

/** A fault in this machine's settings that the agent's error message reveals. It is more specific than the cause. */
export const SETUP_FAULTS = [
  'wrong-key',
  'unreachable',
  'certificate',
  'proxy',
  'forbidden',
  'bad-answer',
  'not-found',
  'no-shell',
] as const
export type SetupFault = (typeof SETUP_FAULTS)[number]

export interface Failure extends Problem {
  readonly cause: FailureCause
  readonly fault?: SetupFault | undefined
  /** Skillwalk stopped the attempt, so it must be run again. Only this kind of failure can follow a turn's end. */
  readonly isCutOff?: boolean | undefined
}

export const OUTCOMES = ['loaded', 'not-loaded', 'other-skill', 'denied', 'not-measured'] as const
export type Outcome = (typeof OUTCOMES)[number]

/** The skill's entry in the list that the model got. */
export interface Told {
  readonly text: string
  readonly hasDescription: boolean
}

export const LACKS = ['package', 'program', 'variable', 'network', 'space', 'server'] as const

/** What a command needed, and this machine did not give it. The network and space have no name. */
export interface Lack {
  readonly kind: (typeof LACKS)[number]
  readonly name: string
}

/** One question that the agent put through its own question tool. */
export interface AskedQuestion {
  readonly text: string
  readonly header: string
  readonly options: readonly string[]
  /** The user may choose several options. */
  readonly isMultiple?: boolean | undefined
}

/** One thing that happened in an attempt, in the same form for every agent. */
export type Observation =
  | { readonly type: 'prompt'; readonly text: string }
  | {
      readonly type: 'skills-listed'
      readonly skills: readonly string[]
      readonly includesStaged: boolean
      readonly told?: Told | undefined
    }
  /** The skill requires these MCP servers, and the set-up does not have them, or they did not start. */
  | { readonly type: 'servers-hidden'; readonly servers: readonly string[] }
  | {
      readonly type: 'skill-loaded'
      readonly skill: string
      readonly copy: 'staged' | 'other-copy' | 'other-skill'
      /** The instructions came back from a file read, not from the agent's skill mechanism. */
      readonly inferred: boolean
    }
  /** A tool returned some of the instructions, too few to call a load. */
  | { readonly type: 'skill-glimpsed' }
  | { readonly type: 'skill-denied'; readonly skill: string; readonly staged: boolean; readonly reason: Wording }
  | {
      readonly type: 'tool-call'
      readonly id: string
      readonly tool: string
      /** Set when the tool runs a shell command. */
      readonly command?: string
      readonly summary: string
      /** The call asks for a skill, and a load or a denial follows it. */
      readonly isSkillRequest?: boolean
    }
  | {
      readonly type: 'tool-result'
      readonly id: string
      readonly status: 'ok' | 'error' | 'denied'
      readonly exitCode?: number
      readonly output: string
      readonly lack?: Lack | undefined
    }
  | ({ readonly type: 'mock-called' } & MockCall)
  /** With a `grant`, the tester's leave can be remembered. */
  | { readonly type: 'permission-asked'; readonly tool: string; readonly grant?: Grant | undefined }
  /** `isLate`: the agent told of it only when the call had ended. */
  | { readonly type: 'permission-answered'; readonly isLate?: true | undefined }
  | { readonly type: 'question-asked'; readonly id: string; readonly questions: readonly AskedQuestion[] }
  /** As the model got them, in the order of the call's questions. One that was passed over is empty. */
  | { readonly type: 'question-answered'; readonly id: string; readonly answers: readonly string[] }
  /** What the simulated user made of the turn, after its end. Its `text`, if it has any, is the next prompt. */
  | {
      readonly type: 'user-decided'
      readonly text: string
      readonly isLast: boolean
      /** Null where the agent does not report it. */
      readonly usd: number | null
      readonly failure: Failure | null
    }
  /** The model's API failed, and the agent asks it again. */
  | { readonly type: 'api-retried' }
  | { readonly type: 'left-workspace'; readonly folder: 'source' | 'data' }
  | { readonly type: 'reply'; readonly text: string }
  | { readonly type: 'usage'; readonly inputTokens: number; readonly outputTokens: number }
  /** With `isGuessed`, the agent does not know the model's price, and has used another's. */
  | { readonly type: 'cost'; readonly usd: number; readonly isGuessed?: true | undefined }
  /** The result of an expectation that only the engine can test. One on deliverables comes after its turn's end. `ofTurn` is the expectation's own `turn`. */
  | ({
      readonly type: 'tested'
      readonly kind: string
      readonly value: string
      readonly ofTurn?: number | undefined
    } & Tested)
  | { readonly type: 'stated'; readonly outcome: Outcome }
  | { readonly type: 'turn-ended'; readonly failure: Failure | null }

/** `at` is in milliseconds since the attempt began. Turns count from 1. */
export type EvidenceEvent = Observation & { readonly turn: number; readonly at: number }
export type Evidence = readonly EvidenceEvent[]
export type EventOf<Type extends Observation['type']> = Extract<EvidenceEvent, { type: Type }>

export function eventsOf<Type extends Observation['type']>(evidence: Evidence, type: Type): EventOf<Type>[] {
  return evidence.filter((event): event is EventOf<Type> => event.type === type)
}

export function firstTurn(evidence: Evidence): Evidence {
  return evidence.filter((event) => event.turn === 1)
}

/** What the agent said after its last tool call: remarks on the way there are not the reply. */
function partsOfReply(turn: Evidence): string[] {
  const lastCall = turn.findLastIndex((event) => event.type === 'tool-call' || event.type === 'skill-loaded')
  return eventsOf(turn.slice(lastCall + 1), 'reply').map((event) => event.text)
}

export function replyOf(turn: Evidence): string {
  return partsOfReply(turn).join('\n\n')
}

export function isReplyCut(turn: Evidence): boolean {
  return partsOfReply(turn).some((text) => text.length >= LIMITS.replyCharacters)
}

/** The skill's entry in the first list that the model got. */
export function toldIn(evidence: Evidence): Told | undefined {
  return eventsOf(evidence, 'skills-listed').find(({ told }) => told)?.told
}

export function tokensOf(turn: Evidence): number | null {
  const usage = eventsOf(turn, 'usage')
  return usage.length === 0 ? null : usage.reduce((sum, event) => sum + event.inputTokens + event.outputTokens, 0)
}

/** The other events are Skillwalk's own, and neither open a turn nor take its time. */
export function isOfAgent({ type }: Observation): boolean {
  return type !== 'tested' && type !== 'user-decided'
}

export function lastOfAgent(evidence: Evidence): EvidenceEvent | undefined {
  return evidence.findLast(isOfAgent)
}

/** The questions that an event asks, each with its answer if it got one. */
export function exchangesOf(
  event: EvidenceEvent,
  evidence: Evidence,
): { question: AskedQuestion; answer: string | null }[] {
  if (event.type !== 'question-asked') return []
  const answered = eventsOf(evidence, 'question-answered').find(
    ({ id, turn }) => id === event.id && turn === event.turn,
  )
  return event.questions.map((question, index) => ({ question, answer: answered?.answers[index] || null }))
}

export type Phase = 'starting' | 'working' | 'waiting' | 'idle'

/** What the agent is doing now. `waiting` means that it has asked the tester something. */
export function phaseOf(evidence: Evidence): Phase {
  const last = lastOfAgent(evidence)
  if (!last) return 'starting'
  if (last.type === 'turn-ended') return 'idle'
  const turn = evidence.filter((event) => event.turn === last.turn)
  return eventsOf(turn, 'permission-asked').length > eventsOf(turn, 'permission-answered').length
    ? 'waiting'
    : 'working'
}
