// Workspaces under the real CLIs.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf } from '../../../src/domain/model/evidence'
import { loadGiven } from '../../../src/engine/workspaces/stored'
import { detailText } from '../../../src/messages/expectation'
import { sandboxed, skillwalk } from '../../support/cli.js'
import { openEngine } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { installedPlugin } from '../../support/lived-in/claude.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { LOAD, skillNamed } from '../agents/fixtures.js'
import { ODD_GIT, withOddGit } from './odd-git.js'

const MODES = isFull ? ['headless', 'live'] : ['headless']
const ONCE = ['--agent', 'claude', '--samples', '1']
const WAYS = (isFull ? AGENT_IDS : ['claude']).flatMap((agent) => MODES.map((mode) => [agent, mode]))

const openRepository = (agent, escalate) =>
  openEngine({
    ...{ agents: [agent], confines: true, env: ODD_GIT },
    before: (sandbox) => (withOddGit(sandbox), writeFiles(sandbox.root, { '.git/HEAD': '', 'refs/style.md': 'Terse' })),
    cases: [
      { prompt: 'Commit [it].', should_trigger: true, file_unchanged: 'made.txt', checker_passes: 'tests/check.sh' },
    ],
    files: {
      'skillwalk.yaml': JSON.stringify({
        workspace: { git: { staged: { 'a.txt': 'a' } }, setup: 'echo 1 > made.txt', shared: '../../refs' },
      }),
      'tests/check.sh': `git log -1 --format=%an,%s; git status --porcelain
        test "$(git log -1 --format=%an,%s)$(git status --porcelain)" = 'Alex Doe,Terse?? made.txt'`,
    },
    scripts: [
      {
        prompt: '[it]',
        steps: [LOAD, { bash: 'git commit -F {skill}/../../refs/style.md', escalate }, { say: 'Done.' }],
      },
    ],
  })

test.each(WAYS)('%s, %s, commits with a shared file, and a checker inspects the repository', async (agent, mode) => {
  const app = await openRepository(agent, agent === 'codex' && mode === 'live')
  let id
  if (mode === 'live') {
    await app.walk(agent)
    await app.allowUntil(() => app.attempt() && judgeAttempt(app.attempt()).ended)
    id = app.attempt().id
  } else id = (await app.sample(agent, { setup: { allowsCommands: true } })).samples[0].id
  const { expectations } = judgeAttempt(app.api.readAttempt(id))
  expect(expectations.map(({ result, detail }) => `${result}: ${detailText(detail)}`)).toEqual(
    [1, 2].map(() => expect.stringMatching(/^pass/)),
  )
  expect(app.engine.db.prepare('SELECT path FROM attempt_files').all()).toEqual([])
  // A previewed page may need it.
  expect(loadGiven(app.engine.db, app.api.readAttempt(id), 'a.txt').toString()).toBe('a')
})

if (isFull)
  test('a checker between two turns reaches the remote of its own copy', async () => {
    const turns = [{ request: 'Push [it].', expected: { checker_passes: 'tests/check.sh' } }, { request: 'Thanks.' }]
    const app = await openEngine({
      ...{ confines: true, cases: [{ turns, should_trigger: true, workspace: { git: { origin: 'main' } } }] },
      files: { 'tests/check.sh': 'git ls-remote origin | grep heads/pushed' },
      scripts: [{ prompt: '[it]', steps: [LOAD, { bash: 'git push origin main:pushed' }, { say: 'Done.' }] }],
    })
    expect((await app.sample('claude', { setup: { allowsCommands: true } })).samples[0].result).toBe('pass')
  })

describe.each(isFull ? AGENT_IDS : [])('%s', (agent) => {
  test('a commit that is blocked is not measured', async () => {
    const { samples } = await (await openRepository(agent)).sample(agent)
    expect(samples[0].result).toBe('not-measured')
  })
})

const PLUGIN = {
  '.claude-plugin/plugin.json': '{"name": "sea"}',
  'hooks/hooks.json': JSON.stringify({
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/start.sh"' }] }] },
  }),
  'hooks/start.sh': 'cd "$CLAUDE_PLUGIN_ROOT"; find . -type f > "$CLAUDE_PROJECT_DIR/hooked.txt"',
  'commands/report.md': '---\ndescription: Reports.\n---\nWrite the [report].',
  'skills/moon/SKILL.md': skillNamed('moon'),
}

function inPlugin({ root }, name, files) {
  const plugin = writeFiles(join(root, 'sea'), PLUGIN)
  return writeFiles(join(plugin, 'skills', name), { 'SKILL.md': skillText(), ...files })
}

