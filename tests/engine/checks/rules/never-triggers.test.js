import { ruleTable, withFields } from '../../../support/rule-table.js'

ruleTable('never-triggers', [
  ['switched off', withFields('disable-model-invocation: false')],
  ['on purpose', withFields('disable-model-invocation: true'), ['note', 4, '/tides']],
  [
    'against its own cases',
    withFields('paths: "*.csv"', { 'manual_cases.md': '## Should trigger\n- A' }),
    ['warning', 4, 'hides'],
  ],
  [
    'no way in at all',
    withFields('disable-model-invocation: yes\nuser-invocable: false'),
    ['error', 4, 'nothing can load'],
  ],
  ['in Codex', { 'agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false' }, ['note', 2, '$tides']],
  [
    'with cases that have no label',
    withFields('disable-model-invocation: true', { 'evals/evals.json': '[{"prompt": "Low water?"}]' }),
    ['note', 4, '/tides'],
  ],
  [
    'every agent that obeys, in one finding',
    withFields('disable-model-invocation: true'),
    ['note', 4, 'Claude Code, Qwen Code, Kimi Code, and Copilot CLI never choose'],
  ],
  [
    'only in an agent that is no target',
    withFields('invocation: manual', {
      'manual_cases.md': '## Should trigger\n- A',
      'skillwalk.yaml': 'gate: { agents: claude }',
    }),
    ['note', 4, 'Reasonix'],
  ],
])
