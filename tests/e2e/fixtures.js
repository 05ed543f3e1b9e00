import AxeBuilder from '@axe-core/playwright'
import { test as base, expect } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { pathOf } from '../../scripts/install.js'
import { launchBrowser, launchDesktop } from '../support/apps.js'
import { spawnDesktop } from '../support/process-app.js'
import { createSandbox } from '../support/sandbox.js'

export { expect }

export const test = base.extend({
  /** Windows on one display share a clipboard, so one worker could paste what another had copied. */
  ownDisplay: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      if (process.platform !== 'linux' || !pathOf('Xvfb')) return use()
      const args = ['-displayfd', '1', '-noreset', '-nolisten', 'tcp', '-screen', '0', '1600x1000x24']
      const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] })
      process.env.DISPLAY = `:${parseInt((await once(server.stdout, 'data'))[0])}`
      await use()
      server.kill()
    },
    { scope: 'worker', auto: true },
  ],
  sandboxOptions: [{}, { option: true }],
  async sandbox({ sandboxOptions }, use) {
    const sandbox = await createSandbox(sandboxOptions)
    await use(sandbox)
    sandbox.remove()
  },
  isDesktop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use, testInfo) => {
      const isDesktop = testInfo.project.name !== 'browser'
      testInfo.skip(
        isDesktop && !process.env.TEST_ELECTRON,
        `No desktop app: ${process.env.TEST_NO_ELECTRON ?? 'TEST_ELECTRON is not set'}`,
      )
      await use(isDesktop)
    },
    { auto: true },
  ],
  /** Starts the desktop app as a plain process, by any command. */
  async start({ sandbox }, use) {
    const apps = []
    await use(async (command, env = sandbox.env) => (apps.push(await spawnDesktop(command, env)), apps.at(-1)))
    for (const app of apps) await app.close()
  },
  /** Launches the app in this project's way. An error in the page fails the test. */
  async launch({ sandbox, isDesktop }, use) {
    const apps = []
    const errors = []
    await use(async (options) => {
      const app = await (isDesktop ? launchDesktop : launchBrowser)(sandbox, options)
      app.page.on('pageerror', (error) => errors.push(error))
      apps.push(app)
      return Object.assign(app, screenOf(app.page))
    })
    for (const app of apps) await app.close()
    expect(errors).toEqual([])
  },
})

export function screenOf(page) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' })
  const outcome = page.getByRole('status', { name: 'Outcome' })
  const heading = page.getByRole('heading', { level: 1 })
  const suggests = (verdict) => expect(button(verdict)).toHaveAttribute('aria-pressed', 'true')
  return {
    ...{ button, outcome, heading, suggests },
    terminal: page.locator('.xterm-rows'),
    note: page.getByRole('textbox', { name: 'Note' }),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key)
    },
    /** Waits until this case shows this outcome and suggestion, and keys are taken again. */
    async at(prompt, label, verdict) {
      await expect(heading).toHaveText(prompt)
      await expect(outcome).toContainText(label)
      if (verdict) await suggests(verdict)
      await expect(button('Run again')).toBeEnabled()
    },
    async expectAccessible() {
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme })
        // The terminal's content is the agent's. Legacy mode runs in the page itself, which Electron needs.
        const { violations } = await new AxeBuilder({ page })
          .setLegacyMode()
          .withTags(['wcag2a', 'wcag2aa'])
          .exclude('.xterm')
          .analyze()
        expect(violations.map(({ id, nodes }) => [id, ...nodes.map(({ html }) => html)])).toEqual([])
      }
    },
  }
}

export const SKILL =
  '---\nname: tides\ndescription: Tide times. Use when asked about tides.\nversion: 1.10\n---\nRun `scripts/tides.js`.\n'
export const FILES = { 'SKILL.md': SKILL, 'scripts/tides.js': 'console.log("high water 10:42")' }
export const LOAD = { skill: 'tides' }
