import { describe, expect, test } from 'vitest'
import { lossesOf } from '../../src/domain/gate/release'
import { NO_SCRIPTS_RUN } from '../../src/domain/model/scripts'
import { meanLabel, rateLabel } from '../../src/messages/figures'
import { clearedText } from '../../src/messages/gate'
import { caseOf, end, load, reply } from '../support/evidence.js'
import {
  BLOCKED,
  BROKE,
  by,
  declared,
  EDGE,
  edited,
  factsOf,
  FAIL,
  HIT,
  MISS,
  NO,
  PASS,
  pin,
  release,
  storedReview,
  sample,
  waiving,
  walk,
  YES,
} from '../support/histories.js'

const passed = (score = 4, options) =>
  walk(
    [
      [YES, by(HIT, { ...PASS, score })],
      [NO, by(MISS, PASS)],
    ],
    options,
  )
const bothPass = (options) =>
  sample(
    [
      [YES, HIT, HIT, MISS],
      [NO, MISS, MISS, MISS],
    ],
    options,
  )
const missed = (options) => sample([[YES, MISS, MISS, MISS]], options)
const scripts = (status, ...names) => ({
  ...{ ...NO_SCRIPTS_RUN, state: 'done' },
  results: ['test_low', ...names].map((name) => ({ suite: 'pytest', name, status })),
})
const finding = (severity, line = 2) => ({
  rule: 'r',
  severity,
  file: 'SKILL.md',
  line,
  excerpt: 'x',
  message: 'Bad.',
  remedy: 'Mend.',
})
const found = (...findings) => ({ skill: { findings } })
const ALONE = { settings: { reviews: false } }
const LIST = caseOf('trigger', { checklist: 'Names the zone' }, 'List?')
const SUM = caseOf('trigger', { answer: '42' }, 'Sum?')
const says = (text) => [load(), reply(text), end]
const RIVAL = { pins: [pin('neighbour', 'rival')] }
const amended = (run, review) => (run.cases[0].attempts[0].reviews.push(storedReview(review)), run)

function gates(rows) {
  test.each(rows)('%s', (_, runs, facts, blockers) => {
    const { said, ready } = release(runs, facts)
    expect(said).toEqual(blockers.map((pattern) => expect.stringMatching(pattern)))
    expect(ready).toBe(blockers.length === 0)
  })
}

describe('the layers', () =>
  gates([
    ['every case passed', [passed()], {}, []],
    ['nothing was run', [], {}, [/^never-run: 2 cases have never been reviewed/]],
    ['no cases', [], { cases: [] }, [/^never-run: The skill has no cases/]],
    ['an error', [passed()], found(finding('error')), [/^failed: SKILL.md:2: Bad/]],
    ['a warning', [passed()], found(finding('warning')), []],
    [
      'a warning that is not allowed',
      [passed()],
      { ...found(finding('warning')), settings: { maxWarnings: 0 } },
      [/1 warning/],
    ],
    [
      'an unread case file',
      [passed()],
      { skill: { caseProblems: [{ file: 'a.csv', line: 3, message: 'Lost.' }] } },
      [/^not-measured: a.csv:3/],
    ],
    ['tests that passed', [passed()], { scripts: scripts('passed') }, []],
    ['tests that never ran', [passed()], { scripts: null }, [/^never-run: The script tests have never run/]],
    ['tests that are running', [passed()], { scripts: null, areScriptsRunning: true }, [/tests are running/]],
    ['tests that were all skipped', [passed()], { scripts: scripts('skipped') }, [/^not-measured/]],
    [
      'a failed test, and a missing requirement',
      [passed()],
      { scripts: scripts('failed'), requirements: [{ name: 'numpy', status: 'missing' }] },
      [/^failed.*test_low.*does not have numpy/],
    ],
  ]))

