// What `run` says and counts before a conversation costs anything.
import { expect, test } from 'vitest'
import { sandboxed, skillwalk } from '../support/cli.js'
import { userScript } from '../support/dialogue.js'
import { skillText } from '../support/skills.js'

const PLAYED = { prompt: 'Plan a trip.', should_trigger: false, user: { brief: 'You sail alone.', max_turns: 3 } }
const skillWith = (sandbox, ...cases) =>
  sandbox.writeSkill('tides', { 'SKILL.md': skillText(), 'cases.yaml': JSON.stringify(cases) })

test('a dry run counts a simulated user’s calls, and names an agent that cannot ask', async () => {
  const sandbox = await sandboxed({ agents: [] })
  const folder = skillWith(sandbox, PLAYED, { prompt: 'Ask.', answers: { port: 'Dover' } })
  const args = ['run', folder, '--agent', 'claude,codex', '--samples', '1', '--dry-run']
  const { stdout, stderr } = await skillwalk(sandbox, args)
  expect(stdout).toContain('The simulated user adds up to 4 model calls')
  expect(stderr).toMatch(/^Codex does not let its model ask.*1 case.*walkthrough.*\n$/)
  const { json } = await skillwalk(sandbox, [...args, '--json'])
  expect(json).toMatchObject({ planned: 4, user: { planned: 4 }, unanswerable: [{ code: 'answers.unsupported' }] })
})

test('--max-attempts holds the calls of a simulated user too', async () => {
  const sandbox = await sandboxed({ scripts: [userScript(() => ({ decision: 'stop' }))] })
  const args = ['run', skillWith(sandbox, PLAYED), '--agent', 'claude', '--max-attempts', '5', '--json']
  const { json } = await skillwalk(sandbox, args)
  expect([json.planned, json.cases[0].attempts.filter(({ id }) => id).length]).toEqual([1, 1])
  expect(json.halts).toMatchObject([{ problem: { code: 'user.over-limit' } }])
})
