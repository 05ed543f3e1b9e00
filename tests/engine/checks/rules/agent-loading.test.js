import { described, ruleTable, withFields } from '../../../support/rule-table.js'

const targeting = (agent, text) => ({ 'SKILL.md': text, 'skillwalk.yaml': `targets: [{ agent: ${agent} }]` })
const EMOJI = described('🌊'.repeat(600))

ruleTable('agent-loading', [
  ['clean', {}],
  [
    'a linked SKILL.md',
    { 'SKILL.md': null, 'real.md': described('x'), links: { 'SKILL.md': 'real.md' } },
    ['warning', 1, 'Codex ignores'],
  ],
  ['three hyphens', described('Tides --- high, low'), ['warning', 3, 'fix: description: "Tides -\\x2d- high, low"']],
  ['three hyphens in quotes', described('"Tides --- high"'), ['warning', 3, 'is not told the description']],
  [
    'three hyphens in a comment',
    withFields('# --- more\nlicense: MIT'),
    ['warning', 4, 'the rest is read as instructions'],
  ],
  ['cut', withFields(`when_to_use: ${'x'.repeat(1536)}`), ['warning', 4, '1536']],
  [
    'a linked SKILL.md, for a target',
    { ...targeting('codex', null), 'real.md': described('x'), links: { 'SKILL.md': 'real.md' } },
    ['error', 1, 'Codex ignores'],
  ],
  [
    'within the specification, but refused',
    EMOJI,
    ['note', 1, 'does not load in Copilot CLI. The description has 1,200'],
  ],
  ['refused by a target', targeting('copilot', EMOJI), ['error', 1, 'must pass there']],
  [
    'refused by an agent that is no target',
    targeting('claude', EMOJI),
    ['note', 1, 'unless the skill is not for Copilot CLI'],
  ],
  ['a fault that another rule reports', targeting('kimi', described('Use for: tides'))],
  [
    'a fault whose own rule is off',
    {
      'SKILL.md': described('x'.repeat(1025)),
      'skillwalk.yaml': 'gate: { agents: copilot }\nrules: { description: off }',
    },
    ['error', 1, 'Copilot CLI'],
  ],
  ['a setting that is meant', targeting('qwen', described('x\ndisable-model-invocation: true'))],
])