describe('the reviews of a cell', () =>
  gates([
    [
      'a fail, then one pass',
      [walk([[YES, by(MISS, FAIL)]]), passed()],
      {},
      [/^failed: tester marked.*as failed.*1 of 2 attempts.*flaky.*1 more pass from a tester/],
    ],
    ['a fail, then two passes', [walk([[YES, by(MISS, FAIL)]]), passed(), passed()], {}, []],
    [
      'a fail alone',
      [walk([[YES, by(MISS, FAIL)]])],
      { cases: [YES] },
      [/description.*“causeway”.*2 more passes from a tester, or change the skill/],
    ],
    [
      'many passes, then a fail',
      [passed(), passed(), passed(), walk([[YES, by(HIT, FAIL)]])],
      {},
      [/^failed: tester marked.*as failed.*1 more pass/],
    ],
    [
      'a fail that samples do not outweigh',
      [walk([[YES, by(HIT, FAIL)]]), sample([[YES, ...Array(9).fill(HIT)]])],
      { cases: [YES] },
      [/^failed/],
    ],
    [
      'a pass, then a miss left unreviewed',
      [passed(), walk([[YES, MISS]])],
      {},
      [/^failed.*loads the skill in 1 of 2 attempts/],
    ],
    [
      'a miss alone, left unreviewed',
      [walk([[YES, MISS]])],
      { cases: [YES] },
      [/^failed.*was not reviewed/, /never been reviewed/],
    ],
    [
      'a fail and a pass by two testers',
      [walk([[YES, by(HIT, FAIL, { ...PASS, tester: 'other' })]])],
      { cases: [YES] },
      [/tester marked.*as failed.*Fail outweighs another’s Pass/],
    ],
    ['a tester who changes their verdict', [walk([[YES, by(HIT, FAIL, PASS)]])], { cases: [YES] }, []],
    [
      'and their name',
      [walk([[YES, by(HIT, FAIL, { ...PASS, tester: 'New', testerId: 'tester' })]])],
      { cases: [YES] },
      [],
    ],
    ['a pass against the evidence', [walk([[YES, by(MISS, PASS)]])], { cases: [YES] }, []],
    ['Blocked after a Fail', [walk([[YES, by(HIT, FAIL, BLOCKED)]])], { cases: [YES] }, [/^failed/]],
    [
      'Blocked after a Pass of a miss',
      [walk([[YES, by(MISS, PASS, BLOCKED)]])],
      { cases: [YES] },
      [/^failed/, /could not judge/],
    ],
    ['Blocked alone', [walk([[YES, by(BROKE, BLOCKED)]])], { cases: [YES] }, [/^not-measured.*could not judge/]],
    [
      'a fail where reviews are not required',
      [bothPass(), walk([[YES, by(HIT, FAIL)]])],
      ALONE,
      [/^failed: tester marked.*as failed/],
    ],
    ['one scored sample of a boundary case', [sample([[EDGE, by(HIT, PASS), HIT, HIT]])], { cases: [EDGE] }, []],
  ]))

