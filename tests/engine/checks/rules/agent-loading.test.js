import { described, ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('agent-loading', [
  ['clean', {}],
  [
    'a linked SKILL.md',
    { 'SKILL.md': null, 'real.md': described('x'), links: { 'SKILL.md': 'real.md' } },
    ['warning', 1, 'Codex ignores'],
  ],
  ['three hyphens', described('Tides --- high, low'), ['warning', 3, 'fix: description: "Tides -\\x2d- high, low"']],
  ['three hyphens in quotes', described('"Tides --- high"'), ['warning', 3, 'is not told the description']],
  [
    'three hyphens in a comment',
    withFields('# --- more\nlicense: MIT'),
    ['warning', 4, 'the rest is read as instructions'],
  ],
  ['cut', withFields(`when_to_use: ${'x'.repeat(1536)}`), ['warning', 4, '1536']],
])
