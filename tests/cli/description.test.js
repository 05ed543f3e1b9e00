import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { byDescription } from '../support/choosing.js'
import { sandboxed, skillwalk } from '../support/cli.js'
import { isFull } from '../support/full.js'
import { described, EXACT, NARROW, OVERLAPPING, TO_IMPROVE, VAGUE, writeLibrary } from '../support/overlapping.js'
import { writeFiles } from '../support/sandbox.js'

async function open(skills, scripts = []) {
  const sandbox = await sandboxed({ scripts: [...scripts, byDescription] })
  const root = writeLibrary(join(sandbox.root, 'library'), skills)
  const folder = join(root, 'tides')
  return {
    ...{ sandbox, folder },
    text: () => readFileSync(join(folder, 'SKILL.md'), 'utf8'),
    describe: (...args) =>
      skillwalk(sandbox, ['description', folder, '--agent', 'claude', '--samples', '1', '--library', root, ...args]),
  }
}

test('too few cases are refused before anything is sent', async () => {
  const { sandbox, describe } = await open(OVERLAPPING)
  const { status, json } = await describe('--improve', '--json')
  expect([status, json.error.code, sandbox.model.requests]).toEqual([2, 'improve.too-few', []])
})

test('a dry run shows where each agent cuts the new description', async () => {
  const { sandbox, describe } = await open(OVERLAPPING)
  const when = 'Use when the user asks about tides.'
  const flags = ['--try', `${EXACT} ${EXACT} ${when}`, '--dry-run']
  const { stdout } = await describe(...flags)
  expect(stdout).toMatch(
    /^Reasonix +Cut at \d+ characters\n +Tide times.* \[cut here\] .*tides\.\n +What is left does not/m,
  )
  expect(sandbox.model.requests).toEqual([])
  if (!isFull) return

  const { json } = await describe(...flags, '--json')
  expect(json.agents.filter(({ lostWhen }) => lostWhen)).toMatchObject([{ agent: 'reasonix', lostWhen: when }])
})

if (isFull) {
  test('a proposal that steals loses, and the winner is confirmed on cases that the proposer never saw', async () => {
    const proposals = [`${EXACT} ${NARROW} Next, last, coming, first, calendar.`, EXACT]
    const proposer = {
      prompt: /^Propose a description/,
      steps: () => [{ say: JSON.stringify({ description: proposals.shift() }) }],
    }
    const { sandbox, folder, text, describe } = await open(TO_IMPROVE, [proposer])
    const { status, json, stderr } = await describe('--improve', '--apply', '--json')
    expect(stderr).toMatch(/^This makes at most 25 attempts, and 3 model calls/)
    expect(json.rounds.map(({ comparison }) => comparison.stealsFrom)).toEqual([['moon'], []])
    expect([status, json]).toMatchObject([0, { conclusion: 'better', winner: EXACT, attempts: 21, applied: true }])
    expect(text()).toBe(described('tides', EXACT))
    expect(json.agents.find(({ agent }) => agent === 'reasonix').passages).toMatchObject([{ kept: EXACT, lost: '' }])

    const asked = sandbox.model.requests.flatMap(({ prompt }) => (proposer.prompt.test(prompt) ? prompt : []))
    const shown = (prompts) => prompts.filter((each) => asked.some((prompt) => prompt.includes(each)))
    expect([asked.length, shown(TO_IMPROVE.tides[1]).length, shown(TO_IMPROVE.moon[1]).length]).toEqual([2, 2, 2])
    const { json: gate } = await skillwalk(sandbox, ['gate', folder, '--json'])
    expect([gate.targets, gate.blockers.filter(({ kind }) => kind !== 'never-run')]).toEqual([[], []])
  })

  test('it stops when nothing is measured, and asks for no proposal', async () => {
    const { sandbox, describe } = await open(TO_IMPROVE, [{ prompt: /./, steps: [{ status: 400 }] }])
    const { status, json } = await describe('--improve', '--json')
    expect([status, json.conclusion, json.problem.code]).toEqual([3, 'stopped', 'improve.unmeasured'])
    expect(sandbox.model.requests.filter(({ prompt }) => /^Propose/.test(prompt))).toEqual([])
  })

  test('a description is not all right while a case was not measured', async () => {
    const skills = { ...TO_IMPROVE, tides: [EXACT, TO_IMPROVE.tides[1]] }
    let first
    const failing = {
      prompt: /high water/,
      steps: (turn) => ((first ??= turn.prompt) === turn.prompt ? [{ status: 400 }] : byDescription.steps(turn)),
    }
    const { status, json } = await (await open(skills, [failing])).describe('--improve', '--json')
    expect([status, json.current.right.of, json.problem?.code]).toEqual([3, 3, 'improve.unmeasured'])
  })

  test('an edit to the description meanwhile is kept, and so are the results', async () => {
    const editing = {
      prompt: /high water/,
      steps: (turn) => (writeFiles(folder, { 'SKILL.md': described('tides', 'Mine.') }), byDescription.steps(turn)),
    }
    const { folder, text, describe } = await open({ moon: [NARROW], tides: [VAGUE, ['Is it high water?']] }, [editing])
    const { status, json } = await describe('--try', EXACT, '--apply', '--json')
    expect([status, json]).toMatchObject([
      2,
      { conclusion: 'better', applied: false, error: { code: 'new-description.edited' } },
    ])
    expect(text()).toBe(described('tides', 'Mine.'))
  })

  test('a description that takes a neighbour’s prompt is worse, and is not applied', async () => {
    const skills = { moon: [NARROW, ['Next full moon on the calendar?']], tides: [VAGUE, ['Is it high water now?']] }
    const { text, describe } = await open(skills)
    const { status, stdout } = await describe('--try', `${EXACT} Next full moon calendar.`, '--apply')
    expect([status, stdout]).toEqual([1, expect.stringContaining('It takes prompts from moon.')])
    expect(text()).toBe(described('tides', VAGUE))
  })
}
