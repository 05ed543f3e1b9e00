import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { OVERALL } from '../../../src/domain/model/rubric'
import { phaseOf } from '../../../src/domain/model/evidence'
import { standingIn, summarise } from '../../../src/domain/results/summary'
import { draftOf } from '../../../src/domain/results/walking'
import { insertReview } from '../../../src/engine/store/attempts'
import { openEngine, until } from '../../support/engine.js'
import { reviewOf } from '../../support/evidence.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'

const CASES = ['A?', 'B?'].map((prompt) => ({ prompt, should_trigger: true }))
const PASS = { verdict: 'pass', score: 4, note: '', ticks: [] }
const BLOCKED = { ...PASS, verdict: 'blocked', score: null }

const RUBRIC = ['Structure', 'Order'].map((name) => ({ ...OVERALL[0], name }))

async function byHand(cases = CASES) {
  const app = await openEngine({ cases, agents: [] })
  await app.walk('manual')
  await app.api.stateOutcome(app.attempt().id, 'loaded', 'Ten.')
  return app
}

test('a changed review is added, and the first is kept', async () => {
  const { api, attempt, run, engine } = await byHand()
  const { id } = attempt()
  await api.saveReview(id, PASS)
  await api.saveReview(id, { ...PASS, verdict: 'fail' })
  expect(run().cases[0].attempts[0].reviews).toMatchObject([
    { verdict: 'pass' },
    { verdict: 'fail', suggested: 'pass' },
  ])
  expect(run().cases[1].attempts).toHaveLength(1)
  expect(() => engine.db.exec("UPDATE reviews SET verdict = 'pass'")).toThrow('never changed')
})

test('a retry follows a case whose prompt was edited, and keeps the old one’s attempt', async () => {
  const { api, attempt, run, folder } = await byHand()
  writeFiles(folder, { 'cases.yaml': JSON.stringify([{ ...CASES[0], prompt: 'A, reworded?' }, CASES[1]]) })
  await api.runCase(run().currentCaseId)
  expect(attempt().case.prompt).toBe('A, reworded?')
  expect(run().cases.map((entry) => [entry.case.prompt, entry.progress, entry.attempts.length])).toEqual([
    ['A, reworded?', 'pending', 1],
    ['B?', 'pending', 0],
    ['A?', 'removed', 1],
  ])
})

test.each([
  ['SKILL.md', '---\nname: [\n---\n', 'not valid YAML'],
  ['cases.yaml', '- prompt: A?\n- prompt: a: b', 'cases.yaml:2'],
])('a retry with a broken %s is refused, and changes nothing', async (file, text, message) => {
  const { api, run, folder } = await byHand()
  const before = run()
  writeFiles(folder, { [file]: text })
  await expect(api.runCase(before.currentCaseId)).rejects.toThrow(message)
  expect(run()).toEqual(before)
})

test('an older walkthrough keeps its revision', async () => {
  const { api, run, folder, walk } = await byHand()
  const first = run()
  writeFiles(folder, { 'SKILL.md': skillText('New steps.') })
  await walk('manual')
  await api.openRun(first.id)
  await expect(api.runCase(first.currentCaseId)).rejects.toThrow('latest walkthrough')
  expect(api.readInstructions(run().revision.id)).toBe(skillText())
})

test('no agent starts in a folder that is not trusted, or when there is none', async () => {
  const { api, walk } = await openEngine({ cases: CASES, agents: [] })
  await expect(walk('claude')).rejects.toThrow('There is no `claude` on your PATH')
  await api.setTrust(false)
  await expect(walk('claude')).rejects.toThrow('not trusted')
  expect(await api.listRuns()).toEqual([])
})

test('a custom agent’s skills folder cannot be in the home folder', async () => {
  const { walk } = await openEngine({ cases: CASES, agents: [] })
  const custom = { command: ['sh'], skillsFolder: '~/.agents/skills' }
  await expect(walk('custom', { custom })).rejects.toThrow('not inside the workspace')
})

test('a review is saved even if the next agent cannot start', async () => {
  const app = await openEngine({ cases: CASES })
  await app.walk('claude')
  await app.judged()
  rmSync(join(app.sandbox.bin, 'claude'))
  await app.api.saveReview(app.attempt().id, PASS)
  expect(await app.judged()).toMatchObject({ outcome: 'not-measured', suggested: 'blocked' })
  expect(app.run().cases[0].attempts[0].reviews).toHaveLength(1)
})

