// Other tools' files, read in place.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { brief, readFiles } from '../../support/cases.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const json = (value) => JSON.stringify(value, null, 2)
const [YES, NO] = ['Slack water today?', '今天几点日出？']
const PAIR = [
  ['trigger', YES],
  ['no-trigger', NO],
]
const SET = json([
  { query: YES, should_trigger: true },
  { query: NO, should_trigger: false },
])
const GBK = Buffer.from([0xd3, 0xa6, 0xb8, 0xc3])
const grader = (more = '', match = 'tides') => `---\ntype: tool_used\ntool: Skill\ninput_match: ${match}\n${more}---\n`
const written = ({ expectations }) => expectations.map(({ kind, value }) => `${kind} ${value}`)

test.each([
  ['a trigger set of any name', { 'tests/train.json': SET }],
  [
    'one with comments, a trailing comma, BOM and CRLF',
    { 'eval_set.json': `\ufeff// Mine\r\n${SET.replace(/\n]/, ',\r\n]')}` },
  ],
  [
    'cases with shouldTrigger',
    {
      'evals/t.json': json({
        skill: 'sea:tides',
        cases: [
          { prompt: YES, shouldTrigger: true },
          { prompt: NO, shouldTrigger: 'false' },
        ],
      }),
    },
  ],
  ['evals within tests', { 'tests/evals/evals.json': SET }],
  ['a CSV with 测试问题', { '测试用例.csv': `编号,测试问题,是否触发\n1,${YES},是\n2,${NO},否` }],
  ['a checklist of another name', { 'tests/test_cases.md': `## 应该触发\n- ${YES}\n## 不应该触发\n- ${NO}` }],
  ['two lists', { 't.json': json({ should_trigger: [YES], should_not_trigger: [{ prompt: NO }] }) }],
  ['two nested lists', { 'eval/t.json': json({ trigger_tests: { should_trigger: [YES], should_not_trigger: [NO] } }) }],
  [
    'expected_skill',
    {
      'evals/evals.json': json([
        { question: YES, expected_skill: 'tides' },
        { question: NO, expected_skill: null },
      ]),
    },
  ],
  [
    'a boolean beside the skill’s own name',
    {
      'evals/evals.json': json([
        { task: YES, expected_skill: 'tides' },
        { task: NO, expected_skill: 'tides', should_trigger: false },
      ]),
    },
  ],
  [
    'activates',
    { 'a.eval.yaml': `tasks:\n  - {prompt: "${YES}", activates: [moon, tides]}\n  - {prompt: "${NO}", activates: []}` },
  ],
  ['the prompts CSV', { 'evals/tides.prompts.csv': `id,should_trigger,prompt\nt1,true,${YES}\nt2,false,"${NO}"\n` }],
  [
    'waza’s trigger tests',
    {
      'evals/trigger_tests.yaml': `skill: tides\nshould_trigger_prompts:\n  - prompt: ${YES}\n    reason: Timing\nshould_not_trigger_prompts:\n  - prompt: ${NO}\n`,
    },
  ],
  [
    'waza’s tasks',
    Object.fromEntries(
      [YES, NO].map((prompt, index) => [
        `evals/tasks/${index}.yaml`,
        `inputs:\n  prompt: ${prompt}\nexpected:\n  should_trigger: ${index === 0}`,
      ]),
    ),
  ],
  [
    'plugin eval folders',
    {
      ...{ 'evals/a/prompt.md': `---\nruns: 2\n---\n${YES}\n`, 'evals/a/graders/loaded.md': grader() },
      'evals/group/b/case.yaml': `schema_version: "1.1"\nname: b\nexecution: {prompt: "${NO}"}\ngraders:\n  - {name: quiet, type: tool_used, tool: Skill, min: 0, max: 0}`,
      'evals/results/x/prompt.md': 'An old result',
    },
  ],
])('%s', (_, files) => {
  const reading = readFiles(files)
  expect([brief(reading), reading.problems]).toEqual([PAIR, []])
})