describe('the attempts of a cell', () =>
  gates([
    [
      'a sampled fail',
      [sample([[YES, HIT, MISS, MISS]])],
      { ...ALONE, cases: [YES] },
      [/loads the skill in 1 of 3 samples on Claude Code.*3 more passes, or/],
    ],
    [
      'a false trigger',
      [sample([[NO, HIT, HIT, MISS]])],
      { ...ALONE, cases: [NO] },
      [/loads the skill in 2 of 3.*loaded when it should not/],
    ],
    [
      '0 of 3, then 1 of 1',
      [missed(), sample([[YES, HIT]])],
      { ...ALONE, cases: [YES] },
      [/^failed.*1 of 4.*5 more passes/],
    ],
    ['0 of 3, then 6 of 6', [missed(), sample([[YES, ...Array(6).fill(HIT)]])], { ...ALONE, cases: [YES] }, []],
    ['a pass, then a sampling that measured nothing', [bothPass(), sample([[NO, BROKE, BROKE, BROKE]])], ALONE, []],
    [
      'a fail, then one that measured nothing',
      [missed(), sample([[YES, BROKE]])],
      { ...ALONE, cases: [YES] },
      [/^failed/],
    ],
    [
      'one pass of the three asked for',
      [sample([[YES, HIT, BROKE, BROKE]])],
      { ...ALONE, cases: [YES] },
      [/^not-measured.*rate-limit/],
    ],
    [
      'a failure with no verdict yet',
      [passed(), sample([[YES, MISS]], { samples: 3, agent: 'codex' })],
      {},
      [/^not-measured.*0 of 1 sample on Codex.*2 more passes/],
    ],
    [
      'an agent that was sampled and measured nothing',
      [passed(), sample([[YES, BROKE]], { agent: 'codex' })],
      {},
      [/^not-measured.*on Codex.*under `targets`/],
    ],
    [
      'a known answer missed once',
      [sample([[SUM, says('41'), ...Array(9).fill(says('42'))]])],
      { ...ALONE, cases: [SUM] },
      [/passes 9 of 10.*known answer/],
    ],
    [
      'unless the tester passes that one',
      [sample([[SUM, by(says('forty-two'), PASS), says('42')]])],
      { ...ALONE, cases: [SUM] },
      [],
    ],
    [
      'a checklist that nobody judged',
      [sample([[LIST, HIT, HIT, HIT]])],
      { ...ALONE, cases: [LIST] },
      [/^not-measured.*not judged/],
    ],
    [
      'a checklist that was ticked',
      [sample([[LIST, by(HIT, { ...PASS, ticks: [true] })]])],
      { ...ALONE, cases: [LIST] },
      [],
    ],
    ['a candidate that lost', [passed(), missed({ candidate: 'x' })], {}, []],
    [
      'a boundary case beside the others',
      [bothPass(), sample([[EDGE, HIT]])],
      { ...ALONE, cases: [YES, NO, EDGE] },
      [],
    ],
    ['a shard missing', [sample([[YES, HIT]])], ALONE, [/^never-run: “Moon\?” has never been sampled/]],
    ['nothing to judge', [sample([[EDGE, HIT]])], { ...ALONE, cases: [EDGE] }, [/^not-measured: No case/]],
  ]))

describe('scope', () => {
  const onCodex = { agent: 'codex' }
  const only = (...targets) => ({ ...ALONE, declared: targets })
  gates([
    ['a fail on another agent', [passed(), missed(onCodex)], {}, [/on Codex.*passes on Claude Code/]],
    ['a fail on another model', [passed(), missed({ model: 'haiku' })], {}, [/on Claude Code \(haiku\)/]],
    ['a fail beside a neighbour', [missed(RIVAL), passed(), bothPass()], {}, [/on Claude Code \(with rival\)/]],
    ['which is out of scope', [missed(RIVAL), bothPass()], only(declared('claude')), []],
    [
      'a declared target that was never run',
      [bothPass()],
      only(declared('claude'), declared('codex')),
      [/^never-run: 2 cases have never been run on Codex/],
    ],
    [
      'a pass without the declared neighbour',
      [bothPass()],
      only(declared('claude', RIVAL)),
      [/never been run on Claude Code \(with rival\)/],
    ],
    [
      'a declared model that the agent reported',
      [missed({ reported: 'm-1' })],
      { ...only(declared('claude', { model: 'm-1' })), cases: [YES] },
      [/^failed/],
    ],
    [
      'a walkthrough of a target that allows commands',
      [passed()],
      { declared: [declared('claude', { allowsCommands: true })] },
      [],
    ],
    [
      'a review that is out of scope',
      [passed(4, onCodex), bothPass()],
      { declared: [declared('claude')] },
      [/never been reviewed on a configuration that skillwalk.yaml lists/],
    ],
    [
      'a required agent',
      [passed(), bothPass()],
      { settings: { agents: ['codex'] } },
      [/^never-run: 2 cases have never been run on Codex.*--agent codex/],
    ],
    [
      'another agent’s samples',
      [passed(4, onCodex), bothPass(), missed(onCodex)],
      { settings: { agents: ['claude'] } },
      [],
    ],
    [
      'a tester’s fail on another agent',
      [passed(), walk([[YES, by(HIT, FAIL)]], onCodex)],
      { settings: { agents: ['claude'] } },
      [/^failed.*on Codex/],
    ],
  ])
})

