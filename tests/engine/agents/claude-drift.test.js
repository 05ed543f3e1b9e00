// What the real Claude Code wrote for a load, changed as a later version might change it, and played back to the adapter.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, openSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { judge } from '../../../src/domain/judge/judgement'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { findAdapter } from '../../../src/engine/agents'
import { filesOf } from '../../../src/engine/agents/channels'
import { stage } from '../../../src/engine/attempts/staging'
import { Turns } from '../../../src/engine/attempts/turns'
import { caseOf } from '../../support/evidence.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'
import { AGENTS, LOAD, shareEngine } from './fixtures.js'

const SCRIPTS = [
  { prompt: '[load]', steps: [{ bash: 'ls' }, LOAD] },
  { prompt: '[miss]', steps: [{ bash: 'ls' }, { say: 'I could use tides.' }] },
  { prompt: '[delegated]', steps: [{ subagent: 'Look it up.' }] },
  { prompt: 'Look it up.', steps: [LOAD] },
]
const RECORDS = ['stdout', 'claude/projects/**/*.jsonl']

const app = shareEngine({ scripts: SCRIPTS }, async ({ engine, sandbox }) => {
  const { agent, cli } = await findAdapter(choiceOf('claude'), engine.db, sandbox.env)
  const files = [{ path: 'SKILL.md', content: Buffer.from(skillText('Look the tide up in the "table".')) }]
  const staging = { skill: { name: 'tides', files }, beside: [], rule: '' }
  const wanted = { ...DEFAULT_SETUP, ...choiceOf('claude'), mcpServers: {} }
  const driver = await agent.prepare(cli, wanted, await stage(agent, staging), new AbortController().signal)

  async function record(prompt) {
    const skill = await stage(agent, staging)
    const request = { mode: 'headless', skill, prompt, guarded: { source: '/source', data: '/data' } }
    const { args, env, input } = driver.launch(request)
    const stdio = ['pipe', openSync(filesOf(skill).stdout, 'w'), 'ignore']
    const child = spawn(cli.path, args, { cwd: skill.workspace, env, stdio })
    child.stdin.end(input)
    await once(child, 'exit')
    const paths = globSync(RECORDS, { cwd: skill.scratch })
    return { request, files: paths.map((path) => [path, readFileSync(join(skill.scratch, path), 'utf8')]) }
  }
  const [load, miss, delegated] = await Promise.all(SCRIPTS.slice(0, 3).map(({ prompt }) => record(prompt)))
  return { driver, load, miss, delegated }
})

/** A change takes a file's path and text, and gives them back changed, or null for a file that is gone. */
const renamed = (from, to) => (path, text) => [path, text.replaceAll(from, to)]
const moved = (from, to) => (path, text) => [path.replace(from, to), text]
const gone = (pattern) => (path, text) => (pattern.test(path) ? null : [path, text])
/** `change` gives the records that take the place of each one of a transcript. */
const reshaped = (change) => (path, text) => {
  const records = text.split('\n').flatMap((line) => (line ? change(JSON.parse(line)) : []))
  return [path, path === 'stdout' ? text : records.map((record) => `${JSON.stringify(record)}\n`).join('')]
}

function writeChanged({ request, files }, changes) {
  const { scratch } = request.skill
  for (const path of ['stdout', 'hooks.jsonl', 'claude']) rmSync(join(scratch, path), { recursive: true, force: true })
  const changed = files.map((file) => changes.reduce((each, change) => each && change(...each), file))
  writeFiles(scratch, Object.fromEntries(changed.filter(Boolean)))
}

function judged(prompt, observations) {
  const turns = new Turns(prompt)
  for (const observation of observations) turns.add(observation, 0)
  return worded(judge(caseOf('no-trigger'), turns.evidence))
}

function play(turn, ...changes) {
  writeChanged(turn, changes)
  const launch = app.driver.launch(turn.request)
  return judged(turn.request.prompt, [...launch.read().observations, ...launch.conclude(0)])
}

const isOfSkill = (record) => /"Skill"|Launching skill|Base directory/.test(JSON.stringify(record))
const LOAD_LINE = renamed('Base directory for this skill', 'Skill folder')
const TOOL = renamed('"Skill"', '"Capability"')
const FIELD = renamed('"skill":', '"id":')
const ATTRIBUTION = renamed('attributionSkill', 'owner')
const BODY = renamed('Look the tide up', 'The text is kept elsewhere')