test('evals.json: ids, checklists in each shape, fixtures and lines', () => {
  const evals = [
    {
      id: 1,
      prompt: 'A',
      expected_output: 'A window.',
      files: ['evals/files/a.csv', 'files/b.csv'],
      expectations: ['One'],
    },
    {
      id: 2,
      name: 'Second',
      prompt: 'B',
      assertions: [
        { id: 'x', text: 'Two' },
        { name: 'n', description: 'Three' },
        { type: 'regex', pattern: 'a' },
      ],
    },
    { id: 3, prompt: 'C', expected_behavior: 'Four', expected_script: 'tides.py', weight: 2 },
  ]
  const { cases, problems } = readFiles({
    'evals/evals.json': json({ skill_name: 'tides', evals }),
    'evals/files/a.csv': 'a',
    'evals/files/b.csv': 'b',
  })
  expect(cases).toMatchObject([
    {
      id: '1',
      expect: 'trigger',
      expectedResult: 'A window.',
      source: { file: 'evals/evals.json', line: 4 },
      fixtures: [{ files: [{ name: 'a.csv' }] }, { files: [{ from: 'evals/files/b.csv' }] }],
    },
    { id: '2', title: 'Second' },
    { id: '3' },
  ])
  expect(cases.map(written)).toEqual([
    ['checklist One'],
    ['matches a', 'checklist Two', 'checklist Three'],
    ['tool_used tides.py', 'checklist Four'],
  ])
  expect(problems).toMatchObject([{ isNote: true, message: expect.stringContaining('`weight`') }])
})

test('graders become expectations, and one that cannot be judged is said so and never run', () => {
  const folder = tempSkill({
    'evals/a/prompt.md': '---\ntags: [timing]\ntimeout_seconds: 90\n---\n\nLow water?\n',
    'evals/a/case.yaml':
      'name: low\ncontext: {scaffold_script: "touch ran"}\ngraders:\n  - {name: made, type: regex, pattern: a, target: trace}',
    'evals/a/graders/1.md': '---\ntype: regex\npattern: \\d+ m\nmatch: not_contains\n---\n',
    'evals/a/graders/2.md': '---\ntype: llm\n---\nNames the time zone\n',
    'evals/a/graders/3.md': '---\ntype: tool_order\nbefore: Read\nafter: {tool: Bash, input_match: tides.py}\n---\n',
    'evals/a/graders/4.md': grader('', 'moon'),
  })
  const { cases, problems } = worded(readCases(folder, 'tides'))
  expect(cases).toMatchObject([{ id: 'low', expect: 'no-trigger', tags: ['timing'], timeout: 90, source: { line: 6 } }])
  expect(written(cases[0])).toEqual([
    'skill_triggered moon',
    'tool_order Read > tides.py',
    'not_matches \\d+ m',
    expect.stringContaining('trace'),
    'checklist Names the time zone',
  ])
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('cannot judge the grader `made`'),
    expect.stringContaining('does not prepare what `scaffold_script` asks for'),
  ])
  expect(existsSync(join(folder, 'ran'))).toBe(false)
})

describe('a CSV as a spreadsheet saves it', () => {
  const [A, B] = ['Gull Cove, "Saturday";\nplease', '写一首诗，叫《退潮》']
  const quoted = `"${A.replaceAll('"', '""')}"`
  test.each([
    ['clean', `should_trigger,prompt\ntrue,${quoted}\nfalse,${B}\n`],
    ['semicolons, BOM and CRLF', `\ufeffShould Trigger;PROMPT\r\nTRUE;${quoted}\r\nFALSE;${B}\r\n`],
    [
      'a title, empty rows and empty columns',
      `Tide prompts,,\n,,\nshould_trigger,Prompt,\nyes,${quoted},\n,,\n\nno,${B},\n`,
    ],
    ['a sep line and digits', `sep=;\nprompt;should_trigger\n${quoted};1\n${B};0`],
    ['tabs and Chinese', `用户输入\t是否触发\n${quoted}\t是\n${B}\t否\n`],
    ['words for the expectation', `Prompt,Expected\n${quoted},Should trigger\n${B},不触发\n`],
  ])('%s', (_, text) => {
    const reading = readFiles({ 'tests/cases.csv': text })
    expect([brief(reading), reading.problems]).toEqual([
      [
        ['trigger', A],
        ['no-trigger', B],
      ],
      [],
    ])
  })
})

