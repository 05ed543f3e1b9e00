// Skillwalk's own waits are not the agent's time.
import Database from 'better-sqlite3'
import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { judgeAttempt } from '../../src/domain/judge/judgement'
import { EvidenceClock, stopwatch } from '../../src/engine/attempts/clocks'
import { runLimited } from '../../src/engine/process/limited'
import { loadAttempt } from '../../src/engine/store/attempts'
import { sandboxed, skillwalk } from '../support/cli.js'
import { readStore } from '../support/kills.js'
import { skillText, tempFolder } from '../support/skills.js'

const HELD_MS = 6000

/** The database is locked at the model's first request, until well after its reply. */
async function runBesideLock(thinksMs) {
  const sandbox = await sandboxed()
  const times = {}
  let db
  const reply = () => {
    times.replied = Date.now()
    return '10:42'
  }
  const steps = () => {
    if (!db) void sleep(HELD_MS).then(() => db.close())
    db ??= new Database(join(sandbox.data, 'skillwalk.db')).exec('BEGIN IMMEDIATE')
    return [{ skill: 'tides' }, { say: reply, delay: thinksMs }]
  }
  sandbox.model.scripts.push({ prompt: 'Low water', steps })
  const cases = [{ prompt: 'Low water?', should_trigger: true, max_seconds: 600 }]
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases) })
  const { status } = await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '1'])
  const attempt = readStore(sandbox.data, (db) => loadAttempt(db, db.prepare('SELECT id FROM attempts').pluck().get()))
  const [{ detail }] = judgeAttempt(attempt).expectations
  return { status, usedMs: detail.used * 1000, repliedMs: times.replied - Date.parse(attempt.startedAt) }
}

test('an agent’s time ends at its reply, however long a locked database keeps that off the record', async () => {
  const { status, usedMs, repliedMs } = await runBesideLock(1500)
  expect(status).toBe(0)
  // What it took while the lock was held still counts, or a slow agent would pass.
  expect(usedMs).toBeGreaterThan(repliedMs - 1000)
  expect(usedMs).toBeLessThan(repliedMs + HELD_MS / 2)
})

test('a hold-up counts towards no time-out, and is not a live agent’s time', () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => vi.useRealTimers())
  const [lap, clock] = [stopwatch(), new EvidenceClock({ scratch: tempFolder() })]
  const seen = [50, 50, 9000, 50].map((ms) => {
    vi.advanceTimersByTime(ms)
    clock.look(true)
    return [lap(), clock.timeOf({ type: 'reply', text: '' })]
  })
  expect(seen.flat()).toEqual([50, 50, 50, 100, 250, 150, 50, 200])
})

test('a command that ends in time is not failed for a hold-up', async () => {
  const folder = tempFolder()
  const command = { argv: ['/bin/sh', '-c', ': > done'], cwd: folder, env: {}, tag: basename(folder), seconds: 0.1 }
  const running = runLimited({ ...command, signal: new AbortController().signal })
  const holdUp = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000)
  while (!existsSync(join(folder, 'done'))) holdUp()
  holdUp()
  expect(await running).toMatchObject({ exitCode: 0, stopped: null })
})
