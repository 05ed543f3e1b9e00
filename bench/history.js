import Database from 'better-sqlite3'
import { randomUUID } from 'node:crypto'
import { cpSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { launchDesktop } from '../tests/support/apps.js'
import { skillwalk } from '../tests/support/cli.js'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'
import { timeEcho } from './walkthrough.js'

const CASES = 25
const ROUNDS = 7
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nRun scripts/t.js.\n'
const STEPS = [
  { skill: 'tides' },
  { bash: 'node {skill}/scripts/t.js' },
  { say: 'Low water is at 16:05 GMT. '.repeat(20) },
]

/** Puts in place of the database one of format 1 with the same rows, so that the next start has to upgrade it. */
function asFormat1(path) {
  const db = new Database(`${path}-old`)
  db.pragma('foreign_keys = OFF')
  const released = join(path, '..', 'released.db')
  cpSync(join(ROOT, 'tests/released/format-1/skillwalk.db'), released)
  db.prepare('ATTACH ? AS released').run(released)
  db.prepare('ATTACH ? AS now').run(path)
  for (const sql of db.prepare('SELECT sql FROM released.sqlite_schema WHERE sql NOT NULL').pluck().all()) db.exec(sql)
  for (const table of [
    'blobs',
    'revisions',
    'revision_files',
    'runs',
    'run_cases',
    'attempts',
    'events',
    'attempt_output',
  ]) {
    const columns = db.pragma(`main.table_info(${table})`).map(({ name }) => name)
    db.exec(`INSERT INTO main.${table} SELECT ${columns} FROM now.${table}`)
  }
  db.exec(
    `UPDATE main.runs SET plan = json_remove(plan, '$.pins'); PRAGMA main.user_version = 1; PRAGMA main.journal_mode = WAL`,
  )
  db.close()
  for (const each of [path, released]) rmSync(each)
  renameSync(`${path}-old`, path)
}

/** Copies one real sampling: 360 walkthroughs with every case reviewed, 900 samplings of 100 attempts, and one of 1,000. */
function fill(path) {
  const db = new Database(path)
  db.function('uuid', () => randomUUID())
  const source = db.prepare('SELECT id FROM runs').pluck().get()
  const originals = db.prepare('SELECT id FROM attempts').pluck().all()
  const copy = (table, columns, changed, where) =>
    db.prepare(
      `INSERT INTO ${table} (${[...Object.keys(changed), columns]}) SELECT ${[...Object.values(changed), columns]} FROM ${table} WHERE ${where}`,
    )
  const run = copy(
    'runs',
    'skill_name, folder, agent, revision_id',
    {
      id: ':run',
      kind: ':kind',
      started_at: ':at',
      finished_at: ':at',
      plan: `json_set(plan, iif(:samples, '$.sampling.samples', '$.sampling'), :samples)`,
    },
    'id = :source',
  )
  const cases = copy('run_cases', 'case_id, position, snapshot, progress', { run_id: ':run' }, 'run_id = :source')
  const attempt = copy(
    'attempts',
    'case_id, snapshot, revision_id, agent, agent_version, model, setup, purpose, mode',
    { id: ':id', run_id: ':run', sample: ':sample', started_at: ':at', ended_at: ':at' },
    'id = :original',
  )
  const events = copy('events', 'turn, type, event', { attempt_id: ':id' }, 'attempt_id = :original ORDER BY id')
  const output = copy('attempt_output', 'channel, data', { attempt_id: ':id' }, 'attempt_id = :original ORDER BY id')
  const review = db.prepare(
    `INSERT INTO reviews VALUES (uuid(), :id, 'pass', 4, 'Reads well', '[]', NULL, 'pass', 'tester', :at)`,
  )
  const sizes = [...Array(360).fill(null), ...Array(900).fill(4), 40]
  db.transaction(() => {
    for (const [index, samples] of sizes.entries()) {
      const at = new Date(Date.now() - (sizes.length - index - 1) * 60_000).toISOString()
      const row = { source, at, samples, run: randomUUID(), kind: samples ? 'sampling' : 'walkthrough' }
      for (const statement of [run, cases]) statement.run(row)
      for (let sample = 1; sample <= (samples ?? 1); sample++) {
        for (const original of originals) {
          const own = { ...row, sample, original, id: randomUUID() }
          for (const statement of [attempt, events, ...(samples === 40 ? [output] : samples ? [] : [review])])
            statement.run(own)
        }
      }
    }
  })()
  db.close()
}

/** In the page: from the click on a screen's name to the frame that holds its rows. */
async function open([name, selector]) {
  const startedAt = performance.now()
  ;[...document.querySelectorAll('nav button')].find(({ textContent }) => textContent === name).click()
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame)
  await new Promise(requestAnimationFrame)
  return performance.now() - startedAt
}

