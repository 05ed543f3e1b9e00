import { ruleTable } from '../../../support/rule-table.js'

const named = (name) => `---\ndescription: Tides\nname: ${name}\n---\n`

ruleTable('name', [
  ['clean', named('tides')],
  ['absent', '---\ndescription: Tides\n---\n', ['error', 1, 'name: tides']],
  ['capitals', named('Tide_Table'), ['error', 3, 'tide-table']],
  ['two hyphens', named('a--b'), ['error', 3, 'single hyphens']],
  ['a number', named('2024'), ['error', 3, 'quotes']],
  ['too long', named('a'.repeat(65)), ['error', 3, '65 characters']],
  ['Chinese is valid, though not the folder’s', named('潮汐-助手'), ['warning', 3, 'differs from the folder']],
])
