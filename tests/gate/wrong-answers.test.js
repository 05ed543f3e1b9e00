// Each way in which the first release said "Ready to release" over a failure, or let two views disagree.
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { changesLabel, meanLabel } from '../../src/messages/figures'
import { lossText } from '../../src/messages/gate'
import { until } from '../support/engine.js'
import { ALONE, like, LOADS, LOW, MISSES, openGate, REFUSES } from '../support/gate.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

describe('a failure stands', () => {
  test('when an older pass is saved again, or an older sample is scored', async () => {
    const { api, plays, live, save, sample, gate } = await openGate()
    plays(LOADS)
    const { samples } = await sample('claude', { wholeTurns: true })
    const [first, passed] = await live('claude', 'pass')
    await live('claude', 'fail')
    await api.openRun(first)
    await save(passed, 'pass')
    await api.reviewSample(samples[0].id, { score: 5 })
    expect(await gate()).toMatchObject({ status: 1, said: like(/marked “Low water\?” as failed on Claude Code/) })
  })

  test('when its retest is Blocked, though it passes on another agent', async () => {
    const { plays, live, gate } = await openGate({ agents: ['claude', 'codex'] })
    plays(LOADS)
    await live('codex', 'pass')
    await live('claude', 'fail')
    plays(REFUSES)
    await live('claude', 'blocked')
    expect(await gate()).toMatchObject({ status: 1, said: like(/marked “Low water\?” as failed on Claude Code/) })
  })

  test('when it was skipped, and another agent passes', async () => {
    const { plays, live, gate, exported } = await openGate({ agents: ['claude', 'codex'] })
    plays(MISSES)
    await live('claude')
    plays(LOADS)
    await live('codex', 'pass')
    expect(await gate()).toMatchObject({ status: 1, said: like(/failed on Claude Code, and was not reviewed/) })
    expect(await exported('junit')).toMatch(/tests="2" failures="1" errors="0"/)
  })

  test('when a Blocked review was waived, and then changed to Fail', async () => {
    const { byHand, signOff, save, gate } = await openGate()
    const [, id] = await byHand([['loaded', 'blocked']])
    await signOff()
    expect((await gate()).status).toBe(0)
    await save(id, 'fail')
    expect(await gate()).toMatchObject({ status: 1, said: like(/marked “Low water.*as failed/) })
  })

  test('when one more sample passes, or a later sampling only meets API errors', async () => {
    const { plays, on, folder, gate } = await openGate({ files: ALONE })
    const run = (samples) => on(null, 'run', folder, '--agent', 'claude', '--all-samples', '--samples', samples)
    plays(MISSES)
    await run('3')
    plays(REFUSES)
    expect((await run('1')).status).toBe(3)
    expect(await gate()).toMatchObject({ status: 1, said: like(/0 of 3/) })
    plays(LOADS)
    expect(await run('1')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/still blocks.*1 of 4.*5 more passes/),
    })
    expect(await gate()).toMatchObject({ status: 1, said: like(/1 of 4/) })
  })

  test('when the case is sampled again without its neighbour, until that set-up is out of scope', async () => {
    const { plays, sample, sandbox, api, gate } = await openGate({ files: ALONE })
    const rival = sandbox.writeSkill('rival', {
      'SKILL.md': '---\nname: rival\ndescription: Tides too.\n---\nGuess.\n',
    })
    plays([{ skill: 'rival' }, { say: 'Soon.' }])
    await sample('claude', { setup: { neighbours: [rival] } })
    plays(LOADS)
    await sample('claude')
    expect(await gate()).toMatchObject({ status: 1, said: like(/on Claude Code \(with rival\)/) })
    await api.setTargets([{ agent: 'claude' }])
    expect(await gate()).toMatchObject({ status: 0, json: { cleared: [{ by: 'scope' }] } })
  })

  test('when a tester fails a case where reviews are not required', async () => {
    const { plays, sample, live, gate } = await openGate({ files: ALONE })
    plays(LOADS)
    await sample('claude', { samples: 3 })
    expect((await gate()).status).toBe(0)
    await live('claude', 'fail')
    expect((await gate()).status).toBe(1)
  })

  test('when a tester chose Fail, and then ticks an item or gives a score', async () => {
    const { plays, sample, api, gate } = await openGate({ cases: [{ ...LOW, checklist: ['Names the zone'] }] })
    plays(LOADS)
    const [{ id }] = (await sample('claude')).samples
    // A score of 2 suggests the same verdict, which must not make it any less the tester's.
    for (const change of [{ score: 2 }, { verdict: 'fail' }, { ticks: [true] }, { score: 5 }])
      await api.reviewSample(id, change)
    expect(api.readAttempt(id).reviews.at(-1)).toMatchObject({ verdict: 'fail', suggested: 'pass', score: 5 })
    expect((await gate()).status).toBe(1)
    await api.setTester('A new name', false)
    await api.reviewSample(id, { verdict: 'pass' })
    expect((await gate()).status).toBe(0)
  })

  test('in the release record, when the run that held it is deleted', async () => {
    const { byHand, api, carry, gate, exported } = await openGate()
    const [runId] = await byHand([['not-loaded', 'fail']])
    expect((await api.readLosses([runId])).map(lossText)).toEqual(['“Low water?” on Manual, 1 attempt'])
    await expect(api.deleteRuns([runId], '')).rejects.toThrow('This would delete a failure: “Low water?”')
    await api.deleteRuns([runId], 'The wrong prompt was pasted')
    const deletions = [{ reason: 'The wrong prompt was pasted', failures: [{ prompt: 'Low water?' }] }]
    expect(await carry('other')).toMatchObject({ run: null, release: { ready: false, deletions } })
    expect((await gate('other')).json.deletions).toMatchObject(deletions)
    await byHand([['loaded', 'pass']])
    for (const format of ['md', 'html'])
      expect(await exported(format)).toMatch(/Ready to release[^]*deleted the walkthrough.*Low water.*The wrong prompt/)
  })
})

