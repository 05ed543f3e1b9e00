// Qwen Code's adapter without the CLI: on output that has drifted, and on set-ups that it refuses.
import { lstatSync, readFileSync, renameSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fittingOf } from '../../../src/engine/agents/budgets'
import { giveBack, lend } from '../../../src/engine/agents/own-home'
import { requireReady } from '../../../src/engine/agents/qwen/readiness'
import { SessionReader } from '../../../src/engine/agents/qwen/session'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempSkill } from '../../support/skills.js'
import { worded } from '../../support/words.js'

const CLI = { name: 'Qwen Code', version: '9.9.9' }
const BODY = 'Look the tide up in the staged table.'
const PROMPT_ID = 's########0'
const LIST = `<system-reminder>\n<available_skills>\n<skill>\n<name>\ntides\n</name>\n<description>\nTides. (project)\n</description>\n<location>\nproject\n</location>\n</skill>\n</available_skills>`
const ANSWERED = {
  ...{ type: 'system', subtype: 'ui_telemetry' },
  systemPayload: {
    uiEvent: {
      ...{ 'event.name': 'qwen-code.api_response', prompt_id: PROMPT_ID },
      ...{ input_token_count: 6, output_token_count: 4, total_token_count: 10 },
    },
  },
}

/** A headless turn in which the model asks for `name`. `drift` changes the transcript, and `driftLog` the requests. */
function endOf(name, drift = (text) => text, driftLog = (text) => text) {
  const scratch = tempSkill({})
  const workspace = join(scratch, 'workspace')
  const skills = join(workspace, '.qwen/skills')
  const skill = {
    scratch,
    workspace,
    name: 'tides',
    folder: join(skills, 'tides'),
    content: skillText(BODY),
    scripts: [],
  }
  const output = `Base directory for this skill: ${join(skills, name)}\nImportant: ALWAYS resolve paths.\n\n${BODY}`
  const said = (type, part) => ({ type, message: { parts: [part] } })
  const lines = (...records) => records.map((each) => `${JSON.stringify({ timestamp: '', ...each })}\n`).join('')
  const exchange = (messages, message) =>
    driftLog(
      JSON.stringify({
        request: { messages: [{ role: 'user', content: LIST }, ...messages], tools: [{ function: { name: 'skill' } }] },
        ...{ response: { choices: [{ finish_reason: 'stop', message }] }, context: { promptId: PROMPT_ID } },
      }),
    )
  writeFiles(scratch, {
    'hooks.jsonl': lines(
      { hook_event_name: 'SessionStart', transcript_path: join(scratch, 'chats/s.jsonl') },
      { hook_event_name: 'UserPromptSubmit', prompt: 'Hi.', submitted_prompt: 'Hi.' },
    ),
    'chats/s.jsonl': drift(
      lines(
        ...[ANSWERED, said('assistant', { functionCall: { id: 'c', name: 'skill', args: { skill: name } } })],
        said('tool_result', { functionResponse: { id: 'c', response: { output } } }),
        ...[ANSWERED, said('assistant', { text: 'At ten.' })],
      ),
    ),
    'requests/1.json': exchange([], { tool_calls: [{ function: { name: 'skill' } }] }),
    'requests/2.json': exchange([{ role: 'tool', content: output }], {}),
    stdout: lines({ type: 'result', subtype: 'success', is_error: false }),
  })
  const request = { mode: 'headless', skill, guarded: { source: '/source', data: '/data' } }
  const reader = new SessionReader(CLI, request, [], false)
  const observations = [...reader.read().observations, ...reader.conclude(0)]
  const loads = observations.flatMap((each) => (each.type === 'skill-loaded' ? each.copy : []))
  return { loads, failure: worded(observations.at(-1).failure) }
}

const UNREAD = { cause: 'unreadable', message: expect.stringContaining(CLI.version) }

test('a load is told from that of a skill with the same instructions', () => {
  expect(['tides', 'moon'].map((name) => endOf(name))).toEqual([
    { loads: ['staged'], failure: null },
    { loads: ['other-skill'], failure: null },
  ])
})

test.each([
  ['a call under a new key', (text) => text.replaceAll('functionCall', 'call')],
  ['a result of a new type', (text) => text.replace('tool_result', 'tool_output')],
  ['a result under a new key', (text) => text.replace('"output"', '"content"')],
  ['a result with no path', (text) => text.replace('Base directory', 'Folder')],
  ['neither a call nor a result', (text) => text.replace(/^.*"function.*\n/gm, '')],
])('a load with %s is no miss', (_, drift) => {
  expect(endOf('tides', drift)).toMatchObject({ loads: [], failure: UNREAD })
})

test.each([
  ['a list in a new form', (text) => text.replaceAll('<name>', '<id>'), UNREAD],
  ['requests in a new form', (text) => text.replace('messages', 'input'), UNREAD],
  ['a request that was not written whole', (text) => (text.includes('"tool"') ? text.slice(0, 40) : text), UNREAD],
  ['a reply that was cut', (text) => text.replace('"stop"', '"length"'), { cause: 'token-limit' }],
])('a turn with %s is not completed', (_, driftLog, failure) => {
  expect(endOf('moon', undefined, driftLog).failure).toMatchObject(failure)
})

test.each([
  ['disableAllHooks', { user: { disableAllHooks: true }, kind: 'mine' }],
  ['administrator', { system: { disableAllHooks: true } }],
  ['tools.sandbox', { user: { tools: { sandbox: 'docker' } } }],
  ['tools.executionSandbox', { system: { tools: { executionSandbox: { network: 'closed' } } } }],
  ['discontinued', { user: { security: { auth: { selectedType: 'qwen-oauth' } } } }],
  ['low, medium', { effort: 'minimal' }],
])('a set-up that cannot be followed is refused, with “%s”', async (words, { user = {}, system = {}, ...wanted }) => {
  const HOME = tempSkill({ '.qwen/settings.json': JSON.stringify(user), 'system.json': JSON.stringify(system) })
  const env = { HOME, USERPROFILE: HOME, QWEN_CODE_SYSTEM_SETTINGS_PATH: join(HOME, 'system.json') }
  const { problem } = await (async () => requireReady({ ...CLI, env }, { kind: 'clean', ...wanted }))().catch(
    (error) => error,
  )
  expect(Object.values(worded(problem)).join(' ')).toContain(words)
})

test('a token that was renewed in place of its link goes back to the user', () => {
  const [theirs, ours] = [tempSkill({ 'tokens.json': 'old' }), tempSkill({ renewed: 'new' })]
  utimesSync(join(theirs, 'tokens.json'), 1, 1)
  lend(theirs, ours, ['tokens.json'])
  renameSync(join(ours, 'renewed'), join(ours, 'tokens.json'))
  giveBack(theirs, ours, ['tokens.json'])
  expect(readFileSync(join(theirs, 'tokens.json'), 'utf8')).toBe('new')
  expect(lstatSync(join(ours, 'tokens.json')).isSymbolicLink()).toBe(process.platform !== 'win32')
})

test('in a long list, only a description of several lines is cut', () => {
  const listable = (name, description) => ({ name, description, preview: description })
  const skills = [listable('lines', 'First.\nSecond.'), listable('long', 'x'.repeat(3000))]
  expect(fittingOf(skills.slice(0, 1), { agent: 'qwen' }).cut).toEqual([])
  expect(fittingOf(skills, { agent: 'qwen' })).toMatchObject({ cut: ['lines'], cutAt: 6 })
})
