// Cases under names and in formats that Skillwalk was never told of.
import { describe, expect, test } from 'vitest'
import { brief, editable, readFiles } from '../../support/cases.js'
import { workbook } from '../../support/workbook.js'

const json = JSON.stringify
const [YES, NO] = ['When is low water?', 'Why does the moon wane?']
const BOTH = [
  ['trigger', YES],
  ['no-trigger', NO],
]
const labelled = (key) => [
  { [key]: YES, should_trigger: true },
  { [key]: NO, should_trigger: false },
]
const lines = (items) => items.map((item) => `${json(item)}\n`).join('')
const faults = ({ problems }) => problems.filter(({ isNote }) => !isNote)
const asked = ({ expectations }) => expectations.map(({ kind, value }) => `${kind} ${value}`)

const EDITABLE = Object.entries({
  'evals/triggering.json': json({ skill_name: 'tides', prompts: labelled('text') }),
  'evals/studio.json': json({ skills: ['tides'], expects: labelled('query') }),
  'evals/near.json': json({ should_trigger: [YES], near_neighbor: [NO] }),
  'evals/signs.yaml': `routing:\n  positive_examples: [${YES}]\n  negative_examples:\n    - utterance: ${NO}\n`,
  'evals/suites.json': json({
    suites: [
      { name: 'a', cases: [{ user_message: YES }] },
      { should_trigger: false, cases: [{ user_message: NO }] },
    ],
  }),
  'evals/by-id.yaml': `cases:\n  low: {prompt: "${YES}"}\n  moon: {prompt: "${NO}", should_trigger: false}\n`,
  'evals/by-skill.json': json({ moon: [{ query: 'Not ours?' }], tides: labelled('query') }),
  'evals/chat.json': json([{ messages: [{ role: 'user', content: YES }] }, { turns: [NO], should_fire: false }]),
  'evals/set.jsonl': lines(labelled('query')),
  'evals/lines.json': lines(labelled('prompt')),
  'evals/set.csv': `utterance,should_trigger\n${YES},yes\n${NO},no\n`,
  'promptfooconfig.yaml': `prompts: ['{{ ask }}']\ntests:\n  - vars: {ask: "${YES}"}\n  - vars: {ask: "${NO}"}\n    assert: [{type: not-skill-used, value: tides}]\n`,
})

test.each(EDITABLE)('%s is read by its shape, and its cases are edited in place', (path, text) => {
  const skill = editable({ [path]: text })
  expect([brief(skill.read()), faults(skill.read())]).toEqual([BOTH, []])
  skill.change(0, { prompt: 'When is high water?' })
  expect(skill.text().replaceAll('"', '')).toBe(text.replace('low water', 'high water').replaceAll('"', ''))
  skill.relabel('trigger', [1])
  expect(brief(skill.read())).toEqual([
    ['trigger', 'When is high water?'],
    ['trigger', NO],
  ])
  skill.remove(0)
  expect(brief(skill.read())).toEqual([['trigger', NO]])
})

test.each(
  [
    {
      'evals/should_trigger.json': json([YES]),
      'evals/z/evals/should_not_trigger.jsonl': lines([{ query: NO }]),
    },
    {
      'TEST_PROMPTS.md': `## Quick\n| # | Prompt | Expected |\n|-|-|-|\n| 1 | "${YES}" | A time |\n| 2 | ${NO} | Should not trigger |`,
    },
    { 'tests/prompts/low.txt': `${YES}\n`, 'tests/prompts/negative/moon.txt': NO },
    {
      'tests/scenarios.md': `# Mine\n## Low\n**Prompt:** "${YES}"\n\n## Moon\n### Prompt\n> ${NO}\n\n### Expected\nThe skill should not trigger.\n`,
    },
    {
      'tests/用例.xlsx': workbook({
        封面: [['潮汐']],
        用例: [['潮汐用例'], [], ['编号', '用户输入', '是否触发'], [1, YES, true], [2, NO, '否']],
      }),
    },
    { 'evals/set.xlsx': workbook({ 'Should trigger': [['Prompt'], [YES]], 'Should not trigger': [['Prompt'], [NO]] }) },
  ].map((files) => [Object.keys(files)[0], files]),
)('%s is read', (_, files) => {
  const read = readFiles(files)
  expect([brief(read), faults(read)]).toEqual([BOTH, []])
})

