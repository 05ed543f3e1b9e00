import { execa } from 'execa'
import { chmodSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scriptStatus } from '../../../src/domain/model/scripts'
import { until } from '../../support/engine.js'
import { brief, runSkill, scriptedSkill } from '../../support/scripts.js'

const UNITTEST = `import unittest
class T(unittest.TestCase):
    def test_a(self): print("said")
    def test_b(self): self.assertEqual(1, 2)
`

const NODE = "import test from 'node:test'\ntest('a', () => {})\n"

/** A Python that is sure to have no pytest, whatever this machine has. */
async function withoutPytest(files) {
  const skill = await scriptedSkill(files)
  await execa(join(skill.sandbox.bin, 'python3'), ['-m', 'venv', '--without-pip', join(skill.folder, '.venv')])
  return skill.run()
}

test('pytest runs on a copy, with a scratch home and none of the user’s keys, and leaves out manual tests', async () => {
  const { run, folder } = await scriptedSkill(
    {
      'tests/test_a.py': `import os, pathlib, pytest
def test_isolated():
    pathlib.Path(__file__).with_name("made").touch()
    assert "ANTHROPIC_AUTH_TOKEN" not in os.environ and not (pathlib.Path.home() / ".claude.json").exists()
def test_wrong():
    print("潮汐")
    assert 1 == 2
@pytest.mark.manual
def test_camera():
    """Point the camera at the sea."""
    assert False
`,
    },
    { venv: true },
  )
  const report = await run()
  expect(brief(report)).toEqual([
    'failed tests/test_a.py::test_wrong',
    'manual tests/test_a.py::test_camera',
    'passed tests/test_a.py::test_isolated',
  ])
  expect(report.results.map(({ output }) => output).join()).toMatch(/Point the camera[^]*assert 1 == 2[^]*潮汐/)
  expect(readdirSync(join(folder, 'tests'))).toEqual(['test_a.py'])
})

test('the repository’s tests/<skill> find the skill in its place, with its modes and the configuration above it', async () => {
  const { run, folder } = await scriptedSkill(
    {
      'scripts/run.sh': '#!/bin/sh\necho ok',
      '../.git/HEAD': '',
      '../pytest.ini': '[pytest]\npython_functions = test_ check_',
      '../tests/tides/conftest.py':
        'import pathlib, pytest\n@pytest.fixture\ndef script(): return pathlib.Path(__file__).parents[2] / "tides" / "scripts/run.sh"',
      '../tests/tides/test_run.py':
        'import subprocess\ndef test_a(script): assert subprocess.check_output([script]) == b"ok\\n"\ndef check_b(): pass',
    },
    { venv: true },
  )
  chmodSync(join(folder, 'scripts/run.sh'), 0o755)
  expect(brief(await run())).toEqual([
    'passed tests/tides/test_run.py::check_b',
    'passed tests/tides/test_run.py::test_a',
  ])
})

test('unittest runs without pytest, and a missing runner is no pass', async () => {
  const report = await withoutPytest({ 'tests/test_a.py': UNITTEST, 'tests/test_b.py': 'def test_b(): pass' })
  expect(brief(report)).toEqual(['failed tests/test_a.py::T.test_b', 'passed tests/test_a.py::T.test_a'])
  expect(report.results[0].output).toBe('said\n')
  expect(report.problems).toMatchObject([{ message: expect.stringContaining('pytest is not installed for') }])
  expect(scriptStatus({ ...report, results: [report.results[0]] })).toBe('not-measured')
})

test('node --test gives each test, and a template is no test', async () => {
  const report = await runSkill({
    'tests/a.test.mjs':
      "import { describe, it } from 'node:test'\ndescribe('s', () => { it('a', () => {}); it('b', () => { throw new Error('no') }); it.skip('c') })",
    'tests/broken.test.mjs': "import 'node:test'\nimport './gone.mjs'",
    'assets/page.spec.ts': 'test()',
  })
  expect(brief(report)).toEqual([
    'failed tests/a.test.mjs::b',
    'failed tests/broken.test.mjs',
    'passed tests/a.test.mjs::a',
    'skipped tests/a.test.mjs::c',
  ])
  expect(report.problems).toEqual([])
})