describe.each(MODES)('a plugin in Claude Code, %s', (mode) => {
  test('its hooks and commands run, and each load goes to the right skill', async () => {
    const cases = [
      {
        prompt: 'Plan [it].',
        should_trigger: true,
        skill_order: 'moon > tides',
        file_contains: 'hooked.txt: start.sh',
      },
      { prompt: '/sea:report', should_trigger: false, contains: 'Reported', skill_triggered: 'moon' },
    ]
    const app = await openEngine({
      scripts: [
        { prompt: '[it]', steps: [{ skill: 'sea:moon' }, { skill: 'sea:tides' }, { say: 'Done.' }] },
        { prompt: '[report]', steps: [{ skill: 'sea:moon' }, { say: 'Reported.' }] },
      ],
    })
    const files = { 'cases.yaml': JSON.stringify(cases), 'skillwalk.yaml': 'workspace: {plugin: true}' }
    await app.api.openFolder(inPlugin(app.sandbox, 'tides', files))
    await app.api.setTrust(true)
    expect(app.engine.state.skill.caseProblems).toEqual([])
    if (mode === 'live') {
      await app.walk('claude')
      await app.allowUntil(() => app.attempt() && judgeAttempt(app.attempt()).ended)
      expect(judgeAttempt(app.attempt())).toMatchObject({ outcome: 'loaded', result: 'pass' })
      return
    }
    const { samples, halts } = await app.sample('claude', { baseline: true, explicit: isFull })
    expect(halts).toEqual([])
    expect(samples.filter(({ purpose }) => purpose === 'test').map(({ result }) => result)).toEqual(['pass', 'pass'])
    const listedIn = (wanted) =>
      eventsOf(app.api.readAttempt(samples.find(({ purpose }) => purpose === wanted).id).evidence, 'skills-listed')[0]
        .skills
    expect(listedIn('test')).toEqual(expect.arrayContaining(['tides', 'moon']))
    expect(listedIn('baseline').filter((name) => /tides|moon/.test(name))).toEqual(['moon'])
    for (const { outcome } of samples.filter(({ purpose }) => purpose === 'explicit')) expect(outcome).toBe('loaded')
  })
})

if (isFull)
  describe('the command line', () => {
    test.each(['skill', 'case'])(
      'a %s’s plugin takes the place of the copy that its author has installed',
      async (whose) => {
        const sandbox = await sandboxed({
          scripts: [{ prompt: '[it]', steps: [{ skill: 'sea:tides' }, { say: 'Done.' }] }],
        })
        const { home, model } = sandbox
        const installed = {
          ...PLUGIN,
          'hooks/start.sh': 'echo Installed hook',
          'skills/tides/SKILL.md': `${skillText()}Installed text`,
        }
        writeFiles(home, {
          ...installedPlugin({ home, url: model.url }, 'sea', installed),
          '.claude/settings.json': JSON.stringify({ enabledPlugins: { 'sea@shop': true } }),
        })
        const own = { workspace: { plugin: true } }
        const each = { prompt: 'A [it]', should_trigger: true, file_exists: 'hooked.txt', ...(whose === 'case' && own) }
        const folder = inPlugin(sandbox, 'tides', {
          'cases.yaml': JSON.stringify([each]),
          'skillwalk.yaml': whose === 'skill' ? JSON.stringify(own) : null,
        })
        const { status, stdout, stderr } = await skillwalk(sandbox, ['run', folder, ...ONCE, '--setup', 'mine'])
        expect(status, stdout + stderr).toBe(0)
        expect(model.requests.some(({ raw }) => /Installed (hook|text)/.test(raw))).toBe(false)
      },
    )

    test('a case’s own plugin and a failed set-up command reach its JSON and a record that can be imported', async () => {
      const sandbox = await sandboxed({
        confines: true,
        scripts: [{ prompt: '[it]', steps: [{ skill: 'sea:tide-dir' }, { say: 'Done.' }] }],
      })
      const folder = inPlugin(sandbox, 'tide-dir', {
        'skillwalk.yaml': 'workspace: {git: true, shared: ../../commands}',
        'cases.yaml': JSON.stringify([
          { prompt: 'A [it]', should_trigger: true, workspace: { plugin: true } },
          { prompt: 'B [it]', should_trigger: true, workspace: { setup: 'echo no such tool; exit 9' } },
          { prompt: 'C [it]', should_trigger: true, workspace: { shared: 'none' } },
        ]),
      })
      const ran = await skillwalk(sandbox, ['run', folder, ...ONCE, '--json'])
      expect(ran.stderr).toMatch(/hooks will run on this machine[^]*--allow-commands/)
      expect(ran.json.cases.map(({ attempts: [{ result, code }] }) => [result, code])).toEqual([
        ['pass', undefined],
        ['not-measured', 'workspaces.setup-failed'],
        ['not-measured', 'workspaces.unusable'],
      ])
      const record = join(sandbox.tmp, 'record.json')
      await skillwalk(sandbox, ['export', folder, '--format', 'json', '--out', record])
      const elsewhere = { env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.tmp, 'other') } }
      const { status, stderr } = await skillwalk(elsewhere, ['import', record])
      expect(status, stderr).toBe(0)
    })
  })
