// What each real CLI wrote in one turn, played back to its adapter: in pieces, cut short, and with foreign lines.
import * as fc from 'fast-check'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { replyOf } from '../../../src/domain/model/evidence'
import { judge } from '../../../src/domain/judge/judgement'
import { choiceOf, DEFAULT_SETUP } from '../../../src/domain/model/plan'
import { findAdapter } from '../../../src/engine/agents'
import { filesOf } from '../../../src/engine/agents/channels'
import { stage } from '../../../src/engine/attempts/staging'
import { Turns } from '../../../src/engine/attempts/turns'
import { Tail } from '../../../src/engine/files/tail'
import { caseOf } from '../../support/evidence.js'
import { isFull } from '../../support/full.js'
import { AGENT_IDS } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'
import { AGENTS, LOAD, shareEngine } from './fixtures.js'
import { changesTo, withNewField } from './renamings.js'

const SEEDED = { seed: 20_261_226, numRuns: 60 }
const REPLY = '十点四十二分退潮 🌊'
const SCRIPTS = [
  { prompt: '几点退潮？', steps: [{ bash: 'ls' }, LOAD, { say: REPLY }] },
  { prompt: '你好。', steps: [{ say: REPLY }] },
]

/** Runs the CLI once. `files` are those that its adapter follows, in the order in which a turn completes them. */
async function capture({ agent, cli, driver }, staging, prompt) {
  const skill = await stage(agent, staging)
  const request = { mode: 'headless', skill, prompt, guarded: { source: '/source', data: '/data' } }
  const launch = driver.launch(request)
  const { hooks, stdout, stderr } = filesOf(skill)
  const stdio = ['pipe', openSync(stdout, 'w'), openSync(stderr, 'w')]
  const child = spawn(cli.path, launch.args, { cwd: skill.workspace, env: launch.env, stdio })
  child.stdin.end(launch.input)
  await once(child, 'exit')

  const spy = vi.spyOn(Tail.prototype, 'read')
  launch.read()
  const others = spy.mock.contexts.map(({ path }) => path).filter((path) => path !== stdout && path !== stderr)
  spy.mockRestore()
  const paths = [...new Set([hooks, ...others, stdout])].filter((path) => existsSync(path))
  return { prompt, launch: () => driver.launch(request), files: paths.map((path) => [path, readFileSync(path)]) }
}

const lengthOf = ({ files }) => files.reduce((sum, [, bytes]) => sum + bytes.length, 0)

/** The adapter reads after each cut. Cuts count bytes through all the files, and nothing after `end` is written. */
function play({ prompt, launch: start, files }, { cuts = [], end = Infinity, exitCode = 0 } = {}) {
  const launch = start()
  const turns = new Turns(prompt)
  let raw = ''
  const read = () => {
    const output = launch.read()
    raw += output.raw
    for (const observation of output.observations) turns.add(observation, 0)
  }
  for (const [path] of files) writeFileSync(path, '')
  let offset = 0
  for (const [path, whole] of files) {
    const bytes = whole.subarray(0, Math.max(0, end - offset))
    const stops = cuts.map((cut) => cut - offset).filter((cut) => cut > 0 && cut < bytes.length)
    stops.sort((a, b) => a - b)
    for (const [index, stop] of stops.entries()) {
      appendFileSync(path, bytes.subarray(stops[index - 1] ?? 0, stop))
      read()
    }
    appendFileSync(path, bytes.subarray(stops.at(-1) ?? 0))
    offset += whole.length
  }
  read()
  for (const observation of launch.conclude(exitCode)) turns.add(observation, 0)
  return { raw, evidence: turns.evidence, judgement: judge(caseOf('no-trigger'), turns.evidence) }
}

const withFirstLine = (turn, line) => ({
  ...turn,
  files: turn.files.map(([path, bytes]) => [path, Buffer.concat([Buffer.from(`${line}\n`), bytes])]),
})

const linesOf = (bytes) => String(bytes).split('\n').filter(Boolean)

/** `change` gets each line, and its file's path. */
const changed = (turn, change) => ({
  ...turn,
  files: turn.files.map(([path, bytes]) => {
    const lines = linesOf(bytes).flatMap((line) => change(line, path) || [])
    return [path, Buffer.from(lines.map((line) => `${line}\n`).join(''))]
  }),
})

