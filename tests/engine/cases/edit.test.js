import * as fc from 'fast-check'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { differingFields, fieldsOf } from '../../../src/domain/judge/case-fields'
import { tidied } from '../../../src/engine/cases/edit'
import { ANY_FIELDS, anyExpect, anyText, brief, editable } from '../../support/cases.js'

/** Three cases each. Every line of the second, and no other, has `two` in it or lies between two that do. */
const FILES = {
  'manual_cases.md':
    '# Mine\n\n## Should trigger\n\n<!-- keep -->\n* [x] User says: "one"\n* [ ] 用户说：two（应报错）\n  - Tags: two\n* three\n\n## Should not trigger\n\n## Boundary\n',
  'tests/manual_cases.md':
    '## Should trigger\n\n| # | Prompt | Expected | Tags |\n|---|---|---|---|\n| 1 | one   | a \\| b | |\n| 2 | two | | |\n|3|three|||\n',
  'cases.yaml':
    "# Mine\ncases:\n  - {prompt: one,   should_trigger: yes}  # keep\n\n  - request: 'two'\n    should_trigger: true\n    expected:\n      contains: [a, b]\n      checklist:\n        - two\n\n  # Last\n  -   prompt:   three\n      should_trigger: true\n",
  'tests/flow.yaml':
    '- prompt: one\n  should_trigger: true\n- { prompt: two, should_trigger: true }\n- prompt: |\n    three\n  should_trigger: true',
  'evals/evals.json':
    '{\n\t"evals": [\n\t\t{"prompt": "one", "should_trigger": true},\n\t\t{ "id": "two",\n\t\t\t"question": "two",\n\t\t\t"expected_skill": "tides",\n\t\t\t"category": "a",\n\t\t\t"assertions": [{"id": "a", "text": "x"}, "y"],\n\t\t\t"success_criteria": ["two"] },\n\t\t// keep\n\t\t{"prompt": "three", "should_trigger": true}\n\t]\n}\n',
  'evals/prompts.csv':
    'Mine;;;\nprompt;should_trigger;tags;expected_outcome\n"one";TRUE;;"a\nb"\ntwo;yes;;\n;;;\nthree;1;;\n',
}
const COLUMNS = ['prompt', 'tags', 'expectedResult']
const HOLDS = {
  'manual_cases.md': [...COLUMNS, 'note'],
  'tests/manual_cases.md': COLUMNS,
  'evals/prompts.csv': [...COLUMNS, 'expect'],
}
const SAVED = { LF: (text) => text, 'BOM and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` }

describe.each(Object.keys(FILES))('%s', (path) => {
  test.each(Object.keys(SAVED))('editing one case changes no other line: %s', async (saved) => {
    const before = SAVED[saved](FILES[path])
    const lines = before.split(/(?<=\n)/)
    const head = lines
      .slice(
        0,
        lines.findIndex((line) => line.includes('two')),
      )
      .join('')
    const tail = lines.slice(lines.findLastIndex((line) => line.includes('two')) + 1).join('')
    const keys = HOLDS[path] ?? Object.keys(ANY_FIELDS)
    const change = fc.record(Object.fromEntries(keys.map((key) => [key, ANY_FIELDS[key]])), { requiredKeys: [] })
    const property = fc.property(change, (fields) => {
      const skill = editable({ [path]: before })
      const wanted = tidied({ ...fieldsOf(skill.read().cases[1]), ...fields })
      skill.change(1, fields, path.includes('tests/manual'))
      const { cases, problems } = skill.read()
      expect(problems).toEqual([])
      expect(differingFields(fieldsOf(cases.find(({ prompt }) => prompt === wanted.prompt)), wanted)).toEqual([])
      expect(cases).toHaveLength(3)
      const after = skill.text()
      expect([after.slice(0, head.length), after.slice(-tail.length)]).toEqual([head, tail])
    })
    await fc.assert(property, { seed: 5, numRuns: 150 })
  })

  test.each([0, 1, 2])(
    'deleting case %i leaves the others and the comments, and Undo gives back every byte',
    (index) => {
      const before = SAVED['BOM and CRLF'](FILES[path])
      const skill = editable({ [path]: before })
      skill.remove(index)
      expect(skill.read().cases.map(({ prompt }) => prompt)).toEqual(['one', 'two', 'three'].toSpliced(index, 1))
      expect(skill.text().match(/Mine|<!-- keep|\/\/ keep|# Last/g)).toEqual(
        before.match(/Mine|<!-- keep|\/\/ keep|# Last/g),
      )
      skill.editor.undo()
      expect(skill.text()).toBe(before)
    },
  )

  test.each([
    [0, 2],
    [2, 0],
    [1, 2],
  ])('a case that moves from %i to %i keeps its id', (from, to) => {
    const skill = editable({ [path]: FILES[path] })
    const ids = skill.read().cases.map(({ id }) => id)
    skill.move(from, to)
    expect(skill.read().cases.map(({ id }) => id)).toEqual(ids.toSpliced(from, 1).toSpliced(to, 0, ids[from]))
    expect(skill.text()).toHaveLength(FILES[path].length)
  })
})

test('any case that is added reads back as it was typed', async () => {
  const anyCase = fc.oneof(
    fc.record({ prompt: anyText, expect: anyExpect }),
    fc.record(ANY_FIELDS, { requiredKeys: ['prompt', 'expect'] }),
  )
  const property = fc.property(
    anyCase,
    fc.constantFrom('', 'cases: []', 'cases:\n', '# Mine', '[]'),
    (fields, yaml) => {
      const skill = editable({ 'cases.yaml': yaml })
      skill.add(fields)
      const { cases, problems } = skill.read()
      expect([cases.map((each) => differingFields(fieldsOf(each), tidied(fields))), problems]).toEqual([[[]], []])
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 400 })
})

test('a case joins its section, and each line keeps its own end', () => {
  const skill = editable({
    'tests/manual_cases.md': '# Mine\r\n## Should trigger\n* A\r\n\n<!-- keep -->\n## Boundary\r\n- B\n',
  })
  skill.add({ prompt: 'C', expect: 'trigger', tags: ['new'] })
  expect(skill.text()).toBe(
    '# Mine\r\n## Should trigger\n* A\r\n* [ ] C\r\n  - Tags: new\r\n\n<!-- keep -->\n## Boundary\r\n- B\n',
  )
})

test('an edit keeps the author’s keys, comments and way of writing', () => {
  const skill = editable({
    'cases.yaml': '- request: A # why\n  tags:\n    - a # first\n    - b\n',
    'manual_cases.md': '## Should trigger\n1. [x] 用户说：“退潮”（应报错）\n',
    'evals/evals.json': '[{"query": "C", "assertions": [{"id": "x", "text": "One"}], "weight": 2}]',
  })
  skill.change(1, { prompt: 'A: B', tags: ['a', 'c'] })
  skill.change(0, { prompt: '涨潮' })
  skill.change(2, { expect: 'unspecified', expectations: [{ kind: 'checklist', value: 'Two' }] })
  expect(['cases.yaml', 'manual_cases.md', 'evals/evals.json'].map(skill.text)).toEqual([
    '- request: "A: B" # why\n  tags:\n    - a # first\n    - c\n',
    '## Should trigger\n1. [x] 用户说：“涨潮”（应报错）\n',
    '[{"query": "C", "assertions": [{"id": "x", "text": "Two"}], "weight": 2, "should_trigger": "boundary"}]',
  ])
})

describe('a checklist item keeps its lead-in and its comments', () => {
  const item = (result) => `- [x] 用户说：“查2月31日”（${result}）\n  <!-- 张三 -->\n  - 标签：a\n  <!-- 李四 -->\n`
  const file = (yes, no = '') => `## 应该触发\n${yes}## 不应该触发\n- B\n${no}`

  test.each([
    [{ expectedResult: '应提示日期无效' }, file(item('应提示日期无效'))],
    [
      { expectedResult: '提示' },
      file('- [x] 用户说：查2月31日\n  <!-- 张三 -->\n  - 标签：a\n  <!-- 李四 -->\n  - Expected: 提示\n'),
    ],
    [{ expect: 'no-trigger' }, file('', item('应报错'))],
  ])('through %j', (change, wanted) => {
    const skill = editable({ 'manual_cases.md': file(item('应报错')) })
    skill.change(0, change)
    expect(skill.text()).toBe(wanted)
  })

  test('and takes the comments along to cases.yaml', () => {
    const skill = editable({ 'manual_cases.md': file(item('应报错')) })
    skill.change(0, { timeout: 5 })
    expect(skill.text('cases.yaml')).toMatch(/^cases:\n {2}# 张三\n {2}# 李四\n {2}- prompt: 查2月31日\n/)
  })
})

test('a row of a table keeps its other cells, and leaves the table only when told to', () => {
  const table = (prompt) => `## 边界\n| 用户输入 | 负责人 |\n|-|-|\n| 用户说：“${prompt}”（应拒绝） |张三| 多余 |\n`
  const skill = editable({ 'manual_cases.md': table('一') })
  skill.change(0, { prompt: '二' })
  expect(() => skill.change(0, { tags: ['x'] })).toThrow('no column')
  expect(skill.text()).toBe(table('二'))
  skill.change(0, { tags: ['x'] }, true)
  expect(skill.text('cases.yaml')).toContain('  # 负责人: 张三\n  # column 3: 多余\n  - prompt: 二\n')
})

test('a CSV row keeps its other cells as written, and answers in its column’s words', () => {
  const csv = (answer) => `用户输入;负责人;电话;是否触发\n"一;""二"";";@张三;"+86 138";${answer};;\n`
  const skill = editable({ 'evals/prompts.csv': csv('是') })
  skill.change(0, { expect: 'no-trigger' })
  expect(skill.text()).toBe(csv('否'))
})

describe('comments in an expectation', () => {
  const STEPS = { Read: '    # look\n    - Read   # first\n', tides: '    - tides  # then\n', Write: '    - Write\n' }
  const yaml = (order) =>
    `- prompt: A\n  tool_order:\n${order
      .split(' > ')
      .map((step) => STEPS[step])
      .join('')}`

  test.each(['Read > tides > Write', 'Read > Write > tides', 'Write > tides > Read', 'Write > Read'])(
    'stay with their steps in %s',
    (value) => {
      const skill = editable({ 'cases.yaml': yaml('Read > tides') })
      skill.change(0, { expectations: [{ kind: 'tool_order', value }] })
      expect(skill.text()).toBe(yaml(value))
    },
  )

  test('are not lost to an edit that would write it anew', () => {
    const skill = editable({ 'cases.yaml': '- prompt: A\n  file_contains:\n    a.md: x # why\n' })
    expect(() => skill.change(0, { expectations: [{ kind: 'file_contains', value: 'a.md: y' }] })).toThrow('comments')
  })
})

test('a case that changes sides goes to the other list', () => {
  const skill = editable({
    'manual_cases.md': '## Should trigger\n- A\n\n## Should not trigger\n- B\n',
    'evals/trigger_tests.yaml':
      'should_trigger_prompts:\n  - prompt: C\n    confidence: medium\n  - D\nshould_not_trigger_prompts:\n  - prompt: E\n',
  })
  skill.change(2, { expect: 'no-trigger' })
  skill.change(0, { expect: 'no-trigger' })
  expect(skill.text()).toBe('## Should trigger\n\n## Should not trigger\n- B\n- A\n')
  expect(skill.text('evals/trigger_tests.yaml')).toBe(
    'should_trigger_prompts:\n  - D\nshould_not_trigger_prompts:\n  - prompt: E\n  - prompt: C\n    confidence: medium\n',
  )
})

test('a case that outgrows its file keeps its id, and leaves another tool’s file only when told to', () => {
  const csv = 'id,prompt\nt1,B\n'
  const skill = editable({ 'manual_cases.md': '## Should trigger\n- A\n', 'evals/prompts.csv': csv })
  const ids = skill.read().cases.map(({ id }) => id)
  const change = { expectations: [{ kind: 'contains', value: 'tide' }] }
  skill.change(0, change)
  expect(() => skill.change(1, change)).toThrow('no column for this change')
  expect(skill.text('evals/prompts.csv')).toBe(csv)
  skill.change(1, change, true)
  expect(skill.read().cases).toMatchObject(ids.map((id) => ({ id, ...change, source: { file: 'cases.yaml' } })))
})

test('a case that moves to cases.yaml takes no other case’s id', () => {
  const skill = editable({ 'evals/evals.json': '[{"id": 1, "prompt": "A"}]', 'evals/prompts.csv': 'id,prompt\n1,B\n' })
  skill.change(1, { timeout: 5 }, true)
  expect(skill.read().cases).toMatchObject([{ id: 'evals/prompts:1', prompt: 'B' }, { id: '1' }])
})

test('a plugin eval case is edited in its prompt.md, and deleted with its folder', () => {
  const files = {
    'evals/a/prompt.md': '---\nruns: 2 # few\n---\nA\n',
    'evals/a/graders/g.md': '---\ntype: tool_used\ntool: Skill\n---\n',
  }
  const skill = editable(files)
  skill.change(0, { prompt: 'B', tags: ['x'] })
  expect(skill.text()).toBe('---\nruns: 2 # few\ntags:\n  - x\n---\nB\n')
  skill.remove(0)
  expect(existsSync(join(skill.folder, 'evals/a'))).toBe(false)
  skill.editor.undo()
  expect(brief(skill.read())).toEqual([['trigger', 'B']])
})

describe('a file that has changed meanwhile', () => {
  const opened = () => {
    const skill = editable({ 'cases.yaml': '- {id: a, prompt: A}\n' })
    const seen = fieldsOf(skill.read().cases[0])
    const save = (during) =>
      skill.apply((edit) => (edit.replace(edit.find('a', seen), { ...seen, prompt: 'Mine' }, false), during?.()))
    return { skill, save, write: (text) => writeFileSync(join(skill.folder, 'cases.yaml'), text) }
  }

  test('keeps a change to another case', () => {
    const { skill, save, write } = opened()
    write('- prompt: New\n- {id: a, prompt: A}\n')
    save()
    expect(skill.text()).toBe('- prompt: New\n- {id: a, prompt: "Mine"}\n')
  })

  test('is not overwritten: by an edit of the same case, during a save, or by Undo', () => {
    const { skill, save, write } = opened()
    const theirs = '- {id: a, prompt: Theirs}\n'
    expect(() => save(() => write(theirs))).toThrow('while you were editing')
    expect(() => save()).toThrow('while you were editing')
    expect(skill.text()).toBe(theirs)
    skill.change(0, { prompt: 'Mine' })
    write(theirs)
    expect(() => skill.editor.undo()).toThrow('edited since')
    expect(skill.text()).toBe(theirs)
  })
})

test('a file that cannot be read is not overwritten', () => {
  const gbk = Buffer.from([0xd3, 0xa6, 0xb8, 0xc3])
  const skill = editable({ 'manual_cases.md': gbk, 'cases.yaml': 'cases: [' })
  expect(() => skill.add({ prompt: 'C', expect: 'trigger' })).toThrow('not UTF-8')
  expect(() => skill.add({ prompt: 'C', expect: 'trigger', timeout: 5 })).toThrow('not a valid list')
  expect([readFileSync(join(skill.folder, 'manual_cases.md')), skill.text('cases.yaml')]).toEqual([gbk, 'cases: ['])
})
