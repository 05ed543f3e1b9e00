import { ruleTable } from '../../../support/rule-table.js'

ruleTable('case-coverage', [
  ['none', {}, ['note', 1, 'no cases']],
  [
    'too few, and none negative',
    { 'manual_cases.md': '## Should trigger\n- A' },
    ['warning', 1, 'false triggers'],
    ['note', 1, 'fewer than 10'],
  ],
  [
    'enough for this team',
    { 'manual_cases.md': '## Should not trigger\n- A', 'skillwalk.yaml': 'rules: { case-coverage: { min: 1 } }' },
  ],
])
