// Our reading of a marketplace, against what the real Claude Code validates, installs and lists from it.
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { inspect } from '../../support/checks.js'
import { sandboxed } from '../../support/cli.js'
import { isFull } from '../../support/full.js'
import { runAgent } from '../../support/listings.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'

const entry = (more) => ({ plugins: [{ name: 'sea', source: './sea', ...more }] })
const twice = { plugins: [...entry().plugins, ...entry().plugins] }
// Each row has what differs from a sound marketplace, and part of the reason why it is refused.
const ROWS = [
  ['a plugin’s skill', {}],
  [
    'a skill that the entry names',
    { market: entry({ source: './', skills: ['./a/tides'], strict: false }), at: 'a/tides' },
  ],
  ['a folder that plugin.json names', { plugin: { name: 'sea', skills: './more' }, at: 'sea/more/tides' }],
  [
    'a bare source under pluginRoot',
    { market: { ...entry({ source: 'sea' }), metadata: { pluginRoot: './all' } }, at: 'all/sea/skills/tides' },
  ],
  ['a skill that a plugin links to', { at: 'other/tides', link: 'sea/skills' }],
  ['a skill outside every plugin', { at: 'other/tides' }, 'No plugin contains'],
  ['a skill in a category', { at: 'sea/skills/water/tides' }, 'No plugin contains'],
  ['a name with a space', { market: { name: 'My Market' } }, '`name` may contain only'],
  ['a reserved name', { market: { name: 'agent-skills' } }, 'reserved'],
  ['a name that passes for Anthropic’s', { market: { name: 'official-claude-tools' } }, 'reserved'],
  ['no owner', { market: { owner: undefined } }, '`owner` is missing'],
  ['a bare source', { market: entry({ source: 'sea' }) }, '`plugins[0].source` must start'],
  ['a source with ..', { market: entry({ source: './a/../sea' }) }, 'may not leave'],
  ['one name twice', { market: twice }, 'another plugin'],
  ['an author as text', { plugin: { name: 'sea', author: 'Ann' } }, 'In plugin.json, `author`'],
]

function written({ market, plugin, at = 'sea/skills/tides', body, link }) {
  const root = writeFiles(tempFolder(), {
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'port', owner: { name: 'Ann' }, ...entry(), ...market }),
    'sea/.claude-plugin/plugin.json': plugin ? JSON.stringify(plugin) : null,
    ...{ 'sea/notes.md': '', 'shared.md': '', [`${at}/SKILL.md`]: skillText(body) },
  })
  if (link) symlinkSync(`../../${at}`, join(writeFiles(join(root, link), { '.keep': '' }), 'tides'))
  return { root, folder: join(root, at) }
}

const reasonsFor = async (folder) =>
  (await inspect(folder)).skill.places.find(({ place }) => place === 'marketplace').reasons

test.each(ROWS)('%s', async (_, given, reason) => {
  expect(await reasonsFor(written(given).folder)).toEqual(reason ? [expect.stringContaining(reason)] : [])
})

test('a file outside the plugin is a reason, and one inside it is not', async () => {
  const { folder } = written({ body: 'Read ../../notes.md and ../../../shared.md' })
  expect(await reasonsFor(folder)).toEqual([expect.stringContaining('../../../shared.md is outside the plugin')])
})

test.runIf(process.platform === 'linux').each(isFull ? ROWS : ROWS.slice(0, 1))(
  'Claude Code agrees on %s',
  async (_, given, reason) => {
    const sandbox = await sandboxed()
    const { root } = written(given)
    const claude = (...args) => runAgent(sandbox, 'claude', root, args)
    async function offersSkill() {
      await claude('plugin', 'validate', '.')
      await claude('plugin', 'marketplace', 'add', './')
      await claude('plugin', 'install', `sea@${given.market?.name ?? 'port'}`)
      await claude('-p', 'Hello there')
      return sandbox.model.requests.some(({ raw }) => raw.includes('- sea:tides'))
    }
    expect(await offersSkill().catch(() => false)).toBe(!reason)
  },
)
