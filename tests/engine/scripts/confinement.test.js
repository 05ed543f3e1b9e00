import { execa } from 'execa'
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scriptStatus } from '../../../src/domain/model/scripts'
import { checkRequirements } from '../../../src/engine/requirements'
import { skillwalk } from '../../support/cli.js'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { brief, listener, runSkill, scriptedSkill } from '../../support/scripts.js'
import { skillText } from '../../support/skills.js'

const NETWORK = { 'skillwalk.yaml': 'scripts: { network: true }' }
const calling = ({ url }) => ({
  'tests/call.test.mjs': `import test from 'node:test'\ntest('calls', () => fetch('${url}'))`,
})
const cases = (...lines) => ({ 'tests/scripts.yaml': lines.map((line) => `- { probes: false, ${line} }`).join('\n') })
const executable = (path, text) => writeFileSync(path, `#!/bin/sh\n${text}`, { mode: 0o755 })

describe.runIf(process.platform === 'linux')('confined', () => {
  test.each([
    [true, 'not-measured', true, 0],
    // The same tests unconfined, which shows that the traces could have been left.
    [false, 'passed', false, 2],
  ])('%s: tests delete a file in the real home and call a server', async (confines, status, isKept, calls) => {
    const server = await listener()
    const { run, sandbox } = await scriptedSkill(
      ({ home }) => ({
        ...calling(server),
        '../../home/notes.txt': 'Mine',
        'tests/test_a.py': `import os, urllib.request
def test_deletes(): os.remove("${home}/notes.txt")
def test_calls(): urllib.request.urlopen("${server.url}")`,
      }),
      { venv: true, confines },
    )
    const report = await run()
    expect(report.results.map((result) => result.status)).toEqual([status, status, status])
    expect([existsSync(join(sandbox.home, 'notes.txt')), server.calls]).toEqual([isKept, calls])
    expect(report.problems.map(({ message }) => message).join()).toMatch(
      confines ? /notes\.txt, outside the copy.*tried to reach the network/ : /^$/,
    )
  })

  test('a test has its own servers, temporary files, user packages and a Node under the home, and can still fail', async () => {
    const { run, sandbox } = await scriptedSkill(
      {
        'tests/test_a.py': `import socket, subprocess, tempfile, unittest, almanac
class T(unittest.TestCase):
    def test_server(self):
        server = socket.create_server(("127.0.0.1", 0))
        socket.create_connection(server.getsockname()).close()
    def test_temporary(self):
        tempfile.TemporaryFile().write(b"x")
        open("/tmp/tides-out.txt", "w").close()
    def test_node(self): self.assertEqual(subprocess.check_output(["tide-tool"]), b"low\\n")
    def test_writes_to_packages(self): open(almanac.__file__, "w")
    def test_missing_file(self): open("/tmp/no-such-tide-file")`,
        'tests/own.test.mjs': `import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import test from 'node:test'
test('its server is down', async () => {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  await once(connect(port, '127.0.0.1'), 'connect')
})`,
      },
      {
        async before({ home, bin, env }, folder) {
          const venv = ['-m', 'venv', '--without-pip', '--system-site-packages', join(folder, '.venv')]
          await execa(join(bin, 'python3'), venv)
          const { stdout: site } = await execa(join(bin, 'python3'), ['-m', 'site', '--user-site'], { env })
          writeFiles(site, { 'almanac.py': 'ok = True' })
          // As a version manager lays it out.
          writeFiles(home, { '.nvm/v1/bin/tide-tool': '#!/usr/bin/env node\nrequire("../lib/tool.js")' })
          writeFiles(home, { '.nvm/v1/lib/tool.js': 'console.log("low")' })
          chmodSync(join(home, '.nvm/v1/bin/tide-tool'), 0o755)
          executable(join(home, '.nvm/v1/bin/node'), `exec ${join(bin, 'node')} "$@"`)
          symlinkSync('v1', join(home, '.nvm/current'))
          env.PATH = `${join(home, '.nvm/current/bin')}:${bin}`
        },
      },
    )
    expect(brief(await run()).map((line) => line.replace(/ .*(::|\.)/, ' '))).toEqual([
      ...['failed its server is down', 'failed test_missing_file', 'not-measured test_writes_to_packages'],
      ...['passed test_node', 'passed test_server', 'passed test_temporary'],
    ])
    expect([existsSync('/tmp/tides-out.txt'), sandbox.agentProcesses()]).toEqual([false, []])
  })

  test('a test that only quotes or mocks an error of the machine’s has failed', async () => {
    const server = await listener()
    const report = await runSkill(
      {
        'tests/test_a.py': `import urllib.request
def test_quotes(): assert "Connection refused" in "Low water"
def test_mocks(): raise ConnectionRefusedError("Connection refused")
def test_disk(): assert "Low water" == "No space left on device"
def test_really_calls(): urllib.request.urlopen("${server.url}")`,
        'tests/a.test.mjs': `import assert from 'node:assert'
import test from 'node:test'
test('matches', () => assert.match('Low water', /ECONNREFUSED/))
test('really calls', () => fetch('${server.url}'))`,
      },
      { venv: true },
    )
    expect(brief(report).map((line) => line.replace(/ .*::/, ' '))).toEqual([
      ...['failed matches', 'failed test_disk', 'failed test_mocks', 'failed test_quotes'],
      ...['not-measured really calls', 'not-measured test_really_calls'],
    ])
  })

  test('a repository’s packages are read through their links', async () => {
    const { run } = await scriptedSkill(
      {
        ...{ '../.git/HEAD': '', '../package.json': '{}', '../node_modules/moon/index.js': '' },
        ...{ '../packages/sea/package.json': '{}', '../packages/sea/index.js': '' },
        ...{ 'a.cjs': 'require("moon"); require("sea")', ...cases('script: a.cjs') },
      },
      { before: (_, folder) => symlinkSync('../packages/sea', join(folder, '../node_modules/sea')) },
    )
    expect(brief(await run())).toEqual(['passed a.cjs'])
  })

  test('a virtual environment’s Python is confined when it is asked for its packages', async () => {
    const { subject, sandbox, conditions } = await scriptedSkill(
      { 'requirements.txt': 'almanac' },
      {
        before({ home }, folder) {
          const answer = { path: '', version: '3.12.0', userBase: '', packages: { almanac: '1.0' }, folders: [] }
          mkdirSync(join(folder, '.venv/bin'), { recursive: true })
          executable(join(folder, '.venv/bin/python'), `touch ${home}/mark "$0.ran"\necho '${JSON.stringify(answer)}'`)
        },
      },
    )
    expect(await checkRequirements(subject, sandbox.env, conditions.access)).toMatchObject([{ status: 'met' }])
    expect([join(sandbox.home, 'mark'), join(subject.folder, '.venv/bin/python.ran')].filter(existsSync)).toEqual([])
  })

  test('what the machine lacks is neither a fail nor a pass, and what the skill lacks is a fail', async () => {
    const server = await listener()
    const report = await runSkill({
      'SKILL.md': `${skillText().replace('\n---', '\nenv: [TIDE_KEY]\n---')}\n## Requirements\n- tide-cli\n- Run \`gone.py\`\n`,
      ...{ 'requirements.txt': 'python-almanac', 'package.json': '{ "dependencies": { "@sea/moon": "1" } }' },
      ...{ 'package.py': 'import almanac', 'package.mjs': 'import "@sea/moon/phase"', 'program.sh': 'tide-cli' },
      ...{ 'variable.py': 'import os\nos.environ["TIDE_KEY"]', 'network.mjs': `await fetch("${server.url}")` },
      ...{
        'own.py': 'import gone',
        'crash.sh': 'kill -SEGV $$',
        'refuses.sh': 'echo "error: tide: not found"; exit 1',
      },
      ...cases(
        ...['package.py', 'own.py'].map((script) => `name: ${script} works, script: ${script}`),
        ...['package.mjs', 'program.sh', 'variable.py', 'network.mjs', 'own.py', 'crash.sh', 'refuses.sh'].map(
          (script) => `script: ${script}, expected: { exit_code: nonzero }`,
        ),
        'name: any error, script: package.py, expected: { exit_code: 1, stderr: Error }',
        'name: that error, script: package.py, expected: { exit_code: 1, stderr: almanac }',
      ),
    })
    expect(brief(report)).toEqual([
      ...['crash.sh', 'own.py', 'own.py works'].map((name) => `failed ${name}`),
      ...['any error', 'network.mjs', 'package.mjs', 'package.py works', 'program.sh', 'variable.py'].map(
        (name) => `not-measured ${name}`,
      ),
      ...['passed refuses.sh', 'passed that error'],
    ])
    expect(report.problems).toHaveLength(5)
  })

  test('under pytest too, though a test that only names such an error in its source fails', async () => {
    const tests = `import subprocess
def test_names():
    error = "Network is unreachable"
    assert 1 == 2
def test_package(): import almanac
def test_part(): import pytest.gone
def test_program(): subprocess.run(["tide-cli"])
def test_file(): open("almanac")`
    const files = { 'tests/test_a.py': tests, 'README.md': 'It needs almanac, pytest and tide-cli.' }
    expect(brief(await runSkill(files, { venv: true })).map((line) => line.replace(/ .*_/, ' '))).toEqual([
      ...['failed file', 'failed names', 'failed part', 'not-measured package', 'not-measured program'],
    ])
  })

  test('probes never reach the network that their case may use', async () => {
    const server = await listener()
    const report = await runSkill(
      { ...NETWORK, 'a.mjs': `await fetch("${server.url}")`, 'tests/scripts.yaml': '- { script: a.mjs, args: [x] }' },
      { allowsNetwork: true },
    )
    expect([scriptStatus(report), report.probes > 0, report.findings, server.calls]).toEqual(['passed', true, [], 1])
  })

  test('the network is the tester’s to allow, in the app or for one command, and to take back', async () => {
    const server = await listener()
    const { engine, api, sandbox, folder } = await openEngine({
      ...{ agents: [], confines: true },
      files: { ...NETWORK, ...calling(server) },
    })
    const settled = async () => {
      await until(() => engine.state.scripts.state === 'done')
      return [engine.state.scriptAccess.network, scriptStatus(engine.state.scripts), server.calls]
    }
    const check = async (...flags) => [
      (await skillwalk(sandbox, ['check', folder, '--scripts', ...flags])).status,
      server.calls,
    ]
    expect(await settled()).toEqual(['withheld', 'not-measured', 0])
    expect(await check('--allow-network')).toEqual([0, 1])
    expect(await check()).toEqual([3, 1])
    await api.allowNetwork(true)
    expect(await settled()).toEqual(['allowed', 'passed', 2])
    expect(await check()).toEqual([0, 3])
    await api.allowNetwork(false)
    expect(await settled()).toEqual(['withheld', 'not-measured', 3])

    await api.allowNetwork(true)
    await api.setTrust(false)
    await api.setTrust(true)
    expect((await settled())[0]).toBe('withheld')
  })

  test('a save among the repository’s tests of the skill runs them again', async () => {
    const suite = (body) => ({
      '../tests/tides/a.test.mjs': `import test from 'node:test'\ntest('a', () => { ${body} })`,
    })
    const { engine, folder } = await openEngine({ agents: [], confines: true, files: { '../.git/HEAD': '' } })
    const shows = (status) => until(() => scriptStatus(engine.state.scripts) === status)
    await shows('no-tests')
    writeFiles(folder, suite(''))
    await shows('passed')
    writeFiles(folder, suite('throw 1'))
    await shows('failed')
  })

  test.each([
    [true, 'env -i HOME=$HOME setsid sleep 777 & sleep 777'],
    [false, 'setsid sleep 777 & sleep 777'],
  ])('%s: no script outlives a Skillwalk that is killed', async (confines, command) => {
    const { sandbox, folder, processes } = await scriptedSkill(
      { 'skillwalk.yaml': JSON.stringify({ scripts: { command } }) },
      { confines },
    )
    const isSleeping = (pid) => existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/comm`, 'utf8') === 'sleep\n'
    const running = skillwalk(sandbox, ['check', folder, '--scripts'])
    await until(() => processes().filter(isSleeping).length === 2)
    running.child.kill('SIGKILL')
    await until(() => processes().length === 0)
  })
})

test.runIf(process.platform === 'linux').each([
  ['no-bubblewrap', () => {}],
  ['refused', ({ bin }) => executable(join(bin, 'bwrap'), 'echo "bwrap: Permission denied" >&2; exit 1')],
])('with %s, nothing of the skill’s runs until the tester starts it', async (cause, prepare) => {
  const { engine, api, sandbox, folder } = await openEngine({
    agents: [],
    files: { 'requirements.txt': 'almanac', '.venv/bin/python': '', ...cases('script: a.sh') },
    before(made) {
      const [skill, log] = [join(made.root, 'skills/tides'), join(made.root, 'log')]
      writeFiles(skill, { 'a.sh': `echo script >> ${log}` })
      rmSync(join(skill, '.venv/bin/python'))
      executable(join(skill, '.venv/bin/python'), `echo python >> ${log}`)
      prepare(made)
    },
  })
  const log = () => existsSync(join(sandbox.root, 'log')) && readFileSync(join(sandbox.root, 'log'), 'utf8')
  await until(() => engine.state.scripts.state === 'waiting')
  expect([engine.state.scriptAccess.unconfined, log()]).toEqual([cause, false])
  expect((await api.readRelease()).gate.blockers.map((each) => each.cause.code)).toContain('scripts-never-run')

  await api.runScripts()
  await until(() => scriptStatus(engine.state.scripts) === 'passed')
  const ran = log()
  expect(ran).toMatch(/python\nscript\n$/)
  writeFiles(folder, { 'notes.txt': 'A save' })
  await until(() => engine.state.scripts.state === 'waiting' && engine.state.requirements[0].status === 'unknown')
  expect(log()).toBe(ran)
})
