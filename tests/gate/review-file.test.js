// Reviews and sign-offs, carried in skillwalk.reviews to a machine with an empty database.
import { unzipSync } from 'fflate'
import * as fc from 'fast-check'
import { spawnSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { releaseOf } from '../../src/domain/gate/release'
import { NOTHING_SHARED, toShare, withShared } from '../../src/domain/gate/shared'
import { readReviewFile } from '../../src/engine/review-file/read'
import { reviewFileText } from '../../src/engine/review-file/write'
import { words } from '../../src/messages/say'
import { checkOut, FILES, ON_WINDOWS } from '../support/checkouts.js'
import { caseOf, end, load, reply } from '../support/evidence.js'
import { isFull } from '../support/full.js'
import { like, LOADS, openGate } from '../support/gate.js'
import { gitIn } from '../support/github.js'
import * as history from '../support/histories.js'
import { writeFiles } from '../support/sandbox.js'
import { tempFolder } from '../support/skills.js'

const { BLOCKED, BROKE, by, declared, EDGE, edited, factsOf, FAIL, FIRST, HIT, MISS, NO, PASS, sample, walk, YES } =
  history
const NAME = 'skillwalk.reviews'

const textOf = (facts) => reviewFileText(toShare(facts, facts.skill.revision), (text) => text)
const read = (text, at = tempFolder()) => readReviewFile(writeFiles(at, { [NAME]: text }))
function withFile(facts, text, at) {
  const { shared, fault } = read(text, at)
  return { ...facts, ...withShared(facts, shared, facts.deletions), reviewFileFault: fault }
}
const elsewhere = (facts, text, at) => withFile({ ...facts, ...NOTHING_SHARED }, text, at)

test('any history gives the same release check from its file alone, and the same file again', () => {
  const cases = [
    YES,
    NO,
    EDGE,
    caseOf('trigger', { answer: '42' }, 'Sum?'),
    caseOf('trigger', { checklist: 'Zone' }, 'List?'),
  ]
  const one = (...values) => fc.constantFrom(...values)
  const review = fc.record({
    verdict: one('pass', 'pass', 'fail', 'blocked'),
    score: one(null, 1, 4),
    testerId: one('a', 'b'),
  })
  const attempt = fc.record({
    events: one(HIT, HIT, MISS, BROKE, [load(), reply('42'), end], [load(), reply('41'), end]),
    reviews: fc.array(review, { maxLength: 2 }),
  })
  const attempts = fc.array(attempt, { minLength: 1, maxLength: 3 })
  const run = fc.record({
    make: one(walk, sample),
    rows: fc.uniqueArray(fc.tuple(one(...cases), attempts), { minLength: 1, selector: ([each]) => each.id }),
    options: fc.record({ agent: one('claude', 'codex'), revision: one(FIRST, FIRST, edited('files')) }),
  })
  const policy = fc.record({
    declared: one([], [declared('claude')]),
    settings: fc.record({ reviews: fc.boolean(), agents: one([], ['codex']), minTriggerRate: one(null, 0.8) }),
  })
  // Out-of-date results are not saved, so what is stale here is missing there.
  const answerOf = (facts) => {
    const { blockers, waived } = releaseOf(facts).gate
    const named = (all) =>
      all.flatMap(({ kind, covers }) => covers.map((name) => [kind === 'failed', name]).map(String)).sort()
    return [named(blockers), named(waived)]
  }
  const at = tempFolder()
  fc.assert(
    fc.property(fc.array(run, { maxLength: 4 }), policy, fc.nat(4), (drawn, given, signedAfter) => {
      const runs = drawn.map(({ make, rows, options }) =>
        make(
          rows.map(([each, all]) => [each, ...all]),
          options,
        ),
      )
      const [signed] = history.waiving(runs.slice(0, signedAfter), { ...given, cases }).signOffs
      const signOffs = signedAfter > 0 ? [{ ...signed, id: 'signed', tester: 'Ann', note: '' }] : []
      const here = factsOf(runs, { ...given, cases, signOffs })
      const text = textOf(here)
      const there = elsewhere(here, text, at)
      expect(answerOf(there)).toEqual(answerOf(here))
      expect(answerOf(withFile(here, text, at))).toEqual(answerOf(here))
      expect(textOf(there)).toBe(text)
    }),
    { seed: 20261231, numRuns: isFull ? 400 : 60 },
  )
})

test('of two copies of an attempt, each tester’s latest review counts', () => {
  const run = walk([
    [
      YES,
      by(HIT, { ...FAIL, testerId: 'a' }, { ...PASS, testerId: 'a', tester: 'Renamed' }, { ...FAIL, testerId: 'b' }),
    ],
  ])
  const [attempt] = run.cases[0].attempts
  const knowing = (...places) => {
    const attempts = [{ ...attempt, reviews: places.map((place) => attempt.reviews[place]) }]
    return factsOf([{ ...run, cases: [{ ...run.cases[0], attempts }] }], { cases: [YES] })
  }
  const isReady = (facts, ...others) => releaseOf(withFile(facts, others.map(textOf).join(''))).gate.ready
  expect(isReady(knowing(0, 1), knowing(0))).toBe(true)
  expect(isReady(knowing(0), knowing(0, 1))).toBe(true)
  expect(isReady(knowing(0, 1), knowing(2))).toBe(false)
  const nothing = factsOf([], { cases: [YES] })
  expect(isReady(nothing, knowing(0, 1), knowing(0))).toBe(true)
  expect(isReady(nothing, knowing(2), knowing(0, 1))).toBe(false)
})

test('a failed manual test and a judge’s Fail are carried too', () => {
  const manual = { id: 'm', suite: 'pytest', name: 'shore', steps: 'Look.', revision: FIRST, verdict: 'fail', note: '' }
  const manualResults = [{ ...manual, tester: 'Ann', testerId: 'a', createdAt: '2026-01-01T00:00:00.000Z' }]
  const cases = [caseOf('trigger', { checklist: 'Zone' }, 'List?')]
  const unjudged = factsOf([sample([[cases[0], HIT]])], { cases, scripts: null, settings: { reviews: false } })
  const digests = unjudged.digests.map((each) => ({
    ...each,
    verdict: 'fail',
    judgedBy: { agent: 'claude', model: null },
  }))
  const { blockers } = releaseOf(withFile(unjudged, textOf({ ...unjudged, digests, manualResults }))).gate
  expect(blockers.map(({ cause }) => cause.code)).toEqual(['manual-failed', 'case-failed', 'scripts-never-run'])
})

test('a failure of routing or of a manual test still blocks after an edit', () => {
  const manual = { id: 'm', suite: 'pytest', name: 'shore', steps: 'Look.', revision: FIRST, verdict: 'fail', note: '' }
  const manualResults = [{ ...manual, tester: 'Ann', testerId: 'a', createdAt: '2026-01-01T00:00:00.000Z' }]
  const routed = factsOf([sample([[YES, MISS]])]).digests.map((each) => ({
    ...each,
    purpose: 'routing',
    rival: 'buses',
  }))
  for (const revision of [FIRST, edited('triggering')]) {
    const given = { cases: [YES], revision, manualResults, scripts: null, digests: routed, skill: { name: 'tides' } }
    const here = factsOf([], given)
    const saidBy = (facts) =>
      releaseOf(facts).gate.blockers.map(({ kind, source, cause }) => [kind, source, cause.loaded])
    const kind = revision === FIRST ? 'failed' : 'stale'
    expect(saidBy(elsewhere(here, textOf(here))).slice(0, 2)).toEqual([
      [kind, 'scripts', undefined],
      [kind, 'routing', 'buses'],
    ])
  }
})

test('git merges most additions to one file by itself, and a conflict loses nothing', () => {
  const runOf = (id) => ({ ...walk([[YES, by(HIT, PASS)]]), id })
  const first = runOf('first')
  const conflicts = Array.from({ length: 16 }, (_, pair) => {
    const sides = { ours: [first, runOf(`a${pair}`)], base: [first], theirs: [first, runOf(`b${pair}`)] }
    const texts = Object.entries(sides).map(([side, runs]) => [side, textOf(factsOf(runs))])
    const cwd = writeFiles(tempFolder(), Object.fromEntries(texts))
    const { stdout } = spawnSync('git', ['merge-file', '-p', '--diff3', ...Object.keys(sides)], { cwd })
    const { shared, isConflicted } = read(stdout)
    expect(shared.digests).toHaveLength(3)
    return isConflicted
  })
  expect(conflicts.filter(Boolean).length).toBeLessThan(4)
})

test('no cut, lost attempt or changed letter turns a failure into a pass', () => {
  const facts = factsOf([
    walk([
      [YES, by(HIT, PASS), by(HIT, FAIL)],
      [NO, by(MISS, BLOCKED), by(MISS, PASS)],
    ]),
  ])
  const text = textOf(facts)
  const at = tempFolder()
  const causeOf = (changed) => {
    const { gate } = releaseOf(elsewhere(facts, changed, at))
    expect(gate.ready).toBe(false)
    return gate.blockers.flatMap(({ cause }) => (cause.problem ? words(cause.problem.message) : [])).join()
  }
  expect(causeOf(`\ufeff${text.replaceAll('\n', ' \r\n')}\r\n`)).toBe('')
  expect(causeOf(text.replaceAll('"fail"', '"pass"'))).toMatch(/^Line \d+ .* damaged/)
  expect(causeOf(text.replace(/.*"fail".*\n/, ''))).toMatch(/lines .* are missing/)
  expect(causeOf(text.replace('format 1', 'format 2'))).toMatch(/newer Skillwalk/)
  expect(causeOf(Buffer.from(text, 'utf16le'))).toMatch(/UTF-8/)
  for (let place = 0; place < text.length - 1; place += isFull ? 3 : 41) {
    expect(causeOf(text.slice(0, place))).not.toBe('')
    causeOf(text.slice(0, place) + text.slice(place + 1))
  }
})

test('the file is written on request, is no part of the skill, and holds only for what was reviewed', async () => {
  const { api, folder, sandbox, byHand, signOff, on } = await openGate({
    ...{ agents: [], files: { ...FILES, 'skillwalk.yaml': null }, env: { PORT_API_KEY: 'q7Lm2Zx9Vb4Nc8Rt' } },
  })
  const file = join(folder, NAME)
  const stateOf = async () => (await api.readRelease()).reviewFile
  const [, attemptId] = await byHand([
    ['loaded', 'pass'],
    ['not-loaded', 'pass'],
  ])
  const note = `Used q7Lm2Zx9Vb4Nc8Rt in ${sandbox.home}/work/ports.csv, C:\\Users\\ann\\x.txt and ${sandbox.tmp}/y.txt`
  await api.saveReview(attemptId, { verdict: 'pass', score: 4, note, ticks: [] })
  await signOff()
  expect(await stateOf()).toBe(null)
  writeFiles(join(folder, '..'), { '.git/HEAD': '', '.github/workflows/skills.yml': '' })
  expect([await stateOf(), existsSync(file)]).toEqual(['none', false])

  const { revision } = await api.readRelease()
  await api.saveReviews()
  const text = readFileSync(file, 'utf8')
  expect(await api.readRelease()).toMatchObject({ revision, reviewFile: 'saved' })
  expect(text).toContain('…/ports.csv, …/x.txt and …/y.txt')
  for (const secret of ['q7Lm2Zx9', sandbox.root, 'low water', 'Users']) expect(text).not.toContain(secret)
  const zip = join(sandbox.root, 'tides.zip')
  await on(null, 'pack', folder, '--out', zip)
  expect(Object.keys(unzipSync(readFileSync(zip))).filter((path) => /SKILL|reviews/.test(path))).toEqual([
    'tides/SKILL.md',
  ])

  const there = checkOut(join(sandbox.root, 'ci/tides'), ON_WINDOWS, { 'skillwalk.yaml': '', [NAME]: text })
  async function gate() {
    const { status, json } = await on('ci', 'gate', there, '--signed-off', '--json')
    return [status, ...json.blockers.map(({ message }) => message)]
  }
  expect(await gate()).toEqual([0])
  writeFileSync(join(there, 'cases.yaml'), FILES['cases.yaml'].split('\n')[0])
  expect(await gate()).toEqual([3, ...like(/The cases have changed since Ann/)])
  appendFileSync(join(there, 'SKILL.md'), 'Mind the gauge.\n')
  expect(await gate()).toEqual([3, ...like(/1 verdict .* is out of date/, /The skill has changed since Ann/)])

  await api.saveReview(attemptId, { verdict: 'fail', score: null, note: '', ticks: [] })
  expect([await stateOf(), readFileSync(file, 'utf8')]).toEqual(['behind', text])
  writeFileSync(file, '')
  await expect(api.saveReviews()).rejects.toThrow(/lines .* are missing/)
  expect((await api.readRelease()).revision).toEqual(revision)
})

if (isFull)
  test('two testers’ files merge, and a deleted run leaves the file', async () => {
    const { api, folder, sandbox, byHand, on, gate } = await openGate({ scripts: [{ prompt: /./, steps: LOADS }] })
    const git = gitIn(sandbox, folder)
    const commit = () => (git('add', '-A'), git('commit', '-m', 'Reviews'))
    git('init', '-b', 'main')
    commit()
    const [runId] = await byHand([['loaded', 'fail']])
    git('switch', '-c', 'ann')
    expect((await on(null, 'save-reviews', folder)).stdout).toMatch(/^Saved 1 attempt of tides, with 1 review\./)
    commit()
    git('switch', 'main')
    const [blocker] = (await gate('bo')).json.blockers
    const signed = await on('bo', 'sign-off', folder, '--tester', 'Bo', '--waive', `${blocker.id}=Later`, '--save')
    expect(signed.stdout).toContain('and the sign-off')
    commit()
    expect((await gate('ci')).json).toMatchObject({ ready: true, waived: [{ reason: 'Later' }] })

    expect(() => git('merge', 'ann')).toThrow()
    expect((await gate('ci')).said).toEqual(like(/failed/, /merge conflict at line/))
    await on('ci', 'save-reviews', folder)
    expect(await gate('ci')).toMatchObject({ status: 1, said: like(/failed/), json: { signOff: { tester: 'Bo' } } })
    // Bo's records have the gate, though not Ann's attempt.
    for (const format of ['html', 'md', 'csv', 'junit', 'json'])
      expect(await on('bo', 'export', folder, '--format', format), format).toMatchObject({ status: 0 })

    await on('ci', 'run', folder, '--agent', 'claude', '--samples', '1')
    expect((await on('ci', 'export', folder, '--format', 'md')).stdout).toMatch(/Signed off by Bo[^]*Later/)

    git('merge', '--abort')
    git('reset', '--hard')
    writeFiles(folder, { '.git/info/attributes': `${NAME} merge=union` })
    git('merge', 'ann')
    expect((await gate('ci')).said).toEqual(like(/failed/))

    await api.deleteRuns([runId], 'The wrong port')
    expect(await on(null, 'gate', folder)).toMatchObject({ status: 0, stderr: expect.stringContaining('save-reviews') })
    await on(null, 'save-reviews', folder)
    expect((await gate('ci')).status).toBe(0)
    rmSync(join(folder, NAME))
    expect((await on('new', 'save-reviews', folder)).stdout).toContain('nothing was saved')
  })
