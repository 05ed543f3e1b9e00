import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('leaves-skill', [
  ['an output after a cd', withBody('Write `../out/report.md`.')],
  ['a shared file', withBody('See `../shared.md`.', { '../shared.md': '' }), ['note', 5, 'installed alone']],
  ['an absent sibling', withBody('See `../weather/SKILL.md`.'), ['warning', 5, 'weather, which']],
  ['a broken link', withBody('[a](../gone.md)'), ['warning', 5, 'does not exist']],
])
