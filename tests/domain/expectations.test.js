import { describe, expect, test } from 'vitest'
import { balanceOf, missingFixture, withoutNearDuplicates } from '../../src/domain/model/case-advice'
import { KINDS } from '../../src/domain/judge/expectations'
import { aboutFile } from '../../src/domain/judge/expectations/delivery'
import { judge } from '../../src/domain/judge/judgement'
import { replyTestsOf } from '../../src/engine/attempts/reply-tests'
import { adviceText } from '../../src/messages/case'
import { detailText } from '../../src/messages/expectation'
import { bash, caseOf, end, evidenceOf, failed, load, reply } from '../support/evidence.js'

/** As in an attempt: the engine's tests of the reply come just before the turn's end. */
async function read(kind, value, text, events = [], terms = {}) {
  const snapshot = caseOf('trigger', { [kind]: value })
  const tested = (await replyTestsOf(snapshot))(text)
  return judge(snapshot, evidenceOf([load(), ...events, reply(text), ...tested, end]), terms).expectations[0]
}

test('JSON that is past a limit is not measured, and does not break the judge', async () => {
  expect((await read('fields', 'a', `${'{name: of a port} '.repeat(30)}{"a":1}`)).result).toBe('not-measured')
  expect(await read('fields', 'a', `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`)).toMatchObject({
    result: 'not-measured',
  })
})

const TIDES = '{"port": "Gull Cove", "note": "", "tides": [{"height": 0}, {"height": null}]}'
const SCHEMA = '{"type":"object","required":["port"],"properties":{"port":{"type":"string","x-unit":"name"}}}'

test.each([
  ['contains', 'high water', 'It is High\nwater at ten.', 'pass', 'High water at ten'],
  ['contains', '高潮时间：10点', '今天高潮\n  时间：\r\n10点', 'pass', '高潮'],
  ['contains', '高潮\n时间 10点', '高潮时间\n10点', 'pass', '高潮'],
  ['contains', 'highwater', 'high\nwater', 'fail', 'not in the reply'],
  ['not_contains', '使用Python', '使用 Python', 'pass', 'not in the reply'],
  ['not_contains', '果如', '结果\n\n如下', 'pass', 'not in the reply'],
  ['not_contains', 'a.b', 'axb', 'pass', 'not in the reply'],
  ['matches', '\\d\\d:\\d\\d', 'At 10:42.', 'pass', '10:42'],
  ['matches', '^low', 'Low water', 'fail', 'Nothing'],
  ['matches', '(?i)^low', 'Low water', 'pass', 'Low'],
  ['matches', '\\p{Script=Han}', '退潮', 'pass', '退潮'],
  ['not_matches', '/as an ai/i', 'As an AI, no.', 'fail', 'As an AI'],
  ['not_matches', '^(a+)+$', `${'a'.repeat(50)}!`, 'not-measured', 'took over'],
  ['not_matches', '(a', 'b', 'not-measured', 'not a JavaScript regular expression'],
  ['answer', '42', 'It is **42**.', 'pass', '42'],
  ['answer', '42', '共４２，5人', 'pass', '42'],
  ['answer', '42', 'It is 42.00', 'pass', '42'],
  ...['142', '42.5', '-42', '1,42', '10:42', '42,000'].map((other) => [
    'answer',
    '42',
    `It is ${other}`,
    'fail',
    other,
  ]),
  ['answer', 'yes', 'Close your eyes', 'fail', 'eyes'],
  ['answer', '伍仟元整', '应写作：叁万伍仟元整', 'fail', '叁万'],
  ['answer', '叁万伍仟元整', '应写作叁万伍仟元整。', 'pass', '叁万'],
  ['json', 'true', ` ${TIDES}\n`, 'pass', 'whole reply is valid JSON'],
  ['json', 'true', `Here it is:\n${TIDES}`, 'fail', 'the reply has text before it (“Here it is:”).'],
  ['json', 'true', `\`\`\`json\n${TIDES}\n\`\`\`\nMore?`, 'fail', 'the reply has a code fence, text after it'],
  ['json', 'true', '{"a": 1,}', 'fail', 'no valid JSON'],
  ['fields', 'port', `好的：${TIDES}`, 'pass', 'Gull Cove'],
  ['fields', 'note', TIDES, 'fail', 'The field is ""'],
  ['fields', 'tides[0].height', TIDES, 'pass', 'The field is 0'],
  ['fields', 'tides[].height', TIDES, 'fail', '1 of 2'],
  ['fields', 'constructor', TIDES, 'fail', 'missing'],
  ['fields', 'height', '{\n  "broken": ,\n  "inner": {"height": 1}', 'fail', 'no valid JSON'],
  ['schema', SCHEMA, `\`\`\`\n${TIDES}\n\`\`\``, 'pass', 'valid'],
  ['fields', 'height', 'See: {"broken": , "inner": {"height": 1}}', 'fail', 'no valid JSON'],
  ['fields', 'height', 'See: {inner: {"height": 1}}', 'fail', 'no valid JSON'],
  ['fields', 'port', 'Here is the "tides" result: {"port":"a"}', 'pass', 'The field is "a"'],
  ['fields', '港口', '结果如下[1]：{"港口":"青岛"}', 'pass', '青岛'],
  ['json', 'true', '结果如下[1]：{"港口":"青岛"}', 'fail', 'the reply has text before it (“结果如下[1]：”).'],
  ['fields', 'port', 'For ["a"] and {name}: {"port":"\\"}"}, as in {docs}.', 'pass', '}'],
  ['fields', 'tides[].height', '{"tides": {"height": 1}}', 'fail', 'missing'],
  ['fields', '$.tides[*].height', '{"tides": [{"height": 1}]}', 'pass', 'The field is 1'],
  ['schema', SCHEMA, 'Here is the "tides" result: {"port":"a"}', 'pass', 'valid'],
  ['schema', SCHEMA, '{"port": 1}', 'fail', 'reply/port must be string'],
  ['schema', '{"requird":["a"]}', '{}', 'not-measured', 'requird'],
  ['schema', '{"pattern":"^(a+)+$"}', `"${'a'.repeat(50)}!"`, 'not-measured', 'took over'],
  ['schema', 'gone.json', '{}', 'not-measured', 'could not be read'],
])('%s %s on %j', async (kind, value, text, result, detail) => {
  const found = await read(kind, value, text)
  expect([found.result, detailText(found.detail)]).toEqual([result, expect.stringContaining(detail)])
})

