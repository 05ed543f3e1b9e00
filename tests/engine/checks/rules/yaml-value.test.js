import { described, ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('yaml-value', [
  ['quoted or folded', withFields('argument-hint: "[file]"\nlicense: >-\n  See #1')],
  ['a hash with no space before it', described('For C# and F#')],
  [
    'cut at a hash',
    described('Posts to #潮汐 "daily"').replaceAll('\n', '\r\n'),
    ['warning', 3, 'fix: description: "Posts to #潮汐 \\"daily\\""'],
  ],
  ['a hint read as a list', withFields('argument-hint: [file]'), ['warning', 4, 'fix: argument-hint: "[file]"']],
])
