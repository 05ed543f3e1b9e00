import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('home-path', [
  ['stand-ins and addresses', withBody('/Users/you/x /home/user/y https://a.test/home/news/')],
  ['a person’s', { 'a.py': '\nopen("/Users/zq7/x")' }, ['warning', 2, '/Users/zq7/']],
  ['what a program printed', withBody('Error: no tide in /Users/zq7/x')],
  [
    'software and data on a server',
    withBody('/home/Tidal/env.sh /home/datasets/a /home/miniconda3/bin /home/kelp/kelp-sdk/a'),
  ],
  ['a login beside them', withBody('/home/datasets/a\n/home/zq7/zq7-notes/a'), ['warning', 6, '/home/zq7/']],
  ['a capital on macOS', withBody('/Users/Zq7/a'), ['warning', 5, '/Users/Zq7/']],
])
