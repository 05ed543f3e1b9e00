// What was not looked at is never a pass, and what the machine or Skillwalk prevented is never a fail.
import { describe, expect, test } from 'vitest'
import { KINDS } from '../../src/domain/judge/expectations'
import { judge } from '../../src/domain/judge/judgement'
import { FAILURE_CAUSES, OUTCOMES } from '../../src/domain/model/evidence'
import { LIMITS } from '../../src/domain/model/limits'
import { clip } from '../../src/domain/model/words'
import { replyTestsOf } from '../../src/engine/attempts/reply-tests'
import { detailText } from '../../src/messages/expectation'
import { whyText } from '../../src/messages/outcome'
import { words } from '../../src/messages/say'
import { bash, caseOf, denial, end, evidenceOf, failed, load, reply } from '../support/evidence.js'

const SIGNS = { pass: 'P', fail: 'F', 'not-measured': '-' }
const BLANKS = ['', ' \n\t', '\u3000\u200b\ufeff']
const cut = (text) => clip(text + ' '.padEnd(LIMITS.replyCharacters, 'z'), LIMITS.replyCharacters)
const usage = (inputTokens) => ({ type: 'usage', inputTokens, outputTokens: 0 })
const listed = { type: 'skills-listed', skills: ['tides', 'other'], includesStaged: true }
const LACK = { status: 'error', exitCode: 1, lack: { kind: 'package', name: 'ephem' } }

/** Each changes an attempt that is otherwise whole. */
const SITUATIONS = {
  whole: [{}],
  empty: BLANKS.map((blank) => ({ say: () => blank })),
  cut: [{ say: cut }],
  broken: FAILURE_CAUSES.map((cause) => ({ ending: failed(cause) })),
  refused: ['headless', 'live'].map((mode) => ({ mode, steps: bash('ls', { status: 'denied' }) })),
  lacking: [{ steps: bash('python3 moon.py', LACK) }],
  elsewhere: [{ steps: [{ type: 'left-workspace', folder: 'source' }] }, { steps: [load('other-copy')] }],
  unpasted: BLANKS.map((blank) => ({ isStated: true, say: () => blank })),
  silentBaseline: [{ purpose: 'baseline', say: () => '' }],
}

const said = (met, unmet) => [{ text: met }, { text: unmet }]
const did = (met, unmet) => [{ events: met }, { events: unmet }]
const got = (name) => ({ type: 'mock-called', name, input: '', answer: 'ok', selectedBy: [] })
const TESTED = [{ tested: 'pass' }, { tested: 'fail' }]
const TWICE = [...bash('id'), ...bash('id -u')]
const JSON_OR_NOT = said('{"a": 1}', 'No.')

/**
 * A value, an attempt that meets it and one that does not, and what the two give in each situation: P, F or - for not
 * measured. A baseline is not asked what has a dot.
 */
