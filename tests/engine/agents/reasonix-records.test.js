// Reasonix's readers on records that the real CLI does not write today.
import { expect, test } from 'vitest'
import { SessionReader } from '../../../src/engine/agents/reasonix/session'
import { Transcript } from '../../../src/engine/agents/reasonix/transcript'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'

const FOLDER = '/work/space/.agents/skills/tides'
const skill = {
  name: 'tides',
  workspace: '/work/space',
  folder: FOLDER,
  content: skillText('Read the tide table.'),
  scripts: [],
}
const CONTEXT = '<session-context version="1">\n## Skills catalog\n\n```\n- tides — Tides.\n```\n</session-context>'
const pin = (folder) =>
  `<skill-pin name="tides">\n# Skill: tides\n> Tides.\n(scope: project · ${folder}/SKILL.md)\n\nBody`
const usageOf = (finishReason) => ({ promptTokens: 1, completionTokens: 1, finishReason })

function played({ name = 'run_skill', output, context = CONTEXT, finishReason = 'stop', callReason, more = [] }) {
  const request = { skill, guarded: { source: '/source', data: '/data' } }
  const transcript = new Transcript(request, { name: 'Reasonix', version: '9.0.0' }, () => [])
  const results = output === undefined ? [] : [{ role: 'tool', tool_call_id: 'a', content: output }]
  const records = [
    { tapped: 'input', text: 'Hello', isMarked: true },
    { tapped: 'request', messages: [{ role: 'user', content: context }] },
    { tapped: 'response', calls: [{ id: 'a', name, arguments: '{"name":"tides"}' }], usage: usageOf(callReason) },
    { tapped: 'request', messages: results },
    { tapped: 'response', text: 'Done.', usage: usageOf(finishReason) },
    ...more,
  ]
  const seen = [...records.flatMap((record) => transcript.read(JSON.stringify(record))), ...transcript.ended()]
  return [seen.find(({ type }) => type === 'skill-loaded')?.copy, seen.at(-1).failure?.cause]
}

test.each([
  ['the staged copy', { output: pin(FOLDER) }, ['staged', undefined]],
  ['another copy', { output: pin('/home/ann/.reasonix/skills/tides') }, ['other-copy', undefined]],
  ['a load with no path', { output: '<skill-pin name="tides">\nBody' }, [undefined, 'unreadable']],
  ['a load in a new form', { output: 'Loaded.' }, [undefined, 'unreadable']],
  ['a skill tool under a new name', { name: 'open_playbook', output: 'Loaded.' }, [undefined, 'unreadable']],
  ['a call with no result', {}, [undefined, 'unreadable']],
  ['a command that prints a load', { name: 'bash', output: pin(FOLDER) }, [undefined, undefined]],
  ['a list in a new form', { name: 'ls', output: 'a', context: 'Skills: tides' }, [undefined, 'unreadable']],
  [
    'a payload that was not fetched',
    { name: 'ls', output: 'a', more: [{ tapped: 'lost' }] },
    [undefined, 'unreadable'],
  ],
  ['a reply that the provider gave up', { name: 'ls', output: 'a', finishReason: 'aborted' }, [undefined, 'api-error']],
  ['a provider’s own word for the end', { name: 'ls', output: 'a', finishReason: 'eos' }, [undefined, undefined]],
  ['a call that was cut', { output: 'error: not executed', callReason: 'length' }, [undefined, 'token-limit']],
  ['a filtered reply', { name: 'ls', output: 'a', finishReason: 'content_filter' }, [undefined, 'api-error']],
])('%s', (_, turn, expected) => expect(played(turn)).toEqual(expected))

test.each([
  ['subagent try: sub-agent: acme · Chat Completions: status 429: <html>', 'rate-limit'],
  ['subagent try: sub-agent: acme · Chat Completions: status 503: Try later.', 'api-error'],
  ['subagent try: unknown flag', 'unavailable'],
  ['', 'unavailable'],
])('a request that keeps failing, of which the check says “%s”, is %s', (said, cause) => {
  const transcript = new Transcript({ skill, guarded: {} }, { name: 'Reasonix', version: '9.0.0' }, () => [])
  const records = [...Array(3).fill({ tapped: 'retrying' }), { tapped: 'status', said }]
  expect(records.flatMap((record) => transcript.read(JSON.stringify(record)))).toEqual([])
  expect(transcript.read('{"tapped":"retrying"}')).toMatchObject([{ type: 'turn-ended', failure: { cause } }])
})

const stat = (source, usd) => ({ model: 'a', usage_source: source, prompt: 9, completion: 1, valuation_usd: usd })

test.each([
  ['every request', [stat('executor', '0.5'), stat('subagent', '0.25')], [0.5, 'usage', 0.25]],
  ['nothing but 0', [stat('executor', '0')], []],
  ['a subagent’s model alone', [stat('executor'), stat('subagent', '0.25')], ['usage']],
  ['all but a subagent’s model', [stat('executor', '0.5'), stat('subagent'), stat('executor', '0.5')], [0.5, 'usage']],
])('with a price for %s, no cost follows tokens that had none', (_, stats, expected) => {
  const lines = stats.map((each) => `${JSON.stringify(each)}\n`).join('')
  const scratch = writeFiles(tempFolder(), { 'reasonix/stats/today.jsonl': lines })
  const reader = new SessionReader({ name: 'Reasonix' }, { skill: { ...skill, scratch }, guarded: {} }, {}, false)
  expect(reader.read().observations.map(({ type, usd }) => usd ?? type)).toEqual(expected)
})
