import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, writeFiles } from '../../support/sandbox.js'
import { expect, FILES, LOAD, test } from '../fixtures.js'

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
  await expect(app.heading).toHaveText('Sleep on it')
  await expect(app.outcome).toContainText('Not measured')
  await app.suggests('Blocked')
  await expect(app.page.getByText('Skillwalk closed before the turn ended.')).toBeVisible()
  await expect(app.page.getByText('1 of 2 reviewed')).toBeVisible()
  await expect(app.button('Run this case')).toHaveAttribute('aria-keyshortcuts', 'Enter')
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

test('the page has no Node and no permission, runs no inline script, and cannot leave for another', async ({
  launch,
}) => {
  const { page, electron } = await launch()
  await expect(page.getByRole('heading', { name: 'Skillwalk' })).toBeVisible()
  expect(await page.evaluate(() => [typeof require, typeof process, window.open('about:blank')])).toEqual([
    'undefined',
    'undefined',
    null,
  ])
  const granted = await page.evaluate(async () => {
    const names = ['notifications', 'geolocation', 'camera', 'microphone', 'clipboard-read', 'clipboard-write']
    const states = await Promise.all(names.map((name) => navigator.permissions.query({ name })))
    return names.filter((_, index) => states[index].state !== 'denied')
  })
  expect(granted).toEqual([])
  const hasRun = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.hasRun = true' }))
    return window.hasRun
  })
  expect(hasRun).toBeUndefined()
  expect(
    await electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getLastWebPreferences()),
  ).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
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

test('the window and its panes are as they were left', async ({ sandbox, launch }) => {
  const first = await launch({ folder: sandbox.writeSkill('tides', { ...FILES, ...CASES }) })
  const bounds = { x: 40, y: 30, width: 1320, height: 720 }
  const paneOf = ({ page }) =>
    page.getByRole('navigation', { name: 'Cases' }).evaluate(({ offsetWidth }) => offsetWidth)
  await first.electron.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), bounds)
  await first.page.getByRole('radio', { name: 'Manual' }).check()
  await first.button('Start walkthrough').click()
  await first.page.getByRole('separator', { name: 'Resize the case list' }).press('ArrowRight')
  await expect.poll(() => paneOf(first)).toBeGreaterThan(300)
  const width = await paneOf(first)
  await first.close()

  const second = await launch()
  expect(await second.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(
    bounds,
  )
  await expect.poll(() => paneOf(second)).toBe(width)
})

test('a run shows on the task bar, and calls back a tester who is in another window', async ({ sandbox, launch }) => {
  sandbox.model.scripts.push({
    prompt: 'Low water',
    steps: [LOAD, { bash: 'node {skill}/scripts/tides.js' }, { say: '10:42' }],
  })
  const { electron, button, page, at } = await launch({ folder: sandbox.writeSkill('tides', { ...FILES, ...CASES }) })
  // A bare display has no task bar, nothing that shows a notification, and no other window to go to.
  const seen = await electron.evaluateHandle(({ BrowserWindow, Notification }) => {
    const seen = { shares: [], calls: [], isFocused: false }
    Object.assign(BrowserWindow.getAllWindows()[0], {
      setProgressBar: (share) => seen.shares.push(share),
      isFocused: () => seen.isFocused,
    })
    Notification.prototype.show = function () {
      seen.calls.push(`${this.title}: ${this.body}`)
    }
    return seen
  })
  const calls = async () => (await seen.jsonValue()).calls.filter((call) => !call.includes('starting'))
  await button('Trust folder and start').click()
  await expect.poll(calls).toEqual([expect.stringMatching(/asking you: Low water/)])
  await seen.evaluate((seen) => (seen.isFocused = true))
  await expect(page.locator('.xterm textarea')).toBeFocused()
  await page.keyboard.press('Enter')
  await at('Low water?', 'Skill loaded', 'Pass')
  await expect(page.getByText('Turn finished')).toBeVisible()

  await electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('sampling').click())
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await seen.evaluate((seen) => (seen.isFocused = false))
  await button('Start sampling').click()
  await expect
    .poll(async () => (await calls()).slice(1))
    .toEqual([expect.stringMatching(/^tides: the sampling has ended: 2 pass/)])
  expect((await seen.jsonValue()).shares.filter((share) => share !== 0.5)).toEqual([0, -1])
})