describe('staleness', () => {
  const moved = { files: { 'neighbour ../rival': pin('neighbour', 'rival', 'new').hash } }
  gates([
    ['a new description', [passed()], { revision: edited('triggering') }, [/^stale: 2 verdicts.*description/]],
    [
      'new instructions',
      [passed()],
      { revision: edited('instructions') },
      [/^stale: 1 verdict on Claude Code is.*instructions/],
    ],
    ['a new version alone', [passed(), bothPass()], { revision: edited('version') }, []],
    [
      'an edited case',
      [passed()],
      { cases: [{ ...YES, expectedResult: 'New' }, NO] },
      [/^stale: 1 verdict.*The case has changed/],
    ],
    ['a change after a fail', [missed()], { ...ALONE, cases: [YES], revision: edited('files') }, [/^stale: 1 result/]],
    ['a fail of another revision', [passed(), missed({ revision: edited('files') })], {}, []],
    [
      'a neighbour’s new description',
      [bothPass(RIVAL)],
      { ...ALONE, ...moved },
      [/^stale: 1 result.*neighbour.*under `targets`/, /^stale: 1 result.*neighbour/],
    ],
    [
      'the same, declared',
      [bothPass(RIVAL)],
      { ...ALONE, ...moved, declared: [declared('claude', { pins: [pin('neighbour', 'rival', 'new')] })] },
      [/^stale: 2 results.*neighbour/],
    ],
    ['a neighbour that has gone', [missed(RIVAL), passed()], {}, [/^failed/]],
  ])
})

