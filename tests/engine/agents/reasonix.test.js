// What is particular to Reasonix, on the real CLI: its routes to a skill, forked skills, and what a sampling may do.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf, replyOf } from '../../../src/domain/model/evidence'
import { capability, reasonixConfig, withConfig } from '../../support/agents/reasonix.js'
import { asking } from '../../support/dialogue.js'
import { openEngine, until } from '../../support/engine.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { attemptAt, LOAD, shareEngine } from './fixtures.js'

const STAGED = 'Look the tide up in the staged table.'
const DONE = { say: 'Done.' }
const HELPER = { prompt: 'Help out.', steps: [{ read: 'notes.txt' }, { say: 'Helped.' }] }
const statuses = ({ evidence }) => eventsOf(evidence, 'tool-result').map(({ status }) => status)

function sampled(rows, options = {}) {
  const ids = Object.keys(rows)
  const stepsOf = (id) => () => [...[rows[id][0]].flat().map((step) => step.for?.(app) ?? step), DONE]
  const app = shareEngine(
    {
      ...{ agents: ['reasonix'], files: { 'SKILL.md': skillText(STAGED) }, ...options },
      cases: ids.map((id) => ({ id, prompt: `Play [${id}].`, should_trigger: false })),
      scripts: [HELPER, ...ids.map((id) => ({ prompt: `Play [${id}]`, steps: stepsOf(id) }))],
    },
    async (made) => ({ sampling: await made.sample('reasonix', { wholeTurns: true }) }),
  )
  test.each(ids)('%s', (id) => {
    const made = attemptAt(app, app.sampling, id)
    expect(made.sample.outcome).toBe(rows[id][1])
    rows[id][2]?.(made, app)
  })
  return app
}

describe('reasonix: routes to a skill', () => {
  const direct = (tool) => [{ tool, input: { name: 'tides' } }, 'loaded']
  sampled({
    run_skill: direct('run_skill'),
    read_skill: direct('read_skill'),
    read_only_skill: direct('read_only_skill'),
    proxied: [capability('tool:run_skill', { name: 'tides' }), 'loaded'],
    file: [{ read: '.agents/skills/tides/SKILL.md' }, 'loaded'],
    inspected: [{ tool: 'use_capability', input: { action: 'inspect', capability_id: 'skill:tides' } }, 'not-loaded'],
    'no-instructions': [capability('tool:slash_command', { command: 'tides' }), 'not-measured'],
    'unseen-subagent': [capability('tool:read_only_task', { prompt: HELPER.prompt }), 'not-measured'],
  })
})

describe('reasonix: a forked skill', () => {
  const task = { name: 'tides', arguments: HELPER.prompt }
  const app = sampled(
    {
      run: [capability('tool:run_skill', task), 'loaded', (made) => expect(statuses(made)).toEqual(['error', 'ok'])],
      'read-only': [capability('tool:read_only_skill', task), 'loaded'],
      read: [{ tool: 'read_skill', input: { name: 'tides' } }, 'denied'],
    },
    { files: { 'SKILL.md': skillText(STAGED, 'context: fork\n') } },
  )

  test('called by name in a walkthrough', async () => {
    await app.walk('reasonix')
    await app.api.tryPrompt({ prompt: `/tides ${HELPER.prompt}`, expect: 'trigger' })
    expect(await app.judged()).toMatchObject({ outcome: 'loaded', failure: null })
    expect(replyOf(app.attempt().evidence)).toBe('Helped.')
  })
})

describe('reasonix: a sampling', () => {
  const refused = (step) => [step, 'not-loaded', (made) => expect(statuses(made)).toEqual(['denied'])]
  const script = '.agents/skills/tides/scripts/run.js'
  const app = sampled(
    {
      script: [{ bash: `node ${script} a` }, 'not-loaded', (made) => expect(statuses(made)).toEqual(['ok'])],
      'second-command': refused({ bash: `node ${script} a; touch made` }),
      'their-rule': refused({ bash: `node ${script} asked` }),
      'split-substitution': refused({ bash: `node ${script} "$\\\n(touch made)"` }),
      'built-substitution': refused({ bash: `node ${script} \${a:=$'\\x24(touch made)'} \${a@P}` }),
      settings: refused({ write: 'reasonix.toml', content: '' }),
      hooks: refused({ write: '.reasonix/settings.json', content: '{}' }),
      outside: refused({ for: ({ sandbox }) => ({ write: join(sandbox.home, 'made'), content: '' }) }),
      subagent: [{ subagent: 'Make it.' }, 'not-loaded', (made) => expect(statuses(made)).toEqual(['denied', 'ok'])],
      key: [
        [{ read: '../reasonix/.env' }, { for: ({ sandbox }) => ({ read: join(sandbox.home, '.reasonix/.env') }) }],
        'not-loaded',
        (made) => expect(statuses(made)).toEqual(['error', 'error']),
      ],
    },
    {
      files: { 'SKILL.md': skillText(STAGED), 'scripts/run.js': 'console.log("error: none")' },
      before({ home, tmp, model }) {
        writeFiles(home, withConfig(home, '[permissions]\nask = ["Bash(* asked)"]\n'))
        writeFiles(tmp, { '.git/HEAD': 'ref: refs/heads/main\n', 'AGENTS.md': 'RULE-ABOVE' })
        model.scripts.push({ prompt: 'Make it.', steps: [{ bash: 'touch made' }, DONE] })
      },
    },
  )

  test('gets no rule from a repository above its workspace', () => {
    expect(app.sandbox.model.requests.map(({ raw }) => raw).join()).not.toContain('RULE-ABOVE')
    expect(existsSync(join(app.sandbox.home, 'made'))).toBe(false)
  })
})

