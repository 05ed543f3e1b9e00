// Generated histories, stored in a real database and read back through every view and format.
import * as fc from 'fast-check'
import { randomUUID } from 'node:crypto'
import Papa from 'papaparse'
import { expect, test, vi } from 'vitest'
import { verdictOfGate } from '../../src/domain/gate/gate'
import { targetIn } from '../../src/domain/model/target'
import { verdictIn } from '../../src/domain/results/cell'
import { cellIn, countCells, countVerdicts, resultsOfSampling, samplingOf } from '../../src/domain/results/sampling'
import { standingIn } from '../../src/domain/results/summary'
import { makeRecord } from '../../src/engine/records'
import { importRecords } from '../../src/engine/records/import'
import { openDatabase } from '../../src/engine/store/database'
import { loadDigests, loadListings, withDigests } from '../../src/engine/store/digests'
import { mergeRecord } from '../../src/engine/store/merge'
import { loadSignOffs } from '../../src/engine/store/sign-offs'
import { skillsNamed } from '../../src/engine/store/skills'
import { cellText, targetLabel } from '../../src/messages/cell'
import { worded } from '../support/words.js'
import { gateLabel, wordedRelease } from '../../src/messages/gate'
import { caseOf, end, load, reply } from '../support/evidence.js'
import { isFull } from '../support/full.js'
import {
  BLOCKED,
  BROKE,
  by,
  declared,
  EDGE,
  edited,
  FAIL,
  FIRST,
  HIT,
  MISS,
  NO,
  PASS,
  pin,
  release,
  sample,
  storedReview,
  waiving,
  walk,
  YES,
} from '../support/histories.js'
import { tempFolder } from '../support/skills.js'

const CASES = [
  YES,
  NO,
  EDGE,
  caseOf('trigger', { answer: '42' }, 'Sum?'),
  caseOf('trigger', { checklist: 'Zone' }, 'List?'),
]
const REVISIONS = [FIRST, edited('files'), edited('triggering')]
const RIVAL = { pins: [pin('neighbour', 'rival')] }
const TARGETS = [{}, { agent: 'codex' }, { model: 'haiku' }, RIVAL]
vi.setConfig({ testTimeout: 600_000 })
const seeded = (numRuns) => ({ seed: 20261231, numRuns: isFull ? numRuns * 5 : numRuns })

const events = fc.constantFrom(HIT, HIT, MISS, MISS, BROKE, [load(), reply('42'), end])
const review = fc.record({
  verdict: fc.constantFrom('pass', 'pass', 'fail', 'blocked'),
  tester: fc.constantFrom('Ann', '李'),
  score: fc.option(fc.integer({ min: 1, max: 5 })),
})
const attempt = fc.tuple(events, fc.oneof(fc.constant([]), fc.array(review, { maxLength: 3 })))
const runPlan = fc.record({
  isLive: fc.boolean(),
  target: fc.constantFrom(...TARGETS),
  revision: fc.constantFrom(FIRST, FIRST, ...REVISIONS),
  cases: fc.subarray(CASES, { minLength: 1 }),
  attempts: fc.array(fc.array(attempt, { minLength: 1, maxLength: 3 }), {
    minLength: CASES.length,
    maxLength: CASES.length,
  }),
})
const policy = fc.record({
  cases: fc.subarray(CASES, { minLength: 1 }),
  settings: fc.record({
    reviews: fc.boolean(),
    agents: fc.constantFrom([], [], ['claude']),
    minScore: fc.constantFrom(1, 3),
  }),
  declared: fc.constantFrom([], [], [declared('claude')], [declared('claude', RIVAL), declared('codex')]),
})
const history = fc.record({
  plans: fc.array(runPlan, { minLength: 1, maxLength: 5 }),
  options: policy,
  isSigned: fc.boolean(),
})

function runOf({ isLive, target, revision, cases, attempts }) {
  const rows = cases.map((each, index) => [each, ...attempts[index].map(([given, reviews]) => by(given, ...reviews))])
  return (isLive ? walk : sample)(rows, { ...target, revision })
}

/** The sign-off, if there is one, is given before the last run. */
function play({ plans, options, isSigned }) {
  const runs = plans.slice(0, -1).map(runOf)
  const signOffs = isSigned
    ? waiving(runs, options).signOffs.map((each) => ({ ...each, id: randomUUID(), tester: 'Ann', note: '' }))
    : []
  return { runs: [...runs, runOf(plans.at(-1))], options: { ...options, signOffs } }
}

