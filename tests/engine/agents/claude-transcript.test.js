// Transcripts that the real CLI cannot be made to write on request.
import { expect, test } from 'vitest'
import { outcomeOf } from '../../../src/domain/judge/outcome'
import { Transcript } from '../../../src/engine/agents/claude/transcript'
import { Turns } from '../../../src/engine/attempts/turns'
import { reasonText } from '../../../src/messages/outcome'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const SKILL = {
  name: 'tides',
  workspace: '/ws',
  folder: '/ws/.claude/skills/tides',
  scripts: [],
  content: skillText('Look the tide up first.\nThen name the time zone.'),
}
const user = (content, extra) => ({ type: 'user', message: { content }, ...extra })
const call = (name, input, output) => [
  { type: 'assistant', message: { content: [{ type: 'tool_use', id: 'a', name, input }], stop_reason: 'tool_use' } },
  user([{ type: 'tool_result', tool_use_id: 'a', content: output }]),
]
const PROMPT = user('Low water?')
const ENDING = [
  { type: 'attachment', attachment: { type: 'skill_listing', content: '- tides: Tide times.' } },
  { type: 'assistant', message: { content: 'Ten.', stop_reason: 'end_turn' } },
  { type: 'system', subtype: 'turn_duration' },
]

test.each([
  ['an unknown record is ignored', [PROMPT, { type: 'novelty' }], 'not-loaded', undefined],
  ['a known record in a new shape', [PROMPT, { type: 'assistant', body: [] }], 'not-measured', '9.9.9'],
  ['a load with no path', [PROMPT, ...call('Skill', { skill: 'tides' }, 'Launching')], 'not-measured', 'which copy'],
  [
    'a load from elsewhere',
    [PROMPT, user('Base directory for this skill: /u/.claude/skills/tides\n', { isMeta: true })],
    'not-measured',
    'Another copy',
  ],
  [
    'a read of the user’s copy',
    [PROMPT, ...call('Read', { file_path: '/u/.claude/skills/tides/SKILL.md' }, skillText())],
    'not-measured',
    'Another copy',
  ],
  [
    'a tool that prints the load line',
    [PROMPT, ...call('Bash', { command: 'echo' }, `Base directory for this skill: ${SKILL.folder}`)],
    'not-loaded',
    undefined,
  ],
  [
    'a line in common, in a neighbour whose name begins with the skill’s',
    [PROMPT, ...call('Read', { file_path: '/ws/.claude/skills/tides-uk/notes.md' }, 'Then name the time zone.')],
    'not-loaded',
    undefined,
  ],
  [
    'a required server that fails once the turn has begun, as it may live',
    [
      PROMPT,
      { type: 'attachment', attachment: { type: 'deferred_tools_delta', failedMcpServers: [{ name: 'harbour' }] } },
    ],
    'not-measured',
    'did not start: harbour',
  ],
  [
    'a search that finds the source',
    [PROMPT, ...call('Bash', { command: 'find /' }, '/src/tides/cases.yaml')],
    'not-measured',
    'source folder',
  ],
  [
    'a path that only resembles the source',
    [PROMPT, ...call('Bash', { command: 'ls /src/tides-2 /x/src/tides' }, '')],
    'not-loaded',
    undefined,
  ],
  [
    'a search that returns every line',
    [PROMPT, ...call('Bash', { command: 'grep -rn "" .' }, SKILL.content.replace(/^/gm, 'SKILL.md:1:'))],
    'loaded',
    undefined,
  ],
  [
    'a read of the first lines',
    [PROMPT, ...call('Read', { file_path: `${SKILL.folder}/SKILL.md` }, '5\tLook the tide up first.')],
    'not-measured',
    'part of the instructions',
  ],
  ['another first message', [user('Something else')], 'not-measured', 'not the case’s prompt'],
  [
    'a message typed mid-turn',
    [PROMPT, { type: 'attachment', attachment: { type: 'queued_command', prompt: 'No', origin: { kind: 'human' } } }],
    'not-measured',
    'interrupted',
  ],
])('%s', (_, records, outcome, reason) => {
  const transcript = new Transcript(
    SKILL,
    { source: '/src/tides', data: '/data' },
    { name: 'Claude Code', version: '9.9.9' },
    ['harbour'],
  )
  const turns = new Turns('Low water?')
  for (const record of [...records, ...ENDING])
    transcript.read(JSON.stringify(record), false).forEach((seen) => turns.add(seen, 0))
  const found = outcomeOf(turns.evidence)
  expect({ ...found, reason: found.reason && worded(reasonText(found.reason)) }).toMatchObject({
    outcome,
    reason: reason ? { message: expect.stringContaining(reason) } : null,
  })
})
