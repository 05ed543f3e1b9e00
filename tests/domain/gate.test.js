import { describe, expect, test } from 'vitest'
import { DEFAULT_GATE } from '../../src/domain/gate/blocker'
import { gateOf } from '../../src/domain/gate/gate'
import { standingsOf, toRetest } from '../../src/domain/gate/release'
import { judgeAttempt } from '../../src/domain/judge/judgement'
import { diagnose, unmentioned } from '../../src/domain/judge/symptom'
import { DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { NO_SCRIPTS_RUN } from '../../src/domain/model/scripts'
import { changesLabel, compareRuns } from '../../src/domain/results/comparison'
import { digestOf } from '../../src/domain/results/digest'
import { meansDiffer, ratesDiffer } from '../../src/domain/results/noise'
import { diagnosisLabel } from '../../src/messages/diagnosis'
import { bash, caseOf, end, entryOf, failed, load, reply, REVISION, runOf } from '../support/evidence.js'

const [YES, NO, EDGE] = [
  caseOf('trigger', {}, 'Causeway?'),
  caseOf('no-trigger', {}, 'Moon?'),
  caseOf('unspecified', {}, 'Edge?'),
]
const [HIT, MISS, BROKE] = [[load(), end], [end], [failed('rate-limit')]]
const [PASS, FAIL] = [{ verdict: 'pass' }, { verdict: 'fail' }]
const edited = (part) => ({ ...REVISION, id: part, [part]: 'other' })
let clock = 1000

/** Each row is a case and its attempts. */
function runWith(agent, sampling, rows, revision = REVISION) {
  const id = `run ${clock++}`
  const cases = rows.map(([snapshot, ...attempts]) => {
    const entry = entryOf(snapshot, ...attempts.map(([events, review]) => [events, review, revision]))
    const pinned = (attempt, index) => ({
      ...{ ...attempt, id: id + attempt.id, agent, startedAt: `${clock++}`, endedAt: 'then' },
      reviews: attempt.reviews.map((each) => ({ ...each, createdAt: each.at ?? `${clock++}` })),
      ...(sampling && { sample: index + 1, mode: 'headless' }),
    })
    return { ...entry, attempts: entry.attempts.map(pinned) }
  })
  return {
    ...runOf(cases, revision),
    id,
    agent,
    kind: sampling ? 'sampling' : 'walkthrough',
    plan: { agents: [{ agent }], sampling },
  }
}
const walk = (rows, agent = 'claude') => runWith(agent, null, rows)
const sample = (rows, { agent = 'claude', revision, ...choice } = {}) =>
  runWith(
    agent,
    { ...DEFAULT_SAMPLING, ...choice },
    rows.map(([snapshot, ...all]) => [snapshot, ...all.map((events) => [events])]),
    revision,
  )
const passed = (score = 4) =>
  walk([
    [YES, [HIT, { ...PASS, score }]],
    [NO, [MISS, PASS]],
  ])

/** `runs` are oldest first. */
function release(runs, { cases = [YES, NO], revision = REVISION, settings, skill, ...facts } = {}) {
  const digests = runs.toReversed().map(digestOf)
  const standings = standingsOf(
    { cases, revision },
    { sampled: digests.flatMap((each) => each.sampled), reviewed: digests.flatMap((each) => each.reviewed) },
    (onDisk) => onDisk,
  )
  const gate = gateOf({
    skill: { name: 'tides', description: 'Tides.', findings: [], caseProblems: [], problem: null, revision, ...skill },
    ...{ scripts: { ...NO_SCRIPTS_RUN, state: 'done' }, requirements: [], signOffs: [], cases: standings, ...facts },
    settings: { ...DEFAULT_GATE, ...settings },
  })
  return { ...gate, standings, said: gate.blockers.map(({ kind, message, remedy }) => `${kind}: ${message} ${remedy}`) }
}
const scripts = (status) => ({ ...NO_SCRIPTS_RUN, state: 'done', results: [{ name: 'test_low', status }] })
const finding = (severity) => ({
  findings: [{ severity, file: 'SKILL.md', line: 2, message: 'Bad.', remedy: 'Mend.' }],
})
const ALONE = { settings: { reviews: false } }
const bothPass = () =>
  sample([
    [YES, HIT, HIT, MISS],
    [NO, MISS, MISS, MISS],
  ])

test.each([
  ['every case passed', [passed()], {}, []],
  ['nothing was run', [], {}, [/^never-run: 2 cases have never been reviewed/]],
  ['no cases', [], { cases: [] }, [/^never-run: The skill has no cases/]],
  ['an error', [passed()], { skill: finding('error') }, [/^failed: SKILL.md:2: Bad/]],
  ['a warning', [passed()], { skill: finding('warning') }, []],
  [
    'a warning that is not allowed',
    [passed()],
    { skill: finding('warning'), settings: { maxWarnings: 0 } },
    [/1 warning/],
  ],
  [
    'an unread case file',
    [passed()],
    { skill: { caseProblems: [{ file: 'a.csv', line: 3, message: 'Lost.' }] } },
    [/^not-measured: a.csv:3/],
  ],
  ['tests that passed', [passed()], { scripts: scripts('passed') }, []],
  ['tests that never ran', [passed()], { scripts: null }, [/^never-run: The script tests/]],
  ['tests that were all skipped', [passed()], { scripts: scripts('skipped') }, [/^not-measured/]],
  [
    'a failed test, and a missing requirement',
    [passed()],
    { scripts: scripts('failed'), requirements: [{ name: 'numpy', status: 'missing' }] },
    [/^failed.*test_low.*lacks numpy/],
  ],
  ['a low score', [passed(2)], {}, [/mean score is 2 over 1 case, under 3/]],
  ['a score of just 3', [passed(3)], {}, []],
  ['a higher threshold', [passed(3)], { settings: { minScore: 4 } }, [/under 4/]],
  [
    'a fail, then a retest that passes',
    [
      walk([
        [YES, [MISS, FAIL]],
        [NO, [MISS, PASS]],
      ]),
      walk([[YES, [HIT, PASS]]]),
    ],
    {},
    [],
  ],
  [
    'a pass, then a fail',
    [passed(), walk([[YES, [MISS, FAIL]]])],
    {},
    [/^failed: tester failed “Causeway\?”.*description.*“causeway”/],
  ],
  [
    'a pass, then a fail of an older sample',
    [runWith('claude', DEFAULT_SAMPLING, [[YES, [HIT, { ...FAIL, at: '9999' }], [HIT], [HIT]]]), passed()],
    {},
    [/^failed: tester failed/],
  ],
  [
    'a low score on a sample that was made without the skill',
    [
      passed(),
      runWith('claude', DEFAULT_SAMPLING, [
        [YES, [MISS, { ...FAIL, score: 1 }], ...Array(2).fill([HIT, { ...PASS, score: 3 }])],
      ]),
    ],
    {},
    [],
  ],
  ['a pass, then a miss left unreviewed', [passed(), walk([[YES, [MISS]]])], {}, [/^failed.*was not reviewed/]],
  [
    'a fail by another tester',
    [walk([[YES, [HIT, { ...FAIL, tester: 'other' }]]]), passed()],
    {},
    [/^failed: other failed.*Another review passes/],
  ],
  ['a fail on another agent', [walk([[YES, [HIT, FAIL]]], 'codex'), passed()], {}, [/^failed.*on Codex/]],
  [
    'a blocked review',
    [
      walk([
        [YES, [BROKE, { verdict: 'blocked' }]],
        [NO, [MISS, PASS]],
      ]),
    ],
    {},
    [/^not-measured.*could not judge/],
  ],
  ['a new description', [passed()], { revision: edited('triggering') }, [/^stale: 2 verdicts.*description/]],
  ['new instructions', [passed()], { revision: edited('instructions') }, [/^stale: 1 verdict is.*instructions/]],
  ['a new version alone', [passed(), bothPass()], { revision: edited('version') }, []],
  [
    'an edited case',
    [passed()],
    { cases: [{ ...YES, expectedResult: 'New' }, NO] },
    [/^stale: 1 verdict.*The case changed/],
  ],
  [
    'a sampled fail',
    [passed(), sample([[YES, HIT, MISS, MISS]])],
    {},
    [/loads the skill in 1 of 3 samples on Claude Code/],
  ],
  [
    'a sampled false trigger',
    [passed(), sample([[NO, HIT, HIT, MISS]])],
    {},
    [/loads the skill in 2 of 3.*triggers wrongly/],
  ],
  ['a later sampling that passes', [passed(), sample([[YES, MISS, MISS, MISS]]), bothPass()], {}, []],
  [
    'a later sampling of another case',
    [passed(), sample([[YES, MISS, MISS, MISS]]), sample([[NO, MISS, MISS, MISS]])],
    {},
    [/^failed/],
  ],
  [
    'a later sampling that measured nothing',
    [passed(), bothPass(), sample([[NO, BROKE, BROKE, BROKE]])],
    {},
    [/^not-measured: 1 case on Claude Code.*rate-limit/],
  ],
  [
    'a fail on one agent only',
    [passed(), bothPass(), sample([[YES, MISS, MISS, MISS]], { agent: 'codex' })],
    {},
    [/on Codex.*works on Claude Code/],
  ],
  [
    'a stale sampling',
    [passed(), sample([[YES, HIT, HIT, HIT]], { revision: edited('files') })],
    {},
    [/^stale: 1 sampled result/],
  ],
  ['a candidate that lost', [passed(), sample([[YES, MISS, MISS, MISS]], { candidate: 'x' })], {}, []],
  [
    'a required agent',
    [passed(), bothPass()],
    { settings: { agents: ['codex'] } },
    [/^never-run: 2 cases have never been sampled on Codex/],
  ],
  ['sampling alone', [bothPass(), sample([[EDGE, HIT, HIT, HIT]])], { ...ALONE, cases: [YES, NO, EDGE] }, []],
  [
    'sampling alone, with a shard missing',
    [sample([[YES, HIT, HIT, HIT]])],
    ALONE,
    [/^never-run: “Moon\?” has never been sampled/],
  ],
  [
    'sampling alone, with nothing to judge',
    [sample([[EDGE, HIT, HIT, HIT]])],
    { ...ALONE, cases: [EDGE] },
    [/^not-measured: No case/],
  ],
  [
    'a trigger rate under its limit',
    [passed(), bothPass()],
    { settings: { minTriggerRate: 0.9, maxFalseTriggerRate: 0 } },
    [/is 67% \(2 of 3\), under 90%/],
  ],
  [
    'a limit on a rate that was never measured',
    [passed()],
    { settings: { maxFalseTriggerRate: 0.1 } },
    [/^never-run: The false-trigger rate/],
  ],
])('the gate, with %s', (_, runs, facts, blockers) => {
  const { said, ready } = release(runs, facts)
  expect(said).toEqual(blockers.map((pattern) => expect.stringMatching(pattern)))
  expect(ready).toBe(blockers.length === 0)
})

test('a retest is of what has no current pass', () => {
  const { standings } = release([passed()], { cases: [YES, NO, EDGE], revision: edited('files') })
  expect(toRetest(standings)).toEqual([YES.id, EDGE.id])
})

test('a waiver covers its own blocker on its own content, and no later failure', () => {
  const runs = [passed(), sample([[YES, MISS, MISS, MISS]])]
  const signOffs = [{ revision: REVISION, waivers: release(runs).blockers.map(({ id }) => ({ id, reason: 'Known' })) }]
  expect(release(runs, { signOffs, revision: edited('version') })).toMatchObject({
    ready: true,
    waived: [{ reason: 'Known' }],
  })
  expect(release([...runs, sample([[YES, MISS, MISS, MISS]])], { signOffs }).ready).toBe(false)
  expect(release(runs, { signOffs, revision: edited('files') })).toMatchObject({ ready: false, signOff: null })
})

describe('diagnosis', () => {
  const ran = (output) => [
    load(),
    bash('python3 scripts/t.py', { status: 'error', exitCode: 2, output }),
    reply('Sorry'),
    end,
  ]
  const nameOnly = {
    type: 'skills-listed',
    skills: [],
    includesStaged: true,
    told: { text: '', hasDescription: false },
  }
  test.each([
    [{}, [load('other-skill'), end], /description: a competing skill, other/],
    [{}, [nameOnly, end], /the name: /],
    [{ tool_used: 't.py' }, [load(), end], /instructions: the skill loads, but t.py never runs/],
    [{ contains: 'GMT' }, ran("python3: can't open file 'scripts/t.py'"), /path of a script leads nowhere/],
    [{ contains: 'GMT' }, ran('bash: scripts/t.py: Permission denied'), /scripts: a script lacks a permission/],
    [{ contains: 'GMT' }, ran('usage: t.py\nt.py: error: unrecognized arguments: --x'), /rejects the arguments.*--x/],
    [{ contains: 'GMT' }, ran("ModuleNotFoundError: No module named 'pytz'"), /requirements.*pytz/],
    [{ contains: 'GMT' }, ran('ZeroDivisionError'), /scripts: t.py failed with exit code 2/],
    [
      { contains: 'GMT' },
      [...ran('usage: t.py').slice(0, 2), bash('python3 scripts/t.py 1'), reply('No'), end],
      /instructions: an expectation is not met.*GMT/,
    ],
    [{ json: 'true' }, [load(), reply('Here: {"a": 1}'), end], /output template: the format drifts/],
    [{}, HIT, /^null$/],
    [{ contains: 'GMT' }, BROKE, /^null$/],
  ])('%j, %#', (expected, events, said) => {
    const [attempt] = entryOf(caseOf('trigger', expected), [events]).attempts
    const diagnosis = diagnose(attempt, judgeAttempt(attempt))
    expect(String(diagnosis && diagnosisLabel(diagnosis))).toMatch(said)
  })

  test('names the words that a description lacks, in Chinese too', () => {
    expect(unmentioned('When are the Tides low at the causeway?', 'Tide times')).toEqual(['causeway'])
    expect(unmentioned('帮我查明天的潮汐和天气', '查询潮汐')).toEqual(['天气'])
    expect(unmentioned('下午去赶海吗？', '查询潮汐')).toEqual(['赶海'])
  })
})

test('noise: Fisher’s and Welch’s tests', () => {
  const differ = (a, b, of) => ratesDiffer({ count: a, of }, { count: b, of })
  // p is 0.1, 0.029, 0.087 and 0.033.
  expect([differ(0, 3, 3), differ(0, 4, 4), differ(6, 10, 10), differ(5, 10, 10)]).toEqual([false, true, false, true])
  expect([
    meansDiffer([1, 2, 1, 2], [4, 5, 4, 5]),
    meansDiffer([1, 5, 2, 4], [2, 5, 3, 5]),
    meansDiffer([3, 3], [4, 4]),
  ]).toEqual([true, false, false])
})

test('two runs are compared on the cases that both have', () => {
  const before = sample([
    [YES, HIT, HIT, HIT],
    [NO, MISS, MISS, MISS],
    [caseOf('trigger'), MISS, MISS, MISS],
  ])
  const after = sample(
    [
      [YES, MISS, MISS, HIT],
      [NO, BROKE, BROKE, BROKE],
    ],
    { revision: edited('files'), agent: 'codex' },
  )
  const { cases, changed, unshared, figures } = compareRuns(before, after)
  expect([cases.map(({ kind }) => kind), changed, unshared]).toEqual([
    ['regression', 'unknown'],
    ['scripts or other files', 'agent'],
    1,
  ])
  expect(figures.slice(1, 3)).toMatchObject([
    { before: '100% (3 of 3)', shift: 'noise' },
    { after: 'n/a', shift: null },
  ])
})

describe('a comparison', () => {
  const OTHER = caseOf('trigger', {}, 'Port?')
  const times = (count, events) => Array(count).fill(events)
  const figure = (name, before, after) => compareRuns(before, after).figures.find((each) => each.name === name)
  const withAttempts = (run, change) => ({
    ...run,
    cases: run.cases.map((entry) => ({ ...entry, attempts: entry.attempts.map((each) => ({ ...each, ...change })) })),
  })

  test.each([
    ['none', 0, { after: '100% (20 of 20)', shift: 'same' }],
    ['one', 1, { after: '50% (20 of 40)', shift: 'noise' }],
  ])('finds no drop where a case that always misses had %s of its samples measured', (_, measured, expected) => {
    const run = (hard) =>
      sample(
        [
          [YES, ...times(20, HIT)],
          [OTHER, ...hard],
        ],
        { samples: 20 },
      )
    const before = run([...times(measured, MISS), ...times(20 - measured, BROKE)])
    expect(figure('Trigger rate', before, run(times(20, MISS)))).toMatchObject(expected)
  })

  test('does not call a run that measured nothing a clean one', () => {
    const comparison = compareRuns(sample([[YES, ...times(3, HIT)]]), sample([[YES, ...times(3, BROKE)]]))
    expect(changesLabel(comparison)).toBe('0 regressions, 0 fixes, 1 not known')
  })

  test('takes a walkthrough’s pass rate from its tester', () => {
    expect(figure('Pass rate', walk([[YES, [HIT, PASS]]]), walk([[YES, [HIT, FAIL]]])).after).toBe('0% (0 of 1)')
  })

  test('leaves out the score of a sample that was made without the skill', () => {
    const scored = (events, score) => [events, { ...PASS, score }]
    const run = runWith('claude', DEFAULT_SAMPLING, [[YES, scored(HIT, 5), scored(MISS, 1)]])
    expect(figure('Mean score', run, run).after).toBe('5.0 (of 1)')
  })

  test('names an edited neighbour, another rubric and another tester', () => {
    const run = (revisionId, review) =>
      withAttempts(walk([[YES, [HIT, { ...PASS, score: 4, ...review }]]]), {
        setup: {
          ...DEFAULT_SETUP,
          userSkills: [],
          mcpServers: [],
          notHidden: [],
          neighbours: [{ name: 'moon', revisionId }],
        },
      })
    const scoring = { rubric: [{ name: 'Order', about: '', anchors: [] }], scores: [4] }
    expect(compareRuns(run('a'), run('b', { scoring, tester: 'colleague' })).changed).toEqual([
      'set-up',
      'rubric',
      'tester',
    ])
  })
})
