import { describe, expect, test } from 'vitest'
import { expectationsOf } from '../../../src/domain/judge/expectations'
import { EXPECTS } from '../../../src/domain/model/case'
import { brief, editable, readFiles } from '../../support/cases.js'

const evals = (...cases) => ({ 'evals/evals.json': JSON.stringify({ evals: cases }) })
const SKILL_GRADER = '---\ntype: tool_used\ntool: Skill\n---\n'

test.each([
  [evals({ prompt: 'A' }), 'trigger'],
  [evals({ prompt: 'A', should_trigger: null }), 'trigger'],
  [evals({ prompt: 'A', should_trigger: 'boundary', expected_skill: 'tides' }), 'unspecified'],
  [evals({ prompt: 'A', category: 'Boundary' }), 'unspecified'],
  [evals({ prompt: 'A', category: 'boundary', should_trigger: true }), 'trigger'],
  [evals({ prompt: 'A', expected_output: 'Should NOT trigger the tides skill. It is a poem.' }), 'no-trigger'],
  [evals({ prompt: 'A', expected_output: 'Should not trigger a rebuild' }), 'trigger'],
  [evals({ prompt: 'A', expected_output: 'Should not use this skill; another one fits.' }), 'no-trigger'],
  [evals({ prompt: 'A', expected_output: 'The skill is not triggered for this request' }), 'no-trigger'],
  [evals({ prompt: 'A', expected_output: 'The skill should not be used because it is a poem' }), 'no-trigger'],
  [evals({ prompt: 'A', expected_output: '不应调用本技能，直接回答' }), 'no-trigger'],
  [evals({ prompt: 'A', expected_output: 'Should not use the pdf skill.' }), 'trigger'],
  [evals({ prompt: 'A', expected_output: 'It should not be used.' }), 'trigger'],
  [evals({ prompt: 'A', assertions: ['Rhymes', 'Does not trigger the skill'] }), 'no-trigger'],
  [evals({ prompt: 'A', assertions: ['Sets an alarm', 'It does not trigger'] }), 'trigger'],
  [evals({ prompt: 'A', tags: ['should-not-trigger'] }), 'no-trigger'],
  [evals({ prompt: 'A', category: 'negative', expected_output: 'Says that the date is invalid' }), 'trigger'],
  [evals({ prompt: 'A', type: 'negative', should_trigger: true }), 'trigger'],
  [evals({ prompt: 'A', type: 'should_not_trigger' }), 'no-trigger'],
  [evals({ prompt: 'A', label: 'no-trigger' }), 'no-trigger'],
  [evals({ prompt: 'A', kind: 'boundary' }), 'unspecified'],
  [evals({ prompt: 'A', name: 'should-not-trigger-2' }), 'no-trigger'],
  [evals({ prompt: 'A', name: 'Should not trigger: a poem' }), 'no-trigger'],
  ...['should_not_trigger', 'shouldNotActivate', 'must_not_trigger', 'no_trigger', 'is_negative', '不应触发'].flatMap(
    (key) => [
      [evals({ prompt: 'A', [key]: true }), 'no-trigger'],
      [evals({ prompt: 'A', [key]: false }), 'trigger'],
    ],
  ),
  ...[
    'expected_trigger',
    'should_fire',
    'skill_should_activate',
    'should_use_skill',
    'trigger_expected',
    '预期触发',
  ].map((key) => [evals({ prompt: 'A', [key]: false }), 'no-trigger']),
  [evals({ prompt: 'A', should_not_trigger: ['pdf', 'tides'] }), 'no-trigger'],
  [evals({ prompt: 'A', should_trigger: 'tides' }), 'trigger'],
  [{ 'evals/prompts.csv': 'prompt,should_not_trigger\nA,yes' }, 'no-trigger'],
  ...[
    ...['Should NOT trigger tides', 'Should not invoke `tides`; it is a poem', 'tides should not be triggered.'],
    ...[
      'This is a poem. The Tides skill does not activate for poems.',
      'The agent never loads /tides',
      '不应触发 tides',
    ],
    ...['这是写诗，不应调用 tides 技能', 'Skill should NOT activate for general poetry'],
  ].map((said) => [evals({ prompt: 'A', expected_output: said }), 'no-trigger']),
  ...[
    ...['Should NOT trigger tides-pro', 'Should not trigger the pdf skill', 'Should not trigger on weekends'],
    ...['Sets an alarm. It should not trigger.', 'Should not use tides from last year', '不应触发告警'],
  ].map((said) => [evals({ prompt: 'A', expected_output: said }), 'trigger']),
  [evals({ prompt: 'A', assertions: ['Does NOT activate tides'] }), 'no-trigger'],
  [evals({ prompt: 'A (should not trigger tides)' }), 'no-trigger'],
  [evals({ prompt: 'A', category: '边界场景' }), 'unspecified'],
  [evals({ prompt: 'A', should_activate: false }), 'no-trigger'],
  [evals({ prompt: 'A (should not trigger)' }), 'no-trigger'],
  [{ 'cases.yaml': '- prompt: A' }, 'trigger'],
  [{ 'cases.yaml': '- {prompt: A, should_trigger: boundary, skill_triggered: tides}' }, 'unspecified'],
  [{ 'evals/prompts.csv': 'prompt\nA' }, 'trigger'],
  [{ 'evals/prompts.csv': '用户输入,是否触发\nA,' }, 'trigger'],
  [{ 'evals/prompts.csv': '用户输入,是否触发\nA,边界' }, 'unspecified'],
  [{ 'evals/triggers.json': '{"should_trigger": [], "boundary": ["A"]}' }, 'unspecified'],
  [{ 'evals/a/prompt.md': 'A' }, 'trigger'],
  [{ 'evals/a/prompt.md': '---\ntags: [boundary]\n---\nA' }, 'unspecified'],
  [{ 'golden_cases.md': '- A' }, 'trigger'],
  // A copy's label counts for a case that has none, whichever is read first.
  [{ ...evals({ prompt: 'A' }), 'manual_cases.md': '## Boundary\n- A' }, 'unspecified'],
  [{ ...evals({ prompt: 'A' }), 'evals/set.json': '[{"query": "A", "should_trigger": false}]' }, 'no-trigger'],
  [{ ...evals({ prompt: 'A' }), 'golden_cases.md': '## Boundary\n- A' }, 'trigger'],
])('%j is a case of the kind %s', (files, kind) => {
  const read = readFiles(files)
  expect([brief(read), read.problems]).toEqual([[[kind, 'A']], []])
})

