import { ruleTable } from '../../../support/rule-table.js'

const described = (text) => `---\nname: tides\ndescription: ${text}\n---\n`

ruleTable('description', [
  ['folded', described('>-\n  Tide times\n  for #1 ports')],
  ['1,024 characters of any width', described('潮🌊'.repeat(512))],
  ['absent', '---\nname: tides\n---\n', ['error', 1, 'no `description`']],
  ['empty', described(''), ['error', 3, 'empty']],
  ['a list', described('[tides]'), ['error', 3, 'list']],
  ['too long', described('潮'.repeat(1025)), ['error', 3, 'Shorten it by 1']],
  [
    'the agent that refuses a long one',
    `---\nname: tides\ndescription: ${'x'.repeat(1025)}\n---\n`,
    ['error', 3, 'Copilot CLI refuses to load'],
  ],
])
