// What format 1 stored, in shapes that the kept databases do not have.
import { expect, test } from 'vitest'
import { opinionsOf } from '../../src/domain/model/opinion'
import { DEFAULT_SETUP } from '../../src/domain/model/plan'
import { pinsOfFormat1, upgradedReviews, upgradedWaiver } from '../../src/engine/store/migrations/upgrades'
import { nextTime } from '../support/evidence.js'
import { by, declared, FAIL, FIRST, HIT, MISS, release, sample, walk, YES } from '../support/histories.js'

test('a Fail on a boundary case outlasts the Blocked that followed it', () => {
  const stored = ['fail', 'blocked'].map((verdict) => ({ tester: 'Ann', verdict, suggested: null, score: null }))
  expect(opinionsOf(upgradedReviews(stored))).toMatchObject([{ verdict: 'fail' }])
})

test('a waived Fail does not stand for the review of a case that was rewritten since', () => {
  const run = walk([[YES, by(MISS, FAIL)]])
  const id = `${run.id} ${YES.id} claude ${run.cases[0].attempts[0].id} Ann`
  const waivers = [upgradedWaiver({ id, message: 'Ann failed “Causeway?” on Claude Code.', reason: 'Known' })]
  const gateOf = (each) =>
    release([run], { cases: [each], signOffs: [{ revision: FIRST, waivers, createdAt: nextTime() }] })
  expect(gateOf(YES).said).toEqual([])
  expect(gateOf({ ...YES, prompt: 'Something new?' }).said).toEqual([expect.stringMatching(/^stale/)])
})

test('a failure beside MCP servers counts for the declared target that names their file', () => {
  const setup = { ...DEFAULT_SETUP, mcpFile: '/skills/mcp.json' }
  const [old] = pinsOfFormat1({ setup, neighbours: [] }, '/skills/tides', () => undefined)
  const pins = [{ ...old, hash: 'today' }]
  const runs = [sample([[YES, MISS, MISS, MISS]], { pins: [old] }), sample([[YES, HIT]], { pins })]
  const facts = { cases: [YES], settings: { reviews: false }, files: { 'mcp ../mcp.json': 'today' } }
  expect(release(runs, { ...facts, declared: [declared('claude', { pins })] }).said).toEqual([
    expect.stringMatching(/^failed.* 1 of 4/),
  ])
})
