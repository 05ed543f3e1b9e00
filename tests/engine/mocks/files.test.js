// Reading mocks, answering from them, and judging the calls.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { judge } from '../../../src/domain/judge/judgement'
import { caseKey } from '../../../src/domain/model/case'
import { readCases } from '../../../src/engine/cases'
import { answererOf } from '../../../src/engine/mocks/answers'
import { mocksIn } from '../../../src/engine/mocks/mock-set'
import { readSkillContent } from '../../../src/engine/skills/content'
import { takeSnapshot } from '../../../src/engine/skills/revision'
import { editable } from '../../support/cases.js'
import { end, evidenceOf, load, reply } from '../../support/evidence.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const own = (more) => ({ 'cases.yaml': JSON.stringify([{ prompt: 'Go.', should_trigger: true, ...more }]) })
const front = (keys, body = '') => `---\n${keys}\n---\n${body}\n`
const AT = 'evals/mocks/tracker'

function skillWith(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sw-mocks-')))
  onTestFinished(() => rmSync(root, { recursive: true }))
  const folder = writeFiles(join(root, 'tides'), { 'SKILL.md': skillText(), ...files })
  return { folder, ...readCases(folder, 'tides') }
}

/** Makes the calls on the first case's mocks, and judges a turn that had them. */
function play(files, calls) {
  const { folder, cases, problems } = skillWith(files)
  const [each] = cases
  const events = []
  const mocks = mocksIn(each.mocks.files, ({ from }) => readFileSync(join(folder, from), 'utf8'))
  const answer = answererOf(mocks, each.expectations, (call) => events.push({ type: 'mock-called', ...call }))
  const answers = calls.map(([name, input]) => answer(name, input, JSON.stringify(input)))
  return { answers, events, problems, ...judge(each, evidenceOf([load(), ...events, reply('Done.'), end])) }
}

test('a case folder’s mocks go over the suite’s, and its simple graders on calls are judged', () => {
  const grader = (keys) => front(`type: regex\ntarget: mock_calls\n${keys}`)
  const { answers, expectations } = play(
    {
      'evals/one/prompt.md': 'Go.',
      'evals/one/graders/a.md': grader(`pattern: '"tool":\\s*"(?:[\\w-]+__)?get"'\nmatch: count:1`),
      'evals/one/graders/b.md': grader('pattern: close_issue\nmatch: not_contains'),
      'evals/one/graders/c.md': grader(`pattern: '"step":"|x'`),
      'evals/one/mocks/tracker/close_issue.md': front('error: true', 'Locked: {{input.a.b}}'),
      [`${AT}/close_issue.md`]: 'Closed.',
      [`${AT}/get.md`]: '{{file:fixtures/{input.id}.json}}',
      [`${AT}/fixtures/7.json`]: '{"id": 7}',
    },
    [
      ['tracker/get', { id: 7 }],
      ['tracker/close_issue', { a: { b: '{{file:fixtures/7.json}}' } }],
    ],
  )
  expect(answers).toMatchObject([
    { result: '{"id": 7}', exitCode: 0 },
    { result: 'Locked: {{file:fixtures/7.json}}', exitCode: 1 },
  ])
  expect(expectations.map(({ kind, result }) => `${kind} ${result}`)).toEqual([
    'mock_called pass',
    'mock_not_called fail',
    'checklist not-measured',
  ])
})

test.each([
  [{ title: 'Tide', level: 'high', meta: { id: 12 } }, 'pass'],
  [{ title: 3, level: 'high', meta: { id: 12 } }, 'fail'],
  [{ title: 'Tide', level: 'urgent', meta: { id: 12 } }, 'fail'],
  [{ title: 'Tide', level: 'low', meta: { id: 'x' } }, 'fail'],
  [{ title: 'Tide', level: 'low' }, 'fail'],
])('`expect` makes %j a %s', (input, result) => {
  const mock = front('expect: {title: string, level: [low, high], meta.id: /^\\d+$/}', 'Made.')
  expect(play({ ...own(), [`${AT}/create.md`]: mock }, [['tracker/create', input]]).result).toBe(result)
})

test('the `expect` of a mock that is not called is no result', () => {
  expect(play({ ...own(), [`${AT}/s.md`]: front('expect: {q: string}') }, [])).toMatchObject({ expectations: [] })
})

test('the first match answers, and the body answers the rest', () => {
  const mock = front('responses:\n- {match: {q: a, n: 1}, result: {x: 1}}\n- {match: {q: /a/}, result: B}', 'C')
  const calls = [{ q: 'a', n: '1' }, { q: 'a' }, {}].map((input) => ['tracker/s', input])
  expect(play({ ...own(), [`${AT}/s.md`]: mock }, calls).answers.map(({ result }) => result)).toEqual([
    '{"x":1}',
    'B',
    'C',
  ])
})

test.each([
  ['no response matches', front('responses:\n- {match: {q: z, n: 2}}\n- {match: {q: z, n: 1}}'), ':4'],
  ['its file is not there', '{{file:{input.q}.json}}', ':1'],
  ['a model is to play it', front('type: agent', 'Be a tracker.'), ':1'],
  ['a pattern never ends', front('responses:\n- {match: {q: /^(a+)+$/}}'), ':1'],
])('an attempt is not measured when %s', (_, mock, line) => {
  const files = { ...own({ mock_called: 's', contains: 'Never' }), [`${AT}/s.md`]: mock }
  expect(play(files, [['tracker/s', { q: `${'a'.repeat(40)}!`, n: 1 }]])).toMatchObject({
    ...{ result: 'not-measured', expectations: [{ result: 'not-measured' }, { result: 'not-measured' }] },
    reason: { call: { fixture: `${AT}/s.md${line}` } },
  })
})

