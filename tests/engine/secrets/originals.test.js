// What a run is given is stored masked, and the agent must get it exactly.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { apiOf } from '../../../src/engine/api'
import { MASK } from '../../../src/engine/secrets/spans'
import { Engine } from '../../../src/engine/workbench/engine'
import { openEngine, until } from '../../support/engine.js'
import { heldIn, keyFor, leaksIn } from '../../support/leaks.js'
import { writeFiles } from '../../support/sandbox.js'

const [IN_FILE, IN_PROMPT, IN_RULE] = ['file', 'prompt', 'rule'].map((name) => `ghp_${keyFor(name)}`)

/** As after a restart: it has only what was stored. */
async function restarted({ engine: closed, folder }) {
  await closed.close()
  const engine = new Engine(closed.options)
  onTestFinished(() => engine.close())
  const api = apiOf(engine)
  await api.openFolder(folder)
  return { engine, api, last: () => engine.state.walk.run.cases[0].attempts.at(-1) }
}

/** A walkthrough whose agent copies what it is given to a file outside its workspace. */
async function copying(options = []) {
  const app = await openEngine({
    agents: [],
    files: {
      'key.txt': IN_FILE,
      'copy.sh': 'echo $(cat .agents/skills/tides/key.txt AGENTS.md) "$@" | tee "$HOME/got"',
    },
    cases: [{ id: 'a', prompt: `Use ${IN_PROMPT}` }],
  })
  const ruleFile = join(writeFiles(app.sandbox.root, { 'rule.md': ` ${IN_RULE}` }), 'rule.md')
  const custom = {
    command: ['sh', '.agents/skills/tides/copy.sh', '{prompt}', ...options],
    skillsFolder: '.agents/skills',
  }
  await app.walk('custom', { custom, setup: { ruleFile } })
  await until(() => app.attempt().endedAt)
  return { ...app, custom, got: () => readFileSync(join(app.sandbox.home, 'got'), 'utf8').trim() }
}

test('after a restart, a file, a rule and a prompt with secrets come from the folder, and none is stored', async () => {
  const app = await copying()
  writeFiles(app.sandbox.home, { got: '' })
  const { api, engine, last } = await restarted(app)
  await api.runCase('a')
  await until(() => last().endedAt)
  expect(app.got()).toBe(`${IN_FILE} ${IN_RULE} Use ${IN_PROMPT}`)
  expect(leaksIn(heldIn(app.sandbox.data, engine.db), { IN_FILE, IN_PROMPT, IN_RULE })).toEqual([])
  expect(api.readTerminal(last().id)[0].data).toMatch(/^•{40} •{40} Use •{40}/)
})

test('no agent is given a mask in place of a secret that has gone', async () => {
  const app = await copying()
  const { api, last } = await restarted(app)
  await api.stateOutcome(last().id, 'loaded', '')
  writeFiles(app.sandbox.root, { 'rule.md': 'No key.' })
  await expect(api.runCase('a')).rejects.toThrow('The routing rule contained a secret')
})

test('a key in a custom agent’s command reaches it, and has to be typed again after a restart', async () => {
  const app = await copying(['--api-key', 'typed-in-the-command'])
  expect(app.got()).toContain('--api-key typed-in-the-command')
  const { api, engine } = await restarted(app)
  expect(engine.state.home.custom.command.at(-1)).toBe(MASK)
  expect(leaksIn(heldIn(app.sandbox.data, engine.db), { typed: 'typed-in-the-command' })).toEqual([])
  await expect(api.runCase('a')).rejects.toThrow('command contained a secret')
})

test('a pasted reply is judged in clear and stored masked, and its results outlast a corrected outcome', async () => {
  const cases = [
    { id: 'a', prompt: 'Low water?', not_contains: ['hunter'], not_matches: 'ter\\d', contains: ['It is'] },
  ]
  const app = await openEngine({ agents: [], cases, env: { PGPASSWORD: 'hunter2' } })
  const results = (attempt) => judgeAttempt(attempt).expectations.map(({ kind, result }) => `${kind} ${result}`)
  const expected = ['contains pass', 'not_contains fail', 'not_matches fail']
  await app.walk('manual')
  app.api.saveDraft(app.attempt().id, { reply: 'It is hunter2' })
  // A window that is loaded again has only the stored draft.
  await app.api.stateOutcome(app.attempt().id, 'not-loaded', app.attempt().draft.reply)
  expect(results(app.attempt()).sort()).toEqual(expected)

  const { api, engine, last } = await restarted(app)
  await api.stateOutcome(last().id, 'loaded', last().draft.reply)
  expect([judgeAttempt(last()).outcome, results(last()).sort()]).toEqual(['loaded', expected])
  await api.stateOutcome(last().id, 'loaded', `${last().draft.reply}, I think`)
  expect(results(last()).sort()).toEqual(['contains pass', 'not_contains not-measured', 'not_matches not-measured'])
  expect(leaksIn(heldIn(app.sandbox.data, engine.db), { password: 'hunter2' })).toEqual([])
})

test('a prompt that is tried and kept is written to the case file with its secret', async () => {
  const app = await openEngine({ agents: [], cases: [{ prompt: 'Low water?' }] })
  await app.walk('manual')
  await app.api.tryPrompt({ prompt: `Use ${IN_PROMPT}`, expect: 'trigger' })
  expect(app.attempt().case.prompt).toBe(`Use ${MASK}`)
  await app.api.keepCase(app.attempt().case.id)
  expect(app.engine.state.skill.cases.map(({ prompt }) => prompt)).toContain(`Use ${IN_PROMPT}`)
})

test('cases that are begun and not saved are stored masked, and are whole until a restart', async () => {
  const app = await openEngine({ agents: [] })
  const pasted = (key) => JSON.stringify({ text: `Use "${key}"\nLow water?`, expect: 'trigger' })
  await app.api.keepCaseWork(app.folder, 'pasted', pasted(IN_PROMPT))
  expect(await app.api.readCaseWork(app.folder)).toEqual({ pasted: pasted(IN_PROMPT) })
  expect(leaksIn(heldIn(app.sandbox.data, app.engine.db), { IN_PROMPT })).toEqual([])
  expect(await (await restarted(app)).api.readCaseWork(app.folder)).toEqual({ pasted: pasted(MASK) })
})
