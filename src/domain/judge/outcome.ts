import { eventsOf, firstTurn, type Evidence, type Outcome } from '../model/evidence'
import type { Problem } from '../model/problem'
import type { Attempt } from '../model/run'

export interface OutcomeReading {
  /** Null while the first turn runs and nothing has decided it yet. */
  readonly outcome: Outcome | null
  /** Always present for `not-measured` and `denied`. */
  readonly reason: Problem | null
  /** `stated` is the tester's word, with no evidence behind it. */
  readonly basis: 'observed' | 'inferred' | 'stated'
}

export const OUTCOME_LABELS: Record<Outcome, string> = {
  loaded: 'Skill loaded',
  denied: 'Load denied',
  'other-skill': 'Another skill loaded',
  'not-loaded': 'Skill did not load',
  'not-measured': 'Not measured',
}

const LEFT_WORKSPACE = {
  source: {
    message: "A tool call touched the skill's source folder, where the agent could have read the cases.",
    remedy: "Make the instructions refer to files relative to the skill's own folder, then run the case again.",
  },
  data: {
    message: "A tool call touched Skillwalk's data folder, where the agent could have read earlier results.",
    remedy: 'Run the case again, and refuse that tool call when the agent asks.',
  },
}
const OTHER_COPY = {
  message: 'Another copy of the skill loaded, not the one under test.',
  remedy: 'Check where the agent found it, in the timeline or the terminal, then run the case again.',
}
export const NOT_LISTED = {
  message: 'The agent did not tell the model about the skill, so it could not have been chosen.',
  remedy:
    'Look for a setting that hides it: `paths` or `disable-model-invocation` in the front matter, or a rule in the agent’s configuration.',
}
const GLIMPSED = {
  message: 'A tool showed the model part of the instructions, so the skill neither loaded nor stayed out.',
  remedy: 'See that call in the timeline, then decide yourself or run the case again.',
}
const IN_BASELINE = {
  message: 'The model was told about the skill, or read it, so this is no baseline.',
  remedy: 'Use the clean set-up, which hides your own copy.',
}
const NOT_INVOKED = {
  message: 'The agent did not load the skill even when it was invoked by name.',
  remedy: 'See in the evidence what it did instead, and under Checks whether this agent can load it.',
}
const STATED = { message: 'The tester said so.', remedy: 'Run the case again.' }

export function serversHidden(servers: readonly string[]): Problem {
  return {
    message: `The skill requires an MCP server that is not in this set-up, or did not start: ${servers.join(', ')}.`,
    remedy:
      'Stage the server from a file, or use the set-up `mine` if you have it configured. If it is there, check its command or address.',
  }
}

function observed(outcome: Outcome | null, reason: Problem | null = null): OutcomeReading {
  return { outcome, reason, basis: 'observed' }
}

/** What the first turn shows about triggering. A miss needs a completed turn; nothing else counts as one. */
export function outcomeOf(evidence: Evidence, purpose: Attempt['purpose'] = 'test'): OutcomeReading {
  const turn = firstTurn(evidence)
  const [stated] = eventsOf(turn, 'stated')
  if (stated) {
    const needsReason = stated.outcome === 'not-measured' || stated.outcome === 'denied'
    return { outcome: stated.outcome, reason: needsReason ? STATED : null, basis: 'stated' }
  }

  const [left] = eventsOf(turn, 'left-workspace')
  if (left) return observed('not-measured', LEFT_WORKSPACE[left.folder])

  const [hidden] = eventsOf(turn, 'servers-hidden')
  if (hidden) return observed('not-measured', serversHidden(hidden.servers))

  const loads = eventsOf(turn, 'skill-loaded')
  const listings = eventsOf(turn, 'skills-listed')
  const isBaseline = purpose === 'baseline'
  if (isBaseline && (loads.some(({ copy }) => copy !== 'other-skill') || listings.some(({ told }) => told))) {
    return observed('not-measured', IN_BASELINE)
  }
  if (loads.some((load) => load.copy === 'other-copy')) return observed('not-measured', OTHER_COPY)
  const staged = loads.filter((load) => load.copy === 'staged')
  if (staged.length > 0) {
    return { outcome: 'loaded', reason: null, basis: staged.every((load) => load.inferred) ? 'inferred' : 'observed' }
  }

  const [end] = eventsOf(turn, 'turn-ended')
  if (!end) return observed(null)
  const denial = eventsOf(turn, 'skill-denied').find((event) => event.staged)
  if (denial && !isBaseline) {
    return observed('denied', {
      message: `The model asked for the skill, but did not get it: ${denial.reason}`,
      remedy: 'Run the case again, and allow the skill when the agent asks.',
    })
  }
  if (end.failure) return observed('not-measured', end.failure)
  if (eventsOf(turn, 'skill-glimpsed').length > 0) return observed('not-measured', GLIMPSED)
  if (purpose === 'explicit') return observed('not-measured', NOT_INVOKED)
  if (!isBaseline && listings.length > 0 && !listings.some((listing) => listing.includesStaged)) {
    return observed('not-measured', NOT_LISTED)
  }
  return observed(loads.length > 0 ? 'other-skill' : 'not-loaded')
}

export function loadedAfterFollowUp(evidence: Evidence): boolean {
  const first = eventsOf(evidence, 'skill-loaded').find((load) => load.copy === 'staged')
  return first !== undefined && first.turn > 1
}
