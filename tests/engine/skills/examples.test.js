import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { inspect } from '../../support/checks.js'
import { EXAMPLE_SCRIPTS } from '../../support/example-scripts.js'
import { ROOT } from '../../support/sandbox.js'

const EXAMPLES = join(ROOT, 'resources/examples')
const run = (script, ...args) => spawnSync(process.execPath, [join(EXAMPLES, script), ...args], { encoding: 'utf8' })

test.each(['tide-table', 'rmb-uppercase', 'storyboard'])(
  '%s is clean, and the demo has a script for each case',
  async (name) => {
    const { findings, caseProblems, cases } = (await inspect(join(EXAMPLES, name))).skill
    expect([findings, caseProblems]).toEqual([[], []])
    expect(new Set(cases.map((each) => each.expect)).size).toBe(3)
    expect(cases.filter(({ prompt }) => !EXAMPLE_SCRIPTS.some((script) => prompt.includes(script.prompt)))).toEqual([])
  },
)

test('tides.mjs alternates high and low water, and refuses a date that does not exist', () => {
  const { tides } = JSON.parse(run('tide-table/scripts/tides.mjs', '--date', '2026-12-25').stdout)
  expect(tides.map(({ water }) => water)).toEqual(['low', 'high', 'low', 'high'])
  expect(run('tide-table/scripts/tides.mjs', '--date', '2027-02-31')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not a date'),
  })
})

test.each([
  ['16409.02', '壹万陆仟肆佰零玖元零贰分'],
  ['6007.14', '陆仟零柒元壹角肆分'],
  ['100000001', '壹亿零壹元整'],
  ['0.5', '伍角'],
])('uppercase.mjs writes %s', (amount, words) => {
  expect(JSON.parse(run('rmb-uppercase/scripts/uppercase.mjs', amount).stdout).uppercase).toBe(`人民币${words}`)
})
