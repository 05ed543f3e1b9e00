// The command line under Wine, as a user named 张 三 has it: `npm run test:wine`.
import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, win32 } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import WebSocket from 'ws'
import { checkOut, FILES, ON_LINUX, ON_WINDOWS, SCRIPTS } from '../support/checkouts.js'
import { sandboxed, skillwalk as onLinux } from '../support/cli.js'
import { until } from '../support/engine.js'
import { isFull } from '../support/full.js'
import { agentsIn, versionOf } from '../support/installs.js'
import { writeFiles } from '../support/sandbox.js'
import { startWine } from '../support/wine.js'

const WITH_TESTS = {
  'scripts/tide.py': "print('低潮 16:05')\n",
  'tests/test_tide.py': `import subprocess, sys, unittest
class Tide(unittest.TestCase):
    def test_low(self):
        self.assertIn('低潮', subprocess.check_output([sys.executable, 'scripts/tide.py'], text=True))
`,
  'tests/tide.test.js': "require('node:test').test('runs', () => void require('../scripts/tide.js'))\n",
}

let wine
beforeAll(async () => {
  wine = await startWine()
  wine.model.scripts.push(...SCRIPTS)
})
afterAll(() => wine?.remove())

/** A checkout as git makes it on Windows, and the command line with a data folder of its own. */
function user(name, more, variables) {
  const folder = wine.onC(checkOut(join(wine.home, `我的 技能/${name}/tides`), ON_WINDOWS, more))
  const env = { SKILLWALK_HOME: wine.onC(join(wine.home, `我的 数据/${name}`)), ...variables }
  const start = (...args) => wine.node([wine.onC(join(wine.app, 'bin/skillwalk.js')), ...args], { env })
  async function json(...args) {
    const { status, stdout, stderr } = await start(...args, '--json')
    expect(stdout, stderr).toMatch(/^[{[]/)
    return { ...JSON.parse(stdout), status }
  }
  return { folder, start, json }
}

const outcomesOf = ({ cases }) =>
  cases.map(({ verdict, attempts: [{ outcome, reason }] }) => reason ?? `${verdict} ${outcome}`)

test('doctor finds each agent’s build for Windows, at the pinned version', async () => {
  const { stdout } = await user('doctor').start('doctor')
  for (const agent of agentsIn('windows'))
    expect(stdout).toContain(`${versionOf(agent)}, C:\\users\\张 三\\AppData\\Roaming\\npm\\${agent}.cmd`)
})

test('check parses Python and JavaScript, and cases reads the cases', async () => {
  const { folder, json } = user('check', { 'scripts/a.py': 'def (\n', 'scripts/b.js': 'let (\n' })
  const checked = await json('check', folder)
  const errors = checked.skills[0].findings.filter(({ severity }) => severity === 'error')
  expect([checked.status, errors.map(({ rule, file }) => `${rule} ${file}`)]).toEqual([
    1,
    ['script-syntax scripts/a.py', 'script-syntax scripts/b.js'],
  ])
  expect(await json('cases', folder)).toMatchObject({
    status: 0,
    cases: [{ prompt: '青岛 low water?' }, { id: 'moon' }],
  })
})

test.each(['claude', 'opencode'])('run tells a load from a miss on %s, and leaves no workspace', async (agent) => {
  const { folder, json } = user(agent)
  const run = await json('run', folder, '--agent', agent, '--samples', '1')
  expect([outcomesOf(run), run.status]).toEqual([['pass loaded', 'pass not-loaded'], 0])
  const parent = readdirSync(join(wine.drive, 'Temp')).find((name) => name.startsWith('skillwalk-'))
  expect(readdirSync(join(wine.drive, 'Temp', parent))).toEqual([])
})

test('Codex does not start under Wine, which is reported and gives no verdict', async () => {
  const { folder, start } = user('codex')
  const { status, stdout } = await start('run', folder, '--agent', 'codex', '--samples', '1')
  expect([status, stdout]).toEqual([3, expect.stringContaining('Lock violation')])
})

test('with a short name in TEMP, a file that the agent writes is judged', async () => {
  writeFiles(wine.drive, { 'Temporary files/.keep': '' })
  const { stdout } = await wine.run(['wine', 'cmd', '/c', 'for %I in (a) do @echo %~sI'], {
    cwd: join(wine.drive, 'Temporary files'),
  })
  expect(stdout).toContain('~')
  writeFileSync(join(wine.drive, 'short.cjs'), `process.env.TEMP = ${JSON.stringify(win32.dirname(stdout))}`)
  const cases = '- { id: note, prompt: Note the tide, should_trigger: true, file_contains: { tide.txt: "16:05" } }'
  const steps = [{ skill: 'tides' }, { write: 'tide.txt', content: '16:05' }, { say: 'Noted.' }]
  wine.model.scripts.push({ prompt: 'Note the tide', steps })
  const { folder, json } = user('short', { 'cases.yaml': cases }, { NODE_OPTIONS: '-r C:/short.cjs' })
  const run = await json('run', folder, '--agent', 'claude', '--samples', '1')
  expect([outcomesOf(run), run.status]).toEqual([['pass loaded'], 0])
})

test('a file whose path is longer than 260 characters reaches the agent', async () => {
  const path = `references/${`${'很长的名字'.repeat(12)}/`.repeat(4)}tides.md`
  const cases = '- { id: deep, prompt: Read the deep page, should_trigger: true, contains: ["16:05"] }'
  const steps = [{ skill: 'tides' }, { read: `{skill}/${path}` }, { say: (result) => result }]
  wine.model.scripts.push({ prompt: 'deep page', steps })
  const { folder, json } = user('long', { [path]: '16:05', 'cases.yaml': cases })
  expect(outcomesOf(await json('run', folder, '--agent', 'claude', '--samples', '1'))).toEqual(['pass loaded'])
})

async function linuxUser() {
  const sandbox = await sandboxed({ scripts: SCRIPTS })
  const folder = checkOut(join(sandbox.root, 'tides'), ON_LINUX, WITH_TESTS)
  const start = (...args) => onLinux(sandbox, args)
  const json = (...args) => start(...args, '--json').then(({ json: answer, status }) => ({ ...answer, status }))
  return { folder, start, json, path: (path) => path }
}

test.each([
  ['under Wine is current on Linux', (systems) => systems],
  ['on Linux is current under Wine', (systems) => systems.reverse()],
])('a record made %s, until a script changes', async (name, inOrder) => {
  const [from, to] = inOrder([{ ...user(name, WITH_TESTS), path: wine.onC }, await linuxUser()])
  const record = join(wine.home, `发布 记录 ${name}.json`)
  expect((await from.start('check', from.folder, '--scripts')).stdout).toContain('Scripts: 2 of 2 passed')
  await from.start('run', from.folder, '--agent', 'claude', '--samples', '1')
  const { revision, ...gate } = await from.json('gate', from.folder)
  expect(gate).toMatchObject({ status: 0, blockers: [] })
  await from.start('export', from.folder, '--format', 'json', '--out', from.path(record))
  expect(readFileSync(record, 'utf8')).not.toContain('张 三')

  expect((await to.json('gate', to.folder)).status).not.toBe(0)
  expect((await to.start('import', to.path(record))).status).toBe(0)
  expect(await to.json('gate', to.folder)).toMatchObject({ status: 0, blockers: [], revision })

  const changed = { 'scripts/tide.js': FILES['scripts/tide.js'].replace('16:05', '17:05') }
  writeFiles(to.folder.startsWith('C:') ? join(wine.home, `我的 技能/${name}/tides`) : to.folder, changed)
  expect((await to.start('gate', to.folder)).stdout).toContain('out of date')
})

test('export writes each format', async () => {
  const { folder, start } = user('export')
  await start('run', folder, '--agent', 'claude', '--samples', '1', '--case', 'low')
  for (const format of ['md', 'html', 'csv', 'junit'])
    expect((await start('export', folder, '--format', format)).stdout, format).toContain('青岛 low water?')
})

test('serve gives the page, and the open skill over its socket', async () => {
  const { folder, start } = user('serve')
  const server = start('serve', folder)
  const url = new URL(await until(() => /^http.*/.exec(server.said().stdout)?.[0]))
  expect(await (await fetch(url)).text()).toContain('<title>Skillwalk')
  const socket = new WebSocket(`ws://${url.host}/?${url.hash.slice(1)}`, { headers: { origin: url.origin } })
  let heard = ''
  socket.on('message', (data) => (heard += data))
  await once(socket, 'open')
  socket.send(JSON.stringify({ t: 'q', i: '1', m: 'openFolder', a: [folder] }))
  await until(() => heard.includes('青岛 low water?'))
  socket.close()
})

test('the tests that are for Windows alone pass', async () => {
  const vitest = [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--configLoader=native',
    ...(isFull ? [] : ['tests/windows']),
  ]
  const { status, stdout, stderr } = await wine.node(vitest, { cwd: wine.app })
  expect(status, stdout + stderr).toBe(0)
}, 3_600_000)
