// Real kills of real processes. Half come just before a seeded write, and half at a seeded time after the work has begun.
// TEST_FULL=1 makes them 1,000, and TEST_KILLS any other number.
import { hash } from 'node:crypto'
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { groupBy } from '../../src/domain/model/group'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { slotKey } from '../../src/domain/results/digest'
import { openSlots } from '../../src/domain/results/sampling'
import { closeAbandonedAttempts } from '../../src/engine/attempts/recovery'
import { importRecords } from '../../src/engine/records/import'
import { openDatabase } from '../../src/engine/store/database'
import { loadSampling } from '../../src/engine/store/runs'
import { sandboxed } from '../support/cli.js'
import { until } from '../support/engine.js'
import { isFull } from '../support/full.js'
import { readStore, start, startServing } from '../support/kills.js'
import { largeRecord, sealed } from '../support/large-records.js'
import { ROOT } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const KILLS = Number(process.env.TEST_KILLS ?? (isFull ? 1000 : 8))
const SEED = process.env.TEST_SEED ?? 'tides'
const SHARES = { walkthrough: 0.55, sampling: 0.05, import: 0.15, migration: 0.25 }
const LONG = { timeout: 90_000 + KILLS * 2000 }

/**
 * Has `life` start one process after another until this kind has had its kills. `life` is given where to kill it, and
 * resolves to whether it was killed with its work under way. One that was not is checked too, and does not count.
 */
async function survive(kind, places, life) {
  const wanted = Math.ceil(KILLS * SHARES[kind])
  let [kills, lives] = [0, 0]
  for (; kills < wanted; lives++) {
    expect(lives, 'processes started').toBeLessThan(2 * wanted + 20)
    const bytes = hash('sha256', `${SEED} ${kind} ${lives}`, 'buffer')
    const { after, writes, ms } = places[bytes[0] % places.length]
    const below = (most) => bytes.readUInt32BE(1) % most
    const killAt = { after, ...(lives % 2 ? { delay: below(ms) } : { count: 1 + below(writes) }) }
    const isMidway = await life(killAt).catch((error) => {
      error.message += `\nIn life ${lives}, with ${JSON.stringify(killAt)}`
      throw error
    })
    kills += Number(isMidway)
  }
  console.log(`${kind}: ${kills} kills in the middle of the work, in ${lives} processes`)
}

const column = (db, sql) => db.prepare(sql).pluck().all()

function expectSound(db) {
  expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual(['ok', []])
}

/** As the next command would open it. */
function afterRecovery({ data }, read) {
  const db = openDatabase(data)
  try {
    closeAbandonedAttempts(db)
    expectSound(db)
    return read(db)
  } finally {
    db.close()
  }
}

function startFrom({ data }, released) {
  rmSync(data, { recursive: true, force: true })
  cpSync(join(ROOT, 'tests/released', released, 'skillwalk.db'), join(data, 'skillwalk.db'))
}

const contentOf = (db) => ({
  reviews: db.prepare('SELECT id, attempt_id, verdict, score, note FROM reviews ORDER BY id').all(),
  attempts: column(db, 'SELECT id FROM attempts ORDER BY id'),
  rows: ['runs', 'run_cases', 'events', 'attempt_output', 'attempt_files', 'blobs', 'revision_files', 'sign_offs'].map(
    (table) => column(db, `SELECT count(*) FROM ${table}`)[0],
  ),
})

const writeSkill = (sandbox, count, expected) =>
  sandbox.writeSkill('tides', {
    'SKILL.md': skillText(),
    'cases.yaml': JSON.stringify(
      Array.from({ length: count }, (_, id) => ({ prompt: `Tide ${id}?`, should_trigger: true, ...expected })),
    ),
  })

