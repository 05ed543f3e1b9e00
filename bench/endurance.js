import { readFileSync } from 'node:fs'
import { launchDesktop } from '../tests/support/apps.js'
import { startFlood } from '../tests/support/flood.js'
import { createSandbox } from '../tests/support/sandbox.js'

const CASES = 30
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'

/** In MB, of the app's own processes. Proportional, so that what they share counts once. */
async function memoryOf({ electron }) {
  const pids = await electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid))
  const sizes = pids.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]))
  return sizes.reduce((sum, size) => sum + size) / 1024
}

/** After the first case, and the most after any. */
export async function measureLongWalkthrough() {
  const steps = [{ skill: 'tides' }, { say: 'Low water is at **16:05** GMT.\n\n'.repeat(40) }]
  const sandbox = await createSandbox({ scripts: [{ prompt: 'Low water', steps }] })
  const prompts = Array.from({ length: CASES }, (_, index) => `Low water at port ${index}?`)
  const cases = `## Should trigger\n${prompts.map((prompt) => `- ${prompt}\n`).join('')}`
  const app = await launchDesktop(sandbox, {
    folder: sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'manual_cases.md': cases }),
  })
  const { page } = app
  await page.getByText('Trust folder and start').click()
  const sizes = []
  for (const prompt of prompts) {
    await page.getByRole('heading', { name: prompt }).waitFor()
    await page.getByText('Turn finished').waitFor()
    sizes.push(await memoryOf(app))
    await page.keyboard.press('4')
    await page.keyboard.press('Enter')
  }
  await app.close()
  sandbox.remove()
  return { first: sizes[0], most: Math.max(...sizes) }
}

/** Memory while an agent prints 200 MB, and how long a key takes meanwhile to reach the next frame. */
export async function measureFlood() {
  const sandbox = await createSandbox({ agents: [] })
  const app = await startFlood(sandbox, (options) => launchDesktop(sandbox, options), 200)
  const { page } = app
  const [before, sizes, keys, startedAt] = [await memoryOf(app), [], [], performance.now()]
  await page.keyboard.press('Enter')
  await page.getByRole('textbox', { name: 'Note' }).click()
  while (!(await page.locator('.xterm-rows').textContent()).includes('EBBED')) {
    const pressedAt = performance.now()
    await page.keyboard.press('q')
    await page.evaluate(() => new Promise(requestAnimationFrame))
    keys.push(performance.now() - pressedAt)
    sizes.push(await memoryOf(app))
    await page.waitForTimeout(200)
  }
  const seconds = (performance.now() - startedAt) / 1000
  await app.close()
  sandbox.remove()
  return { before, halfway: Math.max(...sizes.slice(0, sizes.length / 2)), most: Math.max(...sizes), keys, seconds }
}
