// What the real Codex wrote in a turn, changed as a newer version or another system might write it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, mkdtempSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { outcomeOf } from '../../../src/domain/judge/outcome'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { findAdapter } from '../../../src/engine/agents'
import { filesOf } from '../../../src/engine/agents/channels'
import { SessionReader } from '../../../src/engine/agents/codex/session'
import { stage } from '../../../src/engine/attempts/staging'
import { Turns } from '../../../src/engine/attempts/turns'
import { isFull } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'
import { LOAD, shareEngine } from './fixtures.js'

const CLI = { name: 'Codex', version: '9.9.9' }
const BODY = '先查 "潮汐表" 里的港口，再回答用户。'
const DONE = { say: 'At ten.' }
const TURNS = {
  load: { prompt: 'Load it.', steps: [{ bash: 'ls' }, LOAD, DONE] },
  named: { prompt: '$tides When?', steps: [DONE] },
  delegated: { prompt: 'Delegate.', steps: [{ subagent: 'Load it.' }, DONE] },
  miss: { prompt: 'Hello.', steps: [{ bash: 'ls' }, DONE] },
}

async function record({ agent, cli, driver }, staging, prompt) {
  const skill = await stage(agent, staging)
  const { args, env } = driver.launch({ mode: 'headless', skill, prompt })
  const stdio = ['pipe', openSync(filesOf(skill).stdout, 'w'), 'ignore']
  const child = spawn(cli.path, args, { cwd: skill.workspace, env, stdio })
  child.stdin.end(prompt)
  await once(child, 'exit')
  const paths = ['stdout', ...globSync('sessions/**/*.jsonl', { cwd: skill.scratch })]
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(skill.scratch, path), 'utf8')]))
  return { skill, prompt, files }
}

const app = shareEngine({ agents: ['codex'], scripts: Object.values(TURNS) }, async ({ engine, sandbox, folder }) => {
  const { agent, cli } = await findAdapter(choiceOf('codex'), engine.db, sandbox.env)
  const files = [{ path: 'SKILL.md', content: Buffer.from(skillText(BODY)) }]
  const staging = { skill: { name: 'tides', sourceFolder: folder, files }, beside: [], rule: '' }
  const wanted = { ...DEFAULT_SETUP, ...choiceOf('codex'), mcpServers: {} }
  const driver = await agent.prepare(cli, wanted, await stage(agent, staging), new AbortController().signal)
  const turns = {}
  for (const [name, { prompt }] of Object.entries(TURNS))
    turns[name] = await record({ agent, cli, driver }, staging, prompt)
  return { turns }
})

/** `change` is given the text of each rollout. */
function open({ skill, prompt, files }, change = (text) => text, more = {}) {
  const scratch = mkdtempSync(join(app.sandbox.tmp, 'replay-'))
  const changed = Object.entries(files).map(([path, text]) => [path, path === 'stdout' ? text : change(text)])
  writeFiles(scratch, { ...Object.fromEntries(changed), stderr: '', ...more })
  const request = { skill: { ...skill, scratch }, prompt, guarded: { source: '/source', data: '/data' } }
  const reader = new SessionReader(CLI, request, scratch, { triesWebSocket: false, mayHoldStop: false })
  const turns = new Turns(prompt)
  return () => {
    for (const observation of reader.read().observations) turns.add(observation, 0)
    return worded(outcomeOf(turns.evidence))
  }
}

const play = (...args) => open(...args)()
const UNREAD = { outcome: 'not-measured', reason: { cause: 'unreadable', message: expect.stringContaining('9.9.9') } }

const renamed =
  (...names) =>
  (text) =>
    names.reduce((each, name) => each.replaceAll(`"${name}"`, `"${name}_v2"`), text)
const eachRecord = (change) => (text) =>
  text.replace(/.+/g, (line) => [change(JSON.parse(line))].flat().map(JSON.stringify).join('\n'))
