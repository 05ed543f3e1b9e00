import { appendFileSync, cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { digestVersion } from '../../../scripts/digest-version.js'
import { choiceOf, DEFAULT_SAMPLING } from '../../../src/domain/model/plan'
import { digestOf } from '../../../src/domain/results/digest'
import { amendReview } from '../../../src/engine/attempts/reviewing'
import { addEvents, createAttempt } from '../../../src/engine/store/attempts'
import { loadDigests, undigested, withDigests } from '../../../src/engine/store/digests'
import { packed, unpacked } from '../../../src/engine/store/packed-digests'
import { openEngine } from '../../support/engine.js'
import { attemptOf, caseOf, end, failed, load, planOf, reply, reviewOf, runOf } from '../../support/evidence.js'
import { ROOT } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'

/** Two walkthroughs with one pass each, both in the cache. */
async function digested() {
  const { api, engine, walk, run, attempt } = await openEngine({
    cases: [{ prompt: 'A?', should_trigger: true }],
    agents: [],
  })
  for (const text of ['Ten.', 'Noon.']) {
    await walk('manual')
    await api.stateOutcome(attempt().id, 'loaded', text)
  }
  const { db, skillId } = engine
  const read = () => withDigests(db, skillId, () => loadDigests(db, skillId).flat())
  expect(read()).toMatchObject([{ verdict: 'pass' }, { verdict: 'pass' }])
  const missing = () => undigested(db, skillId).map(({ id }) => id)
  expect(missing()).toEqual([])
  return { db, read, missing, runId: run().id, attempt: attempt() }
}

test.each([
  ['a review', ({ db, attempt }) => amendReview(db, attempt.id, { verdict: 'fail' }), [{ verdict: 'fail' }]],
  [
    'an event',
    ({ db, attempt }) => addEvents(db, attempt.id, [{ ...load('other-skill'), turn: 1, at: 0 }]),
    [{ loads: ['other'] }],
  ],
  ['an attempt', ({ db, runId, attempt }) => createAttempt(db, runId, attempt), [{}, { verdict: null }]],
])('%s drops the digests of its own run, and of no other', async (_, change, after) => {
  const store = await digested()
  change(store)
  expect(store.missing()).toEqual([store.runId])
  expect(store.read()).toMatchObject([{ verdict: 'pass' }, ...after])
})

test('the cache is believed only when this code made it', async () => {
  const { db, read, runId } = await digested()
  const made = read()
  const forged = packed([{ ...made[1], verdict: 'fail' }])
  db.prepare(`UPDATE digests SET stamp = 'forged', attempts = ? WHERE run_id = ?`).run(forged, runId)
  expect(read()[1].verdict).toBe('fail')
  db.prepare(`UPDATE digests SET version = 'other code' WHERE run_id = ?`).run(runId)
  expect(read()).toEqual(made)
})

test.each([
  ['domain/judge/outcome.ts', true],
  ['domain/model/opinion.ts', true],
  ['domain/results/digest.ts', true],
  ['engine/store/packed-digests.ts', true],
  ['engine/store/search.ts', false],
])('whether an edit to %s changes the version of the digests', (file, changes) => {
  const root = tempFolder()
  for (const part of ['src/domain', 'src/engine/store']) cpSync(join(ROOT, part), join(root, part), { recursive: true })
  const before = digestVersion(root)
  expect(before).toEqual(digestVersion(ROOT))
  appendFileSync(join(root, 'src', file), '\nexport const edited = true\n')
  expect(digestVersion(root).DIGEST_VERSION !== before.DIGEST_VERSION).toBe(changes)
})

test('packed digests unpack to what was packed', () => {
  const plan = planOf({ agents: ['claude', 'codex'].map(choiceOf), sampling: DEFAULT_SAMPLING })
  const cases = [caseOf('trigger', { contains: '10:42', fields: 'port' }, '退潮 "],[\n'), caseOf('no-trigger')]
  const ways = [[load(), reply('{"port": "10:42"}'), end], [load('other-skill'), end], [failed('timeout')]]
  const extras = [
    { reviews: [reviewOf({ verdict: 'fail', score: 2, note: '太晚' })] },
    ...[1, 2].map((sample) => ({ mode: 'headless', agent: 'codex', model: 'small', sample })),
    { purpose: 'baseline' },
  ]
  const digests = cases.flatMap((each) =>
    ways.flatMap((events) => extras.map((extra) => digestOf(attemptOf(each, events, extra), { ...runOf([]), plan }))),
  )
  expect(unpacked(packed(digests))).toEqual(digests)
  expect(packed(digests).length).toBeLessThan(JSON.stringify(digests).length / 2)
  expect(unpacked(packed([]))).toEqual([])
})