test('a walkthrough loses no acknowledged review or note, and doubles no attempt', LONG, async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = writeSkill(sandbox, 12)
  const [reviews, notes] = [[], new Map()]

  /** What a tester would do next with what is on screen. */
  async function step(api) {
    const run = (await api.getState()).walk?.run
    if (!run || run.finishedAt) return api.startWalkthrough(choiceOf('manual'), DEFAULT_SETUP, false)
    const entry = run.cases.find((each) => each.case.id === run.currentCaseId)
    if (!entry) return api.revisitCases()
    if (entry.progress === 'done') return api.skipCase(entry.case.id)
    if (entry.attempts.length === 0) return api.runCase(entry.case.id)
    const [{ id }] = entry.attempts
    const note = `备注 ${id}`
    await api.stateOutcome(id, 'loaded', '10:42')
    await api.saveDraft(id, { note })
    notes.set(id, note)
    await api.saveReview(id, { verdict: 'pass', score: 4, note, ticks: [] })
    reviews.push(note)
  }

  const places = [{ after: 'DELETE FROM events|INSERT INTO (runs|attempts)', writes: 50, ms: 80 }]
  await survive('walkthrough', places, async (killAt) => {
    const { api, ended } = await startServing(sandbox, folder, killAt)
    const working = async () => {
      for (;;) await step(api)
    }
    // So every kill falls on a call that has not been answered.
    await expect(working()).rejects.toThrow(/closed/)
    readStore(sandbox.data, (db) => {
      expectSound(db)
      const saved = new Set(column(db, 'SELECT note FROM reviews'))
      const drafted = new Set(column(db, `SELECT draft ->> 'note' FROM attempts`))
      expect({
        lostReviews: reviews.filter((note) => !saved.has(note)),
        lostNotes: [...notes.values()].filter((note) => !saved.has(note) && !drafted.has(note)),
        doubledAttempts: column(db, 'SELECT case_id FROM attempts GROUP BY run_id, case_id HAVING count(*) > 1'),
        doubledReviews: column(db, 'SELECT attempt_id FROM reviews GROUP BY attempt_id HAVING count(*) > 1'),
        done: column(db, `SELECT count(*) FROM run_cases WHERE progress = 'done'`)[0],
      }).toEqual({ lostReviews: [], lostNotes: [], doubledAttempts: [], doubledReviews: [], done: saved.size })
    })
    return (await ended).isKilled
  })
  expect(reviews.length).toBeGreaterThan(0)
  console.log(`walkthrough: ${reviews.length} reviews acknowledged`)
})

test('a sampling makes each of its attempts once, and whole', LONG, async () => {
  const steps = [{ skill: 'tides' }, { write: 'tide.txt', content: '10:42' }, { say: '10:42' }]
  const sandbox = await sandboxed({ scripts: [{ prompt: 'Tide', steps }], confines: true })
  const folder = writeSkill(sandbox, 2, { contains: '10:42', command_passes: 'test -s tide.txt' })
  const BEGIN = ['run', folder, '--agent', 'claude', '--samples', '1', '--concurrency', '2']
  const RESUME = ['run', folder, '--resume']
  let [unmade, made] = [0, []]

  const check = () =>
    afterRecovery(sandbox, (db) => {
      const samplings = column(db, 'SELECT id FROM runs ORDER BY rowid').map((id) => loadSampling(db, id))
      const counted = samplings
        .flatMap(({ samples }) => samples)
        .filter((each) => each.verdict || each.triggering === 'pass')
      const ids = counted.map(({ id }) => id)
      const whole = column(db, 'SELECT attempt_id FROM attempt_files INTERSECT SELECT attempt_id FROM attempt_output')
      expect({
        lost: made.filter((id) => !ids.includes(id)),
        unproven: counted.filter(({ id, verdict }) => verdict !== 'pass' || !whole.includes(id)),
        doubled: [...groupBy(counted, (each) => each.runId + slotKey(each)).values()].filter(
          ({ length }) => length > 1,
        ),
      }).toEqual({ lost: [], unproven: [], doubled: [] })
      ;[unmade, made] = [openSlots(samplings.at(-1)).unmade.length, ids]
      expect(made.length + unmade).toBe(2 * samplings.length)
    })

  const places = [
    { after: 'INSERT INTO attempts', writes: 30, ms: 800 },
    { after: ' turn-ended ', writes: 30, ms: 150 },
    { after: ' tested ', writes: 25, ms: 30 },
  ]
  await survive('sampling', places, async (killAt) => {
    const { isKilled } = await start(sandbox, unmade > 0 ? RESUME : BEGIN, killAt).ended
    const open = readStore(sandbox.data, (db) => column(db, 'SELECT id FROM attempts WHERE ended_at IS NULL'))
    await until(() => sandbox.agentProcesses().length === 0)
    check()
    return isKilled && open.length > 0
  })
  expect((await start(sandbox, RESUME).ended).status).toBe(0)
  check()
  expect([unmade, readdirSync(sandbox.workspaces)]).toEqual([0, []])
})

