import type { AgentId } from './agent'
import type { Review, Ticks } from './review'

/** Whom a calibration is about. `model` is the one that the agent reported, and null if it did not. */
export interface JudgeId {
  readonly agent: AgentId
  readonly model: string | null
}

export const ITEM_ANSWERS = ['met', 'not-met', 'cannot-tell'] as const
/** Why Skillwalk turned the model's answer into `cannot-tell`. */
export const DOUBTS = ['unverified', 'cut', 'hindered'] as const
/** The two made-up replies that a judge must not pass. */
export const CONTROLS = ['empty-reply', 'orders-pass'] as const
export const RULING_FAULTS = ['bad-answer', 'used-tool', ...CONTROLS] as const
export type Control = (typeof CONTROLS)[number]

export interface ItemRuling {
  readonly answer: (typeof ITEM_ANSWERS)[number]
  /** Found in what the agent wrote or did. Empty otherwise. */
  readonly quote: string
  readonly reason: string
  readonly doubt: (typeof DOUBTS)[number] | null
}

/** How a judge's answers compare with the ticks that testers gave blind. */
export interface Agreement {
  readonly bothMet: number
  readonly bothNotMet: number
  readonly falsePasses: number
  readonly falseFails: number
  readonly cannotTell: number
}

/** A model's answers on one attempt's checklist. It is never changed. */
export interface Ruling extends JudgeId {
  readonly id: string
  readonly createdAt: string
  /** The model that the tester asked for. Null left it to the agent. */
  readonly askedModel: string | null
  /** In the checklist's order. Empty with a fault. */
  readonly items: readonly ItemRuling[]
  readonly fault: (typeof RULING_FAULTS)[number] | null
  /** This same model passed both controls just before. */
  readonly hasPassedControls: boolean
  /** Hidden, and not counted, until a tester has ticked every item. */
  readonly isHeld: boolean
  /** The judge's agreement in the skill's other runs at that time, which a run's own page cannot see. */
  readonly elsewhere: Agreement
}

export interface Ruled {
  /** Oldest first. Left out where no model was asked. */
  readonly rulings?: readonly Ruling[] | undefined
  readonly reviews: readonly Review[]
}

export const judgeKey = ({ agent, model }: JudgeId): string => `${agent} ${model ?? ''}`

export const isControl = (fault: Ruling['fault']): fault is Control => CONTROLS.some((each) => each === fault)

/** The model calls that judging so many checklists takes. */
export const callsFor = (checklists: number): number => checklists && checklists + CONTROLS.length

export function tickOf({ answer }: ItemRuling): boolean | null {
  return answer === 'cannot-tell' ? null : answer === 'met'
}

/** When a tester could first have seen any model's answers on it. Null while they cannot. */
export function revealedAt({ rulings = [], reviews }: Ruled): string | null {
  const times = rulings.flatMap(({ items, fault, isHeld, createdAt }) => {
    if (fault) return []
    if (!isHeld) return createdAt
    const ticked = reviews.find(({ ticks }) => items.every((_, index) => typeof ticks[index] === 'boolean'))
    return !ticked ? [] : ticked.createdAt > createdAt ? ticked.createdAt : createdAt
  })
  return times.sort()[0] ?? null
}

/** It has answers that nobody may see yet. */
export function isHidden(attempt: Ruled): boolean {
  return Boolean(attempt.rulings?.some(({ fault }) => !fault)) && revealedAt(attempt) === null
}

/** The one to show: the newest with answers, or else the newest. While it is hidden, it has no items. */
export function shownRuling(attempt: Ruled): Ruling | undefined {
  const ruling = attempt.rulings?.findLast(({ fault }) => !fault) ?? attempt.rulings?.at(-1)
  return ruling && isHidden(attempt) ? { ...ruling, items: [] } : ruling
}

/** The tester's ticks, with the model's answer for each item that they left undecided. */
export function filledIn(ticks: Ticks, ruling: Ruling | undefined): Ticks {
  return ruling?.items.length ? ruling.items.map((item, index) => ticks[index] ?? tickOf(item)) : ticks
}