test('a case of the type negative should not trigger, and a note says how to say otherwise', () => {
  const read = readFiles(
    evals({ prompt: 'A', type: 'negative' }, { prompt: 'B', tags: ['反例'] }, { prompt: 'C', label: 'negative' }),
  )
  expect(brief(read).map(([kind]) => kind)).toEqual(['no-trigger', 'no-trigger', 'trigger'])
  expect(read.problems.filter(({ message }) => /tests bad input/.test(message))).toMatchObject([{ isNote: true }])
})

test.each([
  ['use-cases.json', '[{"title": "Ferry", "prompt": "A"}]', '', 0, 0],
  ['examples.json', '[{"input": "A", "expected_output": "a"}]', 'Read examples.json.', 0, 1],
  ['examples.json', '[{"input": "A", "expected_output": "a"}]', '', 1, 0],
  ['examples.json', '[{"input": "A", "should_trigger": true}]', 'Read examples.json.', 1, 0],
  ['test_cases.json', '[{"prompt": "A"}]', 'Read test_cases.json.', 1, 0],
])('%s with %s, where the skill says “%s”, gives %i cases and %i notes', (path, text, said, cases, notes) => {
  const read = readFiles({ [path]: text, 'references/how.md': said })
  expect([read.cases.length, read.problems.length]).toEqual([cases, notes])
})

