import { ruleTable } from '../../../support/rule-table.js'

const IN_GIT = { '.git/HEAD': '' }

ruleTable('private-file', [
  ['a blank form', { '.env.example': 'TIDE_KEY=your-key' }],
  [
    'git-ignored',
    { ...IN_GIT, '.gitignore': '.env', '.env': 'PIN=4921' },
    ['note', 1, 'never hashed, stored or exported'],
  ],
  ['in no repository', { '.env.local': 'PIN=4921' }, ['note', 1, 'Leave it out of the release']],
  ['not ignored', { ...IN_GIT, '.env': 'DB_PASSWORD=hunter22' }, ['warning', 1, 'Add it to .gitignore.  no fix']],
])
