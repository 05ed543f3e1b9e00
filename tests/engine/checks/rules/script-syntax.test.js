import { ruleTable } from '../../../support/rule-table.js'

ruleTable('script-syntax', [
  [
    'valid, and never run',
    {
      'a.py': 'raise SystemExit(1)\n',
      'b.sh': 'exit 1\nls !(x)\n',
      'c.mjs': 'await process.exit(1)',
      'd.ts': 'const a: number = 1',
      'assets/e.py': 'def {{name}}',
    },
  ],
  ['Python', { 'scripts/a.py': 'x = 1\ndef f(:\n' }, ['error', 2, 'Python 3']],
  ['shell', { 'scripts/a': '#!/bin/sh\necho\nfi\n' }, ['error', 3, 'bash']],
  ['JavaScript', { 'scripts/a.js': '\nlet = = 1' }, ['error', 2, 'JavaScript']],
  ['no Python to parse with', { 'a.py': '', 'b.py': '', options: { env: {} } }, ['note', 1, 'not checked']],
])
