import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('optional-fields', [
  ['as the specification has them', withFields('metadata:\n  version: "1.0"\nallowed-tools: Read Bash')],
  ['too long a compatibility', withFields(`compatibility: ${'x'.repeat(501)}`), ['error', 4, '501']],
  [
    'a number in metadata, and a list of tools',
    withFields('metadata:\n  version: 1.0\nallowed-tools: [Read]'),
    ['note', 4, 'metadata.version'],
    ['note', 6, 'one string'],
  ],
])
