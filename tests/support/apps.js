// The two ways to run the whole app, behind one shape: { page, download, kill, close }.
import { _electron, chromium } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './sandbox.js'

export const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : []

/** English unless a test asks otherwise, whatever the developer's locale. With null, the app chooses. */
export const speaking = (language = 'en') => (language ? { SKILLWALK_LANG: language } : {})

export async function launchDesktop(sandbox, { folder, env, language, args = [] } = {}) {
  const electron = await _electron.launch({
    executablePath: process.env.TEST_ELECTRON,
    args: [ROOT, ...AS_ROOT, ...(folder ? [`--folder=${folder}`] : []), ...args],
    env: { ...sandbox.env, ...speaking(language), ...env },
  })
  const child = electron.process()
  const exited = once(child, 'exit')
  const page = await electron.firstWindow()
  const enginePid = () =>
    electron.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Skillwalk engine').pid)
  return {
    electron,
    enginePid,
    page,
    /** The system's save dialog is the one part that a test cannot drive. */
    async download(trigger) {
      const filePath = join(sandbox.root, 'record')
      rmSync(filePath, { force: true })
      await electron.evaluate(
        ({ dialog }, path) => void (dialog.showSaveDialog = async () => ({ filePath: path })),
        filePath,
      )
      await trigger()
      await page.getByText(filePath).waitFor()
      return readFileSync(filePath, 'utf8')
    },
    /** Every process of the app at once, with no chance to clean up. */
    async kill() {
      const pids = await electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid))
      const engine = await enginePid()
      for (const pid of [child.pid, engine]) process.kill(pid, 'SIGSTOP')
      for (const pid of [engine, ...pids.filter((each) => each !== engine).reverse()]) process.kill(pid, 'SIGKILL')
      await exited
    },
    close: () => (child.exitCode === null && child.signalCode === null ? electron.close() : undefined),
  }
}

export async function startServer(sandbox, args, env, language) {
  const server = spawn(process.execPath, [join(ROOT, 'bin/skillwalk.js'), ...args], {
    env: { ...sandbox.env, ...speaking(language), ...env },
  })
  const exited = once(server, 'exit')
  let said = ''
  server.stderr.on('data', (data) => (said += data))
  const [line] = await Promise.race([once(server.stdout, 'data'), exited.then(() => Promise.reject(new Error(said)))])
  const stop = (signal) => (server.kill(signal), exited)
  return { url: String(line).trim(), said: () => said, stop }
}

export async function launchBrowser(sandbox, { folder, env, args, language, locale = 'en-US' } = {}) {
  const server = await startServer(sandbox, ['serve', ...(folder ? [folder] : [])], env, language)
  const browser = await chromium.launch({ executablePath: process.env.TEST_BROWSER, args })
  const context = await browser.newContext({
    viewport: { width: 1440, height: 860 },
    permissions: ['clipboard-write'],
    locale,
  })
  const page = await context.newPage()
  await page.goto(server.url)
  return {
    page,
    async download(trigger) {
      const [download] = await Promise.all([page.waitForEvent('download'), trigger()])
      return readFileSync(await download.path(), 'utf8')
    },
    kill: () => server.stop('SIGKILL'),
    close: () => Promise.all([browser.close(), server.stop('SIGTERM')]),
  }
}
