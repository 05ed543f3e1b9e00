import * as fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readCases } from '../../../src/engine/cases'
import { addCases } from '../../../src/engine/cases/add'
import { tempSkill } from '../../support/skills.js'

test('a case joins its section, and the rest of the file stays byte for byte', async () => {
  const lines = ['\ufeff# Mine', '## Should trigger', '- A', '', '<!-- keep -->', '## Boundary', '- B', '']
  const folder = tempSkill({ 'tests/manual_cases.md': lines.join('\r\n') })
  await addCases(folder, [{ prompt: 'C', expect: 'trigger' }])
  expect(readFileSync(join(folder, 'tests/manual_cases.md'), 'utf8')).toBe(
    lines.toSpliced(3, 0, '- [ ] C').join('\r\n'),
  )
})

test('a file that cannot be read is not overwritten', async () => {
  const gbk = Buffer.from([0xd3, 0xa6, 0xb8, 0xc3])
  const folder = tempSkill({ 'manual_cases.md': gbk })
  expect(() => addCases(folder, [{ prompt: 'C', expect: 'trigger' }])).toThrow('not UTF-8')
  expect(readFileSync(join(folder, 'manual_cases.md'))).toEqual(gbk)
})

test('any prompt reads back as it was typed', async () => {
  const piece = fc.constantFrom(
    'tide',
    '退潮',
    ' ',
    '\n',
    '"',
    '“',
    '”',
    '(should fail)',
    '用户说：',
    '# ',
    '- ',
    '[ ]',
    ': ',
    '`',
    '1.0',
    'null',
  )
  const prompt = fc
    .array(piece, { minLength: 1 })
    .map((pieces) => pieces.join('').trim())
    .filter(Boolean)
  await fc.assert(
    fc.asyncProperty(prompt, fc.constantFrom('trigger', 'no-trigger', 'unspecified'), async (prompt, wanted) => {
      const folder = tempSkill()
      await addCases(folder, [{ prompt, expect: wanted }])
      expect(await readCases(folder, 'tides')).toMatchObject({ cases: [{ prompt, expect: wanted }], problems: [] })
    }),
    { numRuns: 300, seed: 1 },
  )
})
