import { ruleTable } from '../../../support/rule-table.js'

ruleTable('other-links', [
  [
    'resolves, or is a sample',
    { 'references/a.md': '[b](b.md) [c](report.md)\n`[d](d.md)`', 'references/b.md': '', 'rules/d.md': '' },
  ],
  ['ships elsewhere', { 'references/a.md': '\n[d](./d.md)', 'rules/d.md': '' }, ['warning', 2, '../rules/d.md']],
])
