import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readCases } from '../../src/engine/cases'
import { readSettings } from '../../src/engine/skills/settings'
import { startCases, startSettings } from '../../src/engine/skills/starter'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { LOADS, MISSES, openGate } from '../support/gate.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText, tempSkill } from '../support/skills.js'

test('the first files hold no case, even uncommented, and replace nothing', () => {
  const folder = tempSkill()
  const [cases, settings] = [startCases(folder), startSettings(folder)].map(({ path }) => readFileSync(path, 'utf8'))
  expect(readCases(folder, 'tides')).toMatchObject({ cases: [], problems: [] })
  expect(readSettings(folder, null)).toEqual(readSettings(tempSkill(), null))

  const own = {
    'cases.yaml': cases.replace(/^#(?= {2})/gm, ''),
    'skillwalk.yaml': settings.replace(/^# (?=[a-z ])/gm, ''),
  }
  writeFiles(folder, own)
  expect([startCases(folder).created, startSettings(folder).created]).toEqual([false, false])
  expect(readCases(folder, 'tides')).toMatchObject({ cases: [], problems: [{ line: 5 }, { line: 11 }] })
  expect(readSettings(folder, null)).toMatchObject({ problems: [], publish: ['claude-ai'], targets: [{}] })
  expect(startCases(tempSkill({ 'manual_cases.md': '## Boundary\n- Tides?' })).created).toBe(false)
})

test('drafts are saved into what init wrote', async () => {
  const drafts = [
    { kind: 'positive', prompt: '明天几点退潮' },
    { kind: 'negative', prompt: 'Which detergent is best?' },
  ]
  const sandbox = await sandboxed({
    scripts: [{ prompt: /Draft test cases/, steps: [{ say: JSON.stringify(drafts) }] }],
  })
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skillText() })
  expect((await skillwalk(sandbox, ['init', folder, '--json'])).json.files).toMatchObject([
    { path: join(folder, 'cases.yaml'), created: true },
    { path: join(folder, 'skillwalk.yaml'), created: true },
  ])
  const { status, json } = await skillwalk(sandbox, ['draft', folder, '--agent', 'claude', '--save', '--json'])
  expect([status, json]).toMatchObject([0, { cases: drafts, saved: true, problem: null }])
  expect(readCases(folder, 'tides').cases).toMatchObject([
    { prompt: drafts[0].prompt, expect: 'trigger', tags: ['model-drafted'] },
    { expect: 'no-trigger' },
  ])
  if (!isFull) return

  sandbox.writeSkill('broken', { 'SKILL.md': Buffer.from([0xc4, 0xe3]) })
  const moon = sandbox.writeSkill('moon', { 'SKILL.md': skillText().replaceAll('tides', 'moon') })
  const all = await skillwalk(sandbox, ['draft', join(folder, '..'), '--agent', 'claude', '--save', '--json'])
  expect([all.status, readCases(moon, 'moon').cases.length]).toEqual([2, 2])
  expect(all.json.skills).toMatchObject([
    { name: 'broken', exitCode: 2, error: { code: 'text-file.not-utf8' } },
    { name: 'moon', path: moon, exitCode: 0, cases: drafts, saved: true },
    { name: 'tides', exitCode: 0, cases: [], duplicates: 2, saved: false },
  ])
})

test('a regression is compared, waived by its id, signed off and packed', async () => {
  const { on, folder, byHand, api, sandbox } = await openGate({ agents: [] })
  const run = (...args) => on(null, args[0], folder, ...args.slice(1), '--json')
  await byHand([['loaded', 'pass']])
  await byHand([['not-loaded', 'fail']])
  expect(await run('compare')).toMatchObject({
    status: 1,
    json: { shared: 1, cases: [{ id: 'low', kind: 'regression' }] },
  })

  const sign = (...args) => run('sign-off', '--tester', '安娜', ...args)
  const refused = await sign()
  expect(refused).toMatchObject({ status: 1, json: { signed: false, signOff: null } })
  const waivers = refused.json.blockers.flatMap(({ id }) => ['--waive', `${id}=Known: a=b`])
  expect(await sign(...waivers)).toMatchObject({ status: 0, json: { signed: true, ready: true } })
  expect((await api.readRelease()).gate).toMatchObject({
    signOff: { tester: '安娜' },
    waived: [{ reason: 'Known: a=b' }],
  })

  await byHand([['not-loaded', 'fail']])
  expect(await sign(...waivers)).toMatchObject({ status: 2, json: { error: { code: 'signing.unknown-blocker' } } })
  const packed = await run('pack', '--out', join(sandbox.root, 'tides.skill'))
  expect(packed).toMatchObject({ status: 0, json: { signedOff: true, ready: false } })
})

if (isFull)
  test('what an agent did not measure passes neither a comparison nor a draft', async () => {
    const { on, folder, plays, sample } = await openGate()
    const run = (...args) => on(null, args[0], folder, ...args.slice(1))
    for (const steps of [MISSES, LOADS]) {
      plays(steps)
      await sample('claude')
    }
    expect(await run('compare')).toMatchObject({ status: 0, stdout: expect.stringContaining('Fix') })
    plays([{ status: 400 }])
    for (const times of [1, 2]) {
      await sample('claude')
      expect([times, (await run('compare')).status]).toEqual([times, 3])
    }
    expect(await run('draft', '--agent', 'claude', '--json')).toMatchObject({
      status: 3,
      json: { cases: [], problem: {} },
    })
  })
