import { eventsOf, firstTurn, replyOf, type Evidence, type Failure, type Outcome } from '../model/evidence'
import { isUnanswered, type MockCall } from '../model/mocks'
import type { Wording } from '../model/phrase'
import type { Attempt } from '../model/run'
import { isBlank } from '../model/words'
import type { FollowUpFailure } from './conversation'
import type { Detail } from './expectations/detail'

/** Why an attempt was not measured, or not wholly. */
export type Reason =
  | {
      readonly code:
        | 'left-for-source'
        | 'left-for-data'
        | 'other-copy'
        | 'not-listed'
        | 'glimpsed'
        | 'empty-reply'
        | 'in-baseline'
        | 'not-invoked'
        | 'stated'
        | 'met-without-load'
    }
  | { readonly code: FollowUpFailure['code'] }
  | { readonly code: 'servers-hidden'; readonly servers: readonly string[] }
  | { readonly code: 'mock-unanswered'; readonly call: MockCall }
  | { readonly code: 'denied'; readonly refusal: Wording }
  | { readonly code: 'rival-denied'; readonly skill: string; readonly refusal: Wording }
  /** An expectation could not be decided. */
  | { readonly code: 'unread'; readonly detail: Detail }
  /** As the engine stored it. */
  | ({ readonly code: 'failure' } & Failure)

export interface OutcomeReading {
  /** Null while the first turn runs and nothing has decided it yet. */
  readonly outcome: Outcome | null
  /** Always present for `not-measured` and `denied`. */
  readonly reason: Reason | null
  /** `stated` is the tester's word, with no evidence behind it. */
  readonly basis: 'observed' | 'inferred' | 'stated'
}

export function reasonOfFailure(failure: Failure | FollowUpFailure): Reason {
  return 'code' in failure ? { code: failure.code } : { code: 'failure', ...failure }
}

/** From that call on, the agent worked on an error that the real service would not have given. */
export function unansweredIn(events: Evidence): Reason | null {
  const call = eventsOf(events, 'mock-called').find(isUnanswered)
  return call ? { code: 'mock-unanswered', call } : null
}

function observed(outcome: Outcome | null, reason: Reason | null = null): OutcomeReading {
  return { outcome, reason, basis: 'observed' }
}

/** Where the model first went for another skill: a load, or a refused request for one that it was offered. -1 if it did not. */
function rivalIndexIn(turn: Evidence): number {
  const offered = new Set(eventsOf(turn, 'skills-listed').flatMap(({ skills }) => skills))
  return turn.findIndex(
    (event) =>
      (event.type === 'skill-loaded' && event.copy === 'other-skill') ||
      (event.type === 'skill-denied' && !event.staged && offered.has(event.skill)),
  )
}

/** Why a turn that has ended cannot show a miss. */
function flawOf(turn: Evidence, failure: Failure | null | undefined): Reason | null {
  if (failure) return reasonOfFailure(failure)
  return unansweredIn(turn) || (isBlank(replyOf(turn)) ? { code: 'empty-reply' } : null)
}

/** What the first turn shows about triggering. A miss needs a completed turn with a reply; nothing else counts as one. */
export function outcomeOf(evidence: Evidence, purpose: Attempt['purpose'] = 'test'): OutcomeReading {
  const turn = firstTurn(evidence)
  const [stated] = eventsOf(turn, 'stated')
  if (stated) {
    const needsReason = stated.outcome === 'not-measured' || stated.outcome === 'denied'
    return { outcome: stated.outcome, reason: needsReason ? { code: 'stated' } : null, basis: 'stated' }
  }

  const [left] = eventsOf(turn, 'left-workspace')
  if (left) return observed('not-measured', { code: `left-for-${left.folder}` })

  const [hidden] = eventsOf(turn, 'servers-hidden')
  if (hidden) return observed('not-measured', { code: 'servers-hidden', servers: hidden.servers })

  // In routing the first choice decides, so nothing after another skill counts.
  const rivalIndex = purpose === 'routing' ? rivalIndexIn(turn) : -1
  const [rival, counted] = rivalIndex < 0 ? [undefined, turn] : [turn[rivalIndex], turn.slice(0, rivalIndex + 1)]
  const loads = eventsOf(counted, 'skill-loaded')
  const listings = eventsOf(turn, 'skills-listed')
  const isBaseline = purpose === 'baseline'
  if (isBaseline && (loads.some(({ copy }) => copy !== 'other-skill') || listings.some(({ told }) => told))) {
    return observed('not-measured', { code: 'in-baseline' })
  }
  if (loads.some((load) => load.copy === 'other-copy')) return observed('not-measured', { code: 'other-copy' })
  const staged = loads.filter((load) => load.copy === 'staged')
  if (staged.length > 0) {
    return { outcome: 'loaded', reason: null, basis: staged.every((load) => load.inferred) ? 'inferred' : 'observed' }
  }

  const [end] = eventsOf(turn, 'turn-ended')
  if (!end && !rival) return observed(null)
  const denial = eventsOf(counted, 'skill-denied').find((event) => event.staged)
  if (denial && !isBaseline) return observed('denied', { code: 'denied', refusal: denial.reason })
  if (rival?.type === 'skill-denied')
    return observed('denied', { code: 'rival-denied', skill: rival.skill, refusal: rival.reason })
  // A description that is tried beside other skills is stopped at their load too, on purpose.
  const wasStopped = purpose === 'candidate' && end?.failure?.cause === 'ended-at-load' && loads.length > 0
  const flaw = !rival && !wasStopped && flawOf(turn, end?.failure)
  if (flaw) return observed('not-measured', flaw)
  if (eventsOf(counted, 'skill-glimpsed').length > 0) return observed('not-measured', { code: 'glimpsed' })
  if (purpose === 'explicit') return observed('not-measured', { code: 'not-invoked' })
  if (!isBaseline && listings.length > 0 && !listings.some((listing) => listing.includesStaged)) {
    return observed('not-measured', { code: 'not-listed' })
  }
  return observed(loads.length > 0 ? 'other-skill' : 'not-loaded')
}

export function loadedAfterFollowUp(evidence: Evidence): boolean {
  const first = eventsOf(evidence, 'skill-loaded').find((load) => load.copy === 'staged')
  return first !== undefined && first.turn > 1
}