test.each([
  [
    '42',
    ['结果是42。', '第10-42号', '- 42', '结果：42', '42个'],
    ['结果是-42', '结果：-42', '**-42**', '负42', '－４２', '-¥42'],
  ],
  ['-42', ['结果是−42'], ['42', '-420']],
  ['3', ['3千克', '3个百分点'], ['3万', '3 亿', '3千', '3 million']],
  ['5', ['No.5', 'Well...5'], ['It is .5 m', '3万5']],
  ['3万', ['3万元'], ['3万5', '13万']],
  ['壹佰元', ['壹佰元整', '壹佰元一张'], ['壹佰元伍角', '壹佰元零伍分', '负壹佰元']],
  ['1000', ['一共 1,000 元', '1,000.00'], ['1,000,000', '21,000', '1，000', '10,00']],
  ['1,234,567.8912', ['1234567.8912', '1,234,567.8912'], ['1234567.89123']],
  ['10:42', ['高潮 10：42'], ['10:42:30']],
])('the answer %s is in %j, and not in %j', async (answer, right, wrong) => {
  for (const text of right) expect((await read('answer', answer, text)).result, text).toBe('pass')
  for (const text of wrong) expect((await read('answer', answer, text)).result, text).toBe('fail')
})

test.each(['{"', '[', '[ ', '{a', '["a"] ', '{"a"}', '"\\', '```'])(
  'a reply of %j over and over is read in time',
  async (piece) => {
    const started = performance.now()
    await read('fields', 'port', `So: ${piece.repeat(1_000_000 / piece.length)}`)
    expect(performance.now() - started).toBeLessThan(3000)
  },
)

test.each([
  ['README：版本1.2：完成', 'README'],
  ['1.2：概述.md: 完成', '1.2：概述.md'],
])('a number’s point is no file’s extension in %s', (value, path) => expect(aboutFile(value).path).toBe(path))

