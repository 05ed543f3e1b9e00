import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { skillText } from '../support/skills.js'

const LOAD = { skill: 'tides' }
const skillWith = (sandbox, cases, files) =>
  sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases), ...files })
const run = (sandbox, folder, ...flags) => skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--json', ...flags])

test('claude plugin eval accepts an export, and reaches the same trigger verdicts', async () => {
  const sandbox = await sandboxed({
    scripts: [
      { prompt: '退潮', steps: [LOAD, { say: 'Low water at 10:42.' }] },
      { prompt: 'A poem', steps: [LOAD, { say: 'Done.' }] },
    ],
  })
  const folder = skillWith(sandbox, [
    {
      id: '命中',
      prompt: '明天几点退潮？',
      should_trigger: true,
      desc: 'A hit',
      tags: ['a'],
      timeout: 90,
      contains: 'low water',
      not_matches: '/todo\\b/i',
      tool_not_used: 'curl',
    },
    { id: 'miss', prompt: 'Is the causeway dry?', should_trigger: true, tool_order: ['Read', 'tides.py'] },
    { prompt: 'Hello.', should_trigger: false },
    { id: 'false-trigger', prompt: 'A poem, "Low Tide"', should_trigger: false },
  ])
  const ours = (await run(sandbox, folder, '--samples', '1')).json.cases.map(({ id, verdict }) => [
    id,
    verdict === 'pass',
  ])
  expect(ours.map(([, passed]) => passed)).toEqual([true, false, true, false])

  expect(await skillwalk(sandbox, ['cases', folder, '--format', 'plugin-eval'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Wrote 4 cases'),
  })
  const args = [
    'plugin',
    'eval',
    folder,
    '--trust-plugin',
    '--no-publish',
    '--json',
    '--ablation',
    'none',
    '--runs',
    '1',
  ]
  const claude = spawn(join(sandbox.bin, 'claude'), args, {
    env: sandbox.env,
    cwd: sandbox.root,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout] = await Promise.all([text(claude.stdout), text(claude.stderr), once(claude, 'exit')])
  const theirs = JSON.parse(stdout).cases.map(({ name, aggregates }) => [name, aggregates.score === 1])
  expect(Object.fromEntries(theirs)).toEqual(Object.fromEntries(ours))
  expect((await skillwalk(sandbox, ['cases', folder, '--json'])).json).toMatchObject({
    cases: Array(4).fill({ also: [{}] }),
    problems: [],
  })
})

test('sampling: a drifting answer fails, and fields and steps give their rates', async () => {
  const replies = ['{"time": "10:42", "height": 2}', '{"time": "10:42", "height": 2}', 'Sure! {"time": "11:42"}']
  const sandbox = await sandboxed({
    scripts: [
      {
        prompt: 'Low water',
        steps: ({ sample }) => [LOAD, ...(sample ? [{ bash: 'ls' }] : []), { say: replies[sample] }],
      },
    ],
  })
  const folder = skillWith(sandbox, {
    checks: { shape: { json: true, fields: ['time', 'height'] } },
    cases: [
      { id: 'drifts', prompt: 'Low water?', should_trigger: true, answer: '10:42' },
      {
        id: 'shape',
        prompt: 'Low water, as JSON?',
        should_trigger: true,
        expected_checks: ['shape'],
        checklist: 'Polite',
      },
      { id: 'steps', prompt: 'Low water, by the table?', should_trigger: true, tool_used: 'ls' },
      { id: 'bare', prompt: 'Read this file', should_trigger: false, fixtures: 'gone.txt' },
    ],
  })
  const { status, json } = await run(sandbox, folder, '--all-samples', '--concurrency', '1')
  expect(json.cases.map(({ id, verdict, passed }) => [id, verdict, passed])).toEqual([
    ['drifts', 'fail', 2],
    // Two replies have the shape, but nobody has judged the checklist.
    ['shape', 'not-measured', 0],
    ['steps', 'pass', 2],
    ['bare', 'not-measured', 0],
  ])
  expect(json.cases[1]).toMatchObject({ failed: 1, isJudged: false, attempts: [{ unmet: [] }, { unmet: [] }, {}] })
  expect(json.cases[1].attempts[2]).toMatchObject({
    unmet: ['Reply is JSON and nothing else', 'JSON has height'],
    unticked: 1,
  })
  expect(json.agents[0].figures).toMatchObject({
    fieldCompleteness: { count: 5, of: 6 },
    stepAdherence: { count: 2, of: 3 },
  })
  expect(sandbox.model.requests.filter(({ prompt }) => prompt?.includes('this file'))).toEqual([])
  expect(status).toBe(1)
})

test('golden cases are in every run, and no cases is an error', async () => {
  const sandbox = await sandboxed()
  const cases = [
    { id: 'a', prompt: 'A', tags: 'smoke' },
    { id: 'b', prompt: 'B' },
    { id: 'c', prompt: 'C' },
  ]
  const folder = skillWith(sandbox, cases, { 'golden_cases.md': '- C\n  - Reason: It broke once' })
  for (const filter of [
    ['--tag', 'smoke'],
    ['--case', 'a'],
  ]) {
    expect((await run(sandbox, folder, '--dry-run', ...filter)).json.cases.map(({ id }) => id)).toEqual(['a', 'c'])
  }
  const empty = skillWith(sandbox, [], { 'golden_cases.md': '' })
  expect(await run(sandbox, empty)).toMatchObject({
    status: 2,
    json: { error: { message: 'This skill has no cases.' } },
  })
})

test('a file is written out to stdout or to a new file, and a note changes no exit code', async () => {
  const sandbox = await sandboxed()
  const folder = skillWith(sandbox, [], {
    'evals/evals.json': '[{"query": "几点退潮？", "should_trigger": true, "weight": 2}]',
  })
  const args = ['cases', join(folder, 'evals/evals.json'), '--format', 'triggers']
  const { status, stdout, stderr } = await skillwalk(sandbox, args)
  expect([status, JSON.parse(stdout)]).toEqual([0, [{ query: '几点退潮？', should_trigger: true }]])
  expect(stderr).toContain('evals/evals.json:1: note:')
  const out = join(folder, 'SKILL.md')
  expect((await skillwalk(sandbox, [...args, '--out', out])).status).toBe(2)
  expect(readFileSync(out, 'utf8')).toBe(skillText())
})
