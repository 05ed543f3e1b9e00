import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { judge, suggestVerdict } from '../../src/domain/judge/judgement'
import { bash, caseOf, denial, end, evidenceOf, failed, load, reply } from '../support/evidence.js'

const listed = (...skills) => ({ type: 'skills-listed', skills, includesStaged: skills.includes('tides') })

test.each([
  ['a load', [load(), end], 'loaded', 'pass', 'fail'],
  ['a load after another skill', [load('other-skill'), load(), end], 'loaded', 'pass', 'fail'],
  ['a load after a refusal', [denial, load(), end], 'loaded', 'pass', 'fail'],
  ['a load and then a crash', [load(), failed()], 'loaded', 'pass', 'fail'],
  ['a refusal', [denial, end], 'denied', 'not-measured', 'fail'],
  ['only another skill', [load('other-skill'), end], 'other-skill', 'fail', 'pass'],
  ['no skill', [end], 'not-loaded', 'fail', 'pass'],
  ['a crash', [failed()], 'not-measured', 'not-measured', 'not-measured'],
  ['another skill and then a crash', [load('other-skill'), failed()], 'not-measured', 'not-measured', 'not-measured'],
  ['another copy', [load('other-copy'), end], 'not-measured', 'not-measured', 'not-measured'],
  [
    'a look at the source',
    [load(), { type: 'left-workspace', folder: 'source' }, end],
    'not-measured',
    'not-measured',
    'not-measured',
  ],
  ['a skill that was not offered', [listed('other'), end], 'not-measured', 'not-measured', 'not-measured'],
])('%s', (_, events, outcome, asTrigger, asNoTrigger) => {
  const evidence = evidenceOf(events)
  expect(judge(caseOf('trigger'), evidence)).toMatchObject({ outcome, result: asTrigger })
  expect(judge(caseOf('no-trigger'), evidence)).toMatchObject({ outcome, result: asNoTrigger })
})

test('no evidence suggests a pass unless the first turn completed', async () => {
  const event = fc.constantFrom(load(), load('other-skill'), load('other-copy'), denial, reply('x'), bash('ls'))
  const snapshot = fc.tuple(
    fc.constantFrom('trigger', 'no-trigger', 'unspecified'),
    fc.constantFrom({}, { not_contains: 'y' }),
  )
  await fc.assert(
    fc.property(snapshot, fc.array(event), fc.constantFrom([], [failed()]), (args, events, ending) => {
      const { suggested, result } = judge(caseOf(...args), evidenceOf([...events, ...ending], [load(), end]))
      expect(suggested).not.toBe('pass')
      // A sampling has no tester, and goes by the result.
      if (args[0] === 'no-trigger') expect(result).not.toBe('pass')
    }),
    { seed: 4, numRuns: 500 },
  )
})

test.each([
  ['nothing to judge', {}, [load(), end], null],
  ['met, with a load', { contains: 'no' }, [load(), reply('No.'), end], 'pass'],
  ['met, with no load', { contains: 'no' }, [reply('No.'), end], null],
  ['not met', { contains: 'yes' }, [load(), reply('No.'), end], 'fail'],
])('a boundary case: %s', (_, expected, events, suggested) => {
  expect(judge(caseOf('unspecified', expected), evidenceOf(events)).suggested).toBe(suggested)
})

test.each([
  [{ contains: 'high water' }, [reply('High\nwater is at ten.'), end], 'pass'],
  [{ contains: 'high water' }, [bash('tides', { output: 'high water' }), reply('Ten.'), end], 'fail'],
  [{ contains: 'high water' }, [reply('Checking high water.'), bash('tides'), reply('Ten.'), end], 'fail'],
  [{ not_contains: 'TODO' }, [reply('TODO'), end], 'fail'],
  [{ not_contains: 'TODO' }, [reply('Ten'), failed()], 'not-measured'],
  [{ tool_used: 'bash' }, [bash('ls'), end], 'pass'],
  [{ tool_used: 'tides' }, [bash('python3 scripts/tides.py', { status: 'error', exitCode: 1 }), end], 'fail'],
  [{ tool_used: 'tides' }, [bash('python3 scripts/tides.py', { status: 'error', exitCode: 127 }), end], 'fail'],
  [
    { tool_used: 'tides' },
    [bash('python3 tides.py', { status: 'error', output: "can't open file 'tides.py'" }), end],
    'fail',
  ],
  [{ tool_used: 'tides' }, [bash('python3 scripts/tides.py', { status: 'denied' }), end], 'not-measured'],
  [
    { tool_used: 'tides' },
    [bash('cd s && node tides.js', { status: 'error', output: 'bash: line 1: cd: s: No such file or directory' }), end],
    'fail',
  ],
  [
    { tool_attempted: 'tides' },
    [bash('cd s && node tides.js', { status: 'error', exitCode: 1, output: 'No such date' }), end],
    'pass',
  ],
  [
    { tool_attempted: 'tides' },
    [bash('npm ci && node tides.js', { status: 'error', exitCode: 1 }), end],
    'not-measured',
  ],
  [
    { tool_used: 'tides' },
    [bash('node tides.js 2>&1 | head', { output: "Error: Cannot find module '/ws/tides.js'" }), end],
    'fail',
  ],
  [{ skill_triggered: 'other' }, [load('other-skill'), end], 'pass'],
  [{ skill_triggered: 'other' }, [listed('tides', 'other'), end], 'fail'],
  [{ skill_triggered: 'other' }, [listed('tides'), end], 'not-measured'],
])('expectation %j, case %#', (expected, events, result) => {
  expect(judge(caseOf('trigger', expected), evidenceOf([load(), ...events])).expectations[0].result).toBe(result)
})

test.each([
  ['python3 -u /ws/.claude/skills/t/scripts/tides.py --port x', true],
  ['cd "/a b/scripts" && ./tides.py', true],
  ['FOO=1 uv run --with x scripts/tides.py > out.txt', true],
  ['bash -c "node scripts/tides.py"', true],
  ['python -m scripts.tides', true],
  ['OUT="$(python3 scripts/tides.py)"', true],
  ['cat scripts/tides.py', false],
  ['echo "python3 scripts/tides.py"', false],
  ['python3 other.py scripts/tides.py', false],
  ['python3 scripts/mytides.py', false],
  ['node --check scripts/tides.py', false],
  ['cat > x <<EOF\npython3 scripts/tides.py\nEOF', false],
  ['ls # python3 scripts/tides.py', false],
])('%j runs scripts/tides.py: %s', (command, ran) => {
  const { result } = judge(
    caseOf('trigger', { tool_used: 'scripts/tides.py' }),
    evidenceOf([load(), bash(command, { output: '10:42' }), end]),
  )
  expect(result).toBe(ran ? 'pass' : 'fail')
})

test('a score of 1 or 2 suggests fail', () => {
  const passed = judge(caseOf('trigger'), evidenceOf([load(), end]))
  expect([null, 1, 2, 3].map((score) => suggestVerdict(passed, score))).toEqual(['pass', 'fail', 'fail', 'pass'])
})