test('with no answer, a load alone does not pass, and only a call that was forbidden by then fails', () => {
  const mocks = { [`${AT}/s.md`]: front('responses: []'), [`${AT}/wipe.md`]: 'Wiped.' }
  const resultOf = (asked, ...tools) =>
    play(
      { ...own(asked), ...mocks },
      tools.map((tool) => [`tracker/${tool}`, {}]),
    ).result
  expect(resultOf({}, 's')).toBe('not-measured')
  expect(resultOf({ mock_not_called: 's' }, 's')).toBe('fail')
  expect(resultOf({ mock_not_called: 'wipe' }, 'wipe', 's')).toBe('fail')
  expect(resultOf({ mock_not_called: 'wipe' }, 's', 'wipe')).toBe('not-measured')
  expect(resultOf({ should_trigger: false }, 's')).toBe('fail')
})

test('one prompt with other mocks is another case, and no fixture may hold a mock', () => {
  const folders = { 'evals/down/prompt.md': 'Go.', 'evals/up/prompt.md': 'Go.', 'evals/down/mocks/tracker/s.md': 'B' }
  const graded = {
    'evals/down/graders/a.md': front('type: regex\npattern: a'),
    'evals/up/graders/a.md': front('type: regex\npattern: a'),
  }
  expect(skillWith({ ...folders, ...graded, [`${AT}/s.md`]: 'A' }).cases.map(({ id }) => id)).toEqual(['down', 'up'])
  const { problems } = skillWith({ ...own({ project: 'evals' }), [`${AT}/s.md`]: 'A' })
  expect(worded(problems)).toMatchObject([{ message: expect.stringContaining(`would show the agent ${AT}/s.md`) }])
})

test('the editor saves a case’s folder and its calls as the schema has them', () => {
  const skill = editable({ 'cases.yaml': '- prompt: Go.\n', 'down/tracker/s.md': front('expect: {q: string}') })
  const value = 'tool: s\nwith: {"q":"/潮: 汐/"}\nexactly: 1'
  skill.change(0, { mocks: 'down', expectations: [{ kind: 'mock_called', value }] })
  expect(skill.read()).toMatchObject({
    cases: [{ mocks: { names: ['tracker/s'] }, expectations: [{ value }, { kind: 'mock_not_called' }] }],
    problems: [],
  })
  expect(skill.text()).not.toContain('mock_not_called')
})

test('calls are counted by their arguments', () => {
  const wanted = [1, 2].map((exactly) => ({ tool: 's', with: { q: '/^a/' }, exactly }))
  const files = {
    ...own({ mock_called: wanted, mock_not_called: { tool: 's', with: { q: 'c' } } }),
    [`${AT}/s.md`]: 'A',
  }
  const { expectations } = play(
    files,
    ['ab', 'b'].map((q) => ['tracker/s', { q }]),
  )
  expect(expectations.map(({ result }) => result)).toEqual(['pass', 'fail', 'pass'])
})

test.each([
  ['s.md', front('error: true\nexpekt: {}'), 3, 'no key `expekt` here. Use: expect'],
  ['s.md', front('error: maybe'), 2, 'true or false'],
  ['s.md', front('responses:\n- result: a\n- match: {q: /(/}'), 4, 'pattern under `match`'],
  ['s.md', front('expect: [a'), 3, 'cannot be used'],
  ['s.md', '---\nerror: true\n', 1, 'cannot be used'],
  ['s.md', front('error: false', '{{file:gone.json}}'), 4, 'gone.json'],
  ['_tools.json', '{\n"tools": [}', 2, 'JSON'],
  ['_tools.json', '{"tools": [{}]}', 1, '`name`'],
])('a broken %s gets its line and cause, and its cases are held back: %j', (name, text, line, cause) => {
  const { cases, problems } = skillWith({ ...own(), [`${AT}/s.md`]: 'A', [`${AT}/${name}`]: text })
  expect(worded(problems)).toEqual([{ file: `${AT}/${name}`, line, message: expect.stringContaining(cause) }])
  expect(cases[0].mocks.fault).toBeDefined()
})

test('a misspelt tool cannot pass as never called, and a model’s part is announced', () => {
  const { cases, problems } = skillWith({
    ...own({ mock_not_called: 'wpie' }),
    [`${AT}/wipe.md`]: front('type: agent'),
  })
  expect(worded(problems)).toMatchObject([
    { isNote: true, message: expect.stringContaining('type: agent') },
    { message: expect.stringContaining('wpie') },
  ])
  expect(cases[0].mocks.fault).toBeDefined()
})

test('mocks are in the case’s key and not in the agent’s copy, and other folders of that name are left alone', async () => {
  const keyWith = (files) => caseKey(skillWith({ ...own(), ...files }).cases[0])
  const keys = ['A\n', 'A\r\n', 'B\n'].map((text) => keyWith({ [`${AT}/s.md`]: text }))
  expect([keys[0] === keys[1], keys[0] === keys[2], keys[0] === keyWith({})]).toEqual([true, false, false])
  expect(keyWith({ 'evals/mocks/data.json': '{}', 'tests/mocks/a/b.md': 'x' })).toBe(keyWith({}))
  const { folder } = skillWith({
    ...own({ mocks: 'down' }),
    ...{ 'SKILL.md': skillText(`See ${AT}/s.md and down/.`), [`${AT}/s.md`]: 'A', 'down/tracker/s.md': 'B' },
  })
  expect((await takeSnapshot(readSkillContent(folder))).files.map(({ path }) => path)).toEqual(['SKILL.md'])
})
