import { chromium } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { AS_ROOT } from '../tests/support/apps.js'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { median } from './statistics.js'

const LAUNCHES = 9

/** Skillwalk paints nothing until the engine has answered, so its first paint is its usable first screen. */
async function timeToPaint(app, env) {
  const startedAt = Date.now()
  const child = spawn(process.env.TEST_ELECTRON, [app, ...AS_ROOT, '--remote-debugging-port=0'], { env })
  let said = ''
  child.stderr.on('data', (data) => (said += data))
  // The debugger attaches afterwards, so that it slows neither launch.
  await sleep(2500)
  if (!/ws:/.test(said)) throw new Error(`${app} did not start: ${said}`)
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(said)[0])
  const [page] = browser.contexts()[0].pages()
  await page.getByRole('heading', { level: 1 }).waitFor()
  const paintedAt = await page.evaluate(
    () => performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0].startTime,
  )
  child.kill()
  await once(child, 'exit')
  return paintedAt - startedAt
}

export async function measureLaunch() {
  const sandbox = await createSandbox()
  const [ours, empty] = [[], []]
  for (let launch = 0; launch <= LAUNCHES; launch++) {
    ours.push(await timeToPaint(ROOT, sandbox.env))
    empty.push(await timeToPaint(join(ROOT, 'bench/empty-window'), sandbox.env))
  }
  sandbox.remove()
  // The first of each fills the caches.
  return { ours: median(ours.slice(1)), empty: median(empty.slice(1)) }
}