test('a task keeps its criteria, a scenario its list, and a conversation its later turns', () => {
  const { cases } = readFiles({
    'evals/chat.json': json([
      {
        messages: [
          { role: 'user', content: YES },
          { role: 'user', content: 'In feet?' },
        ],
      },
    ]),
    'evals/one/task.md': 'Plan a launch.',
    'evals/one/criteria.json': json({ checklist: [{ name: 'Zone', description: 'Names the zone', max_score: 5 }] }),
    'evals/scenarios.md':
      '## Slack\n**Prompt:**\n```\nSlack water?\n# today\n```\n**Expected behavior:**\n- Gives a time\n- Is short\n',
  })
  expect(cases.map((each) => [each.prompt, ...(each.followUps ?? []), ...asked(each)])).toEqual([
    [YES, 'In feet?'],
    ['Plan a launch.', 'checklist Names the zone'],
    ['Slack water?\n# today', 'checklist Gives a time', 'checklist Is short'],
  ])
})

test('a workbook gives row numbers, warns of merged labels, and is never written', () => {
  const skill = editable({
    'evals/set.xlsx': workbook({ A: [['prompt', 'should_trigger'], [], [NO, false], [YES, '']] }),
  })
  expect(skill.read()).toMatchObject({
    cases: [{ source: { line: 3 } }, {}],
    problems: [{ line: 4, message: expect.stringContaining('merged') }],
  })
  expect(() => skill.change(0, { prompt: 'B' })).toThrow('does not write')
})

test.each([
  ['evals/set.jsonl', `${json({ query: YES })}\n{"query": \n${json({ query: NO })}\n`, 2, 'This line was skipped', 2],
  ['evals/set.xlsx', 'PK', 1, 'cannot be read as a workbook', 0],
  ['tests/cases.xls', 'x', 1, 'does not read .xls', 0],
  ['tests/test_cases.md', '## Ideas\n- A', 1, 'no list under', 0],
  [
    'promptfooconfig.yaml',
    'prompts: ["{{a}}"]\ntests: file://make.py:tests',
    2,
    'does not run code or download files',
    0,
  ],
])('%s is a problem where it cannot be read', (file, text, line, message, count) => {
  const read = readFiles({ [file]: text })
  expect([read.cases.length, faults(read)]).toEqual([
    count,
    [{ file, line, message: expect.stringContaining(message) }],
  ])
})

test('a map of expectations is judged where it can be, and ticked where it cannot', () => {
  const expected = { output_contains_any: ['a', 'b'], behavior: { max_tool_calls: 5 }, files: ['out.md'] }
  const [each] = readFiles({ 'evals/tasks/a.yaml': json({ inputs: { prompt: YES }, expected }) }).cases
  expect([asked(each), each.fixtures]).toEqual([
    ['matches /a|b/i', 'max_tool_calls 5', 'checklist Files: out.md'],
    undefined,
  ])
})

test('the results of a run are no cases', () => {
  const results = [{ query: YES, should_trigger: true, trigger_rate: 1, pass: true }]
  const read = readFiles({ 'evals/last.json': json({ results }), 'evals/first.json': json(results) })
  expect([read.cases, faults(read)]).toEqual([[], []])
})

