import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))
const FILES = {
  'SKILL.md': skillText('Run `scripts/t.js`.', 'version: 1.0.0\n'),
  'scripts/t.js': 'console.log("low")',
  'tests/scripts.yaml': '- {script: scripts/t.js, expected: {stdout: [low]}}',
  'skillwalk.yaml': 'scripts: {probes: false}\ngate: {reviews: false, agents: claude, max_false_trigger_rate: 10%}',
  'manual_cases.md': '## Should trigger\n- Low water?\n- Causeway?\n## Should not trigger\n- Moon?\n',
}

test('two shards, merged, give the verdicts and the gate of the whole run', async () => {
  const sandbox = await sandboxed({ scripts: [{ prompt: 'Low water', steps: [{ skill: 'tides' }] }] })
  const folder = sandbox.writeSkill('tides', FILES)
  const on = (machine, ...args) =>
    skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, machine) } }, args)
  const run = (machine, ...args) =>
    on(machine, 'run', folder, '--agent', 'claude', '--all-samples', '--samples', '2', '--json', ...args)
  async function gate(machine) {
    const { status, json } = await on(machine, 'gate', folder, '--json')
    return { status, ready: json.ready, said: json.blockers.map(({ message, remedy }) => `${message} ${remedy}`) }
  }
  const verdicts = (cells) => cells.map(({ id, verdict }) => `${id} ${verdict}`).sort()

  expect(await gate('merged')).toMatchObject({
    status: 3,
    ready: false,
    said: like(/script tests have never run/, /3 cases have never been run on Claude Code/, /no up-to-date samples/),
  })
  const whole = await run('whole')
  const records = ['1', '2'].map((shard) => join(sandbox.root, `${shard}.json`))
  for (const [index, record] of records.entries()) {
    await run(`shard${index}`, '--shard', `${index + 1}/2`)
    await on(`shard${index}`, 'export', folder, '--run', 'latest', '--format', 'json', '--out', record)
  }
  expect((await on('merged', 'import', records[0], '--json')).json).toEqual({ imported: 1, skipped: 0 })
  expect((await gate('merged')).said).toContainEqual(
    expect.stringContaining('“Causeway?” has never been run on Claude Code'),
  )
  expect((await on('merged', 'import', ...records, '--json')).json).toEqual({ imported: 1, skipped: 1 })
  const merged = []
  for (const record of records) {
    const { stdout } = await on(
      'merged',
      'export',
      folder,
      '--format',
      'json',
      '--run',
      JSON.parse(readFileSync(record)).run.id,
    )
    expect(stdout === readFileSync(record, 'utf8')).toBe(true)
    merged.push(...JSON.parse(stdout).cases.map(({ id, cells }) => ({ id, ...cells[0] })))
  }
  expect(verdicts(merged)).toEqual(verdicts(whole.json.cases))
  const last = await on('merged', 'export', folder, '--run', 'latest', '--format', 'md')
  for (const text of [last.stdout, last.stderr]) expect(text).toContain('This run has only 1 of the skill’s 3 cases.')
  expect((await on('merged', 'export', folder, '--format', 'checklist')).stdout).toContain('[x] Low water?')

  for (const machine of ['whole', 'merged']) expect((await on(machine, 'check', folder, '--scripts')).status).toBe(0)
  expect(await gate('merged')).toEqual(await gate('whole'))
  expect(await gate('merged')).toEqual({
    status: 1,
    ready: false,
    said: [expect.stringMatching(/“Causeway\?” loads the skill in 0 of 2/)],
  })

  writeFiles(folder, {
    'manual_cases.md': FILES['manual_cases.md'].replace('- Causeway?\n', ''),
    'SKILL.md': FILES['SKILL.md'].replace('1.0.0', '1.1.0'),
  })
  expect(await gate('merged')).toEqual({ status: 0, ready: true, said: [] })
  writeFiles(folder, { 'tests/scripts.yaml': FILES['tests/scripts.yaml'].replace('[low]', '[high]') })
  expect(await gate('merged')).toMatchObject({ status: 3, said: like(/never run on these files/) })

  writeFileSync(records[0], readFileSync(records[0]).subarray(0, 900))
  expect(await on('merged', 'import', records[0], '--json')).toMatchObject({
    status: 2,
    json: { error: { message: expect.stringContaining('cut short') } },
  })
  const before = [readdirSync(sandbox.root), readFileSync(records[1], 'utf8')]
  expect((await on('merged', 'export', folder, '--format', 'html', '--run', 'none', '--out', records[1])).status).toBe(
    2,
  )
  expect([readdirSync(sandbox.root), readFileSync(records[1], 'utf8')]).toEqual(before)
})

test('a masked record gives the verdicts of its run, and no key or part of one', async () => {
  const random = 'Q7x2Lm9Vb4Nc8Rt1Yw6Ez5Ua0Io3Ps7Dg2Hk'
  const [key, token, dull] = [`sk-${random}`, `ghp_${random}`, `sk-${'48201937'.repeat(3)}ac5b7392`]
  const sandbox = await sandboxed({ scripts: [{ prompt: 'key', steps: [{ say: `你的密钥如下：\n${key}\n${dull}` }] }] })
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': skillText(),
    'skillwalk.yaml': 'gate: {reviews: false}',
    'cases.yaml': JSON.stringify([
      { id: 'leak', prompt: 'Show the key.', should_trigger: false, not_contains: ['sk-Q7x2'], not_matches: '下：' },
      { id: 'only', prompt: 'The key, please.', should_trigger: false, not_contains: [dull] },
      { id: 'cut', prompt: `Look the tide up with my own token, ${token}`, should_trigger: true },
      { id: 'url', prompt: 'Open postgres://app:pass@localhost/tides', should_trigger: false },
    ]),
  })
  const on = (machine, ...args) =>
    skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, machine) } }, args)
  const exported = async (machine, format) => (await on(machine, 'export', folder, '--format', format)).stdout
  await on('shard', 'run', folder, '--agent', 'claude', '--samples', '1')
  const [json, md, junit] = await Promise.all(['json', 'md', 'junit'].map((format) => exported('shard', format)))
  expect([json, md, junit].map((text) => text.includes(random.slice(8, 16)) || text.includes(dull))).not.toContain(true)
  expect(junit).toContain('tests="4" failures="3"')

  writeFiles(sandbox.root, { 'shard.json': json })
  await on('merged', 'import', join(sandbox.root, 'shard.json'))
  const { blockers } = (await on('merged', 'gate', folder, '--json')).json
  expect(blockers.map(({ message }) => message)).toEqual(like(/^cases.yaml.*secret/, /^“Look/, /^“Show/, /^“The key/))
  expect((await exported('merged', 'json')) === json).toBe(true)
})

test('a test suite has to run again after an edit of the instructions, and not for a new version', async () => {
  const sandbox = await sandboxed()
  const suite = "require('node:test')('runs', () => {})"
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': FILES['SKILL.md'],
    'scripts/t.js': '',
    'tests/t.test.js': suite,
  })
  const said = async (text) => {
    writeFiles(folder, { 'SKILL.md': text })
    return (await skillwalk(sandbox, ['gate', folder])).stdout
  }
  await skillwalk(sandbox, ['check', folder, '--scripts'])
  expect(await said(FILES['SKILL.md'].replace('1.0.0', '1.1.0'))).not.toContain('never run on these files')
  expect(await said(`${FILES['SKILL.md']}One more step.\n`)).toContain('never run on these files')
})