const eachOutput = (change) =>
  eachRecord((line) =>
    line.payload.output ? { ...line, payload: { ...line.payload, ...change(line.payload) } } : line,
  )
const both = (first, second) => (text) => second(first(text))
const withoutBody = (other) => (text) => text.replaceAll(JSON.stringify(BODY).slice(1, -1), other)
const CALL = ['custom_tool_call', 'custom_tool_call_output']
const EVERY_TRACE = [...CALL, 'CommandExecution', 'call_id']

test('as it was recorded, each turn has its outcome', () => {
  expect(Object.values(app.turns).map((turn) => play(turn).outcome)).toEqual([
    'loaded',
    'loaded',
    'loaded',
    'not-loaded',
  ])
})

test.each([
  ['load', 'a call and its output are renamed', renamed(...CALL)],
  ['load', 'all that tells of a call is renamed', renamed(...EVERY_TRACE)],
  ['load', 'all that is renamed, and the text is encoded', both(renamed(...EVERY_TRACE), withoutBody('5YWI'))],
  ['load', 'calls are left out', eachRecord((line) => (/tool_call|CommandEx/.test(JSON.stringify(line)) ? [] : line))],
  ['load', 'the output is moved', eachOutput(({ output }) => ({ output: '', result: output }))],
  ['load', 'the output is wrapped', eachOutput(({ output }) => ({ output: { body: output } }))],
  [
    'load',
    'the output is kept elsewhere',
    both(
      withoutBody(''),
      eachOutput(() => ({ output: 'blob:1' })),
    ),
  ],
  ['load', 'the shell garbles Chinese', withoutBody('鍏堟煡娼睈琛')],
  ['named', 'the injected skill has a new tag', (text) => text.replaceAll('<skill>', '<skill v=2>')],
  ['delegated', 'the start of a subagent is renamed', renamed('agent_thread_id', 'receiver_thread_ids')],
  ['miss', 'the prompt is renamed', renamed('UserMessage')],
  ['miss', 'the reply is renamed', renamed('AgentMessage')],
  ['miss', 'the list has a new tag', (text) => text.replaceAll('<skills_instructions>', '<skills>')],
  ['miss', 'the entries of the list have a new form', (text) => text.replaceAll('(file: ', '(path: ')],
])('%s: not measured, with the version, when %s', (turn, _, change) => {
  expect(play(app.turns[turn], change)).toMatchObject(UNREAD)
})

