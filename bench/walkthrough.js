import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { launchDesktop } from '../tests/support/apps.js'
import { createSandbox } from '../tests/support/sandbox.js'

const KEYS = 200
const SAVES = 20

/** Puts a script before the real CLI that notes the moment at which its process began. */
function noteSpawns({ bin, root }) {
  const claude = join(bin, 'claude')
  const real = realpathSync(claude)
  rmSync(claude)
  writeFileSync(claude, `#!/bin/bash\necho $EPOCHREALTIME > '${root}/spawned'\nexec '${real}' "$@"\n`, { mode: 0o755 })
  return () => Number(readFileSync(join(root, 'spawned'), 'utf8')) * 1000
}

/** From the key's own time stamp until the terminal's rows hold one more of its sign, which no random path on the screen has. */
export async function timeEcho(page, key) {
  // A fast typist's pace, out of step with the screen's frames.
  await page.waitForTimeout(60 + (key % 17))
  const echo = await page.evaluateHandle(() => {
    const rows = document.querySelector('.xterm-rows')
    const count = () => rows.textContent.split(';').length
    const before = count()
    let pressedAt
    addEventListener('keydown', (event) => (pressedAt = event.timeStamp), { capture: true, once: true })
    const done = new Promise((resolve, reject) => {
      setTimeout(reject, 20_000, new Error('A key was never echoed.'))
      new MutationObserver((_, observer) => {
        if (count() <= before) return
        observer.disconnect()
        resolve(performance.now() - pressedAt)
      }).observe(rows, { childList: true, subtree: true, characterData: true })
    })
    return { done }
  })
  await page.keyboard.press(';')
  return echo.evaluate(({ done }) => done)
}

async function openCases(sandbox) {
  const folder = sandbox.copyExample('tide-table')
  const prompts = Array.from({ length: SAVES + 1 }, (_, index) => `Prompt ${index}.`)
  writeFileSync(
    join(folder, 'manual_cases.md'),
    `## Should trigger\n${prompts.map((prompt) => `- ${prompt}\n`).join('')}`,
  )
  return { prompts, app: await launchDesktop(sandbox, { folder }) }
}

/** From the Enter key until the page holds the next case's prompt, its outcome, and its reply in the terminal. */
export async function measureRunAhead() {
  const sandbox = await createSandbox()
  const { prompts, app } = await openCases(sandbox)
  const { page } = app
  await page.getByRole('checkbox', { name: 'Run ahead' }).check()
  await page.getByText('Trust folder and start').click()
  const times = []
  for (const prompt of prompts.slice(1)) {
    await page.getByText('Turn finished').waitFor()
    await page.getByText('Next case has finished').waitFor()
    // The least that a tester takes to score a case.
    await page.waitForTimeout(1000)
    const shown = await page.evaluateHandle((wanted) => {
      const has = (selector, text) => document.querySelector(selector)?.textContent.includes(text)
      const isShown = () =>
        has('h1', wanted) &&
        has('.outcome', 'did not load') &&
        has('.xterm-rows', wanted) &&
        has('.xterm-rows', 'scripted model')
      let pressedAt
      addEventListener('keydown', (event) => (pressedAt = event.timeStamp), { capture: true, once: true })
      const done = new Promise((resolve) =>
        new MutationObserver(
          (_, observer) => isShown() && (observer.disconnect(), resolve(performance.now() - pressedAt)),
        ).observe(document.body, { childList: true, subtree: true, characterData: true }),
      )
      return { done }
    }, prompt)
    await page.keyboard.press('Enter')
    times.push(await shown.evaluate(({ done }) => done))
  }
  await app.close()
  sandbox.remove()
  return times
}

export async function measureWalkthrough() {
  const sandbox = await createSandbox()
  const spawnedAt = noteSpawns(sandbox)
  const { prompts, app } = await openCases(sandbox)
  const { page } = app
  await page.getByText('Trust folder and start').click()
  await page.evaluate(() =>
    addEventListener('keydown', (event) => (window.pressedAt = performance.timeOrigin + event.timeStamp)),
  )

  const saves = []
  for (const [index, prompt] of prompts.entries()) {
    await page.getByRole('heading', { name: prompt }).waitFor()
    await page.getByText('Turn finished').waitFor()
    if (index > 0) saves.push(spawnedAt() - (await page.evaluate(() => window.pressedAt)))
    if (index < SAVES) await page.keyboard.press('Enter')
  }

  await page.keyboard.press('F6')
  const echoes = []
  for (let key = 0; key < KEYS; key++) echoes.push(await timeEcho(page, key))
  await app.close()
  sandbox.remove()
  return { saves, echoes }
}
