// Where repositories and plugins keep their skills' cases.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { readingOnce } from '../../../src/engine/files/read-once'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const json = JSON.stringify
const OURS = json([{ prompt: 'Low water?', should_trigger: true }])
const OTHERS = json([{ prompt: 'Full moon?', should_trigger: true }])
const [GIT, PLUGIN] = [{ '.git/HEAD': '' }, { '.claude-plugin/plugin.json': '{}' }]
const MOON = { 'skills/moon/SKILL.md': '' }

function open(place, files) {
  const root = writeFiles(tempFolder(), { [`${place}/SKILL.md`]: skillText(), ...files })
  return { root, read: () => worded(readCases(join(root, place), 'tides')) }
}

test.each([
  ['the root of its own plugin', 'skills/tides', { ...PLUGIN, 'evals.json': OURS }],
  ['the evals of its own repository', 'tides', { ...GIT, 'evals/set.json': OURS }],
  ['a case folder of its own plugin', 'skills/tides', { ...PLUGIN, 'evals/low/prompt.md': 'Low water?' }],
  [
    'a group of tests',
    'plugins/sea/skills/tides',
    {
      ...GIT,
      'tests/sea/tides/eval.yaml': OURS,
      'tests/sky/tides/eval.yaml': OTHERS,
      'plugins/sky/skills/tides/SKILL.md': '',
    },
  ],
  [
    'a file that is named for it',
    'skills/tides',
    { ...GIT, ...MOON, 'evals/tides-evals.json': OURS, 'evals/moon-evals.json': OTHERS },
  ],
  [
    'a folder that begins with its name',
    'skills/tides',
    {
      ...GIT,
      'skills/tides-pro/SKILL.md': '',
      'tests/tides-pressure/prompts/a.txt': 'Low water?',
      'tests/tides-pro-pressure/cases.json': OTHERS,
    },
  ],
  [
    'a workspace of its plugin',
    'skills/tides',
    { ...PLUGIN, ...MOON, 'tuning-workspace/tides/trigger-eval.json': OURS },
  ],
  ['a folder called testing', 'skills/tides', { ...GIT, ...MOON, 'testing/tides/evals/evals.json': OURS }],
  ['any subfolder of its tests', 'skills/tides', { ...GIT, ...MOON, 'tests/tides/tuning/trigger-set.json': OURS }],
  ['any subfolder of its workspace', 'tides', { 'tides-workspace/tuning/eval_set.json': OURS }],
  ['its benchmark', 'tides', { 'tides/benchmark/evals.json': OURS }],
  [
    'a file for all skills',
    'skills/tides',
    {
      ...PLUGIN,
      ...MOON,
      'evals/routing.jsonl':
        '{"query": "Full moon?", "expected_skill": "moon"}\n{"query": "Low water?", "expected_skill": "tides"}',
    },
  ],
  [
    'a group in such a file',
    'skills/tides',
    {
      ...PLUGIN,
      ...MOON,
      'evals.json': `[{"skill": "moon", "cases": ${OTHERS}}, {"skill": "tides", "cases": ${OURS}}]`,
    },
  ],
])('cases are found in %s', (_, place, files) => {
  const { cases, problems } = open(place, files).read()
  expect([cases.map(({ prompt }) => prompt), problems.filter(({ isNote }) => !isNote)]).toEqual([['Low water?'], []])
})

test('a file that names none of several skills gets a note, until one lists it', () => {
  const { root, read } = open('skills/tides', { ...PLUGIN, ...MOON, 'evals.json': OURS })
  expect(read()).toMatchObject({ cases: [], problems: [{ file: '../../evals.json', isNote: true }] })
  writeFiles(root, { 'skills/tides/skillwalk.yaml': 'case_files: {../../evals.json: {}}' })
  expect(read()).toMatchObject({ cases: [{ prompt: 'Low water?' }], problems: [] })
})

test('a shared file that routes only to this skill gives it its near misses too', () => {
  const queries = [
    { query: 'Low water?', should_fire: true, route_to: 'tides' },
    { query: 'Full moon?', should_fire: false, route_to: 'moon' },
  ]
  const { cases } = open('skills/tides', { ...PLUGIN, ...MOON, 'evals/set.json': json({ queries }) }).read()
  expect(cases.map((each) => each.expect)).toEqual(['trigger', 'no-trigger'])
})

test('an application’s own evals are not those of a skill that it uses', () => {
  expect(open('.claude/skills/tides', { ...GIT, 'evals/set.json': OTHERS }).read().cases).toEqual([])
})

test('what was looked at once for a library is looked at afresh afterwards', async () => {
  const { root, read } = open('skills/tides', { ...GIT, ...MOON })
  await readingOnce(async () => expect(read().cases).toEqual([]))
  writeFiles(root, { 'tests/tides/evals.json': OURS })
  expect(read().cases).toHaveLength(1)
})

test('a file that tells two skills apart gives each its label', () => {
  const tests = [
    { prompt: 'Low water?', expected_skill: 'tides', should_not_trigger: 'moon-phase', trigger_keywords: ['water'] },
    { prompt: 'Full moon?', expected_skill: 'moon', should_not_trigger: 'tides' },
    { prompt: 'Rain?', expected_skill: 'neither', should_not_trigger: 'moon-phase', also_should_not_trigger: 'tides' },
  ]
  const { cases, problems } = open('skills/tides', {
    ...GIT,
    ...MOON,
    'testing/boundaries/a.json': json({ tests }),
  }).read()
  expect(cases.map((each) => each.expect)).toEqual(['trigger', 'no-trigger', 'no-trigger'])
  expect(problems.filter(({ isNote }) => !isNote)).toEqual([])
})

test('a fixture may be named from the root of the plugin whose evals have the case', () => {
  const { cases } = open('sea/skills/tides', {
    ...GIT,
    'sea/evals/evals.json': json([{ prompt: 'Low water?', files: ['evals/fixtures/port.txt'] }]),
    'sea/evals/fixtures/port.txt': 'Hull',
  }).read()
  expect(cases[0].fixtures[0].files).toMatchObject([{ name: 'port.txt' }])
})

test('of a task that describes its test, only the prompt is sent', () => {
  const { cases, problems } = open('skills/tides', {
    ...PLUGIN,
    'evals/tides-low/task.md':
      '# Low\n## Setup\nA port is chosen.\n## User prompt\n"Low water?"\n\n(No port.)\n## Expected behavior\nSays 6:10.',
    'evals/tides-low/criteria.json': json({ criteria: [{ description: 'Gives a time' }] }),
    'evals/tides-low/fixture/log.jsonl': json({ event: 'The port was chosen by the user.' }),
  }).read()
  expect(cases).toMatchObject([
    {
      prompt: 'Low water?',
      expectedResult: 'Says 6:10.',
      expectations: [{ value: 'Gives a time' }],
      unprepared: ['Setup'],
    },
  ])
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('does not prepare')])
})