test('each attempt has its own draft, and a note comes along to a rerun', async () => {
  const { api, attempt, run } = await byHand()
  const first = attempt().id
  api.saveDraft(first, { score: 2, note: 'Too vague' })
  await api.runCase(run().currentCaseId)
  api.saveDraft(attempt().id, { reply: 'Pasted' })
  await api.saveReview(first, PASS)
  expect(run().cases[0].attempts.map(({ draft }) => draft)).toEqual([
    null,
    { verdict: null, score: null, note: 'Too vague', reply: 'Pasted', ticks: [] },
  ])
})

test('a score in the gallery leaves a verdict that the tester gave with no suggestion', async () => {
  const { api, attempt, run } = await byHand([{ prompt: 'Tides for 31 February', should_trigger: 'boundary' }])
  const { id } = attempt()
  const verdictAt = (score) => (
    api.scoreExhibit(id, OVERALL, [score]),
    run().cases[0].attempts[0].reviews.at(-1).verdict
  )
  // These come from the score alone, and follow it.
  expect([4, 1, 3].map(verdictAt)).toEqual(['pass', 'fail', 'pass'])
  await api.saveReview(id, { ...PASS, verdict: 'fail' })
  expect([5, 1, 4].map(verdictAt)).toEqual(['fail', 'fail', 'fail'])
})

test('a score in the gallery keeps the ticks of a review that is being written', async () => {
  const { api, attempt } = await byHand([{ ...CASES[0], expectations: ['Gives the height'] }])
  api.saveDraft(attempt().id, { ticks: [false] })
  api.scoreExhibit(attempt().id, OVERALL, [4])
  expect(attempt().reviews).toMatchObject([{ verdict: 'fail', score: 4, ticks: [false] }])
})

test('scores begun in the gallery do not blank a saved review', async () => {
  const { api, attempt, run, engine } = await byHand()
  const { id } = attempt()
  const review = { ...PASS, verdict: 'fail', note: 'Wrong port' }
  await api.saveReview(id, review)
  api.scoreExhibit(id, RUBRIC, [4, null])
  expect(draftOf(run().cases[0].attempts[0], engine.state.home.testerId)).toEqual(review)
})

test('scores begun in the gallery outlast a review, until they are finished', async () => {
  const { api, attempt } = await byHand()
  const { id } = attempt()
  api.scoreExhibit(id, RUBRIC, [4, null])
  await api.saveReview(id, PASS)
  expect(api.readGallery().exhibits[0].begun?.scores).toEqual([4, null])
  api.scoreExhibit(id, RUBRIC, [4, 5])
  expect(api.readAttempt(id).draft).toBeNull()
})

test('a review keeps its scores on a rubric until its score is changed', async () => {
  const { api, attempt, run } = await byHand()
  const { id } = attempt()
  api.scoreExhibit(id, RUBRIC, [3, 4])
  await api.saveReview(id, PASS)
  await api.saveReview(id, { ...PASS, score: 5 })
  expect(run().cases[0].attempts[0].reviews.map(({ scoring }) => scoring?.scores)).toEqual([[3, 4], [3, 4], undefined])
})

test('a case that was scored in the gallery is not sent again on arrival', async () => {
  const { api, attempt, run } = await byHand()
  const { id } = attempt()
  await api.runCase(run().cases[1].case.id)
  api.scoreExhibit(id, OVERALL, [4])
  await api.skipCase(run().currentCaseId)
  expect(attempt().id).toBe(id)
})

test('a pasted reply is not dropped by a review that comes before its outcome', async () => {
  const { api, attempt } = await byHand()
  await api.saveReview(attempt().id, PASS)
  api.saveDraft(attempt().id, { reply: '十点。' })
  await expect(api.saveReview(attempt().id, BLOCKED)).rejects.toThrow('no outcome')
  expect(attempt().draft.reply).toBe('十点。')
})

