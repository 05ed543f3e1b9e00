import { ruleTable, withFields } from '../../../support/rule-table.js'

const REVIEWED = { reviewed: { revision: { id: 'earlier', version: '1.0' }, at: '2026-01-01' } }

ruleTable('version', [
  ['never reviewed', withFields('version: 1.0')],
  ['raised and logged', withFields('version: 1.1', { 'CHANGELOG.md': '## 1.1', options: REVIEWED })],
  ['not raised', withFields('version: 1.0', { options: REVIEWED }), ['warning', 4, 'still 1.0']],
  [
    'not logged',
    withFields('version: 1.1', { 'CHANGELOG.md': '## 1.0', options: REVIEWED }),
    ['warning', 1, 'changelog'],
  ],
])
