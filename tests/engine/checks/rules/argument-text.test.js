import { ruleTable, withBody } from '../../../support/rule-table.js'
import { skillText } from '../../../support/skills.js'

const hinted = (body) => skillText(body, 'argument-hint: port\n')
const forKimi = (body) => withBody(body, { 'skillwalk.yaml': 'targets: [kimi]' })

ruleTable('argument-text', [
  ['amounts that are left alone', withBody('It costs $1.80, $1,500, $1K, $20, US$2 or \\$2. See $B$2.')],
  ['the plainest awk', withBody("```sh\nawk '{print $1, $2}' tides.txt\n```")],
  ['meant as an argument', withBody('Look up the port $0 on `$1`. Then do $ARGUMENTS.')],
  ['a declared argument in a command', hinted('```sh\ntides "$0"\n```')],
  ['input in a bare fence', withBody('```\nPort: $1\nDay: $2\n```')],
  ['in the description', '---\nname: tides\ndescription: Tables at $2 a port.\n---\nGo.\n'],
  ['a price', withBody('A table costs $2, or $3 a port.'), ['warning', 5, 'fix: A table costs \\$2, or \\$3 a port.']],
  ['a price in Chinese', withBody('每次$5元'), ['warning', 5, 'fix: 每次\\$5元']],
  ['a price beside an argument', hinted('Look up $0.\n\nIt is $5/month.'), ['warning', 8, '`$5`']],
  ['awk in a span', withBody("Add up with `awk '{t+=$1} END {print t}'`."), ['warning', 5, 'no fix']],
  ['a query in a fence', hinted('```sql\nSELECT * FROM tides WHERE port = $1\n```'), ['warning', 7, 'backslash']],
  ['a script’s own parameter', withBody('```sh\nport=$1\n```'), ['warning', 6, '${1}']],
  [
    'a sample of a command',
    withBody('```markdown\n---\ndescription: Fix\n---\nFix $ARGUMENTS\n```'),
    ['warning', 9, '`$ARGUMENTS` with them'],
  ],
  ['an argument near words of money', hinted('Work out the cost of $0, and save it in $1/costs.md.')],
  ['an argument of sed', hinted('```sh\nsed -n \'1p\' "$0"\n```')],
  ['an amount with no word of money', withBody('A table is $5.'), ['warning', 5, 'fix: A table is \\$5.']],
  ['arguments in a path', hinted('Clone $0/$1, and open $0/models.py and $1/user.json.')],
  ['a range of prices', withBody('It costs $2-$5.'), ['warning', 5, 'fix: It costs \\$2-\\$5.']],
  ['a formula', withBody('The swell grows as $2^n$.'), ['warning', 5, 'no fix']],
  ['after two backslashes', withBody('It is \\\\$3 per month.'), ['warning', 5, 'no fix']],
  ['perhaps an argument', withBody('Work out the cost of $0.'), ['warning', 5, 'no fix']],
  ...['$1.80', '$1,500', '$20', 'US$1', '\\$1', '$2'].map((amount) => [
    `${amount} for Kimi Code`,
    forKimi(`A table is ${amount}.`),
    ['warning', 5, 'USD 1.80'],
  ]),
  ['the plainest awk for Kimi Code', forKimi("```sh\nawk '{print $1}' tides.txt\n```"), ['warning', 6, 'Move this']],
  ['what Kimi Code leaves, or is meant to fill in', forKimi('Look up $0 on `$1`.\n\nIt is $10K, or ${2}.')],
])
