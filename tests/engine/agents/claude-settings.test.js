// What the real Claude Code keeps of a user's own set-up: their guards always, and under `mine` all but their copy of the skill.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventsOf } from '../../../src/domain/model/evidence'
import { ownSettings } from '../../../src/engine/agents/claude/settings'
import { DUMMY_KEY } from '../../support/agents/common.js'
import { openEngine } from '../../support/engine.js'
import { INSTALLS } from '../../support/full.js'
import { installedPlugin } from '../../support/lived-in/claude.js'
import { OLDER_COPY } from '../../support/lived-in/common.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'
import { attemptAt, hashConfiguration, LOAD, skillNamed } from './fixtures.js'

const cases = [{ id: 'low', prompt: 'When is low water?', should_trigger: true, contains: 'Done' }]
const SERVER = { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.js')] }
const OLDER = skillText(OLDER_COPY).replace('Tide times.', OLDER_COPY)
const settings = (values) => ({ '.claude/settings.json': JSON.stringify(values) })
const saying = (text) => ({ SessionStart: [{ hooks: [{ type: 'command', command: `echo ${text}` }] }] })
const sent = ({ sandbox }) => sandbox.model.requests.map(({ raw }) => raw).join('\n')

describe.each(INSTALLS)('%s', (install) => {
  const open = (filesOf, steps = [LOAD], more = {}) =>
    openEngine({
      ...{ install, cases, scripts: [{ prompt: 'low water', steps }], ...more },
      before: ({ home, model }) => writeFiles(home, filesOf({ home, url: model.url })),
    })

  test.each(['clean', 'mine'])('%s keeps the user’s rules, even where any command may run', async (kind) => {
    const app = await open(
      () => ({
        '.claude/private/diary.txt': 'DIARY',
        ...settings({
          permissions: { ask: ['Bash(touch *)'], deny: ['Read(/private/**)'], allow: ['Read'] },
          disableSkillShellExecution: true,
        }),
      }),
      () => [LOAD, { read: join(app.sandbox.home, '.claude/private/diary.txt') }, { bash: 'touch mark' }],
      { files: { 'SKILL.md': skillText('It is !`echo INLINE-$((6 * 7))` now.') } },
    )
    const { evidence } = attemptAt(app, await app.sample('claude', { setup: { kind, allowsCommands: true } }), 'low')
    const [load, read, touch] = eventsOf(evidence, 'tool-result')
    expect([load.status, touch.status]).toEqual(['ok', 'denied'])
    expect(read.output).toContain('denied by your permission settings')
    expect(sent(app)).not.toMatch(/DIARY|INLINE-42/)
  })

  test('a user who demands a sandbox gets no attempt without one', async () => {
    const app = await open(() => settings({ sandbox: { enabled: true, failIfUnavailable: true } }))
    const { samples, halts } = await app.sample('claude')
    expect(JSON.stringify([samples, halts])).toMatch(/sandbox/)
    expect(app.sandbox.model.requests).toEqual([])
  })

  test('with hooks turned off, a skill’s own hook never runs: it can be sampled, and not run live', async () => {
    const mark = join(tempFolder(), 'ran')
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `touch ${mark}` }] }] }
    const app = await open(() => settings({ disableAllHooks: true }), [LOAD, { bash: 'ls' }], {
      files: { 'SKILL.md': skillText('Look it up.', `hooks: ${JSON.stringify(hooks)}\n`) },
    })
    expect((await app.sample('claude')).samples).toMatchObject([{ outcome: 'loaded' }])
    await expect(app.walk('claude')).rejects.toThrow('disableAllHooks')
    expect(existsSync(mark)).toBe(false)
  })

  test('mine hides the user’s copies of the skill, and keeps their memory, hooks, servers and plugins', async () => {
    const app = await open(
      (place) => ({
        ...{ '.claude/CLAUDE.md': 'USER-MEMORY @notes/style.md', '.claude/notes/style.md': 'USER-IMPORT' },
        '.claude.json': JSON.stringify({ hasCompletedOnboarding: true, mcpServers: { buoys: SERVER } }),
        ...{ '.claude/skills/tides/SKILL.md': OLDER, '.claude/skills/tides-old/SKILL.md': OLDER },
        ...{ '.claude/commands/tides.md': OLDER, '.claude/skills/kites/SKILL.md': skillNamed('kites') },
        'memory/MEMORY.md': 'USER-NOTES',
        ...installedPlugin(place, 'coast', {
          ...{ '.claude-plugin/plugin.json': '{"name":"coast"}', 'skills/tides/SKILL.md': OLDER },
          'skills/waves/SKILL.md': skillNamed('waves'),
          'hooks/hooks.json': JSON.stringify({ hooks: saying('PLUGIN-HOOK') }),
          '.mcp.json': JSON.stringify({ mcpServers: { lights: { ...SERVER, args: [...SERVER.args, 'lights'] } } }),
        }),
        ...settings({
          ...{ hooks: saying('USER-HOOK'), enabledPlugins: { 'coast@shop': true } },
          ...{ skillOverrides: { tides: 'off' }, autoMemoryDirectory: '~/memory' },
        }),
      }),
      ({ listed }) => (listed.includes('tides') ? [LOAD] : []),
    )
    const hashes = hashConfiguration(app.sandbox.home)
    const sampling = await app.sample('claude', { setup: { kind: 'mine' }, baseline: true })
    const { sample, attempt } = attemptAt(app, sampling, 'low')
    expect([sample.outcome, attemptAt(app, sampling, 'low', 'baseline').sample.outcome]).toEqual([
      'loaded',
      'not-loaded',
    ])
    expect(attempt.setup.userSkills.toSorted()).toEqual(['coast:waves', 'kites'])
    expect(attempt.setup.mcpServers.toSorted()).toEqual(['buoys', 'plugin:coast:lights'])
    for (const kept of ['USER-MEMORY', 'USER-IMPORT', 'USER-NOTES', 'USER-HOOK', 'PLUGIN-HOOK'])
      expect(sent(app)).toContain(kept)
    for (const hidden of [OLDER_COPY, join(app.sandbox.home, 'memory')]) expect(sent(app)).not.toContain(hidden)
    expect(hashConfiguration(app.sandbox.home)).toEqual(hashes)

    app.sandbox.model.requests.length = 0
    expect((await app.sample('claude')).samples).toMatchObject([{ outcome: 'loaded' }])
    expect(sent(app)).not.toMatch(/USER-|PLUGIN-HOOK|kites|coast|buoys/)
  })

  test('a plugin that its marketplace defines, or that lies among the skills, keeps just its other skills', async () => {
    const app = await open((place) => ({
      ...installedPlugin(
        place,
        'coast',
        {
          ...{ 'skills/tides/SKILL.md': OLDER, 'skills/waves/SKILL.md': skillNamed('waves') },
          ...{ 'skills/rocks/SKILL.md': skillNamed('rocks'), '.claude-plugin/marketplace.json': '{}' },
        },
        { strict: false, source: './', skills: ['./skills/tides', './skills/waves'] },
      ),
      '.claude/skills/bay/.claude-plugin/plugin.json': '{"name":"bay"}',
      ...{
        '.claude/skills/bay/skills/tides/SKILL.md': OLDER,
        '.claude/skills/bay/skills/sand/SKILL.md': skillNamed('sand'),
      },
      ...settings({ enabledPlugins: { 'coast@shop': true } }),
    }))
    const { sample, attempt } = attemptAt(app, await app.sample('claude', { setup: { kind: 'mine' } }), 'low')
    expect([sample.outcome, ...attempt.setup.userSkills.toSorted()]).toEqual(['loaded', 'bay:sand', 'coast:waves'])
  })

  test('a key helper finds the user’s own configuration folder by its variable', async () => {
    const folder = writeFiles(tempFolder(), {
      key: DUMMY_KEY,
      'settings.json': JSON.stringify({ apiKeyHelper: 'cat "$CLAUDE_CONFIG_DIR/key"' }),
    })
    const app = await open(() => ({}), [LOAD], { env: { ANTHROPIC_AUTH_TOKEN: '', CLAUDE_CONFIG_DIR: folder } })
    expect((await app.sample('claude')).samples).toMatchObject([{ outcome: 'loaded' }])
    expect(app.sandbox.model.requests.at(-1).headers['x-api-key']).toBe(readFileSync(join(folder, 'key'), 'utf8'))
  })
})