describe('an expectation in prose', () => {
  const asked = (files) =>
    readFiles(files).cases.map((each) => [each.prompt, ...expectationsOf(each).map(({ value }) => value)])

  test.each([
    ['-50 元（应报错）', '-50 元', '应报错'],
    ['-50 元（应报错）。', '-50 元', '应报错'],
    ['Strand him (at night) (should refuse)', 'Strand him (at night)', 'should refuse'],
    ['31 February → expect an error', '31 February', 'expect an error'],
    ['100 元转大写（应输出：壹佰元整）', '100 元转大写', '应输出：壹佰元整'],
    ['Tides for 900 days (should explain the limit)', 'Tides for 900 days', 'should explain the limit'],
    ['Low water? (should be in metres)', 'Low water? (should be in metres)', 'should be in metres'],
    ['写个校验函数（应该拒绝空字符串）', '写个校验函数（应该拒绝空字符串）', '应该拒绝空字符串'],
    ['写个脚本 → 应输出 JSON', '写个脚本 → 应输出 JSON', '应输出 JSON'],
    ['查日本的数据（预期寿命）'],
    ['Sum it up (must be under 100 words)'],
    ['Work it out (expected value)'],
    ['It fails (expected: 3 but got 4)'],
    ['写个预案（应对措施）'],
    ['Low water (in metres)'],
    ['USD → CNY'],
    ['写个方案（应用场景）'],
    ['Low water? (should trigger)', 'Low water?'],
  ])('%s, in any format', (written, ...wanted) => {
    for (const files of [
      { 'manual_cases.md': `## Should trigger\n- ${written}` },
      evals({ prompt: written }),
      { 'evals/prompts.csv': `prompt\n${written}` },
      { 'evals/a/prompt.md': written },
    ])
      expect(asked(files)).toEqual([wanted.length > 0 ? wanted : [written]])
  })

  test('follows the checklist, once, and a request’s own "should" stays in a field for the prompt', () => {
    const prompt = 'Write a validator (should reject empty names)'
    const cases = [
      { prompt, expected_output: 'Works', assertions: ['Is short'] },
      { prompt: 'B', expected_output: 'Works', assertions: ['Works'] },
      { prompt: '写个函数（应报错时返回 None）' },
    ]
    expect(asked(evals(...cases))).toEqual([
      [prompt, 'Is short', 'should reject empty names; Works'],
      ['B', 'Works'],
      ['写个函数（应报错时返回 None）', '应报错时返回 None'],
    ])
  })

  test('outlasts a rewording of the prompt that held it', () => {
    const skill = editable({ 'cases.yaml': '- prompt: A（应报错）\n' })
    skill.change(0, { prompt: 'B' })
    expect(skill.text()).toBe('- prompt: B\n  expected_result: 应报错\n')
  })
})