describe('a typed assertion', () => {
  const read = (key, assertion) =>
    readFiles({ 'evals/eval.yaml': json({ scenarios: [{ prompt: YES, [key]: [assertion] }] }) })

  test.each([
    ['assertions', { type: 'output_contains', value: 'GMT' }, 'contains GMT'],
    ['assertions', { type: 'output_not_matches', pattern: 'moon' }, 'not_matches /moon/i'],
    ['assertions', { type: 'file_exists', path: 'a.md' }, 'file_exists a.md'],
    ['assertions', { type: 'file_not_exists', path: 'a.md' }, 'file_not_exists a.md'],
    ['assertions', { type: 'file-does-not-exist', path: 'a.md' }, 'file_not_exists a.md'],
    ['assertions', { type: 'file_unchanged', path: 'a.md' }, 'file_unchanged a.md'],
    [
      'graders',
      { type: 'file', config: { must_exist: ['a'], must_not_exist: ['b'] } },
      'file_exists a',
      'file_not_exists b',
    ],
    ['assertions', { not_contains: 'moon' }, 'not_contains moon'],
    ['assert', { type: 'contains', value: 'a.b' }, 'matches /a\\.b/'],
    ['assert', { type: 'icontains-any', value: ['a', 'b'] }, 'matches /a|b/i'],
    ['assert', { type: 'not-icontains', value: 'a' }, 'not_contains a'],
    ['assert', { type: 'is-json' }, 'json true'],
    ['assert', { type: 'latency', threshold: 1500 }, 'max_seconds 1.5'],
    ['assert', { type: 'llm-rubric', value: 'Is kind' }, 'checklist Is kind'],
    ['graders', { type: 'output-contains', config: { substring: 'A', case_sensitive: true } }, 'matches /A/'],
    [
      'graders',
      { type: 'text', config: { contains: ['a'], regex_not_match: ['(?i)b'] } },
      'contains a',
      'not_matches (?i)b',
    ],
    ['graders', { type: 'behavior', config: { max_tool_calls: 4 } }, 'max_tool_calls 4'],
    ['graders', { type: 'prompt', config: { prompt: 'Is kind', model: 'x' } }, 'checklist Is kind'],
    ['must_not_contain', 'moon', 'not_contains moon'],
    ['must_include', 'a table of times', 'checklist Must include: a table of times'],
  ])('under %s, %j means the same here', (key, assertion, ...wanted) => {
    const { cases, problems } = read(key, assertion)
    expect([asked(cases[0]), problems]).toEqual([wanted, []])
  })

  test.each([
    ['assert', { type: 'javascript', value: 'output.length < 9' }, 'javascript: output.length < 9'],
    ['assert', { type: 'contains', value: 'a', transform: 'output.b' }, 'contains: a; transform: output.b'],
    ['assert', { type: 'not-contains-all', value: ['a', 'b'] }, 'not contains all: a, b'],
    ['assertions', { type: 'regex', pattern: '\\Aa' }, 'regex: pattern: \\Aa'],
    ['graders', { type: 'file', config: { must_exist: ['a'], max_size: 9 } }, 'file: must exist: a; max size: 9'],
  ])('under %s, %j is left to the tester, with a note', (key, assertion, item) => {
    const { cases, problems } = read(key, assertion)
    expect([asked(cases[0]), problems]).toMatchObject([
      [`checklist ${item}`],
      [{ isNote: true, message: expect.stringContaining('to tick') }],
    ])
  })

  test.each([
    [{ required_skills: ['tides'], mode: 'any_order' }, 'trigger'],
    [{ required_skills: ['moon', 'tides'], mode: 'in_order' }, 'trigger', 'skill_order moon > tides'],
    [{ forbidden_skills: ['tides'] }, 'no-trigger'],
    [{ required: ['moon'], disallowed: ['tides'] }, 'no-trigger', 'skill_triggered moon'],
    [{ required: ['tides', 'moon'] }, 'trigger', 'checklist Also uses the skill moon'],
  ])('on skills, %j gives the label', (config, label, ...wanted) => {
    const [each] = read('graders', { type: 'skill_invocation', config }).cases
    expect([each.expect, each.isAssumed, asked(each)]).toEqual([label, undefined, wanted])
  })

  test('stays as it is while the items around it are edited, and is not changed from here', () => {
    const text = 'tests:\n  - prompt: A\n    assertions:\n      - {type: contains, value: GMT}\n      - Is short\n'
    const skill = editable({ 'evals/eval.yaml': text })
    const [typed, item] = [{ kind: 'contains', value: 'GMT' }, (value) => ({ kind: 'checklist', value })]
    skill.change(0, { expectations: [typed, item('Is long'), item('Is kind')] })
    expect(skill.text()).toBe(`${text.replace('short', 'long')}      - Is kind\n`)
    expect(() => skill.change(0, { expectations: [item('Is long')] })).toThrow('cannot store this change')
  })
})

