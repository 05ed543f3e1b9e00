// Short ways to write evidence and runs, for the pure functions that judge them.
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'

export const load = (copy = 'staged', extra) => ({
  type: 'skill-loaded',
  skill: copy === 'other-skill' ? 'other' : 'tides',
  copy,
  inferred: false,
  ...extra,
})
export const denial = { type: 'skill-denied', skill: 'tides', staged: true, reason: 'refused' }
export const reply = (text) => ({ type: 'reply', text })
export const end = { type: 'turn-ended', failure: null }
export const failed = (cause = 'crash') => ({
  type: 'turn-ended',
  failure: { cause, message: cause, remedy: 'Again.' },
})
export const bash = (command, result = {}) => [
  { type: 'tool-call', id: command, tool: 'Bash', command, summary: command },
  { type: 'tool-result', id: command, status: 'ok', output: '', ...result },
]

/** A turn that completes says something, unless the test gives its reply. */
const answered = (events) =>
  events.some(({ type }) => type === 'reply' || type === 'stated')
    ? events
    : events.flatMap((event) => (event === end ? [reply('Done.'), end] : [event]))

export const evidenceOf = (...turns) =>
  turns.flatMap((events, index) => answered(events.flat()).map((event) => ({ ...event, turn: index + 1, at: 0 })))

export const caseOf = (expect, expected = {}, prompt = 'Low water?') => ({
  ...{ id: prompt, prompt, expect, golden: false, source: { file: 'cases.yaml', line: 1 } },
  expectations: Object.entries(expected).map(([kind, value]) => ({ kind, value })),
})

export const REVISION = { id: 'r1', version: null, triggering: 't1', instructions: 'i1', files: 'f1' }

let made = 0

/** Each is later than the one before, so things are ordered as a test writes them. */
export const nextTime = () => new Date(Date.UTC(2026, 0, 1, 0, 0, ++made)).toISOString()

/** A verdict that the tester chose. Testers of one name are one tester, unless `testerId` says otherwise. */
export function reviewOf({ tester = 'tester', ...review }) {
  const createdAt = nextTime()
  return {
    ...{ id: `review ${createdAt}`, score: null, note: '', ticks: [], scoring: null, suggested: null },
    ...{ isChosen: true, testerId: tester, tester, createdAt, ...review },
  }
}

/** A live test on Claude Code that has ended, unless `extra` says otherwise. */
export function attemptOf(snapshot, events, extra) {
  const startedAt = nextTime()
  return {
    ...{ id: `attempt ${startedAt}`, case: snapshot, revision: REVISION, purpose: 'test', mode: 'live', sample: null },
    ...{ agent: 'claude', agentVersion: null, model: null, effort: null, setup: null },
    ...{ startedAt, endedAt: startedAt, evidence: evidenceOf(events), draft: null, reviews: [], ...extra },
  }
}

/** Each attempt is [events, review?, revision?]. */
export function entryOf(snapshot, ...attempts) {
  return {
    case: snapshot,
    progress: 'pending',
    attempts: attempts.map(([events, review, revision = REVISION], index) =>
      attemptOf(snapshot, events, {
        id: `${snapshot.id} ${index}`,
        revision,
        reviews: review ? [reviewOf(review)] : [],
      }),
    ),
  }
}

export const planOf = (extra) => ({
  ...{ agents: [choiceOf('claude')], setup: DEFAULT_SETUP, neighbours: [], pins: [], requiredServers: [] },
  ...{ skillKind: null, runsAhead: false, sampling: null, ...extra },
})

export const runOf = (cases, revision = REVISION) => ({
  ...{ id: 'run', kind: 'walkthrough', skillName: 'tides', agent: 'claude', plan: planOf(), halts: [], revision },
  ...{ label: null, startedAt: '', finishedAt: null, isImported: false, currentCaseId: null, cases },
})