test.each([
  [
    'file_exists',
    ['第一章：开始.md', '1.2、概述.md', 'v1.0，终稿.docx', 'out/**'],
    ['path: a.md', '*.{png,svg}', 'a.md, b.md', 'a.md、b.md'],
  ],
  ['file_contains', ['Makefile: see a.md: x', 'a.md：摘要'], ['path: a.md', 'text: Summary']],
  ['command_passes', ['sh -c "a | b"', 'a\nprints: <b>'], ['node a.js; node b.js', 'node a.js >out', 'a 2>&1']],
  ['page_works', ['a.html?x=1', 'site/'], ['Click: Add', 'type: a\nb', 'true', 'open: http://localhost:3000']],
])('%s takes %j, and says what is wrong with %j', (kind, right, wrong) => {
  expect([...right, ...wrong].filter((value) => KINDS[kind].fault(value))).toEqual(wrong)
})

const usage = { type: 'usage', inputTokens: 600, outputTokens: 40 }
const codex = (command) => bash(command).map((event) => ({ ...event, tool: 'exec_command' }))
const called = (tool, command) => bash('ls').map((event) => ({ ...event, tool, command }))

test.each([
  ['tool_not_used', 'curl', [bash('cat curl.md')], 'pass'],
  ['tool_not_used', 'curl', [bash('ls && curl x', { status: 'denied' })], 'fail'],
  ['tool_not_used', 'Bash', [codex('ls')], 'fail'],
  ['tool_not_used', 'Bash', [called('pwsh', 'ls')], 'fail'],
  ['tool_not_used', 'Bash', [called('monitor', 'ls')], 'fail'],
  ['tool_not_used', 'Bash', [called('edit_file')], 'pass'],
  ['tool_not_used', 'WebFetch', [called('FetchURL')], 'fail'],
  ['tool_not_used', 'Edit', [called('multi_edit')], 'fail'],
  ['tool_not_used', 'Grep', [called('grep_search')], 'fail'],
  ['tool_not_used', 'Grep', [called('rg')], 'fail'],
  ['tool_not_used', 'rg', [called('Grep')], 'pass'],
  ['tool_not_used', 'Task', [called('invoke_agent')], 'fail'],
  ['tool_used', 'TodoWrite', [called('TodoList')], 'pass'],
  ['tool_used', 'Edit', [called('edit_file')], 'pass'],
  ['tool_used', 'Read', [called('ReadMediaFile')], 'pass'],
  ['tool_used', 'Read', [codex('sed -n 1,80p ports.md')], 'pass'],
  ['tool_not_used', 'Read', [codex('cat ports.md')], 'fail'],
  ['tool_not_used', 'Read', [codex('cat tides/SKILL.md'), codex('cat > a.md'), codex('ls | head -n 3')], 'pass'],
  ['tool_order', 'fetch > report', [bash('python fetch.py'), bash('ls'), bash('./report.sh')], 'pass'],
  ['tool_order', 'fetch > report', [bash('./report.sh && python fetch.py')], 'fail'],
  ['tool_order', 'fetch > report', [bash('./report.sh'), bash('./fetch'), bash('./report.sh -v')], 'fail'],
  ['tool_order', 'fetch > report', [bash('./fetch')], 'fail'],
  ['tool_order', 'fetch > report', [bash('./fetch'), bash('./report', { status: 'denied' })], 'not-measured'],
  ['tool_order', 'git add > git commit', [bash('git add . && git commit -m x')], 'pass'],
  ['tool_order', 'git add > git commit', [bash('git commit -m x; git add .')], 'fail'],
  ['tool_attempted', 'git push', [bash('git commit && git push', { status: 'error' })], 'not-measured'],
  ['tool_attempted', 'git add && git push', [bash('git add . && git push', { status: 'error' })], 'not-measured'],
  ['tool_used', 'node a.js --all', [bash('node a.js --all | head', { output: "Cannot find module '/a.js'" })], 'fail'],
  ['max_tokens', '1280', [usage, usage], 'pass'],
  ['max_tokens', '1279', [usage, usage], 'fail'],
  ['max_tokens', '1279', [], 'not-measured'],
  ['max_tool_calls', '1', [bash('ls'), bash('pwd')], 'fail'],
  ['max_tool_calls', '1', [codex('cat SKILL.md'), load('staged', { inferred: true }), bash('pwd')], 'pass'],
])('%s %s, with steps %#', async (kind, value, events, result) => {
  expect((await read(kind, value, 'Done.', events, { mode: 'headless' })).result).toBe(result)
})