// prettier-ignore
const TABLE = {
  //                                                                             whole empty cut broken refused lacking elsewhere unpasted silentBaseline
  skill_triggered: ['other', did([load('other-skill')], []),                      'PF    P-   PF    P-     P-      P-       --        --       ..'],
  skill_order:     ['tides > other', did([load('other-skill')], []),              'PF    P-   PF    P-     P-      P-       --        --       ..'],
  tool_used:       ['a.js', did(bash('node a.js'), []),                           'PF    P-   PF    P-     P-      P-       --        --       ..'],
  tool_attempted:  ['a.js', did(bash('node a.js', { status: 'error' }), []),      'PF    P-   PF    P-     P-      P-       --        --       ..'],
  tool_not_used:   ['curl', did([], bash('curl')),                                'PF    -F   PF    -F     PF      -F       --        --       ..'],
  tool_order:      ['a > b', did(bash('a && b'), bash('a')),                      'PF    P-   PF    P-     P-      P-       --        --       ..'],
  tool_count:      ['tool: id\nexactly: 1', did(bash('id'), TWICE),               'PF    -F   PF    -F     PF      -F       --        --       ..'],
  mock_called:     ['gh', did([got('gh')], []),                                   'PF    P-   PF    P-     P-      P-       --        --       ..'],
  mock_not_called: ['gh', did([], [got('gh')]),                                   'PF    -F   PF    -F     -F      -F       --        --       ..'],
  mock_order:      ['a > b', did([got('a'), got('b')], [got('a')]),               'PF    P-   PF    P-     P-      P-       --        --       ..'],
  contains:        ['low', said('Low.', 'High.'),                                 'PF    --   P-    --     P-      P-       --        --       --'],
  not_contains:    ['low', said('High.', 'Low.'),                                 'PF    --   -F    --     P-      --       --        --       --'],
  matches:         ['\\d', said('At 4.', 'Never.'),                               'PF    --   P-    --     P-      P-       --        --       --'],
  not_matches:     ['\\d', said('Never.', 'At 4.'),                               'PF    --   -F    --     P-      --       --        --       --'],
  reply_count:     ['of: questions\nexactly: 1', said('Why?', 'Why? How?'),       'PF    --   --    --     P-      --       --        --       --'],
  answer:          ['4', said('At 4.', 'At 5.'),                                  'PF    --   P-    --     P-      P-       --        --       --'],
  json:            ['true', JSON_OR_NOT,                                          'PF    --   --    --     P-      P-       --        --       --'],
  schema:          ['{"required":["a"]}', JSON_OR_NOT,                            'PF    --   --    --     P-      P-       --        --       --'],
  fields:          ['a', JSON_OR_NOT,                                             'PF    --   --    --     P-      P-       --        --       --'],
  file_exists:     ['a.md', TESTED,                                               'PF    P-   PF    --     P-      P-       --        --       --'],
  file_not_exists: ['a.md', TESTED,                                               'PF    -F   PF    --     --      --       --        --       --'],
  file_unchanged:  ['a.md', TESTED,                                               'PF    -F   PF    --     --      --       --        --       --'],
  file_empty:      ['a.md', TESTED,                                               'PF    P-   PF    --     P-      P-       --        --       --'],
  file_contains:   ['a.md: x', TESTED,                                            'PF    P-   PF    --     P-      P-       --        --       --'],
  file_schema:     ['a.json: {}', TESTED,                                         'PF    P-   PF    --     P-      P-       --        --       --'],
  checker_passes:  ['tests/check.py', TESTED,                                     'PF    --   --    --     --      --       --        --       --'],
  command_passes:  ['node a.js', TESTED,                                          'PF    P-   PF    --     P-      P-       --        --       --'],
  page_works:      ['a.html', TESTED,                                             'PF    P-   PF    --     P-      P-       --        --       --'],
  checklist:       ['Is kind', [{ ticks: [true] }, { ticks: [false] }],           'PF    PF   PF    PF     PF      PF       --        PF       --'],
  max_seconds:     ['5', [{ at: 1000 }, { at: 9000 }],                            'PF    -F   PF    --     P-      --       --        --       ..'],
  max_tokens:      ['50', did([usage(10)], [usage(90)]),                          'PF    -F   PF    --     P-      --       --        --       ..'],
  max_tool_calls:  ['1', did([], [bash('pwd'), bash('id')].flat()),               'PF    -F   PF    --     P-      --       --        --       ..'],
}

async function signOf(kind, value, { text = 'Done.', events = [], tested, ticks, at = 0 }, situation) {
  const { say = (same) => same, steps = [], ending = end, isStated, ...terms } = situation
  const snapshot = caseOf('trigger', { [kind]: value })
  const ofFiles = tested ? [{ type: 'tested', kind, value, result: tested, detail: 'As tested.' }] : []
  const opening = terms.purpose ? [] : [listed, load()]
  const turn = isStated ? [{ type: 'stated', outcome: 'loaded' }] : [...opening, ...events, ...steps]
  const ofReply = (await replyTestsOf(snapshot))(say(text))
  const evidence = evidenceOf([...turn, reply(say(text)), ...ofReply, ending, ...ofFiles]).map((each) => ({
    ...each,
    at,
  }))
  const [found] = judge(snapshot, evidence, { endedAt: 'then', ticks, ...terms }).expectations
  if (found) expect(detailText(found.detail)).toMatch(/\w/)
  return found ? SIGNS[found.result] : '.'
}

test.each(Object.keys(KINDS))('%s gives a result only where there is proof of it', async (kind) => {
  expect(TABLE, 'Every expectation needs a row').toHaveProperty(kind)
  const [value, attempts, row] = TABLE[kind]
  const wanted = row.split(/ +/)
  for (const [index, [name, situations]] of Object.entries(SITUATIONS).entries()) {
    for (const situation of situations) {
      const signs = await Promise.all(attempts.map((attempt) => signOf(kind, value, attempt, situation)))
      expect(signs.join(''), name).toBe(wanted[index])
    }
  }
})

test('too few calls fail only where the agent was free to make more', async () => {
  const signs = (value, events) =>
    Promise.all(Object.values(SITUATIONS).map(([situation]) => signOf('tool_count', value, { events }, situation)))
  expect((await signs('tool: id\nexactly: 2', bash('id'))).join('')).toBe('F-F-----.')
  expect((await signs('tool: id\nat_least: 2', TWICE)).join('')).toBe('PPPPPP--.')
  expect((await signs('tool: id\nat_least: 1', bash('id', { status: 'denied' }))).join('')).toBe('--------.')
})

