// What format 1 stored, in shapes that the kept databases do not have.
import { describe, expect, onTestFinished, test } from 'vitest'
import { caseKey } from '../../src/domain/model/case'
import { opinionsOf } from '../../src/domain/model/opinion'
import { DEFAULT_SETUP } from '../../src/domain/model/plan'
import { readCases } from '../../src/engine/cases'
import {
  pinsOfFormat1,
  upgradedCase,
  upgradedReviews,
  upgradedWaiver,
} from '../../src/engine/store/migrations/upgrades'
import { waiverText } from '../../src/messages/gate'
import { speak } from '../../src/messages/language'
import { phrase, problem } from '../../src/messages/phrase'
import { words } from '../../src/messages/say'
import { readFiles } from '../support/cases.js'
import { nextTime } from '../support/evidence.js'
import { by, declared, FAIL, FIRST, HIT, MISS, release, sample, waiving, walk, YES } from '../support/histories.js'
import { tempSkill } from '../support/skills.js'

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

describe('a waiver that has only the English of the first release', () => {
  const missing = (path, line = 5) => ({
    ...{ rule: 'references', severity: 'error', file: 'SKILL.md', line, excerpt: '' },
    ...problem('finding.references.missing', { path }),
  })
  const faultsIn = (text) => ({ caseProblems: readCases(tempSkill({ 'cases.yaml': text }), 'tides').problems })
  function gateWith(id, skill) {
    const waivers = [upgradedWaiver({ id, message: id, reason: 'Known' })]
    const signOffs = [{ revision: FIRST, waivers, createdAt: nextTime() }]
    const { gate } = release([walk([[YES, by(HIT, { verdict: 'pass' })]])], { cases: [YES], skill, signOffs })
    return gate
  }
  const counts = (...given) => {
    const { waived, blockers } = gateWith(...given)
    return { waived: waived.length, blocking: blockers.length }
  }
  const LINK = 'SKILL.md:5: a.md is not in the skill.'
  const KEY = 'cases.yaml:2: Unknown key `contians` was ignored. Did you mean `contains`?'

  test('covers its finding, and no other', () => {
    const others = [missing('b.md'), missing('a.md', 6), { ...missing('a.md'), rule: 'leaves-skill' }]
    const { waived, blockers } = gateWith(LINK, { findings: [...others, missing('a.md')] })
    expect(waived.map(({ cause }) => cause.finding)).toEqual([missing('a.md')])
    expect(blockers.map(({ cause }) => cause.finding)).toEqual(others)
  })

  test.each([
    [KEY, '- prompt: a\n  contians: x', 1],
    [KEY, '- prompt: a\n  containz: x', 0],
    [KEY, '- prompt: a\n  timeout: soon', 0],
    ['cases.yaml:1: This case was skipped: it has no `request` or `prompt`. Add one.', '- id: a\n- prompt: b', 1],
    ['cases.yaml:1: This case was skipped: it has no `request` or `prompt`. Add one.', '- prompt: b\n- id: a', 0],
    ['cases.yaml:2: Something that no release said.', '- prompt: a\n  contians: x', 0],
  ])('%s, in %j, covers %i', (id, text, waived) =>
    expect(counts(id, faultsIn(text))).toEqual({ waived, blocking: 1 - waived }),
  )

  test('is shown in the reader’s language while its blocker exists', async () => {
    onTestFinished(() => speak('en'))
    await speak('zh-CN')
    const shown = (gate) => words(waiverText(gate.signOff.waivers[0], gate))
    expect(shown(gateWith(LINK, { findings: [missing('a.md')] }))).toMatch(/^SKILL.md:5：.*\p{sc=Han}/u)
    expect(shown(gateWith(LINK, {}))).toBe(LINK)
  })
})

test('a new waiver of a case-file fault outlasts a line above it, and covers no other fault', () => {
  const fault = (id, line) => ({
    ...{ file: 'cases.yaml', line },
    message: phrase('case-file.repeated-id', { id, place: `cases.yaml:${line - 1}` }),
  })
  const { signOffs } = waiving([], { skill: { caseProblems: [fault('low', 2)] } })
  const { blockers } = release([], { skill: { caseProblems: [fault('high', 2), fault('low', 9)] }, signOffs })
  expect(blockers.map(({ cause }) => cause.fault)).toEqual([fault('high', 2)])
})
