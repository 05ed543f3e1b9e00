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
  ['a blank to fill in', { 'scripts/a.py': 'ops.{{OP_NAME}}(x)' }, ['warning', 1, 'a template']],
  ['Python 2, by its own word', { 'a.py': '#!/usr/bin/python2.7\nprint "a"' }, ['warning', 2, '`#!` line']],
  ['a .sh that is no shell script', { 'a.sh': '#!/usr/bin/expect\nif {$a} {\n}\n' }, ['warning', 3, '`#!` line']],
  ['no Python to parse with', { 'a.py': '', 'b.py': '', options: { env: {} } }, ['note', 1, 'not checked']],
])