describe.each(AGENT_IDS)('%s', (id) => {
  const app = shareEngine({ agents: [id], scripts: SCRIPTS }, async ({ engine, sandbox, folder }) => {
    const { agent, cli } = await findAdapter(choiceOf(id), engine.db, sandbox.env)
    const files = [{ path: 'SKILL.md', content: Buffer.from(skillText('Look the tide up in the table.')) }]
    const staging = { skill: { name: 'tides', sourceFolder: folder, files }, beside: [], rule: '' }
    const wanted = { ...DEFAULT_SETUP, ...choiceOf(id), mcpServers: {} }
    const driver = await agent.prepare(cli, wanted, await stage(agent, staging), new AbortController().signal)
    const [load, miss] = await Promise.all(
      SCRIPTS.map(({ prompt }) => capture({ agent, cli, driver }, staging, prompt)),
    )
    return { load, miss }
  })

  test('however the bytes are split, the evidence is the same', async () => {
    const { evidence, judgement } = play(app.load)
    expect([judgement.outcome, judgement.failure, replyOf(evidence)]).toEqual(['loaded', null, REPLY])
    const all = Buffer.concat(app.load.files.map(([, bytes]) => bytes))
    const insideCharacters = [...all.keys()].filter((index) => all[index] >> 6 === 0b10)
    const cut = fc.oneof(fc.nat(all.length), fc.constantFrom(...insideCharacters))
    const property = fc.property(fc.array(cut, { maxLength: 40, size: 'max' }), (cuts) => {
      expect(play(app.load, { cuts }).evidence).toEqual(evidence)
    })
    await fc.assert(property, SEEDED)
  })

  test('a turn that is cut short before its reply never passes a no-trigger case', async () => {
    expect(play(app.miss).judgement.result).toBe('pass')
    const upToReply = Buffer.concat(app.miss.files.map(([, bytes]) => bytes)).indexOf(REPLY)
    const cutShort = fc.oneof(
      fc.tuple(fc.constant(app.miss), fc.nat(upToReply)),
      fc.tuple(fc.constant(app.load), fc.nat(lengthOf(app.load))),
    )
    const property = fc.property(cutShort, fc.constantFrom(0, 1, null), ([turn, end], exitCode) => {
      expect(play(turn, { end, exitCode }).judgement.result).not.toBe('pass')
    })
    await fc.assert(property, SEEDED)
  })

  test('an unknown event is kept and ignored', () => {
    const line = JSON.stringify({ type: 'novelty', payload: {}, properties: {} })
    const { raw, evidence } = play(withFirstLine(app.miss, line))
    expect(evidence).toEqual(play(app.miss).evidence)
    expect(raw).toContain(line)
  })

  // The other two have tables of their own.
  if (id !== 'claude' && id !== 'codex') {
    test('however a newer version changes a load, it is no miss, and a reason names the version', () => {
      const lines = app.load.files.flatMap(([, bytes]) => linesOf(bytes))
      const scopes = [
        ['in the load', (line) => /activate_skill|"skill[."]|"tool":"skill"|"Skill"|skill-loaded/.test(line)],
        ['everywhere', () => true],
        ...app.load.files.map(([file], index) => [`in file ${index}`, (_, path) => path === file]),
      ].slice(0, isFull ? undefined : 1)
      const wrong = scopes.flatMap(([scope, isIn]) =>
        changesTo(lines).flatMap(([name, change]) => {
          const turn = changed(app.load, (line, path) => (isIn(line, path) ? change(line) : line))
          if (turn.files.every(([, bytes], index) => bytes.equals(app.load.files[index][1]))) return []
          const { evidence, judgement } = play(turn)
          const { outcome, reason } = worded(judgement)
          // The runner names an agent that exits with no end to its turn.
          if (evidence.at(-1)?.type !== 'turn-ended' || outcome === 'loaded') return []
          const isNamed = outcome === 'not-measured' && reason.message?.includes(AGENTS[id].version)
          return isNamed ? [] : [`${name} ${scope}: ${outcome}`]
        }),
      )
      expect(wrong).toEqual([])
    })

    test('a new field changes nothing', () => {
      for (const turn of [app.load, app.miss])
        expect(play(changed(turn, withNewField)).evidence).toEqual(play(turn).evidence)
    })
  }

  test('output that makes no sense is not measured, and the reason names the version', () => {
    expect(worded(play(withFirstLine(app.miss, '<event kind="tool">')).judgement)).toMatchObject({
      outcome: 'not-measured',
      reason: { message: expect.stringContaining(AGENTS[id].version) },
    })
  })
})
