import Database from 'better-sqlite3'
import { hash } from 'node:crypto'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isFull } from '../../support/full.js'
import { ROOT } from '../../support/sandbox.js'
import { expect, FILES, LOAD, screenOf, test } from '../fixtures.js'

const KILLS = isFull ? 50 : 3
/** Long enough for the agent to be prepared, and for a few cases after that. */
const WITHIN_MS = 4000
const VICTIMS = { engine: /node\.mojom\.NodeService/, window: /--type=renderer/, app: /^\S*electron\b/ }

let draws = 0
/** From 0 to 1, and the same numbers in every run. */
const random = () => hash('sha256', `kills ${draws++}`, 'buffer').readUInt32BE(0) / 2 ** 32

/** Reviews case after case, at any point of its turn, until `signal`. A note is acknowledged once the screen moves on. */
async function review({ page, heading, note }, acknowledged, signal) {
  const screen = () =>
    page.evaluate(() => ({
      prompt: document.querySelector('h1')?.textContent,
      action: document.querySelector(
        '.case-pane .primary:enabled, .case-pane:has(#note) button[aria-keyshortcuts=S]:enabled',
      )?.textContent,
    }))
  while (!signal.aborted) {
    await sleep(random() * 700)
    const { prompt, action } = await screen()
    if (action?.startsWith('Run this case')) await page.keyboard.press('Enter')
    else if (action) {
      const text = `${prompt} 备注 ${random()}`
      await page.keyboard.press('p')
      await note.fill(text)
      await note.press('Control+Enter')
      while (!signal.aborted && (await heading.textContent()) === prompt) await sleep(5)
      if ((await heading.textContent()) !== prompt) acknowledged.push(text)
    }
  }
}

test.skip(process.platform !== 'linux', 'Processes are listed through /proc')

test(`${KILLS} kills at random moments lose no acknowledged review, and leave nothing behind`, async ({
  sandbox,
  start,
}) => {
  test.setTimeout(900_000)
  sandbox.model.scripts.push({ prompt: 'Tide', steps: [LOAD, { say: '10:42' }] })
  const prompts = Array.from({ length: 300 }, (_, index) => `- Tide number ${index}?\n`)
  const folder = sandbox.writeSkill('tides', { ...FILES, 'manual_cases.md': `## Should trigger\n${prompts.join('')}` })
  const command = [process.env.TEST_ELECTRON, ROOT, `--folder=${folder}`]
  const acknowledged = []
  const leftovers = () => [
    ...sandbox.agentProcesses().map(({ pid }) => pid),
    ...(existsSync(sandbox.workspaces) ? readdirSync(sandbox.workspaces) : []),
  ]
  let app = await start(command)
  let page = await app.attach()
  await screenOf(page).button('Trust folder and start').click()
  let agentsKilled = 0
  // One review first, so that even the quickest kills have something to lose.
  await review({ page, ...screenOf(page) }, acknowledged, {
    get aborted() {
      return acknowledged.length > 0
    },
  })

  for (let kill = 0; kill < KILLS; kill++) {
    await expect(screenOf(page).heading).toContainText('Tide number')
    const victim = Object.keys(VICTIMS)[kill % 3]
    const abort = new AbortController()
    const reviewing = review({ page, ...screenOf(page) }, acknowledged, abort.signal).catch((error) => {
      if (!abort.signal.aborted) throw error
    })
    await Promise.race([reviewing, sleep(random() * WITHIN_MS)])
    const pids = app.processes(VICTIMS[victim])
    expect(pids, victim).not.toEqual([])
    if (victim !== 'window' && sandbox.agentProcesses().length > 0) agentsKilled += 1
    abort.abort()
    // Stopped first, so that none sees another die and tidies up.
    for (const signal of ['SIGSTOP', 'SIGKILL']) for (const pid of pids) process.kill(pid, signal)

    if (victim === 'app') {
      await app.exited
      app = await start(command)
    }
    if (victim === 'window')
      await expect.poll(() => app.processes(VICTIMS.window).some((pid) => !pids.includes(pid))).toBe(true)
    page = await app.attach()
    await reviewing
    if (victim === 'engine') await screenOf(page).button('Start the engine').click()
    await expect(page.getByRole('alertdialog')).toBeHidden()
    await expect(screenOf(page).heading).toContainText('Tide number')
    // A window's death does not reach the engine, whose agent rightly goes on.
    if (victim !== 'window') await expect.poll(leftovers, `after kill ${kill}`).toEqual([])

    const db = new Database(join(sandbox.data, 'skillwalk.db'), { readonly: true })
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
    expect(db.prepare('SELECT note FROM reviews').pluck().all()).toEqual(expect.arrayContaining(acknowledged))
    db.close()
  }
  await app.close()
  expect(leftovers()).toEqual([])
  console.log(
    `${acknowledged.length} reviews acknowledged; an agent was running at ${agentsKilled} kills of the engine.`,
  )
})