test('a file of settings gives its template and its assertions to the tests that it names', () => {
  const read = readFiles({
    'evals/eval.yaml': 'graders: [{type: text, config: {contains: [GMT]}}]\ntasks: [tasks/*.yaml]',
    'evals/tasks/low.yaml': `inputs: {prompt: "${YES}"}`,
    'promptfooconfig.yaml':
      'prompts: ["Tides at {{port}}?"]\ndefaultTest: {assert: [{type: is-json}]}\ntests: file://tests/ports.yaml',
    'tests/ports.yaml': '- vars: {port: Hull}\n  assert: [{type: icontains, value: Hull}]',
    'tests/more.csv': 'question,__expected\nSlack water?,icontains: slack',
  })
  expect([read.cases.map((each) => [each.prompt, ...asked(each)]), read.problems]).toEqual([
    [
      [YES, 'contains GMT'],
      ['Slack water?', 'contains slack'],
      ['Tides at Hull?', 'contains Hull', 'json true'],
    ],
    [],
  ])
})

describe.each([
  [
    'evals/odd.json',
    json({
      rows: [
        { a: YES, b: 'A time', c: 'yes' },
        { a: NO, b: 'No tides', c: 'no' },
      ],
    }),
  ],
  ['evals/odd.csv', `a,b,c\n${YES},A time,yes\n${NO},No tides,no\n`],
  [
    'evals/odd.xlsx',
    workbook({
      A: [
        ['a', 'b', 'c'],
        [YES, 'A time', 'yes'],
        [NO, 'No tides', 'no'],
      ],
    }),
  ],
])('%s, whose names say nothing,', (file, text) => {
  const SETTINGS = '# Ours\nkind: capability # why\n'
  const open = () => editable({ 'skillwalk.yaml': SETTINGS, [file]: text })

  test('is a problem that offers its fields, and is read once they are pointed at', () => {
    const skill = open()
    expect(faults(skill.read())).toMatchObject([
      { file, fields: [{ name: 'a', sample: YES }, { name: 'b' }, { name: 'c' }] },
    ])
    skill.apply((edit) => edit.pointAt(file, { prompt: 'a', expected_result: 'b', should_trigger: 'c' }))
    const read = skill.read()
    expect([brief(read), read.cases[0].expectedResult, read.problems]).toEqual([BOTH, 'A time', []])
    expect(skill.text()).toBe(
      `${SETTINGS}case_files:\n  ${file}:\n    prompt: a\n    expected_result: b\n    should_trigger: c\n`,
    )
  })

  test('is left alone once it is said to hold no cases', () => {
    const skill = open()
    skill.apply((edit) => edit.pointAt(file, false))
    expect(skill.read()).toMatchObject({ cases: [], problems: [], files: [] })
  })
})

test.each([
  [{ type: 'skill_triggered', value: true }, 'trigger', []],
  [{ type: 'skill_invoked', expected: false }, 'no-trigger', []],
  [{ type: 'skill_not_triggered' }, 'no-trigger', []],
  [{ type: 'not_contains', text: 'high water' }, 'trigger', ['not_contains high water']],
  [{ type: 'contains', text: 'Mentions tides' }, 'trigger', ['checklist Mentions tides']],
  [{ type: 'contains', path: 'out.txt' }, 'trigger', ['checklist contains: path: out.txt']],
  [{ type: 'contains', text: 'Says why', expected: false }, 'trigger', ['checklist Says why']],
  [{ type: 'contains', value: '{{port}}' }, 'trigger', ['checklist contains: {{port}}'], 'assert'],
  [{ type: 'equals', value: 'file://a.txt' }, 'trigger', ['checklist equals: file://a.txt'], 'assert'],
  [{ type: 'icontains-all', value: 'low, high' }, 'trigger', ['contains low', 'contains high'], 'assert'],
])('%j keeps its meaning', (assertion, label, expectations, key = 'assertions') => {
  const [each] = readFiles({ 'evals/evals.json': json([{ prompt: YES, [key]: [assertion] }]) }).cases
  expect([each.expect, asked(each)]).toEqual([label, expectations])
})

