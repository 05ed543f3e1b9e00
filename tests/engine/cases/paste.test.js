import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readPasted } from '../../../src/engine/cases/paste'
import { worded } from '../../support/words.js'

const SIGNS = { trigger: '+', 'no-trigger': '-', unspecified: '~' }
const read = (text) => worded(readPasted(text, 'unspecified', '', 'tides'))
/** Each case after its sign, and each line that is offered unticked after a question mark. */
function pasted(text) {
  const { cases, unsure } = read(text)
  return [
    ...cases.map(
      ({ expect, prompt, expectedResult }) => SIGNS[expect] + prompt + (expectedResult && ` = ${expectedResult}`),
    ),
    ...unsure.map(({ prompt }) => `?${prompt}`),
  ]
}

test.each([
  ['Low water, today?\n\n几点退潮？（应报错）', '~Low water, today?', '~几点退潮？ = 应报错'],
  ['1. "Low water, today?"\n2、几点退潮？\n3.5米\n4) A', '~Low water, today?', '~几点退潮？', '~3.5米', '~A'],
  ['- 把壹佰转小写\n200元转大写', '~把壹佰转小写', '~200元转大写'],
  ['Where is the boundary of the port\n- A', '~Where is the boundary of the port', '~A'],
  [
    '- A\n¿Cuándo?\n$5 in words\n> B\n<b>C</b>\n[d]: e',
    '~A',
    '~¿Cuándo?',
    '~$5 in words',
    '~> B',
    '~<b>C</b>',
    '~[d]: e',
  ],
  ['Question, when is the ferry?\nWell, and you?', '~Question, when is the ferry?', '~Well, and you?'],
  ['问题，几点退潮\n输入；然后', '~问题，几点退潮', '~输入；然后'],
  ['Prompt\nA, B\nC', '~A, B', '~C', '?Prompt'],
  ['"A, B",\n"C"', '~A, B', '~C'],
  ['A\n  B\n  - C', '~A', '~B', '~C'],
  ['Mine:\n- A\n  more\n  - Expected: B', '~A\nmore = B', '?Mine:'],
  ['Fix this\n```\nx = 1\n\n- y\n```\nB', '~Fix this\n\n```\nx = 1\n\n- y\n```', '~B'],
  [
    '# of tides today\nA (should not trigger)\nB (should trigger)',
    '-A = should not trigger',
    '+B = should trigger',
    '?# of tides today',
  ],
  ['["A, B", "1. \\"C\\""]', '~A, B', '~1. "C"'],
  ['```json\n[\n  "A",\n  "B",\n]\n```', '~A', '~B'],
  ['{"evals": [{"prompt": "A", "expected_output": "B"}, {"query": "C", "should_trigger": false}]}', '~A = B', '-C'],
  ['{"prompt": "A"}\n{"prompt": "B", "should_trigger": true}', '~A', '+B'],
  ['cases:\n  - prompt: A\n    should_trigger: false\n  - prompt: B', '-A', '~B'],
  [
    'Prompt\tShould trigger\r\nLow water, today?\tTRUE\r\n几点退潮？\t否\r\nC\t',
    '+Low water, today?',
    '-几点退潮？',
    '~C',
  ],
  ['prompt,owner\n"A, B",Ann', '~A, B'],
  ['A, B\tTRUE\nC\tno', '+A, B', '-C'],
  ['| Prompt | Should trigger |\n|---|---|\n| A | no |\nB', '-A', '~B'],
  ['Should trigger\nA.\nB\n\n不应该触发：\nC.\n## Boundary\nD', '+A.', '+B', '-C.', '~D'],
  [
    '# Tides\nHere are my cases.\n\n## Should trigger\nThese need the table.\n- [ ] A\nB?\n\n## Should not trigger\n<!-- old -->\n1. C\n\nThat is all.',
    ...['+A', '+B?', '-C', '?Here are my cases.', '?These need the table.', '?That is all.', '?# Tides'],
  ],
  [
    '**Should trigger**\n- A\n\nThe skill should not trigger for any of the prompts below.\n- B',
    ...['+A', '-B', '?The skill should not trigger for any of the prompts below.'],
  ],
  ['## Should trigger\n- A\n### Negative tests\nB', '+A', '?### Negative tests', '?B'],
])('pasting %j', (text, ...wanted) => {
  expect(pasted(text)).toEqual(wanted)
})

test.each([
  ['[{"prompt": "A"},\n{"prompt" "B"}]', 2, 'not valid JSON'],
  ['cases:\n  - prompt: A: B', 2, 'not valid YAML'],
  ['Mine\nprompt,should_trigger\nA,true', 1, 'above the header'],
])('what is not read of %j is said', (text, line, message) => {
  expect(read(text).problems).toMatchObject([{ line, message: expect.stringContaining(message) }])
})

test('no line is lost or merged, however the lines begin and end', async () => {
  const start = fc.constantFrom(
    '',
    '',
    '- ',
    '* [ ] ',
    '1. ',
    '2、',
    '• ',
    ' ',
    '¿',
    '$',
    '# ',
    '> ',
    '"',
    '<',
    '| ',
    'Question, ',
    'boundary ',
    '`',
    '[',
  )
  const end = fc.constantFrom('', '?', '.', ':', ', then', '\n', ' |', '\t2', ' should not trigger.')
  const property = fc.property(fc.array(fc.tuple(start, end), { minLength: 1, maxLength: 6 }), (lines) => {
    const { cases, unsure } = read(lines.map(([before, after], index) => `${before}tide${index}${after}`).join('\n'))
    const words = [...cases, ...unsure].map(({ prompt }) => prompt.match(/tide\d/g)?.join())
    expect(words.sort()).toEqual(lines.map((_, index) => `tide${index}`))
  })
  await fc.assert(property, { seed: 5, numRuns: 2000 })
})
