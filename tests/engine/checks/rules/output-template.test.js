import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('output-template', [
  ['with a template', withBody('Respond in JSON:\n```json\n{}\n```')],
  ['a flag', withBody('Use --output json')],
  ['English', withBody('Respond only with valid JSON.'), ['note', 5, 'no template']],
  ['Chinese', withBody('以 JSON 格式输出。'), ['note', 5, 'no template']],
])
