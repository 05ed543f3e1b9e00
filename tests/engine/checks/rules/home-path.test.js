import { ruleTable, withBody } from '../../../support/rule-table.js'

ruleTable('home-path', [
  ['stand-ins and addresses', withBody('/Users/you/x /home/user/y https://a.test/home/news/')],
  ['a person’s', { 'a.py': '\nopen("/Users/zq7/x")' }, ['warning', 2, '/Users/zq7/']],
  ['what a program printed', withBody('Error: no tide in /Users/zq7/x')],
])
