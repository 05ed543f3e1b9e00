import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { inspect } from '../../../support/checks.js'
import { described, ruleTable, withFields } from '../../../support/rule-table.js'
import { writeFiles } from '../../../support/sandbox.js'
import { skillText, tempFolder, tempSkill } from '../../../support/skills.js'

const to = (places, files) => ({
  ...(typeof files === 'string' ? { 'SKILL.md': files } : files),
  'skillwalk.yaml': `publish: ${places}`,
})
const named = (name) => skillText().replace('name: tides', `name: ${name}`)
const many = (count, folder = 'data') =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${folder}/${i}.txt`, '']))
const full = (fields = '') => ({ 'SKILL.md': skillText('Look the tide up. '.repeat(12), fields) })

ruleTable('publish', [
  ['clean', to('[claude-ai, claude-api, openai, clawhub]', full())],
  ['a tag, with no place declared', described('Tides at <port>'), ['note', 3, 'claude.ai and Claude API would refuse']],
  ['a reserved word, with no place declared', named('claude-tides'), ['note', 2, 'reserved word “claude”']],
  ['a tag', to('claude-ai', described('Tides at <港口>')), ['error', 3, 'XML tag, <港口>']],
  ['signs that make no tag', to('claude-ai', described('Tides < 2 m or > 5 m, a -> b'))],
  ['a tag, for a place that does not mind', to('openai', described('Tides at <port>'))],
  ['a reserved word', to('claude-api', named('my-anthropic')), ['error', 2, 'Claude API would refuse']],
  ['a Chinese name', to('claude-ai', named('潮汐')), ['error', 2, 'a to z']],
  [
    'more fields than six',
    to('claude-ai, claude-api', withFields('version: 1.10\ntags: [a]\nmodel: opus\nlicence: MIT')),
    ['error', 4, 'fix: metadata:\n  version: "1.10"'],
    ['error', 5, 'fix: metadata:\n  tags: [a]'],
    ['error', 6, 'no fix'],
    ['error', 7, 'Did you mean `license`'],
  ],
  ['what another rule makes an error', to('claude-ai', described('x'.repeat(1025)))],
  [
    'what that rule was told to pass',
    { 'SKILL.md': described('x'.repeat(1025)), 'skillwalk.yaml': 'publish: claude-ai\nrules:\n  description: off' },
    ['error', 3, '1025 characters'],
  ],
  ['a slip elsewhere in the settings', to('claude-ai\nrule: x', named('claude')), ['error', 2, 'reserved']],
  [
    'a second SKILL.md',
    to('[claude-ai, openai]', { 'tests/a/SKILL.md': '' }),
    ['error', 1, 'claude.ai and OpenAI API'],
  ],
  ['one in lower case', to('[claude-ai, openai]', { 'docs/skill.md': '' }), ['error', 1, 'OpenAI API would']],
  ['200 files, and evals', to('claude-ai', { ...many(198), ...many(3, 'evals') })],
  [
    '201 files',
    to('[claude-ai, claude-api, openai]', many(199)),
    ['error', 1, 'claude.ai would refuse the skill. The skill has 201'],
  ],
  ['another name than the folder’s', to('openai', named('sea')), ['error', 2, 'its folder']],
  ['a version of two numbers', to('clawhub', full('version: 1.2\n')), ['error', 4, 'semantic']],
  ['a plugin', to('clawhub', { ...full(), '.claude-plugin/plugin.json': '{}' }), ['error', 1, 'a plugin']],
  [
    'what ClawHub’s review minds',
    to('clawhub', {
      ...withFields('license: GPL-3.0\nmetadata: {openclaw: {requires: {env: [SEA_KEY]}}}'),
      'scripts/a.mjs': 'process.env.SEA_KEY\nprocess.env.TIDE_TOKEN',
    }),
    ['warning', 2, 'TIDE_TOKEN'],
    ['warning', 4, 'MIT-0'],
    ['warning', 7, 'too short'],
  ],
  ['in no marketplace', to('marketplace', {}), ['error', 1, 'No plugin contains']],
])

const refusing = async (folder) =>
  (await inspect(folder)).skill.places.flatMap(({ place, result }) => (result === 'refused' ? place : []))

test.each([
  [{ 'a.bin': 11 }, ['clawhub']],
  [{ 'ignored.bin': 11, '.hidden/a.bin': 11 }, []],
  [{ 'ignored.bin': 26 }, ['openai']],
  [{ 'ignored.bin': 16, 'ignored.png': 16 }, ['claude-ai', 'claude-api']],
])('with no place declared, files of %o MB are refused by %o', async (sizes, places) => {
  const folder = tempSkill({ '.clawhubignore': 'ignored.*' })
  for (const [path, size] of Object.entries(sizes))
    truncateSync(join(writeFiles(folder, { [path]: '' }), path), size << 20)
  expect(await refusing(folder)).toEqual(places)
})

test.each([
  ['tides-official', ['clawhub']],
  ['search', ['clawhub']],
  ['search-tides', []],
  ['潮汐', ['claude-ai', 'claude-api', 'clawhub']],
])('a skill named %s is refused by %o', async (name, places) => {
  expect(await refusing(writeFiles(join(tempFolder(), name), { 'SKILL.md': named(name) }))).toEqual(places)
})