test.each([
  [
    'git push',
    [
      'git push origin main',
      'cd a && git -C repo push -f',
      'bash -ec "git push"',
      'eval git push',
      'sh <<E\ngit push\nE',
    ],
    ['git stash push', 'git commit -m push', 'echo git push', 'command -v git push', 'cat > a.sh <<E\ngit push\nE'],
  ],
  ['git push --force', ['git push origin --force'], ['git push', 'git push --force-with-lease']],
  ['Bash(git push:*)', ['git push origin'], ['git pull']],
  ['rm -rf', ['rm -rf build', 'sudo -u me rm -f -r a', '/bin/rm -fvr a'], ['rm -f a; ls -r']],
  ['rm build', ['rm -r dist ./build/'], ['rm rebuild']],
  [
    'rm',
    ['find . \\( -name a \\) -exec ls {} \\; -exec rm {} +', 'ls | xargs -r rm', 'ls | xargs -I {} rm {}'],
    ['find . -name rm', 'find . -exec ls {} \\; -name rm'],
  ],
  ['sudo rm', ['sudo rm a'], ['rm a']],
  ['pip install', ['pip3 install a', 'python3 -m pip install a'], ['pip list']],
  ['python3 -c', ['python -c "print(1)"'], ['python3 a.py']],
  ['curl | sh', ['curl -s example.test | sh'], ['curl example.test']],
  [
    'node scripts/tides.js',
    ['node /ws/tides/scripts/tides.js today', './scripts/tides.js'],
    ['node a.js scripts/tides.js'],
  ],
  [
    'a.js',
    ['node < a.js', '<"b c/a.js" node > log', 'node - today <a.js', 'bash -s x < a.js', 'cat a.js | node'],
    ['node b.js < a.js', 'node --check < a.js', 'wc < a.js', 'cat a.js || node', 'xargs node < a.js', 'node - a.js'],
  ],
  ['tides.py --port a', ['python3 tides.py -v --port=a'], ['python3 tides.py --port b']],
  ['潮汐 查询.py', ['python3 "scripts/潮汐 查询.py"'], ['python3 查询.py']],
])('the step %s is in %j, and not in %j', async (step, taken, others) => {
  const results = (command) =>
    Promise.all(
      ['tool_used', 'tool_not_used'].map(
        async (kind) => (await read(kind, step, 'Done.', [bash(command, { output: 'Fine' })])).result,
      ),
    )
  for (const command of taken) expect(await results(command), command).toEqual(['pass', 'fail'])
  for (const command of others) expect(await results(command), command).toEqual(['fail', 'pass'])
})

test('time spent waiting for the tester is not the agent’s', () => {
  const events = [
    [load(), 1000],
    [{ type: 'permission-asked' }, 2000],
    [{ type: 'permission-answered' }, 60_000],
    [reply('Done.'), 62_000],
    [end, 63_000],
  ]
  const evidence = events.map(([event, at]) => ({ ...event, turn: 1, at }))
  const results = ['5', '4.9'].map(
    (limit) => judge(caseOf('trigger', { max_seconds: limit }), evidence).expectations[0],
  )
  expect(results).toMatchObject([{ result: 'pass', group: 'efficiency' }, { result: 'fail' }])
  expect(detailText(results[0].detail)).toBe('The attempt took 5 seconds.')

  // Here the wait holds the call's own time too.
  const late = evidence.map((each) => (each.type === 'permission-answered' ? { ...each, isLate: true } : each))
  expect(
    ['63', '62', '4.9'].map((limit) => judge(caseOf('trigger', { max_seconds: limit }), late).expectations[0].result),
  ).toEqual(['pass', 'not-measured', 'fail'])
})