test.each([
  ['no tests', {}, 'no-tests'],
  ['an unknown runner', { 'tests/a.test.js': "import 'vitest'" }, 'not-measured'],
  [
    'a listed command that is not installed',
    { 'skillwalk.yaml': 'scripts:\n  command: [no-such-runner]' },
    'not-measured',
  ],
  ['a configured command', { 'skillwalk.yaml': 'scripts:\n  command: test -f SKILL.md' }, 'passed'],
  ['one that fails', { 'skillwalk.yaml': 'scripts:\n  command: [test, -f, gone]' }, 'failed'],
  ['one that is not installed', { 'skillwalk.yaml': 'scripts:\n  command: no-such-runner' }, 'not-measured'],
  [
    'a runner that dies after a pass',
    { 'tests/test_a.py': 'import os\ndef test_a(): pass\ndef test_b(): os._exit(9)' },
    'failed',
  ],
  [
    'pytest cut short by exit 0',
    { 'tests/test_a.py': 'import os\ndef test_a(): pass\ndef test_b(): os._exit(0)' },
    'not-measured',
  ],
  [
    'node cut short by exit 0',
    { 'tests/a.test.mjs': `${NODE}test('b', () => new Promise(() => setTimeout(process.exit, 200)))` },
    'not-measured',
  ],
  [
    'nested and skipped node tests',
    { 'tests/a.test.mjs': `${NODE}test('b', (t) => t.test('c'))\ntest.describe.skip('d', () => test('e'))` },
    'passed',
  ],
  ['a file name like a glob', { 'tests/a.test.mjs': NODE, 'tests/[id].test.mjs': `${NODE}throw 1` }, 'failed'],
  ['a test that returns False', { 'tests/test_a.py': 'def test_a(): return False' }, 'failed'],
  ['one that returns True', { 'tests/test_a.py': 'def test_a(tmp_path): return True' }, 'passed'],
  ['tests in tests/docs', { 'tests/docs/test_a.py': 'def test_a(): assert 0' }, 'failed'],
  [
    'inherited tests',
    {
      'tests/base.py': 'class B:\n  def test_a(self): assert 0',
      'tests/test_a.py': 'from base import B\nclass TestA(B): pass',
    },
    'failed',
  ],
  [
    'a module named like one of the runners',
    {
      'scripts/parse.py': 'ok = True',
      'tests/test_a.py': 'import sys\nsys.path.append("scripts")\nfrom parse import ok\ndef test_a(): assert ok',
    },
    'passed',
  ],
  ['tests in tests/unit/examples', { 'tests/unit/examples/test_a.py': 'def test_a(): assert 0' }, 'failed'],
  [
    'a test by the project’s own pattern',
    {
      'pytest.ini': '[pytest]\npython_files = test_*.py check_*.py',
      'tests/test_a.py': 'def test_a(): pass',
      'tests/check_b.py': 'def test_b(): assert 0',
    },
    'failed',
  ],
  ['a pass beside tests.py', { 'tests/a.test.mjs': NODE, 'tests/tests.py': UNITTEST }, 'not-measured'],
  ['a pass beside a shell test', { 'tests/a.test.mjs': NODE, 'tests/a_test.sh': 'exit 1' }, 'not-measured'],
  ['a helper named like a test', { 'tests/a.test.mjs': NODE, 'tests/test-helpers.js': '' }, 'passed'],
])('%s', async (_, files, status) => {
  expect(scriptStatus(await runSkill(files, { venv: true }))).toBe(status)
})

test.runIf(process.platform === 'linux').each([
  ['hangs', 'sleep 777', 'within 1 seconds'],
  ['prints without end', 'yes', 'printed more than'],
  ['forks out of its group', 'for i in 1 2 3; do setsid sleep 777 & done; exit 1', ''],
])('a script that %s leaves no process', async (_, command, output) => {
  const { run, processes, sandbox } = await scriptedSkill({
    'skillwalk.yaml': JSON.stringify({ scripts: { command, timeout: command === 'yes' ? 60 : 1 } }),
  })
  expect((await run()).results).toMatchObject([{ status: 'failed', output: expect.stringContaining(output) }])
  expect([processes(), readdirSync(sandbox.workspaces)]).toEqual([[], []])
})

