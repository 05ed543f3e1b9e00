// Steps that are not among the ways to clear a failure, and so must not.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { ALONE, like, LOADS, LOW, MISSES, openGate, REFUSES } from '../support/gate.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText, tempFolder } from '../support/skills.js'

const rival = (description) => ({ 'SKILL.md': `---\nname: rival\ndescription: ${description}\n---\nGuess.\n` })
const FAILING = {
  'scripts/t.js': 'console.log("high")',
  'tests/scripts.yaml': '- {script: scripts/t.js, expected: {stdout: [low]}}\n',
  'skillwalk.yaml': 'scripts: {probes: false}',
}
const [PASSED, FAILED] = [[['loaded', 'pass']], [['not-loaded', 'fail']]]

async function open(options) {
  const app = await openGate(options)
  const { on, folder, engine } = app
  return {
    ...app,
    edit: (files) => (writeFiles(folder, files), engine.bench.skill.refresh()),
    runOnce: (...args) => on(null, 'run', folder, '--agent', 'claude', '--samples', '1', ...args),
    testScripts: () => on(null, 'check', folder, '--scripts'),
    status: async (machine) => (await on(machine, 'gate', folder)).status,
  }
}

describe('a waiver covers nothing later', () => {
  test('a second failing script case, though it has the same name', async () => {
    const { folder, byHand, testScripts, signOff, status } = await open({ files: FAILING })
    await byHand(PASSED)
    await testScripts()
    await signOff()
    await testScripts()
    expect(await status()).toBe(0)
    appendFileSync(join(folder, 'tests/scripts.yaml'), '- {script: scripts/t.js, expected: {exit_code: 7}}\n')
    await testScripts()
    expect(await status()).toBe(1)
  })

  test('tests that never ran, once they have failed and then been edited', async () => {
    const { api, folder, byHand, testScripts, signOff, status } = await open({ files: FAILING })
    await api.setTrust(false)
    await byHand(PASSED)
    await signOff()
    expect(await status()).toBe(0)
    await testScripts()
    appendFileSync(join(folder, 'tests/scripts.yaml'), '# A note\n')
    expect(await status()).toBe(3)
  })

  test('another case that cannot be read, while the waived one may move down', async () => {
    const cases = (rest) => ({ 'cases.yaml': `- ${JSON.stringify(LOW)}\n${rest}\n` })
    const { byHand, signOff, edit, status } = await open({ files: cases('- {id: draft, should_trigger: true}') })
    await byHand(PASSED)
    await signOff()
    await edit(cases('\n- {id: draft, should_trigger: true}'))
    expect(await status()).toBe(0)
    await edit(cases('- {id: critical, should_trigger: false}'))
    expect(await status()).toBe(3)
  })

  test('a case that is not measured on another model', async () => {
    const { plays, runOnce, signOff, gate } = await open({ files: ALONE })
    plays(REFUSES)
    await runOnce()
    await signOff()
    await runOnce('--model', 'haiku')
    expect((await gate()).said).toEqual(like(/haiku.* is not measured/))
  })

  test('the declared targets, when a slip elsewhere in their file is waived', async () => {
    const files = { 'skillwalk.yaml': 'targets: [{agent: claude, model: ~}]\ngate: {min_triger_rate: 0.9}' }
    const { byHand, gate } = await open({ files })
    await byHand(PASSED)
    expect((await gate()).said).toEqual(
      like(/min_triger_rate/, /never been run on Claude Code\.$/, /never been reviewed/),
    )
  })
})