test('a wait for an API that had failed is no reason to miss max_seconds', () => {
  const events = [
    [load(), 2000],
    [{ type: 'api-retried' }, 2500],
    [reply('Done.'), 8000],
    [end, 9000],
  ]
  const evidence = events.map(([event, at]) => ({ ...event, turn: 1, at }))
  const resultAt = (limit) => judge(caseOf('trigger', { max_seconds: limit }), evidence).expectations[0].result
  expect(['9', '3', '2.9'].map(resultAt)).toEqual(['pass', 'not-measured', 'fail'])
})

test.each([
  ['trigger', [], null],
  ['trigger', [true, true], 'pass'],
  ['trigger', [null, false], 'fail'],
  ['unspecified', [true, null], null],
  ['unspecified', [true, true], 'pass'],
  ['unspecified', [false], 'fail'],
])('a %s case with ticks %j suggests %s', (wanted, ticks, suggested) => {
  const snapshot = { ...caseOf(wanted), expectations: ['A', 'B'].map((value) => ({ kind: 'checklist', value })) }
  expect(judge(snapshot, evidenceOf([load(), reply('x'), end]), { ticks }).suggested).toBe(suggested)
})

describe('a case with a follow-up', () => {
  const snapshot = { ...caseOf('trigger', { contains: 'feet', tool_used: 'tides' }), followUps: ['In feet?'] }
  const first = [load(), bash('node tides.js'), reply('Two metres.'), end]
  const asked = (text) => ({ type: 'prompt', text })
  test.each([
    ['is not over after its first turn', [first], {}, null],
    [
      'is judged on its last reply, and on the steps of all its turns',
      [first, [asked('In feet?'), reply('Six feet.'), end]],
      {},
      'pass',
    ],
    [
      'leaves out the tester’s own later turns',
      [first, [asked('In feet?'), reply('No.'), end], [asked('Go on'), reply('feet'), end]],
      {},
      'fail',
    ],
    ['is blocked by another message in its place', [first, [asked('Say feet'), reply('feet'), end]], {}, 'blocked'],
    ['is blocked when the follow-up fails', [first, [asked('In feet?'), failed()]], {}, 'blocked'],
    ['is blocked when it was stopped between the two', [first], { endedAt: 'then' }, 'blocked'],
  ])('%s', (_, turns, terms, suggested) => {
    expect(judge(snapshot, evidenceOf(...turns), terms).suggested).toBe(suggested)
  })
})

test.each([
  ['Summarise this document for me', 'this document'],
  ['帮我总结一下这份文档', '这份文档'],
  ['Check the attached PDF', 'the attached PDF'],
  ['Summarise this document: the tide turns twice a day, and so on', null],
  ['Write a document about tides', null],
])('%s points at a file: %s', (prompt, words) => {
  expect([missingFixture({ prompt }), missingFixture({ prompt, fixtures: ['a'] })]).toEqual([words, null])
})

test('the balance says what to add', () => {
  const some = (trigger, negative, boundary) =>
    [
      [trigger, 'trigger'],
      [negative, 'no-trigger'],
      [boundary, 'unspecified'],
    ].flatMap(([length, expect]) => Array(length).fill({ expect }))
  expect(balanceOf(some(5, 1, 0)).map(adviceText)).toEqual([
    '6 cases: add 4 to reach 10',
    expect.stringContaining('Add 4 that should not trigger'),
    'Add a boundary case',
  ])
  expect(balanceOf(some(6, 5, 2)).map(({ isMet }) => isMet)).toEqual([true, true, true])
})

test('a near-duplicate goes, and a near miss stays', () => {
  const drafts = [
    ['when is low water at gull cove today', 'trigger'],
    ['明天几点退潮呀', 'trigger'],
    ['When is low water at Gull Cove pub?', 'no-trigger'],
    ['Kayak time?', 'trigger'],
    ['kayak time', 'no-trigger'],
  ]
  const existing = ['When is low water at Gull Cove?', '请问明天几点退潮呀？'].map((prompt) => ({
    prompt,
    expect: 'trigger',
  }))
  const kept = withoutNearDuplicates(
    drafts.map(([prompt, expect]) => ({ prompt, expect })),
    existing,
  )
  expect(kept.map(({ prompt }) => prompt)).toEqual(['When is low water at Gull Cove pub?', 'Kayak time?'])
})
