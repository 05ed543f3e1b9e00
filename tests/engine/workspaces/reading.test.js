// What `workspace:` may say, which files it takes, and what an edit to them puts out of date.
import { realpathSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { fieldsOf } from '../../../src/domain/judge/case-fields'
import { caseKey } from '../../../src/domain/model/case'
import { filesOf, workspaceFor } from '../../../src/domain/model/workspace'
import { changeSince } from '../../../src/domain/results/staleness'
import { readTestable } from '../../../src/engine/skills/content'
import { outsidePathsOf } from '../../../src/engine/workspaces/outside'
import { words } from '../../../src/messages/say'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'

const OWN = 'skills/tides'
const CASES = '- prompt: A\n  should_trigger: true\n'

function repository(workspace, files = {}) {
  const outer = realpathSync(mkdtempSync(join(tmpdir(), 'sw-')))
  onTestFinished(() => rmSync(outer, { recursive: true }))
  writeFiles(outer, { 'elsewhere.md': 'Not of the repository.' })
  const root = writeFiles(join(outer, 'repo'), {
    '.git/config': '[core]',
    [`${OWN}/SKILL.md`]: skillText(),
    [`${OWN}/cases.yaml`]: CASES,
    [`${OWN}/skillwalk.yaml`]: JSON.stringify({ workspace }),
    ...files,
  })
  const read = (more = {}) => (writeFiles(root, more), readTestable(join(root, OWN)))
  return { root, read }
}

test.each([
  [{ gti: true }, /workspace\.gti/],
  [{ git: { commits: [{ message: 'a', tag: 1.1 }] } }, /workspace\.git\.commits\[0\]\.tag/],
  [{ git: { commits: [{ files: {} }] } }, /commits\[0\]\.message/],
  [{ git: { branch: '--orphan' } }, /name of a branch/],
  [{ git: { staged: { '../x': '' } } }, /cannot have a file/],
  [{ git: { staged: { '.GIT/hooks/pre-commit': '' } } }, /cannot have a file/],
  [{ git: { unstaged: { '.claude/settings.json': '' } } }, /cannot have a file/],
  [{ git: { commits: [{ message: 'a', date: '2025-13-01' }] } }, /not a date/],
  [{ git: { staged: 'tests/none' } }, /There is no tests\/none/],
  [{ setup: { timeout: 3 } }, /either `run` or `script`/],
  [{ setup: { script: 'cases.yaml' } }, /a case file/],
  [{ shared: '../../../elsewhere.md' }, /leads outside/],
  [{ shared: '/etc/hosts' }, /leads outside/],
  [{ shared: 'out.md' }, /leads outside/],
  [{ shared: 'linked' }, /linked\/out.md leads outside/],
  [{ shared: '.env' }, /holds keys/],
  [{ shared: 'notes.txt' }, /holds keys/],
  [{ shared: 'remote.txt' }, /holds keys/],
  [{ shared: 'conf/local.json' }, /holds keys/],
  [{ shared: 'asks.txt' }, /nothing to share/],
  [{ shared: 'none.md' }, /There is no none.md/],
  [{ plugin: true }, /in no plugin/],
])('%j keeps the skill from being run', async (workspace, said) => {
  const { root, read } = repository(workspace, {
    ...{ '.env': 'API_KEY=abcd1234efgh', 'linked/a.md': 'a' },
    ...{ 'conf/.gitignore': 'local.json', 'conf/local.json': '{"password": "hunter2222"}' },
  })
  const links = { 'out.md': '../elsewhere.md', 'linked/out.md': '../../elsewhere.md', 'notes.txt': '.env' }
  for (const [path, to] of Object.entries({ ...links, 'remote.txt': '.git/config', 'asks.txt': `${OWN}/cases.yaml` }))
    symlinkSync(to, join(root, path))
  const { skill, snapshot } = await read()
  expect(snapshot).toBeNull()
  expect(words(skill.problem.remedy)).toMatch(said)
  expect(skill.caseProblems).toMatchObject([{ file: 'skillwalk.yaml', line: 1 }])
})

test('a mistake elsewhere in skillwalk.yaml never drops the workspace', async () => {
  const { read } = repository()
  const withSettings = (text) => read({ [`${OWN}/skillwalk.yaml`]: text })
  expect((await withSettings('kind: odd\nworkspace: {git: true}')).skill.workspace.written).toEqual({ git: true })
  expect((await withSettings('workspace: {git: true\n')).snapshot).toBeNull()
})

test('a plugin comes without cases, checkers, keys or a second copy of the skill', async () => {
  const kept = ['.claude-plugin/plugin.json', 'commands/go.md', 'hooks/hooks.json', 'skills/moon/SKILL.md']
  const { root, read } = repository(
    { plugin: true },
    {
      ...Object.fromEntries(kept.map((path) => [path, '{"name": "sea", "version": "1"}'])),
      ...{ 'README.md': 'a', '.github/ci.yml': 'a', 'hooks/.env': 'TOKEN=abcd1234efgh', 'evals/a/graders/b.md': 'a' },
      ...{ 'skills/moon/cases.yaml': CASES, 'skills/moon/tests/check.py': 'pass', 'tests/check.py': 'pass' },
      [`${OWN}/cases.yaml`]: `${CASES}  checker_passes: ../../tests/check.py\n`,
    },
  )
  symlinkSync('../tests/check.py', join(root, 'hooks/alias.py'))
  const { skill, subject } = await read()
  expect(filesOf(skill.workspace).map(({ name }) => name)).toEqual(kept.map((path) => `../../${path}`))
  expect(outsidePathsOf(skill.folder, root, subject.cases)).toEqual(['../..'])
  const after = async (files) => (await read(files)).skill.revision
  expect(await after({ '.claude-plugin/plugin.json': '{"name": "sea", "version": "2"}' })).toEqual(skill.revision)
  expect((await after({ 'hooks/hooks.json': '{}' })).triggering).not.toBe(skill.revision.triggering)
})

test('only an edit to what the agent gets puts results out of date', async () => {
  const { root, read } = repository(
    { shared: ['../../refs', 'docs/style.md'] },
    { 'refs/a.md': 'a\n', 'docs/style.md': 'b' },
  )
  const { skill, subject } = await read()
  expect(outsidePathsOf(skill.folder, root, subject.cases)).toEqual(['../../docs/style.md', '../../refs'])
  const then = { caseKey: caseKey(skill.cases[0]), revision: skill.revision }
  const changeAfter = async (files) => {
    const { cases, revision } = (await read(files)).skill
    return changeSince(then, caseKey(cases[0]), 'trigger', revision)
  }
  expect(await changeAfter({ 'refs/a.md': 'a\r\n', 'docs/other.md': 'c' })).toBeNull()
  expect(await changeAfter({ [`${OWN}/cases.yaml`]: `${CASES}- prompt: B\n  workspace: {shared: docs}` })).toBeNull()
  expect(await changeAfter({ 'refs/new.md': 'd' })).toBe('files')
  expect(await changeAfter({ 'docs/style.md': 'e' })).toBe('triggering')
  expect(await changeAfter({ [`${OWN}/cases.yaml`]: `${CASES}  workspace: {git: true}` })).toBe('case')
})

test('a case replaces the skill’s keys one by one, and a folder of its history is no part of the skill', async () => {
  const { read } = repository(
    { git: { staged: 'history' }, setup: 'make', shared: 'a.md' },
    {
      ...{ 'a.md': 'a', 'b.md': 'b', [`${OWN}/history/c.md`]: 'c' },
      [`${OWN}/cases.yaml`]: `${CASES}  workspace: {git: false, shared: b.md}`,
    },
  )
  const { skill, snapshot } = await read()
  const both = workspaceFor(skill.workspace, skill.cases[0].workspace)
  expect(both.written).toMatchObject({ git: false, setup: 'make' })
  expect(filesOf(both).map(({ name }) => name)).toEqual(['a.md', 'b.md'])
  expect(snapshot.files.map(({ path }) => path)).toEqual(['SKILL.md'])
})

test('other tools’ set-up keys are read only where they plainly mean a command', async () => {
  const evals = [{ setup_commands: ['a', 'b'] }, { workspace: 'some/folder' }, { setup: 'A repository exists.' }]
  const { read } = repository(undefined, {
    [`${OWN}/evals/evals.json`]: JSON.stringify({ evals: evals.map((each, id) => ({ prompt: `P${id}`, ...each })) }),
    [`${OWN}/evals/s/case.yaml`]: 'execution: {prompt: S}\ncontext: {scaffold_script: make.sh}',
    ...{ [`${OWN}/evals/s/make.sh`]: 'git init', [`${OWN}/evals/s/graders/a.md`]: '---\ntype: llm\n---\nIt is right.' },
  })
  const cases = Object.fromEntries((await read()).skill.cases.map((each) => [each.prompt, each]))
  expect(['P0', 'P1', 'P2'].map((prompt) => [fieldsOf(cases[prompt]).workspace, cases[prompt].unprepared])).toEqual([
    [{ setup: 'a && b' }, undefined],
    [null, undefined],
    [null, ['setup']],
  ])
  expect(cases.S.unprepared).toBeUndefined()
  expect([...new Set(filesOf(cases.S.workspace).map(({ from }) => from))]).toEqual(['evals/s/make.sh'])
})