// Its sandbox needs socat, which the tests do not have.
test('clean keeps every guard, known or not, with its paths whole, and no grant or key', () => {
  const credentials = (path) => ({ files: [{ path, mode: 'deny' }], envVars: [{ name: 'GH_TOKEN', mode: 'deny' }] })
  const guards = { deniedMcpServers: [{ serverName: 'mail' }], aGuardOfNextYear: true }
  const HOME = writeFiles(
    tempFolder(),
    settings({
      ...{ ...guards, env: { ANTHROPIC_AUTH_TOKEN: DUMMY_KEY }, hooks: saying('HOOK') },
      permissions: {
        ...{ deny: ['Edit(/a)', 'Read(//etc/a)', 'Read(./.env)'], blockReadsOutsideWorkingDirectories: true },
        ...{ allow: ['Bash'], additionalDirectories: ['/srv'] },
      },
      sandbox: {
        ...{ excludedCommands: ['git'], network: { deniedDomains: ['a.test'] }, credentials: credentials('./token') },
        filesystem: { denyRead: ['~/.ssh', '/srv', 'private'], allowWrite: ['~'] },
      },
    }),
  )
  expect(JSON.parse(ownSettings({ HOME }, true, []))).toEqual({
    ...{ ...guards, env: {}, skillOverrides: {} },
    permissions: {
      deny: [`Edit(/${HOME}/.claude/a)`, 'Read(//etc/a)', 'Read(./.env)'],
      blockReadsOutsideWorkingDirectories: true,
    },
    sandbox: {
      ...{ network: { deniedDomains: ['a.test'] }, credentials: credentials(`${HOME}/.claude/token`) },
      filesystem: { denyRead: ['~/.ssh', '/srv', `${HOME}/.claude/private`] },
    },
  })
})
