import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { choiceOf, DEFAULT_SETUP } from '../../src/domain/model/plan'
import { originOf } from '../../src/engine/skills/origin'
import { skillwalk } from '../support/cli.js'
import { openEngine } from '../support/engine.js'
import { writeFiles } from '../support/sandbox.js'
import { skillText, tempFolder } from '../support/skills.js'

const CASES = { 'cases.yaml': '- {prompt: Low water?, should_trigger: true}' }
const other = (body) => ({ ...CASES, 'SKILL.md': skillText(body) })

/** The skill has one walkthrough. `runsIn` opens a folder, and counts the runs in its history. */
async function walked(options) {
  const app = await openEngine({ files: CASES, ...options })
  const { api, sandbox, folder } = app
  await api.startWalkthrough(choiceOf('manual'), DEFAULT_SETUP, false)
  await api.finishWalkthrough()
  const record = join(sandbox.root, 'record.json')
  await api.saveRecord('release', 'json', true, record)
  await api.closeSkill()
  const git = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd,
      env: sandbox.env,
      stdio: 'pipe',
    })
  return {
    ...app,
    record,
    git,
    skills: join(folder, '..'),
    runsIn: async (path) => (await api.openFolder(path), (await api.listRuns()).length),
  }
}

test('a copy is another skill, and so is a new one of the same name once the first has gone', async () => {
  const { folder, sandbox, runsIn } = await walked()
  cpSync(folder, `${folder}-copy`, { recursive: true })
  expect(await runsIn(`${folder}-copy`)).toBe(0)
  rmSync(`${folder}-copy`, { recursive: true })
  rmSync(folder, { recursive: true })
  expect(await runsIn(sandbox.writeSkill('b/tides', other('For another client.')))).toBe(0)
})

test('a folder keeps its history when it is renamed and rewritten, or copied to another disk and deleted', async () => {
  const { folder, runsIn, api } = await walked()
  renameSync(folder, `${folder}-2`)
  writeFiles(`${folder}-2`, { 'SKILL.md': skillText('All new.').replace('tides', 'tide-table') })
  expect(await runsIn(`${folder}-2`)).toBe(1)
  await api.closeSkill()
  cpSync(`${folder}-2`, `${folder}-3`, { recursive: true })
  rmSync(`${folder}-2`, { recursive: true })
  expect(await runsIn(`${folder}-3`)).toBe(1)
})

test('a clone and a worktree are the same skill, and another path or repository is not', async () => {
  const { skills, sandbox, git, runsIn, folder } = await walked()
  writeFiles(skills, { 'old/tides/SKILL.md': skillText() })
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) git(skills, ...args)
  expect(await runsIn(folder)).toBe(1)
  const [clone, tree, unrelated] = ['clone', 'tree', 'unrelated'].map((name) => join(sandbox.root, name))
  git(skills, 'clone', '.', clone)
  git(skills, 'worktree', 'add', tree)
  writeFiles(tree, { 'tides/SKILL.md': skillText('On a branch.') })
  git(writeFiles(unrelated, { 'tides/SKILL.md': skillText() }), 'init')
  const counts = []
  for (const path of [clone, tree, unrelated, join(skills, 'old')]) counts.push(await runsIn(join(path, 'tides')))
  expect(counts).toEqual([1, 1, 0, 0])
})

test('one remote is one repository, however its address is written', () => {
  const originWith = (url) =>
    originOf(
      join(
        writeFiles(tempFolder(), { '.git/config': `[remote "origin"]\n\turl = ${url}\n`, 'tides/SKILL.md': '' }),
        'tides',
      ),
    )
  const same = [
    'git@example.com:Team/skills.git',
    'https://ann:secret@example.com/team/skills',
    'ssh://git@example.com:22/team/skills.git/',
  ]
  expect(new Set(same.map(originWith)).size).toBe(1)
  expect(originWith('https://example.com/team/other')).not.toBe(originWith(same[0]))
})

