import { ruleTable } from '../../../support/rule-table.js'
import { skillText } from '../../../support/skills.js'

const FILES = {
  'references/guide.md': '',
  'references/潮汐 表.md': '',
  'scripts/run.py': '',
  'templates/flow.draw': '',
}
const saying = (body) => ({ ...FILES, 'SKILL.md': skillText(body) })

ruleTable('references', [
  ['links that resolve', saying('[a](references/guide.md#top) [b](./scripts/) [c](<references/潮汐 表.md>) [d](#top)')],
  [
    'other spellings of a shipped file',
    saying('`run.py` `${SKILL_DIR}/scripts/run.py` `.claude/skills/tides/scripts/run.py` `scripts\\run.py`'),
  ],
  ['the user’s own files', saying('Edit `package.json`, `src/app.ts`, `~/.tool/config.json` and Vue.js.')],
  ['placeholders and globs', saying('See `references/<topic>.md`, `scripts/*.py` and [Author](url).')],
  ['addresses', saying('[a](https://example.com/scripts/x.py) [b](/pricing) [c](mailto:a@example.com)')],
  ['links inside code', saying('`[a](gone.md)`\n\n````\n```\n[b](gone.md)\n```\n````')],
  ['an example or an output', saying('For example, `scripts/rotate.py`. Write `references/notes.md`.')],
  ['a broken link', saying('One\ntwo [a](references/gone.md)'), ['error', 6, 'references/gone.md is not in the skill']],
  ['a link with no extension', saying('[Runbook](wiki/runbook)'), ['warning', 5, 'wiki/runbook']],
  ['an address with no scheme', saying('[a](claude.ai) [b](docs.python.org/3/os.html) [c](me@example.com)')],
  ['a Chinese placeholder', saying('![图](图片路径.png)')],
  ['a line number', saying('[a](scripts/run.py:12)')],
  ['an escaped underscore', { ...saying('### scripts/tidy\\_up.py'), 'scripts/tidy_up.py': '' }],
  ['a link to be written', saying('输出格式：![图表](out/chart.png)'), ['warning', 5, 'out/chart.png']],
  ['a link as an example', saying('Link pages, e.g. [Setup](setup.md)'), ['warning', 5, 'setup.md']],
  [
    'a link to examples',
    saying('For examples, see [these](more.md)\n\n[示例](a.md)'),
    ['error', 5, 'more'],
    ['error', 7, 'a.md'],
  ],
  ['an output in another cell', saying('| Build the output | [a](steps/a.md) |'), ['error', 5, 'steps/a.md']],
  ['a broken image in a table', saying('| a |\n|---|\n| ![](logo.png) |'), ['error', 7, 'logo.png']],
  ['letter case, in prose', saying('Now read GUIDE.md.'), ['error', 5, '`references/guide.md`']],
  ['absent, in inline code', saying('- `references/guide.md`\n- `references/part-7.md`'), ['warning', 6, 'part-7.md']],
  ['absent, in Chinese prose', saying('详见references/api.md中的说明。'), ['warning', 5, 'references/api.md is not']],
  ['absent, in a command', saying('```sh\npython3 scripts/gone.py\n```'), ['warning', 6, 'scripts/gone.py']],
  [
    'a case file, which the agent’s copy leaves out',
    { ...saying('Read tests/cases.yaml first'), 'tests/cases.yaml': '- prompt: When?' },
    ['warning', 5, 'left out'],
  ],
  ['a form among the reports', { ...saying('Fill in reports/form.md'), 'reports/form.md': '' }],
  ['the wrong extension', saying('Start from `templates/flow.json`.'), ['warning', 5, 'templates/flow.draw']],
  [
    'two paths with no space between',
    saying('见references/guide.md和scripts/run.py。scripts/run.py—references/guide.md'),
  ],
  [
    'the second of them absent',
    saying('见references/guide.md和references/api.md'),
    ['warning', 5, 'references/api.md is not'],
  ],
  ['an image in HTML', saying('<p align="center">\n<img src="logo.png">\n</p>'), ['error', 6, 'logo.png']],
  ['instructions in tags', saying('<workflow>\nRead references/api.md\n</workflow>'), ['warning', 6, 'api.md']],
  ['a comment or an example in tags', saying('<!-- [a](gone.md) -->\n\n<example>\n[a](gone.md)\n</example>')],
])
