import { chromium } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { AS_ROOT, speaking } from '../tests/support/apps.js'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { median } from './statistics.js'

const LAUNCHES = 9

/** The first paint is of Home, whose controls work by then. `answered` is when the engine has sent the rest of it. */
async function timeLaunch(app, env) {
  const startedAt = Date.now()
  const child = spawn(process.env.TEST_ELECTRON, [app, ...AS_ROOT, '--remote-debugging-port=0'], {
    env: { ...speaking(), ...env },
  })
  let said = ''
  child.stderr.on('data', (data) => (said += data))
  // The debugger attaches afterwards, so that it slows neither launch.
  await sleep(2500)
  if (!/ws:/.test(said)) throw new Error(`${app} did not start: ${said}`)
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(said)[0])
  const [page] = browser.contexts()[0].pages()
  await page.getByRole('heading', { level: 1 }).waitFor()
  if (app === ROOT) await page.getByRole('heading', { name: 'Examples' }).waitFor()
  const [painted, answered] = await page.evaluate(
    (since) =>
      ['first-contentful-paint', 'engine-answered'].map(
        (name) => performance.timeOrigin + performance.getEntriesByName(name)[0]?.startTime - since,
      ),
    startedAt,
  )
  if (app === ROOT && !(await page.evaluate(() => window.desktop.startsAtHome)))
    throw new Error('The first paint was of a waiting screen, and not of Home.')
  child.kill()
  await once(child, 'exit')
  return { painted, answered }
}

export async function measureLaunch() {
  const sandbox = await createSandbox()
  const pairs = []
  for (let launch = 0; launch <= LAUNCHES; launch++) {
    const ours = await timeLaunch(ROOT, sandbox.env)
    pairs.push({ ...ours, empty: (await timeLaunch(join(ROOT, 'bench/empty-window'), sandbox.env)).painted })
  }
  sandbox.remove()
  // The first of each fills the caches.
  const middle = (of) => median(pairs.slice(1).map(of))
  const figure = (key) => ({ time: middle((pair) => pair[key]), ratio: middle((pair) => pair[key] / pair.empty) })
  return { painted: figure('painted'), answered: figure('answered'), empty: middle(({ empty }) => empty) }
}