function stored(runs, signOffs) {
  const db = openDatabase(tempFolder())
  const incoming = runs.map((run) => ({
    run,
    attempts: run.cases
      .flatMap((entry) => entry.attempts)
      .map((attempt) => ({ ...attempt, modelScorings: [], load: () => ({ attempt, files: [], output: [] }) })),
  }))
  const revisions = REVISIONS.map((revision) => ({ revision, files: [] }))
  const rest = { preferences: [], deletions: [], scripts: [], blobs: new Map() }
  db.transaction(() =>
    mergeRecord(db, 'skill', { skillName: 'tides', runs: incoming, revisions, signOffs, ...rest }, new Map()),
  )()
  return db
}

const skillIn = (db) => skillsNamed(db, 'tides')[0]

/** As the gate reads it: from cached digests. */
function releaseIn(db, options) {
  const digests = withDigests(db, skillIn(db), () => loadDigests(db, skillIn(db)).flat())
  return release([], { ...options, digests, signOffs: loadSignOffs(db, skillIn(db)) })
}

async function exported(db, found, format, extent = 'release') {
  const onDisk = { skillId: skillIn(db), skillName: 'tides', release: found, scripts: [], checklist: null }
  return String(await makeRecord(db, { ...onDisk, extent, format, masksFor: {} }))
}

function imported(texts) {
  const db = openDatabase(tempFolder())
  for (const text of texts) importRecords(db, [{ name: 'record.json', text }])
  return db
}

const answerOf = (found) => JSON.parse(JSON.stringify(wordedRelease(found)))

test('every view and format agrees with the results', () =>
  fc.assert(
    fc.asyncProperty(history, async (given) => {
      const { runs, options } = play(given)
      const found = release(runs, options)
      const db = stored(runs, options.signOffs)
      expect(answerOf(releaseIn(db, options))).toEqual(answerOf(found))

      const [json, html, md, csv, junit, checklist] = await Promise.all(
        ['json', 'html', 'md', 'csv', 'junit', 'checklist'].map((format) => exported(db, found, format)),
      )
      expect(JSON.parse(json).release).toMatchObject(worded(answerOf(found)))
      for (const text of [html, md]) expect(/(Not r|R)eady to release[^<\n]*/.exec(text)[0]).toBe(gateLabel(found.gate))
      expect(junit.includes('<failure') ? 'fail' : junit.includes('<error') ? 'not-measured' : 'pass').toBe(
        verdictOfGate(found.gate),
      )
      const rows = Papa.parse(csv.trim(), { header: true }).data
      for (const { case: each, state, cells } of found.cases) {
        expect(checklist).toContain(`[${state === 'pass' ? 'x' : ' '}] ${each.prompt}`)
        for (const cell of cells.filter(({ made }) => made > 0)) {
          expect(md.split('\n').find((line) => line.startsWith(`| ${each.prompt} `))).toContain(cellText(cell))
          const label = targetLabel(found.targets.find(({ key }) => key === cell.target))
          const said = rows
            .filter((row) => row.prompt === each.prompt && row.target === label)
            .map((row) => row.case_verdict)
          const isBlocking = found.blockers.some(({ cause }) => cause.cell === cell)
          expect([...new Set(said.map((verdict) => verdict === 'fail'))]).toEqual([isBlocking])
          if (said.includes('pass')) expect(cell.state).toBe('pass')
        }
      }

      // A run's own page, its row in History and its record say what the gate would say of that run alone.
      for (const run of runs) {
        const { cases } = release([run], { cases: run.cases.map((entry) => entry.case), revision: run.revision })
        const cellOf = (entry) => cases.find((each) => each.case.id === entry.case.id).cells[0]
        const record = JSON.parse(await exported(db, null, 'json', { runIds: [run.id] }))
        const listing = loadListings(db, skillIn(db)).find(({ id }) => id === run.id)
        if (run.kind === 'sampling') {
          const sampling = samplingOf(run)
          expect(run.cases.map((entry) => cellIn(sampling, entry.case, run.plan.agents[0]).state)).toEqual(
            run.cases.map((entry) => cellOf(entry).state),
          )
          expect(record.cases.map(({ cells }) => cells[0].verdict)).toEqual(
            run.cases.map((entry) => verdictIn(cellOf(entry))),
          )
          const results = resultsOfSampling(sampling)
          expect([record.verdicts, listing.verdicts]).toEqual([countVerdicts(results), countCells(results)])
        } else {
          const failing = run.cases.map((entry) => cellOf(entry).state === 'fail')
          expect(run.cases.map((entry) => standingIn(run, entry).status === 'fail')).toEqual(failing)
          expect(record.cases.map(({ status }) => status === 'fail')).toEqual(failing)
          expect(listing.summary.statuses.fail).toBe(failing.filter(Boolean).length)
        }
      }
      db.close()
    }),
    seeded(40),
  ))

