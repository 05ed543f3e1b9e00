// What format 1 stored, in shapes that the kept databases do not have.
import { expect, test } from 'vitest'
import { caseKey } from '../../src/domain/model/case'
import { opinionsOf } from '../../src/domain/model/opinion'
import { DEFAULT_SETUP } from '../../src/domain/model/plan'
import {
  pinsOfFormat1,
  upgradedCase,
  upgradedReviews,
  upgradedWaiver,
} from '../../src/engine/store/migrations/upgrades'
import { readFiles } from '../support/cases.js'
import { nextTime } from '../support/evidence.js'
import { by, declared, FAIL, FIRST, HIT, MISS, release, sample, walk, YES } from '../support/histories.js'

test('a Fail on a boundary case outlasts the Blocked that followed it', () => {
  const stored = ['fail', 'blocked'].map((verdict) => ({ tester: 'Ann', verdict, suggested: null, score: null }))
  expect(opinionsOf(upgradedReviews(stored))).toMatchObject([{ verdict: 'fail' }])
})

test('an attempt at a case with no label still stands for it, and counts in the trigger rate', () => {
  const { cases } = readFiles({
    'manual_cases.md': '## Boundary\n- Free\n- Copied',
    'cases.yaml': '- {prompt: Copied, contains: x}\n- {prompt: Drafted, tags: [model-drafted]}',
    'evals/evals.json': '[{"prompt": "Silent"}, {"id": 2, "prompt": "Golden"}]',
    'evals/a/prompt.md': 'In a folder',
    'golden_cases.md': '## Boundary\n- Golden\n  - Case id: 2',
  })
  const stored = cases.map((each) => upgradedCase({ ...each, isAssumed: undefined, expect: 'unspecified' }))
  expect(stored.map(caseKey)).toEqual(cases.map(caseKey))
  expect(stored.filter((each) => each.expect === 'trigger').map(({ prompt }) => prompt)).toEqual([
    'Silent',
    'Golden',
    'In a folder',
  ])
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