const saying = (key, yes, no) =>
  json([
    { query: YES, [key]: yes },
    { query: NO, [key]: no },
  ])

test.each([
  ['evals/set.json', saying('should_use', true, false)],
  ['evals/set.json', saying('should_match', true, false)],
  ['evals/set.json', saying('expected', { triggered: true }, { triggered: false })],
  ['evals/triggers.json', saying('label', 'positive', 'negative')],
  ['evals/triggers.json', saying('expected', true, false)],
  ['evals/routing.csv', `text,label\n${YES},1\n${NO},0\n`],
  ['evals/set.json', json({ trigger: [YES], no_trigger: [NO] })],
  ['evals/set.json', json({ should_trigger: [{ prompt: YES }], off_topic: [{ prompt: NO }] })],
])('the labels of %s are known by their shape, and can be changed: %s', (path, text) => {
  const skill = editable({ [path]: text })
  expect([brief(skill.read()), skill.read().cases.flatMap(asked), skill.read().problems]).toEqual([BOTH, [], []])
  skill.relabel('trigger', [1])
  expect([skill.read().cases.map((each) => each.expect), faults(skill.read())]).toEqual([['trigger', 'trigger'], []])
})

test('outside a file about triggering, `expected: false` is the answer', () => {
  const { cases } = readFiles({ 'evals/set.json': saying('expected', true, false) })
  expect(cases[1]).toMatchObject({ expect: 'trigger', expectedResult: 'false' })
})

test('a sentence under `pass` makes no case a result', () => {
  expect(readFiles({ 'evals/set.json': saying('pass', 'Gives a time', 'Gives none') }).cases).toHaveLength(2)
})

test.each([
  ['evals/queries.txt', `${YES}\n${NO}\n`],
  ['evals/triggers.json', json({ [YES]: true, [NO]: false })],
])('%s is a problem if it cannot be read', (path, text) => {
  expect(faults(readFiles({ [path]: text }))).toMatchObject([{ file: path }])
})

test('a rubric is no problem, and records that the skill uses stay its own', () => {
  const records = json([{ name: 'flood', description: 'Fires when the water rises' }])
  const read = readFiles({
    'SKILL.md': '---\nname: tides\ndescription: Tides.\n---\nLook up the event in `triggers.json`.\n',
    'triggers.json': records,
    'evals/rubric.json': records,
  })
  expect([faults(read), read.files]).toEqual([[], []])
})

test('a word that may be a label or an answer is a problem, and a ban on the skill tool is a label', () => {
  const cases = [
    { prompt: 'a', expect: 'should not fire' },
    { prompt: 'b', expect: 'skip' },
    { prompt: 'c', tool_not_used: 'Skill' },
  ]
  const read = readFiles({ 'evals/evals.json': JSON.stringify({ evals: cases }) })
  expect(read.cases.map((each) => each.expect)).toEqual(['no-trigger', 'trigger', 'no-trigger'])
  expect(read.problems).toMatchObject([{ message: expect.stringContaining('`expect: skip` was read as the answer') }])
})

test('an assertion on a reply that promptfoo transforms first is left to the tester', () => {
  const { cases } = readFiles({
    'promptfooconfig.yaml': `prompts: ['{{ask}}']
defaultTest: { options: { transform: output.toUpperCase() } }
tests:
  - { vars: { ask: When? }, assert: [{ type: icontains, value: LOW }] }`,
  })
  expect(cases[0].expectations).toEqual([{ kind: 'checklist', value: 'After `output.toUpperCase()`, contains: LOW' }])
})

test('a ban whose text may be its value or its description says that it is left to the tester', () => {
  const assertions = [{ type: 'not_contains', text: 'I am sorry, but I can only guess' }]
  const { problems } = readFiles({ 'evals/evals.json': JSON.stringify({ evals: [{ prompt: 'a', assertions }] }) })
  expect(problems).toMatchObject([{ isNote: true, message: expect.stringContaining('`not_contains`') }])
})