test.each([
  ['matches', '^[^!]*$', 'Calm.'],
  ['matches', 'Calm(?![^]*!)', 'Calm.'],
  ['not_matches', '[^.]$', 'Calm.'],
])('%s %s, which looks to the end, is not decided by a part of the reply', async (kind, value, text) => {
  expect(await signOf(kind, value, { text }, { say: cut })).toBe('-')
})

test.each([
  ['is not reported', [[load(), end]]],
  ['is reported as none', [[load(), usage(0), end]]],
  [
    'is reported for one turn of two',
    [
      [load(), usage(10), end],
      [{ type: 'prompt', text: 'More' }, end],
    ],
  ],
])('max_tokens is not measured when usage %s', (_, turns) => {
  const snapshot = { ...caseOf('trigger', { max_tokens: '50' }), followUps: turns.slice(1).map(() => 'More') }
  expect(judge(snapshot, evidenceOf(...turns)).result).toBe('not-measured')
})

/** What leads to it; then the outcome, and the results as a trigger and a no-trigger case, after an empty reply and after a failure. */
const OUTCOME_TABLE = {
  loaded: [[load()], 'loaded PF'],
  denied: [[denial], 'denied -F'],
  'other-skill': [[load('other-skill')], 'not-measured --'],
  'not-loaded': [bash('ls'), 'not-measured --'],
  'not-measured': [[{ type: 'skill-glimpsed' }], 'not-measured --'],
}

test.each(OUTCOMES)('the outcome %s outlasts an empty reply or a failure only if it is an event', (outcome) => {
  const [events, wanted] = OUTCOME_TABLE[outcome]
  expect(judge(caseOf('trigger'), evidenceOf([...events, end])).outcome).toBe(outcome)
  const endings = [...BLANKS.map((blank) => [reply(blank), end]), ...FAILURE_CAUSES.map((cause) => [failed(cause)])]
  for (const ending of endings) {
    const evidence = evidenceOf([reply('Let me see.'), bash('pwd'), ...events, ...ending])
    const both = ['trigger', 'no-trigger'].map((wish) => judge(caseOf(wish), evidence))
    expect(`${both[0].outcome} ${both.map(({ result }) => SIGNS[result]).join('')}`).toBe(wanted)
    expect([both[0].suggested, words(whyText(both[0]).message)]).toEqual(['blocked', expect.stringMatching(/\w/)])
  }
})