describe('figures', () => {
  const OTHER = caseOf('trigger', {}, 'Port?')
  const lopsided = [sample([[YES, ...Array(30).fill(HIT)]]), sample([[OTHER, HIT, HIT, MISS]])]
  gates([
    ['a low score', [passed(2)], {}, [/mean score is 2.0 over 1 case, which is under the required 3/]],
    ['a score of just 3', [passed(3)], {}, []],
    ['a higher threshold', [passed(3)], { settings: { minScore: 4 } }, [/under the required 4/]],
    [
      'a score that rounds to its limit',
      [passed(3), passed(4), passed(4)],
      { settings: { minScore: 3.7 } },
      [/is 3.7 .*before rounding is under the required 3.7/],
    ],
    [
      'a low score on a sample that was made without the skill',
      [passed(), sample([[YES, by(MISS, { ...FAIL, score: 1 }), ...Array(2).fill(by(HIT, { ...PASS, score: 3 }))]])],
      {},
      [],
    ],
    [
      'a trigger rate under its limit',
      [bothPass()],
      { settings: { reviews: false, minTriggerRate: 0.9, maxFalseTriggerRate: 0 } },
      [/is 67% \(2 of 3\), which is under the required 90%/],
    ],
    [
      'a rate that repeats of one case would lift',
      lopsided,
      { cases: [YES, OTHER], settings: { reviews: false, minTriggerRate: 0.9 } },
      [/is 83% \(32 of 33; each case/],
    ],
    [
      'a limit on a rate that was never measured',
      [passed(4, { agent: 'manual' })],
      { settings: { maxFalseTriggerRate: 0.1 } },
      [/^never-run: The false trigger rate/],
    ],
  ])

  test('a blocker gives the figure that the tile and the records give', () => {
    const { said, figures } = release([passed(2), passed(3), passed(3)], { settings: { minTriggerRate: 1 } })
    expect([meanLabel(figures.meanScore), rateLabel(figures.triggerRate)]).toEqual(['2.7', '100% (3 of 3)'])
    expect(said).toEqual([expect.stringContaining('The mean score is 2.7 ')])
  })
})

describe('a waiver', () => {
  test('covers its own failure on its own content, and no later one', () => {
    const runs = [passed(), missed()]
    const signed = waiving(runs)
    expect(release(runs, { ...signed, revision: edited('version') })).toMatchObject({
      ready: true,
      waived: [{ reason: 'Known' }],
    })
    expect(release([...runs, sample([[YES, HIT, BROKE]])], signed).ready).toBe(true)
    expect(release([...runs, sample([[YES, MISS]])], signed).ready).toBe(false)
    expect(release(runs, { ...signed, revision: edited('files') })).toMatchObject({ ready: false, signOff: null })
  })

  test.each([HIT, MISS, BROKE].map((events) => [events]))(
    'of a Blocked review does not cover a Fail of that attempt (%#)',
    (events) => {
      const run = walk([[YES, by(events, BLOCKED)]])
      const signed = waiving([run], { cases: [YES] })
      expect(release([run], signed).ready).toBe(true)
      expect(release([amended(run, FAIL)], signed).said).toEqual([
        expect.stringMatching(/^failed: tester marked.*as failed/),
      ])
    },
  )

  test('of a Fail outlasts a new score, and one of a low score does not', () => {
    const run = walk([[YES, by(HIT, FAIL)]])
    const signed = waiving([run], { cases: [YES] })
    expect(release([amended(run, { ...FAIL, score: 4 })], signed).ready).toBe(true)
    const low = passed(2)
    const lowSigned = waiving([low])
    expect(release([low], lowSigned).ready).toBe(true)
    expect(release([amended(low, { ...PASS, score: 1 })], lowSigned).ready).toBe(false)
  })

  test('of missing results covers those cases as they were, and shrinks with them', () => {
    const signed = waiving([])
    expect(release([walk([[YES, by(HIT, PASS)]])], signed).ready).toBe(true)
    expect(release([], { ...signed, cases: [YES, NO, EDGE] }).said).toEqual([
      expect.stringMatching(/“Edge\?” has never/),
    ])
    expect(release([], { ...signed, cases: [{ ...YES, expectedResult: 'New' }, NO] }).ready).toBe(false)
  })

  test('of a finding outlasts a line that is added above, and covers no second one', () => {
    const signed = waiving([passed()], found(finding('error')))
    expect(release([passed()], { ...signed, ...found(finding('error', 3)) }).ready).toBe(true)
    expect(
      release([passed()], { ...signed, ...found(finding('error', 3), finding('error', 9)) }).blockers,
    ).toHaveLength(1)
  })

  test('of a script test covers no other', () => {
    const signed = waiving([passed()], { scripts: scripts('failed') })
    expect([
      release([passed()], signed).ready,
      release([passed()], { ...signed, scripts: scripts('failed', 'b') }).ready,
    ]).toEqual([true, false])
  })
})

test('each way in which a failure was cleared is on record', () => {
  const runs = [
    missed({ revision: edited('files') }),
    bothPass(),
    walk([
      [NO, by(HIT, PASS)],
      [EDGE, by(HIT, FAIL)],
    ]),
    missed({ agent: 'codex' }),
  ]
  const { cleared, ready } = release(runs, { ...ALONE, declared: [declared('claude')] })
  expect([ready, cleared.map(clearedText)]).toEqual([
    true,
    [
      '“Causeway?” failed on Claude Code. A script or another file has changed since then. The case now passes there.',
      '“Causeway?” failed once on Claude Code, and passed 2 of 3.',
      '“Causeway?” failed 3 times on Codex, which does not count for the release.',
      '“Moon?” failed on Claude Code, and tester then passed that attempt.',
      '“Edge?” failed once on Claude Code, and is not in the case files.',
    ],
  ])
})

test('deleting a run loses its current failures, out of scope too, and the low scores that block', () => {
  const runs = [missed({ agent: 'codex' }), missed({ revision: edited('files') }), passed(2), passed(3)]
  const lost = (run) =>
    lossesOf(factsOf(runs, { declared: [declared('claude')] }), [run.id])
      .filter(({ wasCurrent }) => wasCurrent)
      .map(({ failed }) => failed)
  expect(runs.map(lost)).toEqual([[3], [], [1], []])
})
