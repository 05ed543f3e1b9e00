import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('execute-bit', [
  [
    'run by its interpreter',
    withBody('```sh\npython3 scripts/a.py\n```', { 'scripts/a.py': '#!/usr/bin/env python3\n' }),
  ],
  ['in a diagram', withBody('```\nscripts/a.py --> out\n```', { 'scripts/a.py': '#!/usr/bin/env python3\n' })],
  [
    'run directly',
    withBody('```sh\n./scripts/a.py --now\n```', { 'scripts/a.py': '#!/usr/bin/env python3\n' }),
    ['warning', 1, 'fix: rwx'],
  ],
])
