// Workspaces as an agent would find them, made with the real git and sandbox and with no agent.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { LIMITS } from '../../../src/domain/model/limits'
import { choiceOf, DEFAULT_SAMPLING, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { agentOf } from '../../../src/engine/agents'
import { assignmentOf } from '../../../src/engine/attempts/planning'
import { stage } from '../../../src/engine/attempts/staging'
import { collectDeliverables } from '../../../src/engine/delivery/collect'
import { readTestable } from '../../../src/engine/skills/content'
import { Furnisher } from '../../../src/engine/workspaces/furnisher'
import { withoutUsersGit } from '../../../src/engine/workspaces/git'
import { problemOf } from '../../../src/messages/problem'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { worded } from '../../support/words.js'
import { ODD_GIT, withOddGit } from './odd-git.js'

/** Each call of `run` is a new run, whose `furnish` makes the workspace of one attempt. */
async function opened(workspace, { files, cases = [{ prompt: 'A' }], ...options } = {}) {
  const app = await openEngine({
    ...{ agents: [], confines: true, before: withOddGit, cases, ...options },
    files: { 'skillwalk.yaml': JSON.stringify({ workspace }), ...files },
  })
  const { db } = app.engine
  const env = { ...app.sandbox.env, ...ODD_GIT }
  async function run(more) {
    const testable = await readTestable(app.folder)
    const chosen = { agents: [choiceOf('claude')], setup: DEFAULT_SETUP, sampling: DEFAULT_SAMPLING, runsAhead: false }
    const assignment = await assignmentOf(db, testable, chosen)
    const context = { db, dataFolder: app.sandbox.data, env: Promise.resolve(env), ...more }
    const [agent, { files }] = [agentOf('claude'), testable.snapshot]
    const furnisher = new Furnisher(agent, assignment, files, context, new AbortController().signal)
    return async (index = 0) => {
      const empty = await stage(agent, { skill: { name: 'tides', files }, beside: [], rule: 'A rule.' })
      const staged = await furnisher.furnish(empty, testable.skill.cases[index])
      const options = { cwd: staged.workspace, env: withoutUsersGit(env), encoding: 'utf8' }
      return { ...staged, sh: (line) => execFileSync('/bin/sh', ['-ec', line], options) }
    }
  }
  return { ...app, run, shelf: join(app.sandbox.data, 'workspaces') }
}

const failureOf = (promise) =>
  promise.then(
    () => null,
    (error) => worded(problemOf(error)),
  )

test('a repository has its history and changes, the same hashes each time, and nothing of the user’s or of Skillwalk’s', async () => {
  const git = {
    commits: [
      { message: 'feat: 登录\n\n# Why', files: 'tests/v1', tag: 'v1.0.0' },
      {
        message: 'fix: b',
        branch: 'fix/b',
        files: { 'b.log': 'b\n' },
        author: 'Li Lei <li@example.com>',
        date: '2025-06-01',
      },
      { message: 'Merge fix/b', branch: 'main', merge: 'fix/b' },
    ],
    staged: { '说明 a.md': 'two\n', 'old.txt': null },
    unstaged: { '说明 a.md': 'three\n', 'new.txt': 'n' },
  }
  const { run } = await opened(
    { git },
    {
      cases: [{ prompt: 'A', project: 'tests/app' }],
      files: { 'tests/app/old.txt': 'o', 'tests/app/.gitignore': '*.log', 'tests/v1/说明 a.md': 'one\n' },
    },
  )
  const staged = await (await run())()
  const { sh } = staged
  expect(sh('git diff-files --name-only -z')).toBe('说明 a.md\0')
  expect(sh('git status --porcelain -z').split('\0')).toEqual(['D  old.txt', 'MM 说明 a.md', '?? new.txt', ''])
  expect(sh('git log --topo-order --format="%an|%as|%s|%D"').trim().split('\n')).toEqual([
    'Alex Doe|2025-01-04|Merge fix/b|HEAD -> main',
    'Li Lei|2025-06-01|fix: b|fix/b',
    'Alex Doe|2025-01-02|feat: 登录|tag: v1.0.0',
    'Alex Doe|2025-01-01|Initial commit|',
  ])
  expect(sh('git describe').trim()).toMatchInlineSnapshot(`"v1.0.0-2-g224baf1"`)
  expect(sh('git commit -qm mine && git log -1 --format=%an,%s')).toBe('Alex Doe,mine\n')
  expect(await collectDeliverables(staged)).toEqual([])
})

test('each attempt has a remote of its own to pull from and push to', async () => {
  const commits = [{ message: 'a', tag: 'v1' }, { message: 'b' }, { message: 'c', branch: 'fix' }]
  const furnish = await (await opened({ git: { commits, origin: ['main~1', 'v1'] } })).run()
  const [first, second] = [await furnish(), await furnish()]
  const pushed = ({ sh }) => sh('git ls-remote --refs origin | cut -f2').trim().split('\n')
  first.sh('git push -qu origin fix')
  expect(pushed(first)).toEqual(['refs/heads/fix', 'refs/heads/main', 'refs/tags/v1'])
  expect(pushed(second)).toEqual(['refs/heads/main', 'refs/tags/v1'])
  expect(second.sh('git checkout -q main; git pull -q; git status -sb')).toBe('## main...origin/main [ahead 1]\n')
  expect(await collectDeliverables(first)).toEqual([])
})

test('a checker is in no commit and out of a set-up command’s reach, even by a link', async () => {
  const { run, folder } = await opened(
    {
      git: { commits: [{ message: 'a', files: 'tests' }] },
      setup: { run: 'cp -RL "$SKILL_DIR" seen', files: 'tests' },
    },
    {
      files: { 'tests/check.sh': 'echo hidden', 'tests/a.txt': 'a' },
      cases: [{ prompt: 'A', checker_passes: 'tests/check.sh' }],
    },
  )
  symlinkSync('check.sh', join(folder, 'tests/alias.sh'))
  const { sh } = await (await run())()
  expect(sh('git log -p; grep -r . --exclude-dir=.git .')).not.toContain('hidden')
  expect(sh('git ls-files; ls seen/tests')).toBe('a.txt\na.txt\n')
})

test('a history that git cannot make says why', async () => {
  const cases = [{ commits: [{ message: 'a', merge: 'none' }] }, { staged: { 'none.txt': null } }]
  const { run } = await opened(undefined, {
    cases: cases.map((git, index) => ({ prompt: `P${index}`, workspace: { git } })),
  })
  const furnish = await run()
  expect((await failureOf(furnish(0))).message).toMatch(/git merge .*none/)
  expect((await failureOf(furnish(1))).message).toMatch(/deletes none.txt/)
})

test('a set-up command runs once a revision, confined, and each attempt gets its own copy', async () => {
  const script = `test -z "$ANTHROPIC_AUTH_TOKEN" -a -f "$SKILL_DIR/SKILL.md" -a ! -e "$SKILL_DIR/cases.yaml" || exit 1
    test ! -e "$(cat source.txt)" || exit 2
    mkdir node_modules; echo "$PWD/node_modules" > node_modules/home; ln -s "$PWD/id" link
    od -An -N8 -tx8 /dev/urandom > id; git init -q; git add source.txt; git commit -qm made`
  const { run, folder, shelf } = await opened(
    { setup: { script: 'tests/setup.sh' } },
    { files: { 'tests/setup.sh': script }, cases: [{ prompt: 'A', fixtures: 'tests/source.txt' }] },
  )
  writeFiles(folder, { 'tests/source.txt': join(folder, 'SKILL.md') })
  const furnish = await run()
  const [first, second] = await Promise.all([furnish(), furnish()])
  const id = first.sh('cat id')
  first.sh('echo edited > link')
  expect([second.sh('cat link'), (await (await run())()).sh('cat id')]).toEqual([id, id])
  expect(second.sh('cat node_modules/home').trim()).toBe(join(second.workspace, 'node_modules'))
  expect(second.sh('git status --porcelain')).toBe('?? id\n?? link\n?? node_modules/\n')
  expect(await collectDeliverables(first)).toMatchObject([{ path: 'id', kind: 'changed' }])

  const kept = vi.spyOn(LIMITS, 'keptWorkspaces', 'get').mockReturnValue(1)
  onTestFinished(() => kept.mockRestore())
  writeFiles(folder, { 'more.md': 'A new revision.' })
  expect((await (await run())()).sh('cat id')).not.toBe(id)
  expect(readdirSync(shelf)).toHaveLength(1)
})

test('a set-up command that fails is not repeated in its run, and one may not change the agent settings', async () => {
  const setups = [
    'od -An -N8 -tx8 /dev/urandom; echo 坏了 >&2; exit 3',
    { run: 'sleep 30', timeout: 0.2 },
    'mkdir .claude',
  ]
  const { run, shelf } = await opened(undefined, {
    cases: setups.map((setup, index) => ({ prompt: `P${index}`, workspace: { setup } })),
  })
  const furnish = await run()
  const failure = await failureOf(furnish())
  expect(failure.message).toMatch(/exited with code 3\. Its output: “\w{16}\n坏了”/)
  expect(await failureOf(furnish())).toEqual(failure)
  expect(await failureOf((await run())())).not.toEqual(failure)
  expect((await failureOf(furnish(1))).message).toMatch(/did not end/)
  expect((await failureOf(furnish(2))).message).toMatch(/\.claude, which changes the agent settings/)
  expect(existsSync(shelf)).toBe(false)
})

test('a set-up command has the network only if the skill asks and the tester allows', async () => {
  const server = createServer((_, response) => response.end('reached'))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close())
  const setup = `node -e "fetch('http://127.0.0.1:${server.address().port}').then((r) => r.text()).then(console.log)" > got`
  const { run, folder } = await opened({ setup })
  expect((await failureOf((await run({ allowsNetwork: true }))())).remedy).toMatch(/had no network/)
  writeFiles(folder, { 'skillwalk.yaml': JSON.stringify({ workspace: { setup }, scripts: { network: true } }) })
  expect((await failureOf((await run())())).remedy).toMatch(/had no network/)
  expect((await (await run({ allowsNetwork: true }))()).sh('cat got')).toBe('reached\n')
})

