import { ruleTable, withBody } from '../../../support/rule-table.js'

const SCRIPT = { 'scripts/run.rb': '' }
const PLUGIN = { '../.claude-plugin/plugin.json': '{}' }
const running = (start, files) => withBody(`Run \`ruby ${start}/scripts/run.rb\`.`, { ...SCRIPT, ...files })

ruleTable('agent-variable', [
  ['with a default', running('${CLAUDE_SKILL_DIR:-.}')],
  ['a variable of the skill’s own', running('${SKILL_DIR}')],
  [
    'with a way for the others',
    withBody('Run `${CLAUDE_SKILL_DIR}/scripts/run.rb`.\nIf `CLAUDE_SKILL_DIR` is unset, use this folder.', SCRIPT),
  ],
  ['in a sample of a hook', withBody('```json\n{ "command": "${CLAUDE_PLUGIN_ROOT}/hook.sh" }\n```')],
  [
    'the skill’s folder',
    running('${CLAUDE_SKILL_DIR}'),
    ['warning', 5, 'Kimi Code, and Copilot CLI, because only Claude Code'],
  ],
  [
    'a plugin’s root, with no plugin',
    running('"${CLAUDE_PLUGIN_ROOT}"'),
    ['warning', 5, 'only for a skill in a plugin'],
  ],
  [
    'in a plugin',
    running('${CLAUDE_PLUGIN_ROOT}/skills/tides', PLUGIN),
    ['warning', 5, '`CLAUDE_PLUGIN_ROOT`. Write `scripts/run.rb`'],
  ],
  ['Kimi Code’s', running('${KIMI_SKILL_DIR}'), ['warning', 5, 'because only Kimi Code']],
  [
    'one for each agent',
    withBody('Run `${CLAUDE_SKILL_DIR}/scripts/run.rb`\nor `${KIMI_SKILL_DIR}/scripts/run.rb`.', SCRIPT),
  ],
  ['with no braces', running('$CLAUDE_SKILL_DIR'), ['warning', 5, 'with the braces']],
  ['a folder to enter', withBody('```sh\ncd "${CLAUDE_SKILL_DIR}" && make\n```'), ['warning', 6, 'fails on Codex']],
  [
    'in another page',
    { ...SCRIPT, 'references/use.md': '\n`${CLAUDE_SKILL_DIR}/scripts/run.rb`' },
    ['warning', 2, 'only in SKILL.md'],
  ],
  ['only if it is set', withBody('If `CLAUDE_SKILL_DIR` is set:\n\n`${CLAUDE_SKILL_DIR}/scripts/run.rb`', SCRIPT)],
  [
    'beside another agent’s variable',
    withBody('1. `${CLAUDE_PLUGIN_ROOT}/scripts/run.rb`\n2. The same with `${CODEX_PLUGIN_ROOT}`', SCRIPT),
  ],
])
