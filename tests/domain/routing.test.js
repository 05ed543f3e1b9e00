import { describe, expect, test } from 'vitest'
import { lossesOf } from '../../src/domain/gate/release'
import { outcomeOf } from '../../src/domain/judge/outcome'
import { bestOf, compareTrials, isGain, splitOf } from '../../src/domain/results/improvement'
import { leadingMatrix, matrixOf, routedCases } from '../../src/domain/results/routing'
import { samplesOf } from '../../src/domain/results/sample'
import { caseOf, end, evidenceOf, failed, load } from '../support/evidence.js'
import { BROKE, declared, edited, factsOf, HIT, MISS, NO, pin, release, sample, YES } from '../support/histories.js'

const STOP = failed('ended-at-load')
const other = (skill) => load('other-skill', { skill })
const listed = (includesStaged, told) => ({ type: 'skills-listed', skills: ['moon'], includesStaged, told })
const refused = (skill) => ({ type: 'skill-denied', skill, staged: false, reason: 'refused' })
const TAKEN = [other('moon'), STOP]
const library = (state) => pin('library', 'skills', state)
const now = (state) => ({ 'library ../skills': library(state).hash })

/** One skill's part of a routing run, with the library's descriptions in this state. */
function routed(state, rows, options) {
  const run = sample(rows, { pins: [library(state)], ...options })
  run.plan.sampling.routing = true
  for (const attempt of run.cases.flatMap(({ attempts }) => attempts)) attempt.purpose = 'routing'
  return run
}

test.each([
  ['another skill first, though this one loads next', [other('moon'), load(), end], 'other-skill'],
  ['this skill first', [load(), other('moon'), STOP], 'loaded'],
  ['another skill, when this one was not offered', [listed(false), ...TAKEN], 'not-measured'],
  ['a refused request for another skill, and then a reply', [listed(true), refused('moon'), end], 'denied'],
  ['a refused request for another skill, and then this one', [listed(true), refused('moon'), load(), STOP], 'denied'],
  ['a skill that does not exist, and then this one', [listed(true), refused('made-up'), load(), STOP], 'loaded'],
  ['a crash before any load', [failed()], 'not-measured'],
])('the first load decides: %s', (_, events, outcome) => {
  expect(outcomeOf(evidenceOf(events), 'routing').outcome).toBe(outcome)
})

test('a stop at another skill’s load decides for a tried description, and never for a test', () => {
  const outcomes = ['candidate', 'test'].map((purpose) => outcomeOf(evidenceOf(TAKEN), purpose).outcome)
  expect(outcomes).toEqual(['other-skill', 'not-measured'])
})

test('only should-trigger cases that do not name the skill are routed, with nothing to judge after the load', () => {
  const asking = { ...caseOf('trigger', { contains: '16:05' }), expectedResult: 'A time' }
  const cases = routedCases([asking, NO, caseOf('trigger', {}, '/tides now')], 'tides')
  expect(cases).toEqual([{ ...caseOf('trigger'), followUps: [] }])
})

describe('the matrix', () => {
  const ALSO = caseOf('trigger', {}, 'Ebb?')
  const matrix = (...rows) =>
    matrixOf([{ name: 'tides', cases: [YES, ALSO], digests: samplesOf(routed('a', rows)) }], new Set(['tides', 'moon']))

  test('has the worst pair first, tells a built-in skill apart, and keeps what was not measured out of "none"', () => {
    const { pairs, rows, verdict } = matrix(
      [YES, HIT, MISS, BROKE, HIT, HIT],
      [ALSO, [other('loop'), STOP], TAKEN, TAKEN],
    )
    expect(pairs.map(({ loaded, count, isBuiltIn }) => [loaded, count, isBuiltIn])).toEqual([
      ['moon', 2, false],
      ['loop', 1, true],
      [null, 1, false],
      ['tides', 3, false],
    ])
    expect([verdict, rows[0].measured, rows[0].unmeasuredIds.length]).toEqual(['fail', 7, 1])
  })

  test('of several, a current failure leads, though another model passed later', () => {
    const [passing, outdated, failing] = [['pass'], ['fail', 'moon'], ['fail']].map(([verdict, ...changed]) => ({
      verdict,
      changed,
    }))
    expect(leadingMatrix([passing, outdated, failing])).toBe(failing)
    expect(leadingMatrix([passing, outdated])).toBe(passing)
  })

  test('says that a skill was sent by name only', () => {
    const bare = listed(true, { text: '- tides', hasDescription: false })
    expect(matrix([YES, [bare, end]], [ALSO, [bare, ...TAKEN]]).pairs.map((each) => each.isNameOnly)).toEqual([
      true,
      true,
    ])
  })

  test('passes only when every case is measured', () => {
    expect(matrix([YES, HIT], [ALSO, HIT]).verdict).toBe('pass')
    expect(matrix([YES, HIT], [ALSO, BROKE]).verdict).toBe('not-measured')
    expect(matrix([YES, HIT])).toMatchObject({ verdict: 'not-measured', rows: [{ unsent: 1 }] })
    expect(matrixOf([], new Set()).verdict).toBe('not-measured')
  })
})