test('a workspace that is made from a secret is not kept in the data folder', async () => {
  const token = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`
  const { run, shelf } = await opened({ git: { staged: { 'leak.js': `const token = '${token}'` } } })
  expect((await (await run())()).sh('git diff --cached')).toContain(token)
  expect(existsSync(shelf)).toBe(false)
})

test('what the machine or the agent lacks is said before the run', async () => {
  const { sample, walk, sandbox, api, folder, shelf } = await opened({ git: true, setup: 'true' })
  const refused = async (started) => (await failureOf(started)).message
  await api.setTrust(false)
  for (const start of [sample, walk]) expect(await refused(start('claude'))).toMatch(/not trusted/)
  expect(existsSync(shelf)).toBe(false)
  await api.setTrust(true)
  rmSync(join(sandbox.bin, 'bwrap'))
  expect(await refused(sample('claude'))).toMatch(/no sandbox/)
  rmSync(join(sandbox.bin, 'git'))
  expect(await refused(walk('claude'))).toMatch(/git is not on/)
  writeFiles(folder, { 'skillwalk.yaml': 'workspace: {plugin: true}', '.claude-plugin/plugin.json': '{"name": "sea"}' })
  expect(await refused(sample('codex'))).toMatch(/cannot load a plugin’s hooks and commands in Codex/)
  expect(await api.listRuns()).toEqual([])
})

test('the open skill notices an edit to a shared file, and its history shows it', async () => {
  const before = (sandbox) => writeFiles(sandbox.root, { '.git/HEAD': '', 'refs/a.md': 'one' })
  const { engine, api, run, sandbox } = await opened({ shared: '../../refs' }, { before })
  expect(readFileSync(join((await (await run())()).folder, '../../refs/a.md'), 'utf8')).toBe('one')
  const { id } = engine.state.skill.revision
  await until(
    () => (
      writeFiles(sandbox.root, { 'refs/a.md': 'two' }),
      new Promise((resolve) => setTimeout(() => resolve(engine.state.skill.revision.id !== id), 200))
    ),
  )
  expect(await api.readChanges(id, null)).toContainEqual({ path: '../../refs/a.md', before: 'one', after: 'two' })
})
