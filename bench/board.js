import Database from 'better-sqlite3'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { launchDesktop } from '../tests/support/apps.js'
import { skillwalk } from '../tests/support/cli.js'
import { createSandbox } from '../tests/support/sandbox.js'

// 500 skills × 5 samplings × 10 cases × 4 samples are 100,000 attempts.
const [SKILLS, SAMPLINGS, CASES, SAMPLES] = [500, 5, 10, 4]
const ROUNDS = 7
const WAIT = { timeout: 240_000 }

/** Gives every skill copies of the first one's real sampling, on its own content. */
function fill(path) {
  const db = new Database(path)
  const source = db.prepare('SELECT id FROM runs').pluck().get()
  const originals = db.prepare('SELECT id FROM attempts').pluck().all()
  const statements = (...sqls) => sqls.map((sql) => db.prepare(sql))
  const revision = db.prepare('INSERT INTO revisions VALUES (:revision, NULL, :triggering, :instructions, :files)')
  const ofRun = statements(
    `INSERT INTO runs (id, kind, skill_name, folder, agent, revision_id, started_at, finished_at, plan, skill_id)
     SELECT :run, kind, :name, :path, agent, :revision, :at, :at, json_set(plan, '$.sampling.samples', ${SAMPLES}), :skill_id
     FROM runs WHERE id = '${source}'`,
    `INSERT INTO run_cases SELECT :run, case_id, position, snapshot, progress FROM run_cases WHERE run_id = '${source}'`,
  )
  const ofAttempt = statements(
    `INSERT INTO attempts (id, run_id, revision_id, sample, started_at, ended_at, case_id, snapshot, agent, model, setup, purpose, mode)
     SELECT :id, :run, :revision, :sample, :at, :at, case_id, snapshot, agent, model, setup, purpose, mode FROM attempts WHERE id = :original`,
    `INSERT INTO events (attempt_id, turn, type, event)
     SELECT :id, turn, type, event FROM events WHERE attempt_id = :original ORDER BY id`,
  )
  db.transaction(() => {
    for (const folder of db.prepare('SELECT * FROM skill_folders').all()) {
      const skill = { ...folder, revision: randomUUID() }
      revision.run(skill)
      for (let count = 0; count < SAMPLINGS; count++) {
        const run = { ...skill, run: randomUUID(), at: new Date(Date.now() - count * 60_000).toISOString() }
        for (const statement of ofRun) statement.run(run)
        for (let sample = 1; sample <= SAMPLES; sample++)
          for (const attempt of originals.map((original) => ({ ...run, sample, original, id: randomUUID() })))
            for (const statement of ofAttempt) statement.run(attempt)
      }
    }
  })()
  db.close()
}

/** In the page: from the click on the recent library to the frames with its last results, with all of them confirmed, and at rest. */
async function reopen(button) {
  const startedAt = performance.now()
  const after = async (isThere) => {
    while (!isThere()) await new Promise(requestAnimationFrame)
    return performance.now() - startedAt
  }
  const status = () => document.querySelector('.library [role=status]')
  button.click()
  const shown = await after(() =>
    /\d/.test(document.querySelector('.board-table tr[data-folder]')?.cells[4].textContent),
  )
  const current = await after(() => /with errors/.test(status().textContent))
  return { shown, current, checked: await after(() => !status().querySelector('.spin')) }
}

/** In the page: the time of each frame while the table scrolls from top to bottom. */
async function scroll(table) {
  const frames = []
  for (let last = await new Promise(requestAnimationFrame); frames.length < 200;) {
    table.scrollTop += table.scrollHeight / 200
    const now = await new Promise(requestAnimationFrame)
    frames.push(now - last)
    last = now
  }
  return frames
}

export async function measureBoard() {
  const sandbox = await createSandbox({ scripts: [{ prompt: 'Low water', steps: [{ skill: 'tides-0' }] }] })
  const cases = Array.from({ length: CASES }, (_, id) => ({ prompt: `Low water at port ${id}?`, should_trigger: true }))
  const [first] = Array.from({ length: SKILLS }, (_, id) =>
    sandbox.writeSkill(`tides-${id}`, {
      'SKILL.md': `---\nname: tides-${id}\ndescription: Use when asked about port${id}.\n---\nRun scripts/t.js for port ${id}.\n`,
      'scripts/t.js': 'console.log(1)',
      'cases.yaml': JSON.stringify(cases),
      'skillwalk.yaml': 'gate: {reviews: false}',
    }),
  )
  const { status, stdout } = await skillwalk(sandbox, ['run', first, '--agent', 'claude', '--samples', '1'])
  if (status !== 0) throw new Error(`The samples were not made: ${stdout}`)

  async function launch() {
    const startedAt = performance.now()
    const app = await launchDesktop(sandbox, { folder: join(first, '..') })
    await app.page.getByText(`${SKILLS} skills, 0 with errors`).waitFor(WAIT)
    await app.page.locator('[role=status] .spin').waitFor({ ...WAIT, state: 'detached' })
    return { ...app, ms: performance.now() - startedAt }
  }
  // It puts each skill's content on record, which the copies need.
  const unknown = await launch()
  await unknown.close()
  fill(join(sandbox.data, 'skillwalk.db'))
  const { page, close, ms: undigested } = await launch()
  await page.getByRole('button', { name: `${SKILLS} Ready` }).waitFor()

  const rounds = []
  for (let round = 0; round < ROUNDS; round++) {
    await page.getByRole('button', { name: 'Home' }).click()
    const recent = page.getByRole('button', { name: /^\d+ skills/ })
    await recent.waitFor()
    await page.waitForTimeout(500)
    rounds.push(await recent.evaluate(reopen))
  }
  const frames = await page.locator('.board-table').evaluate(scroll)
  await close()
  sandbox.remove()
  return { rounds, frames, undigested, unknown: unknown.ms }
}
