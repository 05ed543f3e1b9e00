import { described, ruleTable } from '../../../support/rule-table.js'

ruleTable('bom', [
  ['none', {}],
  ['one', `\ufeff${described('x')}`, ['warning', 1, 'fix: ---']],
  [
    'for a target that it hides the skill from',
    { 'SKILL.md': '\ufeff---\nname: tides\ndescription: x\n---\n', 'skillwalk.yaml': 'targets: [{ agent: codex }]' },
    ['error', 1, 'Codex'],
  ],
])