test('only Blocked can be given to a manual attempt with no outcome', async () => {
  const { api, attempt, run, walk } = await openEngine({ cases: CASES, agents: [] })
  await walk('manual')
  const { id } = attempt()
  await expect(api.saveReview(id, PASS)).rejects.toThrow('no outcome')
  await expect(api.saveReview(id, { ...PASS, verdict: 'fail' })).rejects.toThrow('no outcome')
  await expect(api.reviewSample(id, { verdict: 'pass' })).rejects.toThrow('no outcome')
  await api.saveReview(id, BLOCKED)
  expect(run().cases[0].attempts[0].reviews).toMatchObject([{ verdict: 'blocked' }])
})

test.each([
  ['followed the suggestion', false, 'fail'],
  ['the tester chose', true, 'pass'],
])('after a corrected outcome, a Pass that %s (chosen: %s) is a %s', async (_, isChosen, verdict) => {
  const { api, attempt, run } = await byHand()
  const { id } = attempt()
  await api.saveReview(id, { ...PASS, isChosen })
  api.saveDraft(id, { note: 'Not saved yet' })
  await api.stateOutcome(id, 'not-loaded', 'Ten.')
  expect(standingIn(run(), run().cases[0])).toMatchObject({
    status: verdict,
    review: { verdict, isChosen, suggested: 'fail', score: 4, note: '' },
    attempt: { draft: { note: 'Not saved yet' } },
  })
})

test('a Pass that was stored with no outcome counts as not measured, until it is given one', async () => {
  const { api, attempt, engine, run, walk } = await openEngine({ cases: CASES.slice(0, 1), agents: [] })
  await walk('manual')
  insertReview(engine.db, attempt().id, reviewOf(PASS))
  const record = await api.exportRecord({ runIds: [run().id] }, 'md', true)
  expect(record).toMatch(/Not measured\W+1 attempt\b/)
  expect(record).toMatch(/\| Not measured +\| Pass/)
  await api.stateOutcome(attempt().id, 'loaded', 'Ten.')
  expect(summarise(run())).toMatchObject({ notMeasured: 0, triggerRate: { count: 1, of: 1 }, statuses: { pass: 1 } })
})

test('a colleague’s review is not the one that the tester edits', async () => {
  const { api, attempt, engine, run } = await byHand()
  const { id } = attempt()
  const draft = () => draftOf(run().cases[0].attempts[0], engine.state.home.testerId)
  const theirs = { ...PASS, tester: 'Ana', note: 'Hers', scoring: { rubric: RUBRIC, scores: [3, 5] } }
  insertReview(engine.db, id, reviewOf(theirs))
  expect(draft()).toEqual({ verdict: null, score: null, note: '', ticks: [] })
  await api.saveReview(id, { ...PASS, note: 'Mine' })
  expect(api.readAttempt(id).reviews.at(-1).scoring).toBeNull()
  insertReview(engine.db, id, reviewOf({ ...theirs, createdAt: '2999-01-01T00:00:00.000Z' }))
  expect(draft()).toEqual({ verdict: null, score: 4, note: 'Mine', ticks: [] })
})

test.each([false, true])('one Enter loads the run once (run ahead: %s)', async (runsAhead) => {
  const cases = ['A?', 'B?', 'C?'].map((prompt) => ({ prompt, should_trigger: true }))
  const { api, engine, walk } = await openEngine({ cases })
  let heard = {}
  const stateChanged = (change) => (heard = { ...heard, ...change })
  engine.windows.add({ stateChanged, evidenceAdded() {}, terminalOutput() {}, problemOccurred() {} })
  const attemptAt = (index) => heard.walk?.run.cases[index].attempts[0]
  // The last that a window hears of an attempt comes once its turn has ended and its files are saved.
  const ended = (index) => until(() => attemptAt(index) && phaseOf(attemptAt(index).evidence) === 'idle')
  await walk('claude', { runsAhead })
  await ended(runsAhead ? 1 : 0)

  const prepare = vi.spyOn(engine.db, 'prepare')
  await api.saveReview(attemptAt(0).id, PASS)
  await ended(runsAhead ? 2 : 1)
  await engine.runner.settled()
  expect(prepare.mock.calls.filter(([sql]) => sql.includes('FROM run_cases'))).toHaveLength(1)
  await expect.poll(() => heard.walk).toEqual(engine.state.walk)
})
