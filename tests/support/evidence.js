// Short ways to write evidence and runs, for the pure functions that judge them.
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

export const evidenceOf = (...turns) =>
  turns.flatMap((events, index) => events.flat().map((event) => ({ ...event, turn: index + 1, at: 0 })))

export const caseOf = (expect, expected = {}, prompt = 'Low water?') => ({
  ...{ id: prompt, prompt, expect, golden: false, source: { file: 'cases.yaml', line: 1 } },
  expectations: Object.entries(expected).map(([kind, value]) => ({ kind, value })),
})

export const REVISION = { id: 'r1', version: null, triggering: 't1', instructions: 'i1', files: 'f1' }

/** Each attempt is [events, review?, revision?]. */
export function entryOf(snapshot, ...attempts) {
  return {
    case: snapshot,
    progress: 'pending',
    attempts: attempts.map(([events, review, revision = REVISION], index) => ({
      ...{ id: `${snapshot.id} ${index}`, case: snapshot, revision, purpose: 'test', mode: 'live', setup: null },
      evidence: evidenceOf(events),
      reviews: review
        ? [{ score: null, note: '', suggested: null, tester: 'tester', createdAt: `${index}`, ...review }]
        : [],
    })),
  }
}

export const runOf = (cases, revision = REVISION) => ({
  id: 'run',
  kind: 'walkthrough',
  skillName: 'tides',
  agent: 'claude',
  plan: { agents: [{ agent: 'claude', model: null, effort: null }], setup: { rule: '' }, sampling: null },
  halts: [],
  revision,
  startedAt: '',
  cases,
})