describe('a failure stands', () => {
  test('when its case gets another id', async () => {
    const { byHand, edit, gate, exported } = await open()
    await byHand(FAILED)
    await edit({ 'cases.yaml': JSON.stringify([{ ...LOW, id: 'low-water' }]) })
    await byHand(PASSED)
    expect(await gate()).toMatchObject({ status: 1, json: { cases: [{ cells: [{ attempts: { failed: 1 } }] }] } })
    expect((await exported('junit')).match(/<testcase/g)).toHaveLength(1)
  })

  test('when its neighbour is reworded, until it passes beside the new one', async () => {
    const { sandbox, plays, runOnce, gate, status } = await open({ files: ALONE })
    const neighbour = sandbox.writeSkill('rival', rival('Tides too.'))
    plays(MISSES)
    await runOnce('--with', neighbour)
    plays(LOADS)
    await runOnce()
    writeFiles(neighbour, rival('Tides too!'))
    expect(await gate()).toMatchObject({ status: 3, said: like(/with rival.* is out of date/) })
    await runOnce('--with', neighbour)
    expect(await status()).toBe(0)
  })

  test('in the record, when its run is deleted while the skill is on another revision', async () => {
    const { api, byHand, edit, gate } = await open()
    await byHand(PASSED)
    const [id] = await byHand(FAILED)
    await edit({ 'SKILL.md': skillText('On a branch.') })
    await api.deleteRuns([id], '')
    expect((await gate()).json.deletions).toEqual([])
    await edit({ 'SKILL.md': skillText() })
    expect((await gate()).json.deletions).toMatchObject([{ failures: [{ prompt: LOW.prompt, failed: 1 }] }])
  })

  test('when its record is imported into a copy of the skill', async () => {
    const { sandbox, folder, byHand, carry, on, status } = await open()
    await byHand(FAILED)
    await carry('other')
    expect(await status('other')).toBe(1)
    const copy = join(sandbox.root, 'copy/tides')
    cpSync(folder, copy, { recursive: true })
    for (const machine of [null, 'other']) {
      const refused = await on(machine, 'import', join(sandbox.root, 'other.json'), '--into', copy)
      expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining(`belongs to the skill in ${folder}`) })
      expect(await status(machine)).toBe(1)
    }
  })

  test('in view, when another agent’s sample is reviewed under gate.agents', async () => {
    const { api, plays, sample, gate } = await open({ files: { 'skillwalk.yaml': 'gate: {agents: [codex]}' } })
    plays(LOADS)
    const { samples } = await sample('claude', { wholeTurns: true })
    plays(MISSES)
    const [missed] = (await sample('claude')).samples
    await api.reviewSample(samples[0].id, { score: 4 })
    expect((await gate()).json.cleared).toMatchObject([{ by: 'scope', attemptIds: [missed.id] }])
  })
})

test('script tests that fail and then pass on the same files say so, here and after an import', async () => {
  const flag = join(tempFolder(), 'flag')
  writeFileSync(flag, 'high')
  const script = `console.log(require('fs').readFileSync(${JSON.stringify(flag)}, 'utf8'))`
  const app = await open({ files: { ...FAILING, 'scripts/t.js': script } })
  await app.byHand(PASSED)
  await app.testScripts()
  writeFileSync(flag, 'low')
  await app.testScripts()
  await app.carry('other')
  for (const machine of [null, 'other']) {
    const { status, stdout } = await app.on(machine, 'gate', app.folder)
    expect([status, stdout]).toEqual([0, expect.stringContaining('1 script test failed on these same files')])
  }
  expect(await app.exported('md')).toContain('failed on these same files')
})

describe('a second import', () => {
  test('brings an outcome that was corrected', async () => {
    const { api, attempt, carry, status } = await open({ files: ALONE })
    await api.startWalkthrough(choiceOf('manual'), DEFAULT_SETUP, false)
    const { id } = attempt()
    for (const [outcome, exit] of [
      ['loaded', 0],
      ['not-loaded', 1],
    ]) {
      await api.stateOutcome(id, outcome, '')
      await carry('other')
      expect([await status(), await status('other')]).toEqual([exit, exit])
    }
  })

  test('deletes no failure, and does not call a run deleted that is still there', async () => {
    const { api, byHand, carry, gate } = await open()
    await byHand(PASSED)
    const [id] = await byHand(FAILED)
    await carry('other')
    await api.deleteRuns([id], 'A slip')
    await carry('other')
    expect(await gate('other')).toMatchObject({ status: 1, json: { deletions: [] } })
  })
})

test('masking leaves the way to a neighbour in the home folder', async () => {
  const { sandbox, plays, on } = await open()
  const neighbour = writeFiles(join(sandbox.env.HOME, 'skills/rival'), rival('Tides too.'))
  const folder = writeFiles(join(tempFolder(), 'tides'), {
    'SKILL.md': skillText('Far.'),
    'cases.yaml': JSON.stringify([LOW]),
    ...ALONE,
  })
  const path = join(sandbox.root, 'record.json')
  plays(LOADS)
  await on(null, 'run', folder, '--agent', 'claude', '--samples', '1', '--with', neighbour)
  writeFiles(neighbour, rival('All tides.'))
  await on(null, 'export', folder, '--format', 'json', '--out', path)
  await on('other', 'import', path)
  expect(JSON.parse(readFileSync(path, 'utf8')).run.plan.pins).toMatchObject([{ from: '~/skills/rival' }])
  expect((await on('other', 'gate', folder)).status).toBe(3)
})

test('a release record past its limit is refused, and leaves no run out', async () => {
  const { engine, byHand, on, folder } = await open()
  await byHand(FAILED)
  await byHand(PASSED)
  const columns = 'run_id, case_id, snapshot, revision_id, agent, purpose, mode, started_at, ended_at'
  engine.db.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
    INSERT INTO attempts (id, ${columns}) SELECT id || i, ${columns} FROM attempts, n`)
  const { status, stderr } = await on(null, 'export', folder, '--format', 'junit')
  expect([status, stderr]).toEqual([2, expect.stringContaining('more than 20,000 attempts')])
})