test('a record joins the skill with its revision, or else its name, and where two fit the user is asked', async () => {
  const { sandbox, folder, record } = await walked()
  const [b, c] = ['b', 'c'].map((client) => sandbox.writeSkill(`${client}/tides`, other(`For ${client}.`)))
  async function importing(machine, folders, ...args) {
    const on = (...all) => skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, machine) } }, all)
    for (const each of folders) await on('gate', each)
    const { status, stderr } = await on('import', record, ...args)
    const has = await Promise.all(
      folders.map(async (each) => (await on('export', each, '--format', 'csv')).status === 0),
    )
    return { status, stderr, has }
  }
  expect(await importing('one', [b, folder])).toMatchObject({ status: 0, has: [false, true] })
  expect(await importing('two', [b])).toMatchObject({ status: 0, has: [true] })
  expect(await importing('three', [b, c])).toMatchObject({
    status: 2,
    has: [false, false],
    stderr: expect.stringMatching(/b\/tides.*c\/tides[^]*--into/),
  })
  expect(await importing('three', [b, c], '--into', c)).toMatchObject({ status: 0, has: [false, true] })
  // A record that went to the wrong skill can be moved.
  expect(await importing('three', [b, c], '--into', b)).toMatchObject({ status: 0, has: [true, false] })
})

test('a folder that has never been opened is checked against the history that was imported for it', async () => {
  const { api, sandbox, folder, attempt } = await openEngine({
    files: { ...CASES, 'SKILL.md': skillText('Look it up.', 'version: 1.0.0\n') },
  })
  await api.startWalkthrough(choiceOf('manual'), DEFAULT_SETUP, false)
  await api.stateOutcome(attempt().id, 'loaded', '')
  await api.saveReview(attempt().id, { verdict: 'pass', score: 4, note: '', ticks: [] })
  await api.finishWalkthrough()
  const record = join(sandbox.root, 'record.json')
  await api.saveRecord('release', 'json', true, record)
  writeFiles(folder, { 'SKILL.md': skillText('Guess it.', 'version: 1.0.0\n') })

  const elsewhere = { env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'ci') } }
  await skillwalk(elsewhere, ['import', record])
  const { json } = await skillwalk(elsewhere, ['check', folder, '--json'])
  expect(json.skills[0].findings.map(({ rule }) => rule)).toContain('version')
})

test('a folder keeps its history when it is moved while a worktree still has it, or leaves an empty folder behind', async () => {
  const { skills, sandbox, git, runsIn, folder, api } = await walked()
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) git(skills, ...args)
  git(skills, 'worktree', 'add', join(sandbox.root, 'tree'))
  for (const path of [folder, join(sandbox.root, 'tree/tides')]) expect(await runsIn(path)).toBe(1)
  await api.closeSkill()
  git(skills, 'mv', 'tides', 'tide-table')
  mkdirSync(folder)
  expect(await runsIn(join(skills, 'tide-table'))).toBe(1)
})

const LAUNDRY = {
  'SKILL.md': '---\nname: tides\ndescription: Doses laundry powder.\n---\nWeigh it.\n',
  'cases.yaml': '- {prompt: How much powder?, should_trigger: true}',
}

test('an unrelated skill at the same path gets no history, and the one that was there keeps its own', async () => {
  const { folder, runsIn } = await walked()
  renameSync(folder, `${folder}-old`)
  expect(await runsIn(writeFiles(folder, LAUNDRY))).toBe(0)
  expect(await runsIn(`${folder}-old`)).toBe(1)
})

test('a new version that is unpacked in its place keeps the history, though only its cases are the same', async () => {
  const { folder, runsIn } = await walked()
  rmSync(folder, { recursive: true })
  expect(await runsIn(writeFiles(folder, { ...LAUNDRY, ...CASES }))).toBe(1)
})

test('an imported record waits for its skill, though an unrelated one of its name is opened first', async () => {
  const { sandbox, folder, record } = await walked()
  const on = (...args) => skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'ci') } }, args)
  await on('import', record)
  expect((await on('export', sandbox.writeSkill('b/tides', LAUNDRY), '--format', 'csv')).status).toBe(2)
  expect((await on('export', folder, '--format', 'csv')).stdout).toContain('Low water?')
})
