import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { addEvents, createAttempt, endAttempt } from '../../../src/engine/store/attempts'
import { ownerFor } from '../../../src/engine/store/owners'
import { setOwner } from '../../../src/engine/store/runs'
import { openEngine } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'

const CASES = ['A?', 'B?'].map((prompt) => ({ prompt, should_trigger: true }))

async function byHand(reply = 'Ten.') {
  const app = await openEngine({ cases: CASES, agents: [] })
  await app.walk('manual')
  await app.api.stateOutcome(app.attempt().id, 'loaded', reply)
  return app
}

test('a deletion that is refused leaves the walkthrough open', async () => {
  const { api, engine, run, walk } = await byHand()
  const busy = run().id
  await walk('manual')
  const { id } = run()
  setOwner(engine.db, busy, ownerFor(engine.db))
  await expect(api.deleteRuns([id, busy], '')).rejects.toThrow('still in progress')
  expect(engine.state.walk?.run.id).toBe(id)
})

test('a deleted reply is not left in the database’s file', async () => {
  const secret = 'pasted-by-mistake'
  const { api, engine, run, walk } = await byHand(secret)
  const { id } = run()
  await walk('manual')
  await api.deleteRuns([id], '')
  expect(['', '-wal'].filter((end) => readFileSync(engine.db.name + end).includes(secret))).toEqual([])
})

test('an archive that is ready by waivers shows them, though its run is of an earlier revision', async () => {
  const { api, engine, folder, run } = await byHand()
  writeFiles(folder, { 'SKILL.md': `${skillText()}\nName the port.\n` })
  await engine.bench.skill.refresh()
  const { gate, revision } = await api.readRelease()
  const reasons = gate.blockers.map(({ id }) => [id, '只改了措辞'])
  await api.signOff(revision.id, { tester: '测试员', note: '' }, reasons)
  const html = readFileSync(join(folder, await api.archiveRecord({ runIds: [run().id] }, true)), 'utf8')
  for (const text of [html, await api.exportRecord({ runIds: [run().id] }, 'md', true)])
    expect(/Ready to release, with[^]*Signed off by 测试员[^]*只改了措辞/.test(text)).toBe(true)
})

test('a blocker’s hint gives no password of its prompt away', async () => {
  const cases = [{ prompt: 'HunterHorse 查 causeway', should_trigger: true }]
  const { api, walk, attempt, run } = await openEngine({ cases, agents: [], env: { DB_PASSWORD: 'HunterHorse' } })
  await walk('manual')
  await api.stateOutcome(attempt().id, 'not-loaded', '')
  const record = await api.exportRecord({ runIds: [run().id] }, 'md', true)
  expect(record).toContain('The description does not mention “causeway”.')
  expect(record).not.toMatch(/hunterhorse/i)
})

test('search finds a follow-up, and only in the runs that it is given', async () => {
  const { api, engine, attempt, run, walk } = await byHand()
  addEvents(engine.db, attempt().id, [{ type: 'prompt', text: '那后天呢？', turn: 2, at: 0 }])
  const { id } = run()
  await walk('manual')
  await api.stateOutcome(attempt().id, 'loaded', '后天十点。')
  expect(await api.searchRuns('后天', [id])).toMatchObject([{ where: 'prompt', prompt: 'A?', excerpt: '那后天呢？' }])
})

test('a description that is being tried cannot be opened, where its attempts could be made again', async () => {
  const { api, engine } = await openEngine({ cases: CASES })
  await api.tryDescription(
    'Tide times. Use for any question on the sea.',
    { agent: choiceOf('claude'), setup: DEFAULT_SETUP },
    1,
  )
  const { id } = engine.trials.state
  await expect(api.openRun(id)).rejects.toThrow('still being tried')
  await engine.trials.cancel()
  await api.openRun(id)
  expect(engine.state.sampling.id).toBe(id)
})

test('a sample that ends late joins the gallery at its end', async () => {
  const { api, engine, attempt, run } = await byHand()
  const first = attempt()
  const [slow, quick] = [1, 2].map((sample) =>
    createAttempt(engine.db, run().id, { ...first, mode: 'headless', sample }),
  )
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  for (const id of [quick, slow]) {
    vi.setSystemTime(Date.now() + 1000)
    addEvents(engine.db, id, first.evidence)
    endAttempt(engine.db, id)
  }
  expect(api.readGallery().exhibits.map(({ id }) => id)).toEqual([first.id, quick, slow])
})
