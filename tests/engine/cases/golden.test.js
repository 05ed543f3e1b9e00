import { describe, expect, test } from 'vitest'
import { editable } from '../../support/cases.js'
import { writeFiles } from '../../support/sandbox.js'

const FIXTURES = { 'tests/files/a.csv': 'a', 'tests/files/b.csv': 'b' }
const twins = (ids) =>
  JSON.stringify(
    ['a', 'b'].map((name, index) => ({ id: ids[index], prompt: '总结', fixtures: [`tests/files/${name}.csv`] })),
    null,
    2,
  )
const makeGolden = (skill, each) => skill.apply((edit) => edit.makeGolden(each, 'It did not\nload'))
const goldenOf = (skill) => skill.read().cases.map(({ golden }) => golden)

describe('of two cases with one prompt', () => {
  test.each([
    ['cases.yaml', ['good', 'broken']],
    ['cases.yaml', []],
    ['evals/evals.json', [1, 2]],
  ])('the one that failed becomes golden: %s with the ids %j', (path, ids) => {
    const skill = editable({ [path]: twins(ids), ...FIXTURES })
    const before = skill.read().cases
    makeGolden(skill, before[1])
    expect(skill.read()).toMatchObject({
      cases: [
        { id: before[0].id, golden: false },
        { id: before[1].id, golden: true, note: 'It did not load' },
      ],
      problems: [],
    })
    makeGolden(skill, before[0])
    expect(goldenOf(skill)).toEqual([true, true])
  })

  test('one in another tool’s file needs an id first', () => {
    const skill = editable({ 'evals/evals.json': twins([]), ...FIXTURES })
    const [, failed] = skill.read().cases
    expect(() => makeGolden(skill, failed)).toThrow('has no id')
    writeFiles(skill.folder, { 'evals/evals.json': twins([1, 2]) })
    makeGolden(skill, failed)
    expect(goldenOf(skill)).toEqual([false, true])
  })

  test('an entry that gives only the prompt is a problem', () => {
    const skill = editable({ 'cases.yaml': twins(['good', 'broken']), 'golden_cases.md': '- 总结', ...FIXTURES })
    expect(skill.read().problems).toMatchObject([{ message: expect.stringContaining('Name one with `Case id:`') }])
  })

  test('the other does not stand in for one that is gone', () => {
    const skill = editable({ 'cases.yaml': twins(['good', 'broken']), ...FIXTURES })
    const [, failed] = skill.read().cases
    skill.remove(1)
    expect(() => makeGolden(skill, failed)).toThrow('reworded or deleted')
  })
})

test('a case in cases.yaml is marked where it stands', () => {
  const skill = editable({ 'cases.yaml': '- prompt: A # why\n  note: Mine\n- prompt: B\n' })
  makeGolden(skill, skill.read().cases[0])
  expect(skill.text()).toBe('- prompt: A # why\n  note: Mine; It did not load\n  golden: true\n- prompt: B\n')
})

describe.each(['cases.yaml', 'evals/evals.json'])('a golden case in %s', (path) => {
  function golden() {
    const skill = editable({ [path]: '[{"id": "a", "prompt": "Old", "should_trigger": true, "contains": "x"}]' })
    makeGolden(skill, skill.read().cases[0])
    return skill
  }

  test('stays one case through a rewording by hand and an edit, and goes with its entry', () => {
    const skill = golden()
    writeFiles(skill.folder, { [path]: skill.text().replace('Old', 'New') })
    const kept = { id: 'a', golden: true, expectations: [{ value: 'x' }] }
    expect(skill.read().cases).toMatchObject([{ ...kept, prompt: 'New' }])
    const change = { prompt: 'B\n- C', expect: 'no-trigger', note: 'Why' }
    skill.change(0, change)
    expect(skill.read()).toMatchObject({ cases: [{ ...kept, ...change }], problems: [] })
    skill.remove(0)
    expect(skill.read()).toMatchObject({ cases: [], problems: [] })
  })
})

test('an entry whose case is gone is a problem', () => {
  const skill = editable({ 'evals/evals.json': '[{"id": 1, "prompt": "A", "should_trigger": true}]' })
  makeGolden(skill, skill.read().cases[0])
  expect(skill.text('golden_cases.md')).toBe(
    '## Should trigger\n\n- [ ] A\n  - Reason: It did not load\n  - Case id: 1\n',
  )
  writeFiles(skill.folder, { 'evals/evals.json': '[]' })
  expect(skill.read().problems).toEqual([{ file: 'golden_cases.md', line: 3, message: expect.stringContaining('“1”') }])
})

test('a case with no id has an entry by its prompt, which follows an edit', () => {
  const skill = editable({ 'manual_cases.md': '## Should trigger\n- A\n' })
  makeGolden(skill, skill.read().cases[0])
  skill.change(0, { prompt: 'B', expect: 'no-trigger' })
  expect(skill.read()).toMatchObject({ cases: [{ prompt: 'B', golden: true }], problems: [] })
})

test('an entry stays with its case when an earlier file takes the id', () => {
  const skill = editable({ 'evals/evals.json': '[{"id": 1, "prompt": "A"}]' })
  makeGolden(skill, skill.read().cases[0])
  writeFiles(skill.folder, { 'cases.yaml': '- {id: 1, prompt: B}' })
  expect(skill.read()).toMatchObject({ cases: [{ golden: false }, { prompt: 'A', golden: true }], problems: [] })
})