test.each([
  ['evals/evals.json', '{"evals": [\n{"prompt": "A"}\n{"prompt": "B"}]}', 3, 'not valid JSON'],
  ['evals/evals.json', '[\n{“prompt”: "A"}]', 2, 'straight double quotes'],
  ['evals/evals.json', '[{"prompt": "A"，"id": 1}]', 1, 'full-width'],
  ['evals/evals.json', '[\n{"id": 1}]', 2, 'no `request` or `prompt`'],
  ['evals/evals.json', '{"results": 1}', 1, 'No case was read'],
  ['evals/evals.json', '['.repeat(100_000), 1, 'nested too deeply'],
  ['evals/t.json', '[{"query": "A",\n"should_triger": true}]', 2, 'Did you mean `should_trigger`?'],
  ['evals/evals.json', '[{"question": "A", "expected_skill": "old-tides"}]', 1, 'may be an old name'],
  [
    'trigger_tests.yaml',
    'should_trigger_prompts: [A]\nshould_not_trigger_promts: [B]',
    2,
    '`should_not_trigger_promts`',
  ],
  ['evals/t.json', '{"triggers": {"should_trigger": ["A"],\n"maybe": ["Is it B?"]}}', 2, '`maybe`'],
  ['cases.yaml', 'cases: [{prompt: A}]\nmore_cases: [{prompt: B}]', 2, '`more_cases`'],
  ['cases.yaml', 'checks: {}\ncases: {a: A}', 2, 'in a list'],
  ['cases.yaml', 'timeout: 30\ncases: [{prompt: A}]', 1, 'Unknown key `timeout`'],
  ['cases.yaml', 'defaults: {should_trigger: true}\ncases: [{prompt: A}]', 1, 'Unknown key `defaults`'],
  ['evals/prompts.csv', 'prompt,should_trigger\nA,maybe', 2, 'not “maybe”'],
  ['evals/prompts.csv', 'should_trigger,prompt\ntrue,Gull Cove, Saturday', 2, 'more cells than the header'],
  ['evals/prompts.csv', 'should_trigger,prompt\ntrue,"A\nfalse,B\n', 2, 'Lines 2 to 3'],
  ['evals/prompts.csv', 'true,A\nfalse,B', 1, 'no row names a `prompt` column'],
  ['用例.csv', GBK, 1, 'not UTF-8'],
  ['tests/smoke.csv', GBK, 1, 'not UTF-8'],
  ['train_queries.json', Buffer.from(SET, 'utf16le'), 1, 'not UTF-8'],
  ['train_queries.json', '[{"query":"A","should_trigger":true} {"query":"B"}]', 1, 'a comma is missing'],
  ['tests/smoke.yaml', '- prompt: A\n- prompt: Use for: B', 2, 'not valid YAML'],
  ['smoke.csv', '潮汐\n序号,怎么问,是否触发\n1,A,是', 2, 'no row names a `prompt` column'],
  ['evals/a/prompt.md', '---\nruns: 1\ntags: [a\n---\nA', 4, 'not valid YAML'],
  ['evals/a/prompt.md', '---\nruns: 1\n---\n', 1, 'no prompt'],
  ['cases.yaml', '- prompt: A\n  matches: "(a"', 2, 'not a JavaScript regular expression'],
  ['cases.yaml', '- prompt: A\n  max_tokens: 2k', 2, 'plain number'],
  ['cases.yaml', '- prompt: A\n  schema: gone.json', 1, 'There is no gone.json'],
  [
    'cases.yaml',
    'checks:\n  short: {max_tokens: 9}\ncases:\n  - prompt: A\n    expected_checks: [shortt]',
    4,
    'Did you mean `short`?',
  ],
])('%s with %j is reported, and the other files still read', (file, text, line, message) => {
  const { cases, problems } = readFiles({ [file]: text, 'manual_cases.md': '## Should trigger\n- Fine' })
  expect(problems).toEqual([{ file, line, message: expect.stringContaining(message) }])
  expect(cases.map(({ prompt }) => prompt)).toContain('Fine')
})

test('another tool’s settings at the top of a file get a note', () => {
  const file = json({ skill_name: 'tides', trigger_threshold: 0.5, evals: [{ prompt: 'A' }] })
  expect(readFiles({ 'evals/evals.json': file }).problems).toMatchObject([
    { line: 3, isNote: true, message: expect.stringContaining('`trigger_threshold`') },
  ])
})

test('a grader’s pattern that would run for years is stopped', () => {
  const files = { 'evals/a/prompt.md': 'A', 'evals/a/graders/a.md': grader('', '"^(.*.*.*)*(.*.*.*)*(.*.*)*!"') }
  expect(readFiles(files).problems).toMatchObject([{ message: expect.stringContaining('took over') }])
})

test('a skill’s own data is left alone, and a stranger among its evals gets a note', () => {
  const quiz = json([{ question: 'Why?', answer: 'The moon' }])
  expect(
    readFiles({ 'quiz.json': quiz, 'styles.csv': 'name,prompt\nNoir,Dark', 'evals/rubric.json': '{"a": 1}' }),
  ).toMatchObject({
    ...{ cases: [], files: [] },
    problems: [{ file: 'evals/rubric.json', isNote: true }],
  })
})

test.each([
  ['evals/scenarios.md', '## Ideas\n- A', 'no list under'],
  ['测试用例.csv', 'a,b\n1,2', 'nothing that looks like a case'],
  ['ports.csv', GBK, 'not UTF-8'],
])('%s gets a note, and is not kept from the agent as a case file', (file, text, message) => {
  expect(readFiles({ [file]: text })).toMatchObject({
    files: [],
    problems: [{ file, isNote: true, message: expect.stringContaining(message) }],
  })
})

