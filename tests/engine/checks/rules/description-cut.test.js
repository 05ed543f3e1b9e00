import { described, ruleTable } from '../../../support/rule-table.js'

const WHAT =
  'Gives the times and heights of high and low water for every port on the coast, with sunrise, moonrise and slack water as well. '
const WHEN = 'Use when the user asks about tides. '
const late = described(WHAT + WHEN)

ruleTable('description-cut', [
  ['when comes first', described(WHEN + WHAT + WHAT)],
  ['when is never said', described(WHAT + WHAT)],
  [
    'when comes last',
    late,
    [
      'note',
      3,
      'Reasonix cuts the description before it says when to use the skill. The cut loses “Use when the user asks about tides.” Move that forward, into the first 124 characters.',
    ],
  ],
  ['two agents, one finding', described(WHAT + WHAT + WHEN), ['note', 3, 'Reasonix and Kimi Code cut']],
  [
    'one of them is sent when_to_use',
    described(`${WHAT + WHAT + WHEN}\nwhen_to_use: Before sailing`),
    ['note', 3, 'Reasonix cuts'],
  ],
  [
    'Chinese',
    described(`${'查询各港口的潮汐。'.repeat(14)}当用户问几点退潮时使用。`),
    ['note', 3, '“当用户问几点退潮时使用。”'],
  ],
  ['a target', { 'SKILL.md': late, 'skillwalk.yaml': 'targets: [{ agent: reasonix }]' }, ['warning', 3, 'Reasonix']],
  ['another target', { 'SKILL.md': late, 'skillwalk.yaml': 'gate: { agents: [kimi] }' }, ['note', 3, 'Reasonix']],
  ['a skill that the model never chooses', described(`${WHAT + WHEN}\ndisable-model-invocation: true`)],
  ['a cut that agent-loading reports', described('Tides --- use when the user asks about tides.')],
])
