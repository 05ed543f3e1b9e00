// Short ways to write whole runs, and to ask the gate about them.
import { createHash, randomUUID } from 'node:crypto'
import { DEFAULT_GATE } from '../../src/domain/gate/blocker'
import { releaseOf } from '../../src/domain/gate/release'
import { DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { NO_SCRIPTS_RUN } from '../../src/domain/model/scripts'
import { targetOf } from '../../src/domain/model/target'
import { samplesOf } from '../../src/domain/results/sample'
import { blockerText } from '../../src/messages/blocker'
import { words } from '../../src/messages/say'
import { caseOf, end, evidenceOf, failed, load, nextTime, reviewOf } from './evidence.js'

const hash = (text) => createHash('sha256').update(text).digest('hex')

export const YES = caseOf('trigger', {}, 'Causeway?')
export const NO = caseOf('no-trigger', {}, 'Moon?')
export const EDGE = caseOf('unspecified', {}, 'Edge?')
export const [HIT, MISS, BROKE] = [[load(), end], [end], [failed('rate-limit')]]
export const [PASS, FAIL, BLOCKED] = ['pass', 'fail', 'blocked'].map((verdict) => ({ verdict }))
export const FIRST = { id: hash('r'), version: null, triggering: hash('t'), instructions: hash('i'), files: hash('f') }
export const edited = (part) => ({ ...FIRST, id: hash(part), [part]: hash(`other ${part}`) })

/** With an id that a record accepts. */
export const storedReview = (review) => reviewOf({ id: randomUUID(), ...review })

/** An attempt with its reviews. One with none is just its events. */
export const by = (events, ...reviews) => ({ events, reviews })

export const pin = (kind, name, content = name) => ({ kind, name, hash: hash(content), from: `../${name}` })

export function declared(agent, { model = null, pins = [], ...setup } = {}) {
  const choice = { agent: { agent, model, effort: null }, setup: { ...DEFAULT_SETUP, ...setup } }
  return { ...choice, target: targetOf(choice, pins), problem: null }
}

/** Each row is a case and its attempts. */
function runWith(
  sampling,
  rows,
  { agent = 'claude', model = null, reported = model, revision = FIRST, pins = [], setup },
) {
  const startedAt = nextTime()
  const attemptOf = (snapshot) => (given, index) => ({
    ...{
      id: randomUUID(),
      case: snapshot,
      revision,
      agent,
      agentVersion: '1',
      model: reported,
      effort: null,
      setup: null,
    },
    ...{ startedAt: nextTime(), endedAt: nextTime(), draft: null, evidence: evidenceOf(given.events ?? given) },
    purpose: sampling?.candidate ? 'candidate' : 'test',
    ...(sampling ? { mode: 'headless', sample: index + 1 } : { mode: 'live', sample: null }),
    reviews: (given.reviews ?? []).map(storedReview),
  })
  return {
    ...{
      id: randomUUID(),
      kind: sampling ? 'sampling' : 'walkthrough',
      skillName: 'tides',
      agent,
      revision,
      startedAt,
    },
    ...{ label: null, halts: [], isImported: false, currentCaseId: null },
    plan: {
      ...{ agents: [{ agent, model, effort: null }], setup: { ...DEFAULT_SETUP, ...setup }, sampling, pins },
      ...{ neighbours: [], requiredServers: [], skillKind: null, runsAhead: false },
    },
    cases: rows.map(([snapshot, ...all]) => ({
      case: snapshot,
      progress: 'done',
      attempts: all.map(attemptOf(snapshot)),
    })),
    finishedAt: nextTime(),
  }
}

export const walk = (rows, options = {}) => runWith(null, rows, options)

export function sample(rows, { samples = Math.max(...rows.map((row) => row.length - 1)), candidate, ...options } = {}) {
  return runWith({ ...DEFAULT_SAMPLING, samples, ...(candidate && { candidate }) }, rows, options)
}

export function factsOf(runs, { cases = [YES, NO], revision = FIRST, settings, skill, ...facts } = {}) {
  return {
    skill: {
      name: 'tides',
      description: 'Tides.',
      findings: [],
      caseProblems: [],
      problem: null,
      cases,
      revision,
      ...skill,
    },
    ...{ scripts: { ...NO_SCRIPTS_RUN, state: 'done' }, areScriptsRunning: false, requirements: [] },
    ...{ scriptsKey: null, scriptRuns: [], problemLines: new Map() },
    ...{
      signOffs: [],
      manualResults: [],
      deletions: [],
      declared: [],
      files: {},
      digests: runs.flatMap(samplesOf),
      ...facts,
    },
    settings: { ...DEFAULT_GATE, ...settings },
  }
}

/** With `said`: each blocker in a line. */
export function release(runs, options) {
  const found = releaseOf(factsOf(runs, options))
  const said = found.gate.blockers.map(
    (each) => `${each.kind}: ${Object.values(blockerText(each)).map(words).join(' ')}`,
  )
  return { ...found, ...found.gate, said }
}

/** A sign-off that waives whatever blocks now. */
export function waiving(runs, options = {}) {
  const waivers = release(runs, options).blockers.map(({ id, covers }) => ({
    id,
    covers,
    message: '',
    reason: 'Known',
  }))
  return { ...options, signOffs: [{ revision: FIRST, waivers, createdAt: nextTime() }] }
}