describe('relabelling', () => {
  const FILES = {
    'manual_cases.md': '## Should trigger\n\n* [x] 用户说：A（应报错）\n  - Tags: a\n* B\n* C <!-- why -->\n',
    'tests/manual_cases.md': '## Should trigger\n\n| Prompt |\n| :-- |\n| A |\n| B |\n| C |\n',
    'golden_cases.md': '- A\n- B\n- C\n',
    'cases.yaml': '- prompt: A # why\n- {prompt: B}\n- prompt: C\n  should_trigger: yes\n',
    'evals/evals.json': '[{"prompt": "A", "weight": 2}, {"prompt": "B"}, {"prompt": "C", "expected_skill": "tides"}]',
    'evals/prompts.csv': '编号;用户输入\r\n1;"A"\r\n2;B\r\n3;C\r\n',
    'evals/triggers.yaml': 'should_trigger_prompts:\n  - prompt: A # why\n    confidence: high\n  - B\n  - C\n',
    'evals/triggers.json': '{"triggers": {"should_trigger": ["A", "B", {"prompt": "C"}]}}',
  }
  const AS_BOUNDARY = {
    'manual_cases.md':
      '## Should trigger\n\n* B\n\n## Boundary\n\n* [x] 用户说：A（应报错）\n  - Tags: a\n* C <!-- why -->\n',
    'tests/manual_cases.md':
      '## Should trigger\n\n| Prompt | should_trigger |\n| :-- | --- |\n| A | boundary |\n| B | |\n| C | boundary |\n',
    'golden_cases.md': '- B\n\n## Boundary\n\n- A\n- C\n',
    'cases.yaml':
      '- prompt: A # why\n  should_trigger: boundary\n- {prompt: B}\n- prompt: C\n  should_trigger: boundary\n',
    'evals/evals.json':
      '[{"prompt": "A", "weight": 2, "should_trigger": "boundary"}, {"prompt": "B"}, {"prompt": "C", "expected_skill": "tides", "should_trigger": "boundary"}]',
    'evals/prompts.csv': '编号;用户输入;是否触发\r\n1;"A";边界\r\n2;B;\r\n3;C;边界\r\n',
    'evals/triggers.yaml':
      'should_trigger_prompts:\n  - B\nboundary_prompts:\n  - prompt: A # why\n    confidence: high\n  - C\n',
    'evals/triggers.json': '{"triggers": {"should_trigger": ["B"], "boundary": ["A", {"prompt": "C"}]}}',
  }

  test.each(Object.keys(FILES))('writes only the label in %s, and is undone in one step', (path) => {
    const skill = editable({ [path]: FILES[path] })
    skill.relabel('unspecified', [0, 2])
    expect(skill.text()).toBe(AS_BOUNDARY[path])
    skill.editor.undo()
    expect(skill.text()).toBe(FILES[path])
  })

  const FOLDERS = {
    'evals/a/prompt.md': 'A',
    'evals/b/prompt.md': 'B',
    'evals/b/graders/loaded.md': SKILL_GRADER,
    'evals/c/case.yaml':
      'name: c\nexecution:\n  prompt: C\ngraders:\n  - {type: tool_used, tool: Skill}\n  - {type: llm, criteria: Short}\n',
  }
  const COPIES = {
    ...evals({ id: 1, prompt: 'A' }, { prompt: 'B' }, { prompt: 'C' }),
    ...FOLDERS,
    'golden_cases.md': '## Boundary\n- A',
  }

  const DENIALS = [
    evals({ prompt: 'A', should_not_trigger: true }, { prompt: 'B' }, { prompt: 'C', type: 'negative' }),
    { 'evals/prompts.csv': 'prompt,不应触发\nA,是\nB,否\n' },
  ]

  test.each([...Object.entries(FILES).map(([path, text]) => ({ [path]: text })), FOLDERS, COPIES, ...DENIALS])(
    'takes cases from each kind to each other, all at once and singly, and keeps their ids: %#',
    (files) => {
      const skill = editable(files)
      const ids = skill.read().cases.map(({ id }) => id)
      const expectAll = (kind) => {
        const { cases, problems } = skill.read()
        expect(cases.map((each) => [each.id, each.expect]).sort()).toEqual(ids.map((id) => [id, kind]).sort())
        expect(problems.filter(({ isNote }) => !isNote)).toEqual([])
      }
      for (const kind of [...EXPECTS, 'no-trigger', 'trigger', 'unspecified', 'trigger']) {
        skill.relabel(kind)
        expectAll(kind)
      }
      expect(skill.read().cases.filter(({ isAssumed }) => isAssumed)).toEqual([])
      skill.editor.undo()
      for (const kind of ['no-trigger', 'unspecified', 'trigger']) {
        for (const id of ids)
          skill.change(
            skill.read().cases.findIndex((each) => each.id === id),
            { expect: kind },
          )
        expectAll(kind)
      }
    },
  )

  test('one case gives a table the column that it lacks', () => {
    const skill = editable({ 'evals/prompts.csv': 'prompt\nA\nB\n' })
    skill.change(1, { expect: 'no-trigger', prompt: 'C' })
    expect(skill.text()).toBe('prompt,should_trigger\nA,\nC,false\n')
  })
})