test('an export, imported into an empty data folder, gives the same results', () =>
  fc.assert(
    fc.asyncProperty(history, async (given) => {
      const { runs, options } = play(given)
      const found = release(runs, options)
      const db = stored(runs, options.signOffs)
      const other = imported([await exported(db, found, 'json')])
      expect(answerOf(releaseIn(other, options))).toEqual(answerOf(found))
      for (const each of [db, other]) each.close()
    }),
    seeded(40),
  ))

test('the order of imports, and how the cases are split into shards, change nothing', () =>
  fc.assert(
    fc.asyncProperty(
      history,
      fc.integer({ min: 1, max: 3 }),
      fc.array(fc.nat(), { minLength: 15, maxLength: 15 }),
      async (given, count, ranks) => {
        const { runs, options } = play(given)
        const shards = runs.flatMap((run) =>
          Array.from({ length: count }, (_, shard) => ({
            ...{ ...run, id: randomUUID() },
            cases: run.cases.filter((_entry, index) => index % count === shard),
          })).filter(({ cases }) => cases.length > 0),
        )
        const db = stored(shards, options.signOffs)
        const found = release(runs, options)
        const records = await Promise.all(shards.map(({ id }) => exported(db, found, 'json', { runIds: [id] })))
        const shuffled = records.map((text, index) => [ranks[index], text]).sort(([a], [b]) => a - b)
        const other = imported(shuffled.map(([, text]) => text))
        expect(answerOf(releaseIn(other, options))).toEqual(answerOf(found))
        for (const each of [db, other]) each.close()
      },
    ),
    seeded(25),
  ))

test('a failure, an unmeasured attempt, a Blocked review or a pass in another cell never removes a failed blocker', async () => {
  const failedCells = ({ blockers }) =>
    blockers.flatMap(({ cause }) => (cause.cell ? [`${cause.cell.caseId} ${cause.cell.target}`] : []))
  const addition = fc.record({
    kind: fc.constantFrom('failure', 'unmeasured', 'blocked', 'fail', 'pass'),
    snapshot: fc.constantFrom(...CASES),
    target: fc.constantFrom(...TARGETS),
    isLive: fc.boolean(),
    tester: fc.constantFrom('Ann', '李', 'Bo'),
    at: fc.nat(),
  })
  let tried = 0
  await fc.assert(
    fc.property(history, addition, (given, { kind, snapshot, target, isLive, tester, at }) => {
      const { runs, options } = play(given)
      const before = failedCells(release(runs, options))
      const [good, bad] = snapshot === NO ? [MISS, HIT] : [[load(), reply('42'), end], MISS]
      const made = { failure: [by(bad, FAIL)], unmeasured: [BROKE], pass: Array(9).fill(by(good, PASS)) }[kind]
      const after = structuredClone(runs)
      if (made) after.push((isLive ? walk : sample)([[snapshot, ...made]], target))
      else {
        const attempts = after.flatMap((run) => run.cases).flatMap((entry) => entry.attempts)
        attempts[at % attempts.length].reviews.push(storedReview({ ...(kind === 'fail' ? FAIL : BLOCKED), tester }))
      }
      const own = kind === 'pass' && `${snapshot.id} ${targetIn(after.at(-1).plan, after.at(-1)).key}`
      const standing = before.filter((cell) => cell !== own)
      tried += standing.length
      expect(failedCells(release(after, options))).toEqual(expect.arrayContaining(standing))
    }),
    seeded(600),
  )
  expect(tried).toBeGreaterThan(300)
})