test.runIf(process.platform === 'linux')('cancelling ends the run, and is no pass', async () => {
  const { run, processes } = await scriptedSkill({ 'skillwalk.yaml': 'scripts:\n  command: sleep 777' })
  const abort = new AbortController()
  const running = run({ signal: abort.signal })
  await until(() => processes().length > 0)
  abort.abort()
  expect([scriptStatus(await running), processes()]).toEqual(['not-measured', []])
})

test('what Skillwalk’s own runners say comes from the catalogue', async () => {
  const marked = UNITTEST.replaceAll('    def', '    @unittest.expectedFailure\n    def')
  const outputsOf = ({ results }) => results.map(({ output }) => output)
  expect(outputsOf(await withoutPytest({ 'tests/test_a.py': marked }))).toEqual([
    'The test is marked as expected to fail, but it passed.\nsaid\n',
    'The test failed, as it is marked to.',
  ])
  const returnsFalse = await runSkill({ 'tests/test_a.py': 'def test_a(): return False' }, { venv: true })
  expect(outputsOf(returnsFalse)).toEqual(['The test returned False.'])
})

test('unittest cut short by exit 0 is no pass', async () => {
  const report = await withoutPytest({
    'tests/test_a.py': UNITTEST.replace('self.assertEqual(1, 2)', '__import__("os")._exit(0)'),
  })
  expect(report.problems).toMatchObject([{ message: expect.stringContaining('no result for 1 test') }])
})

test('unittest takes relative imports, a reconfigured stdout and a change of folder', async () => {
  const withTest = (body) => `import os, sys, unittest\nclass T(unittest.TestCase):\n    def test_a(self): ${body}`
  const report = await withoutPytest({
    'tests/__init__.py': '',
    'tests/helper.py': '',
    'tests/test_a.py': withTest('os.chdir(os.environ["HOME"])'),
    'tests/test_b.py': withTest('from . import helper'),
    'tests/test_c.py': withTest('sys.stdout.reconfigure(encoding="utf-8"); sys.stdout.buffer.write("潮".encode())'),
  })
  expect(brief(report)).toEqual(['a', 'b', 'c'].map((name) => `passed tests/test_${name}.py::T.test_a`))
  expect(report.results[2].output).toBe('潮')
})

test('pytest leaves out what the project ignores, and what is no test', async () => {
  const live = 'def test_live(): raise OSError'
  const report = await runSkill(
    {
      'pytest.ini': '[pytest]\naddopts = --ignore=tests/live',
      'test_top.py': 'def test_a():\n    assert 1',
      'test_connection.py': live,
      'assets/conftest.py': '{{ template }}',
      'tests/conftest.py': 'collect_ignore = ["test_slow.py"]',
      'tests/test_a.py': 'def test_a(): pass',
      'tests/test_slow.py': live,
      'tests/live/test_live.py': live,
      'tests/fixtures/test_sample.py': live,
    },
    { venv: true },
  )
  expect(brief(report)).toEqual(['passed test_top.py::test_a', 'passed tests/test_a.py::test_a'])
})

test('a syntax error’s cause comes before the runner’s own lines', async () => {
  const report = await runSkill(
    {
      ...{ 'tides.py': 'ok = 1\ndef low(:\n', 'tests/test_a.py': 'import tides\ndef test_a(): pass' },
      ...{ 'tides.mjs': '\n\nlet = = 1', 'tests/a.test.mjs': `import '../tides.mjs'\n${NODE}` },
      'tests/scripts.yaml': '- { script: tides.py }',
    },
    { venv: true },
  )
  expect(report.results.map(({ output }) => output.split('\n')[0])).toEqual([
    expect.stringMatching(/^tides\.py:2: SyntaxError: /),
    expect.stringMatching(/^tides\.mjs:3: SyntaxError: /),
    expect.stringMatching(/^tides\.py:2: SyntaxError: /),
  ])
})
