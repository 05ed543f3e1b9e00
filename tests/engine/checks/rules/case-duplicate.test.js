import { ruleTable } from '../../../support/rule-table.js'

ruleTable('case-duplicate', [
  ['each with its own setup', { 'evals/prompts.csv': 'prompt,setup\nLow water?,touch a\nLow water?,touch b\n' }],
  ['different', { 'manual_cases.md': '## Boundary\n- A\n- B' }],
  [
    'the same but for punctuation',
    { 'manual_cases.md': '## Boundary\n- 几点退潮？\n- 几点退潮' },
    ['warning', 3, 'manual_cases.md:2'],
  ],
  [
    'a password in the quoted line is hidden',
    { 'manual_cases.md': '## Boundary\n- Open pg://sea:n3apT1de@db\n- Open pg://sea:n3apT1de@db' },
    ['warning', 3, '- Open pg://sea:••••••••@db'],
  ],
])
