import { ruleTable } from '../../../support/rule-table.js'

ruleTable('case-duplicate', [
  ['different', { 'manual_cases.md': '## Boundary\n- A\n- B' }],
  [
    'the same but for punctuation',
    { 'manual_cases.md': '## Boundary\n- 几点退潮？\n- 几点退潮' },
    ['warning', 3, 'manual_cases.md:2'],
  ],
])
