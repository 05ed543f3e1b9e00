import { described, ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('agent-loading', [
  ['clean', {}],
  [
    'a linked SKILL.md',
    { 'SKILL.md': null, 'real.md': described('x'), links: { 'SKILL.md': 'real.md' } },
    ['warning', 1, 'Codex drops'],
  ],
  ['cut', withFields(`when_to_use: ${'x'.repeat(1536)}`), ['warning', 4, '1536']],
])
