import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, writeFiles } from '../support/sandbox.js'
import { expect, FILES, LOAD, test } from './fixtures.js'

const CASES = { 'manual_cases.md': '## Should trigger\n- Low water?\n## Should not trigger\n- Sleep on it' }

async function reachLongCommand(sandbox, launch) {
  sandbox.model.scripts.push(
    { prompt: 'Low water', steps: [LOAD, { say: '10:42' }] },
    { prompt: 'Sleep', steps: [{ bash: 'setsid sleep 777 >/dev/null 2>&1 & sleep 778' }] },
  )
  const app = await launch({ folder: sandbox.writeSkill('tides', { ...FILES, ...CASES }) })
  await app.button('Trust folder and start').click()
  await app.at('Low water?', 'Skill loaded', 'Pass')
  await app.press('5', 'Enter')
  await expect(app.terminal).toContainText('Do you want to proceed?')
  await expect(app.page.locator('.xterm textarea')).toBeFocused()
  await app.press('Enter')
  await expect.poll(() => sandbox.agentProcesses().map(({ command }) => command.trim())).toContain('sleep 777')
  return app
}

async function expectResumed(app) {
  await app.at('Sleep on it', 'Not measured', 'Blocked')
  await expect(app.page.getByText('Skillwalk closed before the turn ended.')).toBeVisible()
  await expect(app.page.getByText('1 of 2 reviewed')).toBeVisible()
}

test.describe('mid-turn', () => {
  test.skip(process.platform !== 'linux', 'Processes are listed through /proc')

  test('a dead engine is reported, leaves no process, and starts again with every review', async ({
    sandbox,
    launch,
  }) => {
    const app = await reachLongCommand(sandbox, launch)
    process.kill(await app.enginePid(), 'SIGKILL')
    await expect(app.page.getByRole('alertdialog')).toContainText(/engine stopped.*Start it again/)
    await expect.poll(sandbox.agentProcesses).toEqual([])
    await app.button('Start the engine').click()
    await expectResumed(app)
  })

  for (const how of ['close', 'kill']) {
    test(`after a ${how} no process is left, and the walkthrough resumes`, async ({ sandbox, launch }) => {
      await (await reachLongCommand(sandbox, launch))[how]()
      await expect.poll(sandbox.agentProcesses).toEqual([])
      await expectResumed(await launch())
      await expect.poll(() => readdirSync(sandbox.workspaces)).toEqual([])
    })
  }
})

test('a skill opens from the dialog, by a drop, and from `skillwalk <folder>`', async ({ sandbox, launch }) => {
  const [first, second, third] = ['one', '潮汐 two', 'three'].map((name) =>
    sandbox.writeSkill(name, { 'SKILL.md': '---\ndescription: x\n---\n' }),
  )
  const app = await launch()
  await app.electron.evaluate(
    ({ dialog }, path) => void (dialog.showOpenDialog = async () => ({ filePaths: [path] })),
    first,
  )
  await app.button('Choose a folder…').click()
  await expect(app.page).toHaveTitle('one – Skillwalk')

  await expect(app.heading).toHaveText('Checks')
  const input = await app.page.context().newCDPSession(app.page)
  const data = { items: [], files: [second], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: 500, y: 400, data })
  await expect(app.page).toHaveTitle('潮汐 two – Skillwalk')

  const { ELECTRON_OVERRIDE_DIST_PATH } = process.env
  const env = { ...sandbox.env, ELECTRON_OVERRIDE_DIST_PATH }
  expect(spawnSync(process.execPath, [join(ROOT, 'bin/skillwalk.js'), third], { env, timeout: 60_000 }).status).toBe(0)
  await expect(app.page).toHaveTitle('three – Skillwalk')
})

test('the page has no Node, and cannot leave for another', async ({ launch }) => {
  const { page, electron } = await launch()
  await expect(page.getByRole('heading', { name: 'Skillwalk' })).toBeVisible()
  expect(await page.evaluate(() => [typeof require, typeof process, window.open('about:blank')])).toEqual([
    'undefined',
    'undefined',
    null,
  ])
  // A handle, so that the listener is known to be in place before the page moves.
  const navigation = await electron.evaluateHandle(({ webContents }) => ({
    refused: new Promise((resolve) =>
      webContents.getAllWebContents()[0].once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    ),
  }))
  await page.evaluate(() => void (location.href = 'skillwalk://app/icon.svg'))
  expect(await navigation.evaluate(({ refused }) => refused)).toBe(true)
})

test.describe(() => {
  test.use({ sandboxOptions: { agents: [] } })

  test('started from an icon, it finds an agent that only the shell profile puts on PATH', async ({
    sandbox,
    launch,
  }) => {
    const installed = join(sandbox.home, 'installed')
    mkdirSync(installed)
    symlinkSync(join(ROOT, 'tests/agents/node_modules/.bin/claude'), join(installed, 'claude'))
    // Every shell's profile replaces PATH whole, so that none of this machine's own is searched.
    const profile = `export PATH=${installed}:${sandbox.bin}\n`
    writeFiles(sandbox.home, { '.profile': profile, '.zshrc': profile })
    const { page } = await launch({ env: { SKILLWALK_FROM_SHELL: '' } })
    await expect(page.getByText(`2.1.358 · ${installed}/claude`)).toBeVisible()
  })
})
