import { ruleTable } from '../../../support/rule-table.js'
import { skillText } from '../../../support/skills.js'

ruleTable('front-matter', [
  ['clean', skillText()],
  ['CRLF', skillText().replaceAll('\n', '\r\n')],
  ['a rule in the body', skillText('One\n\n---\n\nTwo: a: b')],
  ['none', '# Tides', ['error', 1, 'no front matter']],
  ['a blank line first', `\n${skillText()}`, ['error', 1, 'line 1']],
  ['never closed', '---\nname: tides\n', ['error', 1, 'never closed']],
  ['closed with four hyphens', '---\nname: tides\n----\nOne\n\n---\nTwo', ['error', 3, 'not valid YAML']],
  ['JavaScript', '---js\n{ name: process.exit(1) }\n---\n', ['error', 1, 'never executed']],
  ['JavaScript in full', '---javascript\n{ name: process.exit(1) }\n---\n', ['error', 1, 'never executed']],
  [
    'an unquoted colon',
    '---\nname: tides\ndescription: Use for: tides\n---\n',
    ['error', 3, 'fix: description: "Use for: tides"'],
  ],
  ['full-width colons', '---\nname：tides\n---\n', ['error', 2, 'ASCII colon']],
  ['a repeated key', skillText('', 'name: again\n'), ['error', 4, 'unique']],
  ['an alias to nothing', skillText('', 'globs: *.py\n'), ['error', 2, 'starts with `*`']],
  ['an alias inside its own anchor', '---\nname: tides\nenv: &a [*a]\n---\n', ['error', 2, 'contains it']],
])
