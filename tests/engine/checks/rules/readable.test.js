import { ruleTable } from '../../../support/rule-table.js'

ruleTable('readable', [
  ['clean', {}],
  [
    'links that lead nowhere good',
    { links: { a: 'a', b: '.', c: process.execPath } },
    ['warning', 1, 'back to itself'],
    ['warning', 1, 'folder that contains the link'],
    ['warning', 1, 'points outside'],
  ],
  ['a text too large to search', { 'data.csv': 'x'.repeat(2 ** 21 + 1) }, ['note', 1, 'was not checked']],
  ['another encoding', { 'SKILL.md': Buffer.from([0xb3, 0xb1]) }, ['error', 1, 'UTF-8']],
])
