import { spawnSync } from 'node:child_process'
import { closeSync, openSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { RECORD_FORMATS } from '../../src/domain/contract/record-formats'
import { hashOf } from '../../src/engine/files/hash'
import { until } from '../support/engine.js'
import { ALONE, LOADS, LOW, openGate } from '../support/gate.js'
import { ROOT, writeFiles } from '../support/sandbox.js'
import { skillText } from '../support/skills.js'

const WHY = { id: 'why', prompt: 'Why does the moon wane?', should_trigger: true }
const ENV = 'HARBOUR_PIN=quay-4921-north\n'
const running = (bash) => [{ skill: 'tides' }, { bash }, { say: '16:05' }]
const ANY_COMMAND = { setup: { allowsCommands: true } }
const resultsOf = ({ samples }) => samples.map(({ result }) => result)

test('no export inside the skill is read as cases, makes a result stale, or reaches the agent', async () => {
  const app = await openGate({ cases: [LOW, WHY], files: ALONE, agents: ['claude'] })
  const { folder, engine, api, sandbox } = app
  app.plays(LOADS)
  await app.sample('claude')
  const before = engine.state.skill.revision
  const names = { checklist: 'tests/my-cases.md', csv: 'cases.csv', json: 'record.json' }
  for (const format of RECORD_FORMATS)
    writeFiles(folder, { [names[format] ?? `assets/${format}`]: await api.exportRecord('release', format, true) })
  writeFiles(folder, { 'manual_cases.md': await api.exportRecord('release', 'checklist', true) })
  // The shell makes each file before the command reads the skill.
  for (const [name, ...args] of [
    ['gate.json', 'gate', '--json'],
    ['check.json', 'check', '--json'],
    ['listed.json', 'cases', '--json'],
    ['plan.json', 'run', '--agent', 'claude', '--dry-run', '--json'],
  ]) {
    const file = openSync(join(folder, name), 'w')
    spawnSync(process.execPath, [join(ROOT, 'bin/skillwalk.js'), ...args, folder], {
      env: sandbox.env,
      stdio: ['ignore', file, 'ignore'],
    })
    closeSync(file)
  }
  expect(JSON.parse(readFileSync(join(folder, 'gate.json'), 'utf8'))).toMatchObject({ ready: true, revision: before })

  writeFileSync(join(folder, 'cases.yaml'), JSON.stringify([LOW]))
  const { skill, snapshot } = await engine.bench.skill.refresh()
  expect(skill).toMatchObject({ revision: before, cases: [{ id: 'low' }], caseProblems: [] })
  expect(snapshot.files.map(({ path }) => path)).toEqual(['SKILL.md'])
  expect(skill.leftOut.filter(({ reason }) => reason === 'export')).toHaveLength(RECORD_FORMATS.length + 5)
})

test('a git-ignored .env is lent to the attempt, a neighbour’s too, and is neither hashed nor kept', async () => {
  const script =
    'grep -q quay $1/.env && grep -q force $1/../wind/.env && echo both > out.txt; cp $1/.env copy; echo A=1 >> $1/.env'
  const files = { '.git/HEAD': '', '.gitignore': '.env', '.env': ENV, 'scripts/run.sh': script }
  const app = await openGate({ cases: [{ ...LOW, file_contains: { 'out.txt': 'both' } }], files, agents: ['claude'] })
  const { sandbox, engine, api, folder } = app
  const wind = sandbox.writeSkill('wind', {
    'SKILL.md': skillText().replace('name: tides', 'name: wind'),
    '.env': 'GALE=force-8812\n',
  })
  app.plays(running('sh {skill}/scripts/run.sh {skill}'))
  expect(resultsOf(await app.sample('claude', { setup: { allowsCommands: true, neighbours: [wind] } }))).toEqual([
    'pass',
  ])

  const record = await api.exportRecord('release', 'json', false)
  const stored = readdirSync(sandbox.data, { withFileTypes: true }).filter((entry) => entry.isFile())
  const all = record + stored.map(({ name }) => readFileSync(join(sandbox.data, name), 'latin1')).join()
  for (const trace of ['quay-4921', 'force-8812', btoa(ENV), hashOf(ENV)])
    expect(all.includes(trace), trace).toBe(false)

  const { revision } = engine.state.skill
  writeFiles(folder, { '.env': 'HARBOUR_PIN=other' })
  expect((await engine.bench.skill.refresh()).skill.revision).toEqual(revision)
  expect(api.readSource('.env')).toBeNull()
})

test.each([
  ['its folder is renamed', 'node_modules/tables/low.txt', (folder) => renameSync(folder, `${folder}-moved`)],
  ['its .env is deleted', '.env', (folder) => rmSync(join(folder, '.env'))],
])('no attempt fails for what the skill lacks once %s', async (_, needed, disturb) => {
  const cases = [{ ...LOW, file_contains: { 'out.txt': 'found' } }]
  const app = await openGate({ cases, files: { [needed]: 'A=1' }, agents: ['claude'] })
  let isDisturbed = false
  app.plays(() => {
    if (!isDisturbed) disturb(app.folder)
    isDisturbed = true
    return running(`test -f {skill}/${needed} && echo found > out.txt`)
  })
  const sampling = await app.sample('claude', { ...ANY_COMMAND, samples: 4, allSamples: true, concurrency: 1 })
  expect(new Set(resultsOf(sampling))).toEqual(new Set(['pass']))
  expect(sampling.halts).toMatchObject([
    { problem: { message: expect.stringContaining(`${needed.split('/')[0]} could not be copied`) } },
  ])
})

test('the library’s table follows the disk', async () => {
  const { api, engine, sandbox } = await openGate({ agents: [] })
  const named = (name) => ({
    'SKILL.md': skillText().replace('name: tides', `name: ${name}`).replace('Tide times', name),
  })
  const copy = sandbox.writeSkill('copy', named('tides'))
  const wind = sandbox.writeSkill('wind', { 'SKILL.md': '---\nname: a: b\n---\n' })
  const table = () => engine.state.library.rows.map(({ path, checked }) => `${path} ${checked?.counts.error}`).join()
  const shows = (rows) => until(() => !engine.state.library.isChecking && table() === rows)
  await api.openFolder(join(copy, '..'))
  await shows('copy 0,tides 0,wind 1')
  writeFiles(wind, named('wind'))
  await shows('copy 0,tides 0,wind 0')
  renameSync(wind, `${wind}s`)
  sandbox.writeSkill('sea/new', { 'SKILL.md': '' })
  await shows('copy 0,sea/new 1,tides 0,winds 0')
  rmSync(join(copy, '../sea'), { recursive: true })
  await shows('copy 0,tides 0,winds 0')

  const isDuplicate = () => engine.state.skill.findings.some(({ rule }) => rule === 'duplicate-name')
  await api.openFolder(copy)
  expect(isDuplicate()).toBe(true)
  writeFiles(copy, named('copy'))
  await until(() => !isDuplicate())
  await api.closeSkill()
  rmSync(join(copy, '..'), { recursive: true })
  await shows('')
})

test('a skill and the skills inside it are each checked, and it opens as itself', async () => {
  const files = {
    ...{ 'skills/broken/SKILL.md': '---\nname: a: b\n---\n', 'skills/broken/trigger-set.json': JSON.stringify([WHY]) },
    ...{ 'templates/new/SKILL.md': '{{front}}', '.env': ENV },
  }
  const { on, folder, engine, api } = await openGate({ files, agents: [] })
  const [text, { json, status }] = await Promise.all([on(null, 'check', folder), on(null, 'check', folder, '--json')])
  expect([status, json.skills.map(({ name }) => name)]).toEqual([1, ['tides', 'broken']])
  expect(json.skills[0].leftOut).toEqual([
    { path: '.env', reason: 'private' },
    { path: 'cases.yaml', reason: 'cases' },
    { path: 'skills/broken/trigger-set.json', reason: 'cases' },
  ])
  expect(text.stdout).toMatch(/tides: left out: \.env\n +Your own keys[^]*\n2 skills: 1 error,.*\n$/)

  await until(() => !engine.state.library.isChecking)
  expect([engine.state.skill.name, engine.state.library.rows.length]).toEqual(['tides', 2])
  await api.closeSkill()
  await api.openFolder(folder)
  expect(engine.state.skill.name).toBe('tides')
})