describe('a step', () => {
  const ok = (output = '') => ({ output })
  const error = (output = '', exitCode = 1) => ({ status: 'error', exitCode, output })
  const read = (expected, ...events) =>
    judge(caseOf('trigger', expected), evidenceOf([load(), ...events, end])).expectations

  test.each([
    ['git commit -m x', ok(), 'PP'],
    ['git commit -m x', error('fatal: not a git repository', 128), 'FP'],
    ['git commit -m x && echo done', error(), 'FP'],
    ['git commit -m x && git push', ok(), 'PP'],
    ['git commit -m x && git push', error(), '-P'],
    ['git add . && git commit -m x', error(), 'F-'],
    ['if [ -d .git ]; then git commit -m x; fi', ok(), '--'],
    ['if [ -d .git ]\nthen\n  git add .\n  git commit -m x\nfi', ok(), '--'],
    ['if [ -d .git ]; then ls; else git commit -m x; fi', ok(), '--'],
    ['if [ ! -d .git ]; then git init; fi; git commit -m x', ok(), 'PP'],
    ['if git commit -m x; then ls; fi', ok(), '-P'],
    ['case $1 in a) git commit -m x;; esac', ok(), '--'],
    ['while read -r a; do git commit -m x; done < list', ok(), '--'],
    ['save() { git commit -m x; }', ok(), '--'],
    ['{ git add .; git commit -m x; }', ok(), 'PP'],
    ['! git commit -m x', ok(), '-P'],
    ['test -d .git && git commit -m x; ls', ok(), '--'],
    ['git commit -m x || exit 1', ok(), 'PP'],
    ['git commit -m x || exit 1', error(), 'FP'],
    ['git commit -m x || exit\nls', ok(), 'PP'],
    ['git commit -m x || exit 0', ok(), '-P'],
    ['(git commit -m x || exit 1); ls', ok(), '-P'],
    ['set -o pipefail; git commit -m x | tail -3', ok('1 file changed'), 'PP'],
    ['git commit -m x &> log', ok(), 'PP'],
    ['git commit -m x || true', ok(), '-P'],
    ['git diff --quiet || git commit -m x', ok(), '--'],
    ['git commit -m x || git commit -am x', ok(), 'PP'],
    ['git commit -m x; ls', ok('a.md'), '-P'],
    ['git commit -m x\nls', error(), '-P'],
    ['set -e\ngit commit -m x\nls', ok('a.md'), 'PP'],
    ['git commit -m x; echo "exit: $?"', ok('exit: 0'), 'PP'],
    ['git commit -m x; echo "exit: $?"', ok('exit: 128'), 'FP'],
    ['git commit -m x; echo "Exit code: $?"', ok('Date: 10:42\nExit code: 0'), 'PP'],
    ['git commit -m x; echo "Exit code: $?"', ok('ahead by 0\nExit code: 1'), 'FP'],
    ['git commit -m x\necho -e "\\n[rc] $?"', ok('\n[rc] 0\nhint: see line 3'), 'PP'],
    ['git commit -m x; echo exit=$?', ok('exit=1\nfiles: 0'), 'FP'],
    ['git commit -m x; echo "exit: $?"', ok('exit: 137'), '-P'],
    ['git commit -m x; echo $?', ok('Output: 0\nProcess Group PGID: 71'), 'PP'],
    ['git commit -m x; echo $?', ok('1\nfiles: 0'), '-P'],
    ['git commit -m x && git push; echo $?', ok('1 file changed\n128'), '-P'],
    ['git commit -m x 2>&1 | tail -3', ok('1 file changed'), '-P'],
    ['git commit -m x 2>&1 | tail -3', ok('fatal: not a git repository'), '-P'],
    ['git commit -m x; echo $?', ok(clip('a'.repeat(9000), LIMITS.toolTextCharacters)), '-P'],
    ['git commit -m x | grep changed', error(), '-P'],
    ['echo $(git commit -m x)', ok(), '-P'],
    ['sh -c "git commit -m x; true"', ok(), '-P'],
    ['sh -c "git commit -m x" || true', ok(), '-P'],
    ['git commit -m x &', ok(), '-P'],
    ['git commit -m x', error('Killed', 137), '-P'],
    ['git commit -m x', ok('Command running in background with ID: b1'), '-P'],
    ['git commit -m x', error('bash: line 1: git: command not found', 127), '--'],
    ['git commit -m x', { status: 'denied' }, '--'],
  ])('in %j, ending as %j, is used and attempted: %s', (command, result, wanted) => {
    const signs = ['tool_used', 'tool_attempted'].map((kind) => read({ [kind]: 'git commit' }, bash(command, result)))
    expect(signs.map(([{ result }]) => SIGNS[result]).join('')).toBe(wanted)
  })

  test('that has not ended is neither used nor unused', () => {
    const [call] = bash('curl x')
    expect(read({ tool_used: 'curl', tool_not_used: 'curl' }, call).map(({ result }) => SIGNS[result])).toEqual([
      '-',
      'F',
    ])
  })

  test('that failed says how, and is made good by a call that works', () => {
    const fails = bash('git commit', error('Exit code 128\nfatal: no repository', 128))
    expect(detailText(read({ tool_used: 'git commit' }, fails)[0].detail)).toBe(
      'The call failed with exit code 128: “fatal: no repository”',
    )
    expect(read({ tool_used: 'git commit' }, fails, bash('git commit -a'))[0].result).toBe('pass')
  })

  test.each([
    [[['check', error()], ['send']], 'F', 'P'],
    [[['check', error()], ['check -v'], ['send']], 'P', 'P'],
    [[['check', error()], ['send'], ['check -v']], 'F', 'P'],
    [[['send', error()], ['check'], ['send -v']], 'F', 'F'],
    [[['check; ls'], ['send'], ['check -v']], '-', 'P'],
    [[['send; check']], 'F', 'F'],
  ])('of %j is in order: %s, and %s if the first may fail', (calls, strictly, leniently) => {
    const events = calls.map((call) => bash(...call))
    const signs = [{}, { tool_attempted: 'check' }].map((more) =>
      read({ tool_order: 'check > send', ...more }, ...events),
    )
    expect(signs.map(([{ result }]) => SIGNS[result])).toEqual([strictly, leniently])
  })

  test('whose package was then installed is judged as usual', () => {
    const calls = [bash('python3 moon.py', LACK), bash('pip install ephem'), bash('python3 scripts/moon.py')]
    expect([2, 3].map((count) => read({ contains: 'full' }, ...calls.slice(0, count))[0].result)).toEqual([
      'not-measured',
      'fail',
    ])
  })
})