const CHANGES = {
  'the load’s first line': [LOAD_LINE],
  'the mark on what it injects': [renamed('"isMeta"', '"isInjected"'), renamed('"isSidechain"', '"isSide"'), LOAD_LINE],
  'the tool’s name': [TOOL, LOAD_LINE],
  'the tool’s field': [FIELD, LOAD_LINE, ATTRIBUTION, BODY],
  'the tool’s name, with no instructions on record': [TOOL, LOAD_LINE, ATTRIBUTION, BODY],
  'all that speaks of a skill': [TOOL, FIELD, LOAD_LINE, ATTRIBUTION],
  'the type of a call': [renamed('"type":"tool_use"', '"type":"tool_call"'), LOAD_LINE, ATTRIBUTION, BODY],
  'the types of a call and its result': [
    renamed('"tool_use', '"tool_call'),
    renamed('"tool_result"', '"tool_output"'),
    LOAD_LINE,
    ATTRIBUTION,
    BODY,
  ],
  'the type of the user’s records': [renamed('"type":"user"', '"type":"human"'), ATTRIBUTION, BODY],
  'the type of the model’s records': [renamed('"type":"assistant"', '"type":"model"'), LOAD_LINE],
  'the payload’s field': [renamed('"message":', '"payload":')],
  'a wrapper round each record': [reshaped((record) => [{ type: 'entry', entry: record }])],
  'a record of its own for a load': [
    reshaped((record) => [isOfSkill(record) ? { type: 'event', record } : record]),
    ATTRIBUTION,
  ],
  'no record of a load': [reshaped((record) => (isOfSkill(record) ? [] : [record])), ATTRIBUTION, BODY],
  'the transcript’s ending': [moved(/\.jsonl$/, '.ndjson')],
  'the transcript’s folder': [moved('projects', 'sessions')],
  'an empty transcript': [reshaped(() => [])],
  'no transcript': [gone(/\.jsonl$/)],
}
const NOT_MEASURED = {
  outcome: 'not-measured',
  reason: { cause: 'unreadable', message: expect.stringContaining(AGENTS.claude.version) },
}

test('as they were written, the turns are read', () => {
  expect([app.load, app.delegated, app.miss].map((turn) => play(turn).outcome)).toEqual([
    'loaded',
    'loaded',
    'not-loaded',
  ])
})

describe('a load is not measured, with the version, after a change to', () => {
  test.each(Object.keys(CHANGES))('%s', (name) => {
    expect(play(app.load, ...CHANGES[name])).toMatchObject(NOT_MEASURED)
    expect(play(app.delegated, ...CHANGES[name])).toMatchObject(NOT_MEASURED)
  })

  test('the folder of a subagent’s transcript', () => {
    expect(play(app.delegated, moved('subagents', 'agents'), BODY)).toMatchObject(NOT_MEASURED)
  })
})

test.each([
  ['its type', renamed('skill_listing', 'capabilities')],
  ['its entries', renamed('- tides: ', '* tides = ')],
])('a list of skills with a change to %s is no miss', (_, change) => {
  expect(play(app.miss, change)).toMatchObject(NOT_MEASURED)
})

test('a turn that ends before a subagent has reported is no miss', () => {
  const atWork = reshaped((record) =>
    isOfSkill(record) || /<task-notification/.test(JSON.stringify(record)) ? [] : [record],
  )
  const stream = renamed('"type":"tool_use","id"', '"type":"tool_use","ref"')
  const onlyStream = (path, text) => (path === 'stdout' ? stream(path, text) : [path, text])
  expect(play(app.delegated, atWork, onlyStream, ATTRIBUTION, BODY).reason.message).toContain('subagent at work')
})

test.each([
  ['field', reshaped((record) => [{ ...record, mood: { calm: true } }])],
  ['record', reshaped((record) => [record, { type: 'heartbeat', message: 'Alive.' }])],
  ['attachment', reshaped((record) => [record, { type: 'attachment', attachment: { type: 'weather' } }])],
  [
    'kind of block',
    renamed('"content":[{"type":"text","text":"I could', '"content":[{"type":"aside"},{"type":"text","text":"I could'),
  ],
])('a new %s blocks neither a miss nor a load', (_, change) => {
  expect([play(app.miss, change).outcome, play(app.load, change).outcome]).toEqual(['not-loaded', 'loaded'])
})

/** Plays a turn's transcript to a live launch, which reads now and again a minute later. */
function playLive(turn, ...changes) {
  const { skill, prompt } = turn.request
  writeChanged(turn, [gone(/stdout/), ...changes])
  const transcript_path = join(skill.scratch, turn.files.find(([path]) => path.endsWith('.jsonl'))[0])
  const hook = (name) => `${JSON.stringify({ hook_event_name: name, transcript_path })}\n`
  writeFiles(skill.scratch, { 'hooks.jsonl': hook('SessionStart') + hook('Stop') })
  const launch = app.driver.launch({ ...turn.request, mode: 'live' })
  const first = launch.read().observations
  vi.setSystemTime(Date.now() + 60_000)
  onTestFinished(() => vi.useRealTimers())
  return { first, all: [...first, ...launch.read().observations], prompt }
}

test('live, a turn that ends with no transcript is not measured, with the version', () => {
  const { first, all, prompt } = playLive(app.load, gone(/./))
  expect(first).toEqual([])
  expect(judged(prompt, all)).toMatchObject(NOT_MEASURED)
})

test('live, records are read in the order of their parents, and one whose parent never comes is read in the end', () => {
  const typesIn = (observations) => observations.map(({ type }) => type)
  const inOrder = typesIn(playLive(app.load).first)
  const backwards = (path, text) => [path, `${text.split('\n').reverse().join('\n')}\n`]
  expect(typesIn(playLive(app.load, backwards).first)).toEqual(inOrder)

  const { first, all } = playLive(
    app.load,
    reshaped((record) => (record.attachment?.type === 'date' ? [] : [record])),
  )
  expect([typesIn(first).includes('reply'), typesIn(all)]).toEqual([false, inOrder])
})