describe('the release check', () => {
  const tested = (options) => sample([[YES, HIT]], options)
  const gate = (state, runs, facts) =>
    release([tested(facts?.revision && { revision: facts.revision }), ...runs], {
      ...{ cases: [YES], settings: { reviews: false }, files: now(state), ...facts },
    })
  const [FAILS, STALE] = [/^failed: With the whole library.*“Causeway\?” loaded moon first/, /^stale: Routing is out/]
  const MOVED = { revision: edited('triggering') }
  const lost = (state = 'a', options) => routed(state, [[YES, TAKEN, TAKEN, TAKEN]], options)
  const won = (state, options) => routed(state, [[YES, HIT, HIT, HIT]], options)

  test.each([
    ['a collision blocks', 'a', () => [lost()], {}, FAILS],
    ['an edit to the instructions does not hide it', 'a', () => [lost()], { revision: edited('instructions') }, FAILS],
    ['a lucky second run does not clear it', 'a', () => [lost(), won('a')], {}, FAILS],
    ['an edit to a description asks for a new run', 'b', () => [lost()], {}, STALE],
    ['which must measure', 'b', () => [lost(), routed('b', [[YES, BROKE]])], {}, STALE],
    ['on that agent', 'b', () => [lost(), won('b', { agent: 'codex' })], {}, STALE],
    ['and on that model', 'b', () => [lost('a', { model: 'tiny' }), won('b', { model: 'huge' })], {}, STALE],
    ['by either of its names', 'b', () => [lost('a', { reported: 'tiny' }), won('b', { model: 'tiny' })], {}, null],
    ['passes in another workspace do not outweigh it', 'a', () => [won('a'), won('a'), lost('a', MOVED)], MOVED, FAILS],
    ['nor do failures there outlast a pass', 'a', () => [lost(), won('a', MOVED)], MOVED, null],
    ['and then clears it', 'c', () => [lost(), lost('b'), won('c')], {}, null],
    ['for good', 'd', () => [lost(), won('b')], {}, null],
    ['until the edit is undone', 'a', () => [lost(), won('b')], {}, FAILS],
    ['a library that has gone leaves the last verdict', 'a', () => [lost(), won('b')], { files: {} }, null],
    ['a declared configuration counts', 'a', () => [lost()], { declared: [declared('claude')] }, FAILS],
    ['and no other', 'a', () => [lost('a', { model: 'tiny' })], { declared: [declared('claude')] }, null],
  ])('%s', (_, state, runs, facts, blocker) => {
    const { said, targets } = gate(state, runs(), facts)
    expect(said).toEqual(blocker ? [expect.stringMatching(blocker)] : [])
    expect(targets).toHaveLength(1)
  })

  test('routing gives no case its pass', () => {
    const { blockers, figures } = release([won('a')], { cases: [YES], settings: { reviews: false }, files: now('a') })
    expect([blockers.map(({ kind }) => kind), figures.triggerRate.of]).toEqual([['never-run'], 0])
  })

  test('the run that blocks goes in the record, and cannot be deleted without a reason', () => {
    const run = lost()
    expect(gate('a', [run]).runIds).toContain(run.id)
    expect(lossesOf(factsOf([run], { files: now('a') }), [run.id])).toMatchObject([{ failed: 3, wasCurrent: true }])
  })
})

describe('improving a description', () => {
  const probe = (kind, prompt, owner = null) => ({ case: caseOf(kind, {}, prompt), owner })
  const some = (kind, count, owner) =>
    Array.from({ length: count }, (_, at) => probe(kind, `${kind} ${owner} ${at}`, owner))

  test('holds out two fifths of each kind, whatever their order', () => {
    const probes = [...some('trigger', 10), ...some('no-trigger', 5), ...some('no-trigger', 4, 'moon')]
    const { visible, heldOut } = splitOf(probes)
    const kinds = heldOut.map((each) => each.owner ?? each.case.expect)
    expect(Object.values(Object.groupBy(kinds, String)).map(({ length }) => length)).toEqual([4, 2, 2])
    expect(new Set([...visible, ...heldOut])).toEqual(new Set(probes))
    expect(new Set(splitOf(probes.toReversed()).heldOut)).toEqual(new Set(heldOut))
  })

  test('a gain must not take a neighbour’s prompt, nor leave a case unmeasured', () => {
    const probes = [probe('trigger', 'a'), probe('trigger', 'b'), probe('no-trigger', 'c', 'moon')]
    const trial = (...counts) => ({
      cases: Object.fromEntries(
        counts.map((count, at) => ['abc'[at], { count: count ?? 0, of: count === null ? 0 : 3 }]),
      ),
    })
    const rounds = [trial(3, 3, 2), trial(3, 3, null), trial(0, 0, 3), trial(3, 1, 3), trial(1, 3, 3)].map((each) => ({
      trial: each,
      comparison: compareTrials(probes, trial(0, 0, 3), each),
    }))
    expect(rounds.map(({ comparison }) => isGain(comparison))).toEqual([false, false, false, true, true])
    expect(rounds[0].comparison.stealsFrom).toEqual(['moon'])
    expect(bestOf(rounds)).toBe(rounds[3].trial)
    // Nothing shows that the current one took the neighbour's prompt too.
    const againstUnmeasured = (each) => isGain(compareTrials(probes, trial(0, 0, null), each))
    expect([trial(3, 3, 0), trial(3, 3, 3)].map(againstUnmeasured)).toEqual([false, true])
  })
})
