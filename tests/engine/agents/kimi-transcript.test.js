// Kimi Code's log, cut down from a real one, with what a newer version or an unusual turn could change.
import { expect, test } from 'vitest'
import { outcomeOf } from '../../../src/domain/judge/outcome'
import { Transcript } from '../../../src/engine/agents/kimi/transcript'
import { Turns } from '../../../src/engine/attempts/turns'
import { skillText } from '../../support/skills.js'

const BODY = 'Look the tide up in the table.'
const FILE = '/w/.agents/skills/tides/SKILL.md'
const skill = { name: 'tides', workspace: '/w', folder: '/w/.agents/skills/tides', content: skillText(BODY) }

const loop = (event) => ({ type: 'context.append_loop_event', event })
const added = (origin) => ({ type: 'context.append_message', message: { content: [{ text: BODY }], origin } })
const prompt = (kind) => ({ type: 'turn.prompt', input: [{ type: 'text', text: 'Go.' }], origin: { kind } })
const called = (name, args, output, rawFinishReason) => [
  loop({ type: 'tool.call', uuid: 'c', stepUuid: 's', name, args }),
  loop({ type: 'tool.result', parentUuid: 'c', result: { output } }),
  loop({ type: 'step.end', uuid: 's', finishReason: 'tool_use', rawFinishReason }),
]
const START = [
  { type: 'profile.bind', systemPrompt: `Current available skills:\n### User\n- tides: Tides.\n  Path: ${FILE}` },
  prompt('user'),
  { type: 'llm.request', model: 'one', modelAlias: 'one' },
]
const END = [
  loop({ type: 'content.part', part: { type: 'text', text: 'At ten.' } }),
  loop({ type: 'step.end', uuid: 'last', finishReason: 'end_turn', rawFinishReason: 'stop' }),
  { type: 'turn.ended', reason: 'completed' },
]
const SKILL = called('Skill', { skill: 'tides' }, 'Skill "tides" loaded inline.')
const CUT = called('Glob', {}, 'Invalid args.', 'length')
const activated = (skillPath) => added({ kind: 'skill_activation', skillName: 'tides', skillPath })
const subagent = (what) => ({ type: `subagent.${what}`, subagentId: 'agent-0' })

function played(middle, change = (line) => line) {
  const request = { mode: 'headless', skill, guarded: { source: '/source', data: '/data' } }
  const transcript = new Transcript({ name: 'Kimi Code', version: '2.1.0' }, request, null)
  const turns = new Turns('Go.')
  for (const record of [...START, ...middle, ...END])
    for (const observation of transcript.read(change(JSON.stringify(record)), false)) turns.add(observation, 0)
  return outcomeOf(turns.evidence).outcome
}

test.each([
  ['nothing', [], 'not-loaded'],
  ['its skill tool', [...SKILL, activated(FILE)], 'loaded'],
  ['a read of the file', called('Read', { path: FILE }, `1\t${skillText(BODY)}`), 'loaded'],
  ['another copy', [...SKILL, activated('/home/tides/SKILL.md')], 'not-measured'],
  ['a load with no word of which copy', SKILL, 'not-measured'],
  ['the instructions in a message of an unknown kind', [added({ kind: 'novelty' })], 'not-measured'],
  ['a call that was cut', CUT, 'not-measured'],
  ['a call that was cut and made again', [...CUT, ...called('Glob', { pattern: '*' }, 'a')], 'not-loaded'],
  ['a step whose call is missing', SKILL.slice(2), 'not-measured'],
  [
    'a load after a subagent in the background has reported',
    [subagent('started'), ...END, subagent('completed'), prompt('task'), ...SKILL, activated(FILE)],
    'loaded',
  ],
])('a turn with %s', (_, middle, outcome) => expect(played(middle)).toBe(outcome))

test.each(['systemPrompt', 'available skills', 'end_turn', 'content.part', 'turn.prompt', 'finishReason'])(
  'a miss is not measured once `%s` is renamed',
  (word) => expect(played([], (line) => line.replace(word, 'novelty'))).toBe('not-measured'),
)

test('a stream that stops with no reason is no miss', () => {
  expect(played([], (line) => line.replace(',"rawFinishReason":"stop"', ''))).toBe('not-measured')
})

const asks = (id, command) => ({ type: 'interaction.request', id, request: { toolName: 'Bash', display: { command } } })
const resolved = (id) => ({ type: 'interaction.resolved', id })

test.each([
  ['the remembered request', [asks('a', 'make')], '1', 0],
  ['another request', [asks('a', 'make clean')], '', 1],
  ['the remembered one behind another', [asks('a', 'rm x'), asks('b', 'make')], '', 2],
  ['the remembered one before another', [asks('a', 'make'), asks('b', 'rm x')], '1', 1],
  ['another with the id of one that was answered', [asks('a', 'make'), resolved('a'), asks('a', 'rm x')], '', 1],
  ['the remembered one while a subagent may be asking', [subagent('started'), asks('a', 'make')], '', 1],
])('live, the keys for %s', (_, records, keys, putToTester) => {
  const request = { mode: 'live', skill: { ...skill, scripts: [] }, grants: [{ kind: 'command', value: 'make' }] }
  const transcript = new Transcript({}, { ...request, guarded: { source: '/source', data: '/data' } }, null)
  const asked = records.flatMap((record) => transcript.read(JSON.stringify(record), false))
  const { approvals } = transcript
  expect([approvals.takeKeys(), approvals.takeKeys(), asked.length]).toEqual([keys, '', putToTester])
})