test.each(['load', ...(isFull ? ['named', 'delegated'] : [])])(
  '%s: no name that is changed makes a miss of it',
  (name) => {
    const turn = app.turns[name]
    const lines = Object.values(turn.files)
      .join('')
      .replace(/^.*"(world_state|additional_tools|session_meta)".*$/gm, '')
    const names = new Set(
      [...lines.matchAll(/"(?:(?:type|role|name|kind|status)":"(\w+)"|(\w+)":)/g)].map(([, a, b]) => a ?? b),
    )
    expect(names.size).toBeGreaterThan(50)
    const small = (text) => text.replace(/"text":"You are .*?[^\\]"/g, '"text":""')
    expect([...names].filter((each) => play(turn, both(small, renamed(each))).outcome === 'not-loaded')).toEqual([])
  },
)

test.each([
  ['a field is added', eachRecord((line) => ({ ...line, trace: 'a', payload: { ...line.payload, more: { id: 1 } } }))],
  ['an event is added', eachRecord((line) => [{ type: 'event_msg', payload: { type: 'beat', call_id: 'a' } }, line])],
  ['an item is added', eachRecord((line) => [{ type: 'response_item', payload: { type: 'notice', text: 'a' } }, line])],
  ['the tool is renamed', renamed('exec')],
  ['the output is printed as JSON', eachOutput(({ output }) => ({ output: JSON.stringify({ output }) }))],
])('the outcome stands when %s', (_, change) => {
  expect([app.turns.load, app.turns.miss].map((turn) => play(turn, change).outcome)).toEqual(['loaded', 'not-loaded'])
})

describe('live', () => {
  const hooksOf = ({ files }, change = (hook) => hook) => {
    const { thread_id: id } = JSON.parse(files.stdout.split('\n')[0])
    const hooks = ['SessionStart', 'Stop'].map((name) => change({ hook_event_name: name, session_id: id }))
    return { stdout: '', 'hooks.jsonl': hooks.map((hook) => `${JSON.stringify(hook)}\n`).join('') }
  }

  test.each([
    ['the end is renamed', renamed('task_complete'), UNREAD],
    ['each record is wrapped', eachRecord((line) => ({ version: 2, record: line })), UNREAD],
    ['the rollout is empty', () => '', UNREAD],
    ['the rollout is absent', () => null, UNREAD],
    ['nothing has changed', undefined, { outcome: 'not-loaded' }],
  ])('the turn ends soon after its hook when %s', (_, change, expected) => {
    vi.useFakeTimers({ toFake: ['Date'] })
    onTestFinished(() => vi.useRealTimers())
    const read = open(app.turns.miss, change, hooksOf(app.turns.miss))
    read()
    vi.advanceTimersByTime(11_000)
    expect(read()).toMatchObject(expected)
  })

  test('hooks that name no thread are not measured', () => {
    const hooks = hooksOf(app.turns.load, ({ session_id: thread, ...rest }) => ({ ...rest, thread }))
    expect(play(app.turns.load, undefined, hooks)).toMatchObject(UNREAD)
  })
})

describe('on Windows', () => {
  const WORKSPACE = 'C:\\Users\\张 三\\Temp\\ws'
  /** The turn as if Skillwalk had given the workspace above, and Codex had spelt it so. */
  function onWindows(turn, spelt, change = (text) => text) {
    const skill = { ...turn.skill, workspace: WORKSPACE, folder: `${WORKSPACE}\\.agents\\skills\\tides` }
    const respell = (text) => text.replaceAll(turn.skill.workspace, () => JSON.stringify(spelt).slice(1, -1))
    return play({ ...turn, skill }, both(change, respell))
  }

  test.each([
    WORKSPACE,
    'C:/Users/张 三/Temp/ws',
    'c:/users/张 三/temp/ws',
    `\\\\?\\${WORKSPACE}`,
    '//?/C:/Users/张 三/Temp/ws',
  ])('a miss and a load are recorded when it spells the workspace %s', (spelt) => {
    const outcomes = ['miss', 'load', 'named'].map((name) => onWindows(app.turns[name], spelt).outcome)
    expect(outcomes).toEqual(['not-loaded', 'loaded', 'loaded'])
  })

  test('a copy on another drive is not the staged one', () => {
    const reasons = ['miss', 'named'].map((name) => onWindows(app.turns[name], 'D:/Users/张 三/Temp/ws').reason.code)
    expect(reasons).toEqual(['not-listed', 'other-copy'])
  })

  test.each([
    'exec_command failed: CreateProcess { message: "Rejected(`powershell.exe -Command ls` rejected: blocked by policy)" }',
    'windows sandbox: CreateProcessWithLogonW failed: 1385',
    'exec_command failed: CreateProcess { message: "Failed to create unified exec process: program not found" }',
  ])('no verdict when every command gets “%s”', (said) => {
    const unrun = eachRecord((line) => (line.payload.item?.type === 'CommandExecution' ? [] : line))
    const change = both(
      unrun,
      eachOutput(() => ({ output: `Script failed\nScript error:\n${said}` })),
    )
    for (const turn of [app.turns.miss, app.turns.load]) {
      const reason = { message: expect.stringContaining('could not start a command') }
      expect(onWindows(turn, WORKSPACE, change)).toMatchObject({ outcome: 'not-measured', reason })
    }
  })
})