/** In the page: from the next click until the text is there. Looking at every frame would slow the terminal. */
function shown(text) {
  let clickedAt
  addEventListener('click', (event) => (clickedAt = event.timeStamp), { capture: true, once: true })
  return new Promise((resolve) =>
    new MutationObserver((changes, observer) => {
      if (!clickedAt || !changes.some(({ target }) => target.textContent.includes(text))) return
      observer.disconnect()
      resolve(performance.now() - clickedAt)
    }).observe(document.body, { childList: true, subtree: true, characterData: true }),
  )
}

/** A skill whose history is 100,000 attempts in format 1. */
async function longHistory() {
  const sandbox = await createSandbox({ scripts: [{ prompt: 'Low water', steps: STEPS }] })
  const cases = Array.from({ length: CASES }, (_, id) => ({
    id,
    prompt: `Low water at port ${id}?`,
    should_trigger: true,
    contains: 'GMT',
  }))
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': SKILL,
    'scripts/t.js': 'console.log(1)',
    'cases.yaml': JSON.stringify(cases),
  })
  const { status, stdout } = await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '1'])
  if (status !== 0) throw new Error(`The samples were not made: ${stdout}`)
  for (const step of [asFormat1, fill]) step(join(sandbox.data, 'skillwalk.db'))
  return { sandbox, folder }
}

export async function measureHistory() {
  const { sandbox, folder } = await longHistory()
  const times = { Overview: [], 'Overview, changed': [], History: [], HTML: [], JSON: [], echoes: [] }
  const coldAt = performance.now()
  const { page, electron, close } = await launchDesktop(sandbox, { folder })
  const button = (name) => page.getByRole('button', { name }).first()
  await button('Overview').click({ timeout: 120_000 })
  times.opened = performance.now() - coldAt
  await page.getByRole('progressbar', { name: 'Reading the history' }).waitFor()
  await page.locator('.overview td').first().waitFor({ timeout: 120_000 })
  times.cold = performance.now() - coldAt
  await button('Checks').click()
  await page.waitForTimeout(2000)
  for (let round = 0; round < ROUNDS; round++) {
    times.Overview.push(await page.evaluate(open, ['Overview', '.overview td']))
    times.History.push(await page.evaluate(open, ['History', '[aria-label=Runs] li']))
  }

  // As if a run had just been reviewed, which leaves nothing of the last answer to use.
  const db = new Database(join(sandbox.data, 'skillwalk.db'))
  for (let round = 0; round < ROUNDS; round++) {
    db.exec(`DELETE FROM digests WHERE run_id = (SELECT id FROM runs WHERE kind = 'walkthrough' LIMIT 1)`)
    times['Overview, changed'].push(await page.evaluate(open, ['Overview', '.overview td']))
    await page.evaluate(open, ['History', '[aria-label=Runs] li'])
  }
  db.close()

  await button('Walkthrough').click()
  await button('New walkthrough').click()
  await button('Trust folder and start').click()
  await page.getByText('Do you want to proceed').waitFor()
  await page.waitForTimeout(1000)
  await page.keyboard.press('Enter')
  await page.getByText('Turn finished').waitFor()
  const filePath = join(sandbox.root, 'record')
  await electron.evaluate(
    ({ dialog }, path) => void (dialog.showSaveDialog = async () => ({ filePath: path })),
    filePath,
  )
  for (const isTyping of [...Array(ROUNDS).fill(false), true, true, true]) {
    for (const format of ['HTML', 'JSON']) {
      await button('Sampling').click()
      await button('Export').click()
      let isSaved = false
      const saved = page.evaluate(shown, filePath).finally(() => (isSaved = true))
      await button(new RegExp(`^${format}`)).click()
      if (isTyping) {
        await page.keyboard.press('Escape')
        await page.evaluate(open, ['Walkthrough', '.xterm-rows'])
        // A terminal takes no key until it has played what came before.
        await page.locator('.xterm-rows', { hasText: /GMT\.[^]*❯/ }).waitFor()
        await page.locator('.xterm').click()
        while (!isSaved) times.echoes.push(await timeEcho(page, times.echoes.length))
      }
      const time = await saved
      if (!isTyping) times[format].push(time)
    }
  }
  await close()
  sandbox.remove()
  return times
}