test('a checklist that nobody has judged is no pass, in `run` or at the gate', async () => {
  const checklist = Array.from({ length: 9 }, (_, index) => `Item ${index}`)
  const { plays, on, folder, gate, api } = await openGate({ cases: [{ ...LOW, checklist }], files: ALONE })
  plays([{ skill: 'tides' }, { say: 'lorem ipsum' }])
  const { status, stdout } = await on(null, 'run', folder, '--agent', 'claude', '--samples', '1')
  expect([status, stdout]).toEqual([3, expect.stringMatching(/not judged +Low water\?[^]*0 passed, 0 failed/)])
  expect(await gate()).toMatchObject({ status: 3, said: like(/not judged/) })
  const [id] = (await api.readRelease()).gate.blockers[0].attemptIds
  await api.reviewSample(id, { score: 4 })
  expect((await gate()).status).toBe(3)
  await api.reviewSample(id, { ticks: checklist.map(() => true) })
  expect(await gate()).toMatchObject({ status: 0, json: { figures: { meanScore: { mean: 4 } } } })
})

describe('every view agrees', () => {
  test('on a failed sampling that a passing walkthrough follows, here and after an import', async () => {
    const { plays, sample, live, gate, carry, exported, on, folder } = await openGate()
    plays(MISSES)
    await sample('claude', { samples: 3, allSamples: true })
    plays(LOADS)
    await live('claude', 'pass')
    expect(await carry('other')).toMatchObject({ run: { kind: 'walkthrough' }, summary: { cases: 1 }, otherRuns: [{}] })
    expect(await gate()).toMatchObject({ status: 1, said: like(/1 of 4/) })
    expect((await gate('other')).json).toEqual((await gate()).json)
    expect(await exported('junit')).toMatch(/<failure message="“Low water\?” loads the skill in 1 of 4/)
    const latest = JSON.parse((await on(null, 'export', folder, '--format', 'json', '--run', 'latest')).stdout)
    expect([latest.run.kind, latest.release, latest.otherRuns]).toEqual(['walkthrough', undefined, undefined])
  })

  test('on a sign-off that rests on a walkthrough, a retest and the script tests, after an import', async () => {
    const cases = [
      ...['a', 'b', 'c'].map((id) => ({ ...LOW, id, prompt: `Low at ${id}?` })),
      { prompt: 'Moon?', should_trigger: false },
    ]
    const files = {
      'scripts/t.js': 'console.log("low")',
      'tests/scripts.yaml': '- {script: scripts/t.js, expected: {stdout: [low]}}',
      'skillwalk.yaml': 'scripts: {probes: false}',
    }
    const { byHand, folder, engine, api, signOff, carry, gate } = await openGate({ cases, files, confines: true })
    const passes = Array(3).fill(['loaded', 'pass', 4])
    await byHand([...passes, ['not-loaded', 'pass']])
    writeFiles(folder, { 'scripts/t.js': 'console.log("low water")' })
    await engine.bench.skill.refresh()
    await byHand(passes, ['a', 'b', 'c'])
    await until(async () => (await api.readRelease()).gate.ready)
    await signOff()
    await carry('other')
    expect(await gate('other')).toMatchObject({ status: 0, json: { waived: [], signOff: { tester: 'Ann' } } })
    expect((await gate('other')).json).toEqual((await gate()).json)
  })

  test('on two shards: JUnit holds both', async () => {
    const { plays, on, folder, sandbox, exported } = await openGate({
      cases: [LOW, { ...LOW, id: 'high', prompt: 'High water?' }],
      files: ALONE,
    })
    plays(LOADS)
    for (const shard of ['1', '2']) {
      await on(shard, 'run', folder, '--agent', 'claude', '--samples', '1', '--shard', `${shard}/2`)
      writeFileSync(join(sandbox.root, 'shard.json'), await exported('json', shard))
      await on('merged', 'import', join(sandbox.root, 'shard.json'))
    }
    expect(await exported('junit', 'merged')).toMatch(
      /tests="2" failures="0" errors="0" skipped="0"[^]*Low water[^]*High water/,
    )
  })

  test('on a case that one tester fails and another passes', async () => {
    const { byHand, api, save, gate } = await openGate()
    const [runId, id] = await byHand([['loaded', 'fail']])
    await api.setTester('Bo', true)
    await save(id, 'pass')
    const record = (format) => api.exportRecord({ runIds: [runId] }, format, true)
    expect((await gate()).status).toBe(1)
    expect((await api.listRuns())[0].summary.statuses).toMatchObject({ pass: 0, fail: 1 })
    expect(JSON.parse(await record('json')).cases[0].status).toBe('fail')
    expect(await record('junit')).toMatch(/<failure message="Fail 0\/1: \w+ marked it as failed"/)
  })

  test('on the mean score and the trigger rate', async () => {
    const cases = ['a', 'b', 'c'].map((id) => ({ ...LOW, id, prompt: `Low at ${id}?` }))
    const { byHand, api, gate, exported } = await openGate({ cases })
    await byHand([
      ['loaded', 'pass', 2],
      ['loaded', 'pass', 3],
      ['not-loaded', 'pass', 3],
    ])
    const { said, json } = await gate()
    const { figures, trend } = await api.readRelease()
    const [{ summary }] = await api.listRuns()
    expect([meanLabel(figures.meanScore), said]).toEqual(['2.7', like(/^The mean score is 2\.7 /)])
    for (const { meanScore, triggerRate } of [
      json.figures,
      trend[0],
      summary,
      JSON.parse(await exported('json')).summary,
    ])
      expect({ meanScore, triggerRate }).toEqual({ meanScore: figures.meanScore, triggerRate: figures.triggerRate })
    expect(await exported('md')).toMatch(/Trigger rate \| 67% \(2 of 3\)[^]*Mean score \| 2\.7/)
  })

  test('on a revision that passed, when the author comes back to it from a branch', async () => {
    const { plays, sample, folder, gate } = await openGate({ files: ALONE })
    plays(LOADS)
    await sample('claude')
    writeFiles(folder, { 'SKILL.md': skillText('Guess.') })
    plays(MISSES)
    await sample('claude')
    expect((await gate()).status).toBe(1)
    writeFiles(folder, { 'SKILL.md': skillText() })
    expect((await gate()).status).toBe(0)
  })

  test('on a skill that is edited during `run`', async () => {
    const { plays, on, folder, gate } = await openGate({ files: ALONE })
    plays(() => (writeFiles(folder, { 'SKILL.md': skillText('Edited.') }), LOADS))
    expect(await on(null, 'run', folder, '--agent', 'claude', '--samples', '1', '--json')).toMatchObject({
      status: 3,
      json: { cases: [{ isStale: true }] },
    })
    expect(await gate()).toMatchObject({ status: 3, json: { blockers: [{ kind: 'stale' }] } })
  })

  test('on cases from evals.json, whose samples count', async () => {
    const evals = JSON.stringify({ skill_name: 'tides', evals: [{ id: 1, prompt: 'Low water?' }] })
    const { plays, sample, api } = await openGate({ cases: [], files: { 'evals/evals.json': evals } })
    plays(LOADS)
    await sample('claude', { samples: 2 })
    expect(await api.readRelease()).toMatchObject({
      figures: { loadRate: { count: 2, of: 2 } },
      cases: [{ cells: [{ made: 2 }] }],
    })
  })

  test('on a candidate that wins: it is a fix', async () => {
    const { plays, sample, api, engine } = await openGate({ cases: [{ ...LOW, contains: '16:05' }] })
    plays(LOADS)
    await api.tryDescription('Low water times.', { agent: choiceOf('claude'), setup: DEFAULT_SETUP }, 1)
    await engine.trials.settled
    plays(MISSES)
    const comparison = await api.compareRuns((await sample('claude')).id, engine.state.trial.id)
    expect([changesLabel(comparison), comparison.runs.map(({ isCandidate }) => isCandidate)]).toEqual([
      '0 regressions, 1 fix',
      [false, true],
    ])
  })
})

test('two skills of one name keep their own records, and a moved one keeps its history', async () => {
  const { plays, on, sandbox } = await openGate()
  plays(LOADS)
  const [a, b] = ['A', 'B'].map((client) =>
    sandbox.writeSkill(`client${client}/tides`, {
      ...{ ...ALONE, 'SKILL.md': skillText(`For client ${client}.`) },
      'cases.yaml': JSON.stringify([{ ...LOW, prompt: `Low water for ${client}?` }]),
    }),
  )
  for (const folder of [a, b]) await on(null, 'run', folder, '--agent', 'claude', '--samples', '1')
  const prompts = async (folder) => [
    ...new Set((await on(null, 'export', folder, '--format', 'json')).stdout.match(/Low water for \w/g)),
  ]
  expect([await prompts(a), await prompts(b)]).toEqual([['Low water for A'], ['Low water for B']])
  renameSync(a, `${a}-moved`)
  expect([await prompts(`${a}-moved`), (await on(null, 'gate', `${a}-moved`)).status]).toEqual([['Low water for A'], 0])
})

test('a waiver of a finding outlasts a line that is added above it', async () => {
  const body = 'Read [the ports](references/Ports.md).'
  const { byHand, signOff, folder, gate } = await openGate({
    files: { 'SKILL.md': skillText(body), 'references/ports.md': '' },
  })
  await byHand([['loaded', 'pass']])
  expect((await gate()).said).toEqual(like(/^SKILL.md:5:/))
  await signOff()
  writeFiles(folder, { 'SKILL.md': skillText(body, 'license: MIT\n') })
  expect(await gate()).toMatchObject({
    status: 0,
    json: { waived: [{ message: expect.stringMatching(/^SKILL.md:6:/) }] },
  })
})

test('a skipped case is skipped in CSV', async () => {
  const { walk, api, run } = await openGate()
  await walk('manual')
  await api.skipCase('low')
  expect(await api.exportRecord({ runIds: [run().id] }, 'csv', true)).toContain('manual,skipped,')
})

test('a search gives each attempt with its verdict, whatever the accents, the letter case or the order of the words', async () => {
  const { byHand, api } = await openGate({ cases: [{ ...LOW, prompt: 'Émile asks: 明天几点退潮 at Gull Cove?' }] })
  const runs = [await byHand([['not-loaded', 'fail']]), await byHand([['loaded', 'pass']])].map(([id]) => id)
  const found = async (text) =>
    (await api.searchRuns(text, runs)).map(({ verdict, target }) => `${verdict} ${target.agent}`)
  for (const text of ['émile', 'EMILE', 'cove 退潮']) expect(await found(text)).toEqual(['fail manual', 'pass manual'])
  expect(await found('cove harbour')).toEqual([])
})

test('Recent follows a skill’s new name', async () => {
  const { folder, engine } = await openGate()
  writeFiles(folder, { 'SKILL.md': skillText().replace('name: tides', 'name: tide-table') })
  await engine.bench.skill.refresh()
  expect(engine.state.home.recent).toMatchObject([{ name: 'tide-table' }])
})