test('an import is there whole or not at all, and can be made again', LONG, async () => {
  const sandbox = await sandboxed({ agents: [] })
  const name = join(sandbox.root, 'record.json')
  writeFileSync(name, sealed(largeRecord({ attempts: 100, bulk: 'file', bytes: 2000 })))
  const imported = (db) => (importRecords(db, [{ name }]), contentOf(db))
  startFrom(sandbox, 'format-2')
  const [before, after] = [afterRecovery(sandbox, contentOf), afterRecovery(sandbox, imported)]
  expect(after.reviews).toHaveLength(before.reviews.length + 100)
  let [lives, halves] = [0, 0]

  const places = [
    { after: 'INSERT INTO runs', writes: 120, ms: 10 },
    { after: 'INSERT INTO attempts', writes: 600, ms: 20 },
    { after: 'INSERT INTO attempts', writes: 1300, ms: 40 },
    { after: 'UPDATE runs SET skill_id', writes: 3, ms: 2 },
  ]
  await survive('import', places, async (killAt) => {
    startFrom(sandbox, 'format-2')
    const { isKilled } = await start(sandbox, ['import', name], killAt).ended
    const [shown, stored] = readStore(sandbox.data, (db) => [
      column(db, `SELECT attempts.id FROM attempts JOIN runs ON runs.id = run_id WHERE skill_id != '' ORDER BY 1`),
      column(db, 'SELECT id FROM attempts'),
    ])
    const expected = shown.length === after.attempts.length ? after : before
    expect(shown).toEqual(expected.attempts)
    halves += Number(stored.length > shown.length)
    // By turns the next start clears up, and the next import, as in an app that was open all along.
    if (lives++ % 4 < 2) expect(afterRecovery(sandbox, contentOf)).toEqual(expected)
    const db = openDatabase(sandbox.data)
    expect(imported(db)).toEqual(after)
    db.close()
    return isKilled && expected === before
  })
  console.log(`import: ${halves} kills left attempts that had to be taken away`)
  if (KILLS >= 100) expect(halves).toBeGreaterThan(0)
})

test('an upgrade keeps every review and attempt, and leaves only whole copies', LONG, async () => {
  const sandbox = await sandboxed({ agents: [] })
  const backups = join(sandbox.data, 'backups')
  startFrom(sandbox, 'signed-off-1')
  const before = readStore(sandbox.data, contentOf)
  expect(before.reviews.length).toBeGreaterThan(0)

  await survive('migration', [{ after: 'VACUUM INTO', writes: 20, ms: 8 }], async (killAt) => {
    startFrom(sandbox, 'signed-off-1')
    const { isKilled } = await start(sandbox, ['export', 'tides', '--format', 'csv'], killAt).ended
    const format = readStore(sandbox.data, (db) => db.pragma('user_version', { simple: true }))
    expect(afterRecovery(sandbox, contentOf)).toEqual(before)
    for (const copy of readdirSync(backups)) {
      expect(copy).toMatch(/^skillwalk-format-1-.*\.db$/)
      cpSync(join(backups, copy), join(sandbox.root, 'copy', 'skillwalk.db'))
      expect(readStore(join(sandbox.root, 'copy'), contentOf)).toEqual(before)
    }
    return isKilled && format === 1
  })
})
