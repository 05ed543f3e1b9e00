import { ruleTable } from '../../../support/rule-table.js'

ruleTable('shebang-crlf', [
  ['no shebang', { 'a.py': 'x = 1\r\n' }],
  ['shell', { 'a.sh': '#!/bin/sh\r\necho\r\n' }, ['error', 1, 'fix: #!/bin/sh‹LF›']],
  ['Python, run by its interpreter', { 'a.py': '#!/usr/bin/env python3\r\n' }, ['warning', 1, 'LF']],
])
