import { ruleTable, withBody } from '../../../support/rule-table.js'
import { skillText } from '../../../support/skills.js'

ruleTable('live-command', [
  ['a mark that ends a span', withBody('Say `Ahoy!` or `if !` and then `go`. Not!`this`, nor ! `that`.')],
  ['an example in a fence', withBody('```markdown\nNow: !`gauge read`\n```'), ['warning', 6, 'does not load']],
  ['an example that only reads', withBody('Write `` !`date` `` for it.'), ['warning', 5, 'even in an example']],
  ['code that looks like one', withBody('```js\nconst empty = !`${port}`\n```'), ['warning', 6, 'even in an example']],
  ['in a comment', withBody('<!-- !`date` -->'), ['warning', 5, 'even in an example']],
  ['meant, and not allowed', withBody('```!\npython3 now.py\n```'), ['warning', 5, 'allowed-tools']],
  [
    'allowed for another program',
    skillText('Now: !`gauge read`', 'allowed-tools: Bash(git:*)\n'),
    ['warning', 6, 'allowed-tools'],
  ],
  ['allowed', skillText('Now: !`gauge read`', 'allowed-tools: Read Bash(gauge *)\n'), ['note', 6, 'Other agents']],
  ['meant, and only reads', withBody('Now: !`date`\nHere: !`pwd`'), ['note', 5, 'Other agents']],
])
