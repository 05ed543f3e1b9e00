// What Skillwalk says before a routing run, against what each real CLI sends its model.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fittingOf } from '../../../src/engine/agents/budgets'
import { descriptionsIn } from '../../support/choosing.js'
import { sandboxed } from '../../support/cli.js'
import { isFull } from '../../support/full.js'
import { runAgent, skillsIn } from '../../support/listings.js'
import { described } from '../../support/overlapping.js'
import { writeFiles } from '../../support/sandbox.js'

const ARGS = {
  claude: (model) => ['-p', ...(model ? ['--model', model] : []), '--setting-sources', 'project', '--', 'Hello'],
  codex: () => ['debug', 'prompt-input', '--disable', 'omit_skill_descriptions', 'Hello'],
  gemini: () => ['-p', 'Hello'],
  opencode: () => ['run', 'Hello'],
  reasonix: () => ['run', 'Hello'],
  qwen: () => ['-p', 'Hello'],
  kimi: () => ['--prompt=Hello'],
  copilot: () => ['-p', 'Hello'],
}

const ROWS = [
  ['claude', 48, 'words ', null],
  ['claude', 48, '汉字', null],
  ['claude', 48, 'words ', 'claude-sonnet-4-5'],
  ['codex', 48, 'words ', null],
  ['codex', 48, '汉字', null],
  ['codex', 500, 'words ', null],
  ['gemini', 500, 'words ', null],
  ['opencode', 500, 'words ', null],
  ['reasonix', 48, '汉字', null],
  ['reasonix', 500, 'words ', null],
  ['qwen', 500, 'words ', null],
  ['kimi', 500, 'words ', null],
  ['copilot', 48, 'words ', null],
  ['copilot', 48, '汉字', null],
]

test.each(isFull ? ROWS : ROWS.slice(0, 1))('%s with %i skills of %j on %s', async (agent, count, word, model) => {
  const skills = Array.from({ length: count }, (_, at) => {
    const name = `sw-a-longer-name-${at + 100}`
    const description = `${word.repeat(500).slice(0, 300 + ((at * 137) % 700))}.`
    const preview = agent === 'codex' ? `- ${name}: (file: r1/${name}/SKILL.md)` : `- ${name}: ${description}`
    return { name, description, preview }
  })
  const sandbox = await sandboxed({ agents: [agent] })
  const cwd = join(sandbox.root, 'project')
  const files = skills.map(({ name, description }) => [`${name}/SKILL.md`, described(name, description)])
  writeFiles(skillsIn(cwd, agent), Object.fromEntries(files))
  const output = await runAgent(sandbox, agent, cwd, ARGS[agent](model), { GEMINI_CLI_TRUST_WORKSPACE: 'true' })
  const bodies = agent === 'codex' ? [output] : sandbox.model.requests.map(({ raw }) => raw)
  const sent = descriptionsIn(
    agent,
    bodies.map((each) => JSON.parse(each)),
  )
  const real = Object.groupBy(skills, ({ name, description }) => {
    const text = sent.get(name)
    return text === undefined ? 'dropped' : text === '' ? 'nameOnly' : text === description ? 'whole' : 'cut'
  })
  const told = fittingOf(skills, { agent, model, sendsDescriptions: true })
  const offBy = ['dropped', 'nameOnly', 'cut'].map((kind) => Math.abs(told[kind].length - (real[kind]?.length ?? 0)))
  expect(Math.max(...offBy), `off by ${offBy}`).toBeLessThanOrEqual(Math.ceil(count / 50))
  expect(Boolean(real.nameOnly ?? real.cut ?? real.dropped)).toBe(!['gemini', 'opencode', 'qwen'].includes(agent))
})