test('a copy in another file is one case, and two files may both count from 1', () => {
  const { cases, problems } = readFiles({
    'manual_cases.md': `## Should trigger\n- ${YES}`,
    'evals/a.json': json([
      { id: 1, query: NO },
      { query: YES, should_trigger: true },
    ]),
    'evals/b.json': json([{ id: 1, query: 'Other' }]),
  })
  expect(problems).toEqual([])
  expect(cases).toMatchObject([{ prompt: YES, also: [{ file: 'evals/a.json' }] }, { id: '1' }, { id: 'evals/b:1' }])
})

test.each(['evals/evals.json', 'evals/prompts.csv'])('%s keeps its ids when a file is added before it', (path) => {
  const own = path.endsWith('csv') ? 'id,prompt\n1,Old' : json([{ id: 1, prompt: 'Old' }])
  expect(readFiles({ [path]: own, 'evals/a.json': json([{ id: 1, prompt: 'New' }]) }).cases).toMatchObject([
    { id: '1', prompt: 'Old' },
    { id: 'evals/a:1' },
  ])
})

test('a copy brings its tags and expected result, and one that is overruled gets a note', () => {
  expect(
    readFiles({
      'cases.yaml': '- {prompt: A, should_trigger: true, tags: [a]}',
      'manual_cases.md': '## Should trigger\n- A (should give a time)\n  - Tags: smoke, a',
      'evals/evals.json': json([{ prompt: 'A', expected_output: 'A height' }]),
    }),
  ).toMatchObject({
    cases: [{ tags: ['a', 'smoke'], expectedResult: 'should give a time' }],
    problems: [{ file: 'evals/evals.json', isNote: true, message: expect.stringContaining('expected result') }],
  })
})

test('a named check is defined once and used from any file', () => {
  const { cases } = readFiles({
    'cases.yaml': 'checks:\n  terse:\n    group: efficiency\n    not_contains: [Sure]\n    schema: reply.json',
    'tests/reply.json': '{ "type": "object" }',
    'tests/set.json': json([{ prompt: 'A', expected_checks: ['terse'] }]),
  })
  expect(cases[0].expectations).toEqual([
    { kind: 'not_contains', value: 'Sure', check: 'terse', group: 'efficiency' },
    { kind: 'schema', value: 'reply.json', content: '{"type":"object"}', check: 'terse', group: 'efficiency' },
  ])
})

describe('in a repository', () => {
  function repository(files) {
    const root = writeFiles(join(tempSkill(), 'repo'), {
      '.git/config': 'KEY',
      'skills/tides/SKILL.md': skillText(),
      ...files,
    })
    return { root, read: () => worded(readCases(join(root, 'skills/tides'), 'tides')) }
  }

  test('cases at its root count only if they name the skill', () => {
    const { read } = repository({
      '.claude-plugin/plugin.json': '{}',
      'evals/tides.prompts.csv': 'prompt\nBy its file name',
      'evals/moon.prompts.csv': 'prompt\nNot ours',
      'evals/tides/trigger_tests.yaml': 'should_trigger_prompts: [By its folder]',
      'evals/a/prompt.md': 'By a grader',
      'evals/a/graders/a.md': grader(),
      'evals/b/prompt.md': 'Not ours',
      'evals/b/graders/a.md': grader('', 'moon'),
      'tests/a.json': json({ skill: 'tides', cases: [{ prompt: 'By a key', should_trigger: true }] }),
      'tests/b.json': json({ skill: 'moon', cases: [{ prompt: 'Not tides', should_trigger: true }] }),
      'skills/tides-workspace/eval_set.json': json([{ query: 'By its workspace', should_trigger: true }]),
    })
    expect(
      read()
        .cases.map(({ prompt }) => prompt)
        .sort(),
    ).toEqual(['By a grader', 'By a key', 'By its file name', 'By its folder', 'By its workspace'])
  })

  test.each([
    ['../../data/a.csv', undefined],
    ['../../../SKILL.md', 'is outside the skill’s repository'],
    ['/etc/hostname', 'is outside'],
    ['tests/out', 'is outside'],
    ['../../.git/config', 'hidden'],
    ['..', 'contains the skill'],
    ['gone.csv', 'There is no gone.csv'],
  ])('the fixture %s', (path, fault) => {
    const { root, read } = repository({
      'data/a.csv': 'a',
      'skills/tides/cases.yaml': json([{ prompt: 'A', fixtures: [path] }]),
    })
    mkdirSync(join(root, 'skills/tides/tests'))
    symlinkSync(join(root, '../SKILL.md'), join(root, 'skills/tides/tests/out'))
    const { cases, problems } = read()
    expect(cases[0].fixtures[0].files).toHaveLength(fault ? 0 : 1)
    expect(problems).toMatchObject(fault ? [{ message: expect.stringContaining(fault) }] : [])
  })
})
