import { ruleTable, withBody } from '../../../support/rule-table.js'

const saying = (body, files) => withBody(body, { 'scripts/run.js': '', ...files })

ruleTable('install-path', [
  ['how to install it', saying('`cp -r tides/scripts ~/.claude/skills/tides/scripts`')],
  ['its state', saying('The port is kept in `~/.claude/skills/tides/state.json`.')],
  ['another skill', saying('Run `~/.claude/skills/tides-pro/scripts/run.js`.')],
  ['a search', saying('Try `~/.claude/skills/tides/scripts/run.js`,\nthen `~/.codex/skills/tides/scripts/run.js`.')],
  ['a comment in a script', saying('Go.', { 'a.sh': '# x=~/.claude/skills/tides/scripts/run.js' })],
  ...[
    '~/.claude/skills/',
    '$HOME/.config/opencode/skills/',
    '.agents/skills/',
    '${CODEX_HOME}/skills/',
    '/mnt/skills/user/',
    '%USERPROFILE%\\.gemini\\skills\\',
  ].map((folder) => [
    folder,
    saying(`\`node ${folder}tides/scripts/run.js\``),
    ['warning', 5, `installed in ${folder}.`],
  ]),
  [
    'its folder',
    saying('```sh\ncd ~/.claude/skills/tides && make\n```'),
    ['warning', 6, 'relative to the skill’s folder.'],
  ],
  [
    'in a script',
    saying('Go.', { 'a.sh': '\nRUN=~/.codex/skills/tides/scripts/run.js' }),
    ['warning', 2, 'script’s own'],
  ],
  ['from the checkout', saying('`node skills/tides/scripts/run.js`'), ['note', 5, '`scripts/run.js`']],
  ['in a script’s help', { 'scripts/a.js': 'const HELP = "usage: node skills/tides/scripts/a.js"' }],
])