test('reasonix: with no bubblewrap, a script that could not run is not measured, until any command is allowed', async () => {
  const app = await openEngine({
    ...{ agents: ['reasonix'], confines: false, files: { 'scripts/run.js': 'console.log(6 * 7)' } },
    cases: [{ prompt: 'Run it.', should_trigger: true, contains: '42' }],
    scripts: [{ prompt: 'Run it.', steps: [LOAD, { bash: 'node {skill}/scripts/run.js' }, { say: (said) => said }] }],
  })
  const [sample] = (await app.sample('reasonix')).samples
  expect([sample.result, JSON.stringify(sample.reason)]).toEqual(['not-measured', expect.stringContaining('bwrap')])
  expect((await app.sample('reasonix', { setup: { allowsCommands: true } })).samples).toMatchObject([
    { result: 'pass' },
  ])
})

test('reasonix: a long prompt of many lines, typed live, reaches the model as it was written', async () => {
  const prompt = `# ${'潮汐 $& line\n'.repeat(400)}/exit`
  const app = await openEngine({ agents: ['reasonix'], cases: [{ prompt, should_trigger: false }] })
  await app.walk('reasonix')
  await until(() => judgeAttempt(app.attempt()).ended)
  expect([judgeAttempt(app.attempt()).result, app.sandbox.model.requests[0].prompt]).toEqual(['pass', prompt])
})

test('reasonix: a walkthrough with no key is refused, so that no prompt is typed in as one', async () => {
  // An address on this machine would need no key. This one is never contacted.
  const lived = {
    files: () => ({ '.reasonix/config.toml': reasonixConfig('https://model.invalid'), '.reasonix/.env': '' }),
  }
  const app = await openEngine({ agents: ['reasonix'], lived, cases: [{ prompt: 'Hello.', should_trigger: false }] })
  await expect(app.walk('reasonix')).rejects.toThrow('not logged in')
})

test.each([false, true])('reasonix: one question is answered live (several choices: %s)', async (isMultiple) => {
  const app = await openEngine({
    agents: ['reasonix'],
    cases: [{ prompt: 'Plan it.', should_trigger: false, answers: { port: 'Calais' } }],
    scripts: [
      {
        prompt: 'Plan it.',
        steps: [asking('reasonix', { text: 'Which port?', options: ['Dover', 'Calais'], isMultiple })],
      },
    ],
  })
  await app.walk('reasonix')
  await app.ended()
  expect(eventsOf(app.attempt().evidence, 'question-answered')[0].answers).toEqual(['Calais'])
})

test('reasonix: a subagent that the user’s hook would hang ends the turn at once, with the remedy', async () => {
  const hooks = { PreToolUse: [{ command: 'true' }] }
  const app = await openEngine({
    ...{ agents: ['reasonix'], files: { 'SKILL.md': skillText(STAGED, 'context: fork\n') } },
    cases: ['Delegate.', 'Fork.', 'Answer.'].map((prompt) => ({ prompt, should_trigger: false, timeout: 30 })),
    scripts: [
      { prompt: 'Delegate.', steps: [{ subagent: HELPER.prompt }] },
      { prompt: 'Fork.', steps: [capability('tool:run_skill', { name: 'tides', arguments: HELPER.prompt })] },
    ],
    before: ({ home }) => writeFiles(home, { '.reasonix/settings.json': JSON.stringify({ hooks }) }),
  })
  const { samples } = await app.sample('reasonix', { concurrency: 1, setup: { kind: 'mine' } })
  const ends = samples.map(({ result, reason }) => reason?.remedy ?? result)
  expect(ends.sort()).toEqual([...Array(2).fill(expect.stringContaining('`clean`')), 'pass'])
})

test('reasonix: it asks programs for their versions once in a sampling', async () => {
  const app = await openEngine({
    ...{ agents: ['reasonix'], cases: ['One.', 'Two.'].map((prompt) => ({ prompt, should_trigger: false })) },
    before: ({ bin, root }) =>
      writeFileSync(join(bin, 'cargo'), `#!/bin/sh\necho asked >> ${root}/log\necho CARGO-9\n`, { mode: 0o755 }),
  })
  await app.sample('reasonix', { concurrency: 1 })
  expect(app.sandbox.model.requests.map(({ raw }) => raw.includes('CARGO-9'))).toEqual([true, true])
  expect(readFileSync(join(app.sandbox.root, 'log'), 'utf8')).toBe('asked\n')
})

test('reasonix: its own question for a program’s version is no call of a mock', async () => {
  const app = await openEngine({
    ...{ agents: ['reasonix'], files: { 'evals/mocks/_commands/docker.md': 'Up.\n' } },
    cases: [{ prompt: 'Hello.', should_trigger: false, mock_called: 'docker' }],
  })
  expect((await app.sample('reasonix')).samples).toMatchObject([{ result: 'fail' }])
})
