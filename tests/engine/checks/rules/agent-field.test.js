import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('agent-field', [
  ['standard fields', withFields('license: MIT')],
  ['a version', withFields('version: 1.2.0'), ['note', 4, 'fix: metadata:\n  version: "1.2.0"']],
  ['a version for ClawHub', withFields('version: 1.2.0', { 'skillwalk.yaml': 'publish: clawhub' })],
  ['Claude Code’s', withFields('shell: bash\nbackground: true'), ['note', 4, '`shell`, `background`']],
  [
    'one note for all',
    withFields('when_to_use: At sea\nshell: bash'),
    ['note', 4, 'Only Claude Code, Qwen Code, and Kimi Code read `when_to_use`. Only Claude Code reads `shell`. Other'],
  ],
])
