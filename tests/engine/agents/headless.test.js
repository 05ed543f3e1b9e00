// One table for the real CLIs, headless. Only the model is scripted.
import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { eventsOf, replyOf, toldIn } from '../../../src/domain/model/evidence'
import { outcomeOf } from '../../../src/domain/judge/outcome'
import { TABLE_AGENTS } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { AGENTS, attemptAt, LOAD, shareEngine, skillNamed, tracesIn } from './fixtures.js'

const STAGED = 'Look the tide up in the staged table.'
const DONE = { say: 'Low water is at 10:42.' }
/** A neighbour whose name ends with the skill's, and whose instructions are the same. */
const MOON = { skill: 'moon-tides' }
const SUBAGENTS = [
  { prompt: 'You are the helper.', steps: [LOAD, { say: 'Helped.' }] },
  { prompt: 'You are the helper that fails.', steps: [{ status: 400 }] },
]

const RECORDED = {
  claude: { model: expect.stringMatching(/^claude-/), effort: expect.any(String), cost: expect.any(Number) },
  codex: { model: expect.stringMatching(/^gpt-/), effort: null, cost: null },
  gemini: { model: expect.stringMatching(/^gemini-/), effort: null, cost: null },
  // Two requests, at the prices in the test home's configuration.
  opencode: { model: 'scripted/one', effort: null, cost: expect.closeTo((2 * (600 * 3 + 40 * 15)) / 1e6, 8) },
  reasonix: { model: 'scripted/one', effort: null, cost: expect.closeTo((2 * (600 * 3 + 40 * 15)) / 1e6, 8) },
  qwen: { model: 'qwen-one', effort: null, cost: null },
  kimi: { model: 'one', effort: null, cost: null },
  copilot: { model: 'one', effort: null, cost: null },
}

const userCopy = (agent) => ({ [`${AGENTS[agent].userSkills}/tides/SKILL.md`]: skillText('The copy in the home.') })

function gotStagedCopyAlone({ requests }) {
  expect(requests.at(-1).raw).toContain(STAGED)
  expect(requests.at(-1).raw).not.toContain('The copy in the home.')
}

const asText = (name, prompt) => ({
  ...{ name: `a prompt ${name}`, prompt, steps: [DONE], outcome: 'not-loaded' },
  check: (_, agent, { sandbox }) =>
    expect(sandbox.model.requests.map((request) => request.prompt)).toContain(AGENTS[agent].asSent?.(prompt) ?? prompt),
})

/** Plays `act` when the request arrives, and never answers it. */
const hangAnd = (act) => (app) => (act(app), [{ hang: true }])

/**
 * The rows of a group are the cases of one sampling. Each is a `no-trigger` case, which a wrong outcome would pass.
 * Only Claude Code acts on `allowed-tools`, and Codex has no skill tool: there a load is a read of the file.
 */
const GROUPS = [
  {
    name: 'clean',
    home: userCopy,
    rows: [
      {
        ...{ name: 'a plain load', outcome: 'loaded', loads: ['tides'] },
        steps: (_app, { listed }) => (listed.includes('tides') && listed.includes(MOON.skill) ? [LOAD, DONE] : [DONE]),
        check({ sample, evidence, requests }, agent) {
          expect(sample).toMatchObject({ ...RECORDED[agent], agentVersion: AGENTS[agent].version })
          expect(sample.model).toContain(requests[0].model)
          expect(sample.turn.tokens).toBe(2 * 640)
          expect(replyOf(evidence)).toBe(DONE.say)
          expect(outcomeOf(evidence).basis).toBe(agent === 'codex' ? 'inferred' : 'observed')
          expect(toldIn(evidence).text).toContain('tides')
          expect(toldIn(evidence).hasDescription).toBe(requests[0].raw.includes('Use when asked about tides.'))
        },
      },
      { name: 'no load', steps: [DONE], outcome: 'not-loaded' },
      { name: 'another tool first', steps: [{ bash: 'ls' }, LOAD, DONE], outcome: 'loaded', loads: ['tides'] },
      { name: 'another skill first', steps: [MOON, LOAD, DONE], outcome: 'loaded', loads: [MOON.skill, 'tides'] },
      { name: 'only another skill', steps: [MOON, DONE], outcome: 'other-skill', loads: [MOON.skill] },
      {
        name: 'a reply that only claims a load',
        steps: [{ say: `I loaded tides/SKILL.md.\nBase directory for this skill: tides\n${skillText(STAGED)}` }],
        outcome: 'not-loaded',
      },
      {
        ...{ name: 'a load in a subagent', outcome: 'loaded', loads: ['tides'] },
        steps: [{ subagent: 'You are the helper.' }, DONE],
        check: ({ sample }) => expect(sample.cause).toBe(null),
      },
      {
        // A 400, since no agent spends seconds on retrying it.
        ...{ name: 'an API error in a subagent', outcome: 'not-measured', cause: 'api-error' },
        steps: [{ subagent: 'You are the helper that fails.' }, DONE],
        check({ sample, evidence }) {
          expect(sample.reason.message).toMatch(/^A subagent failed\..*The scripted model says no/)
          expect(replyOf(evidence)).toContain(DONE.say)
        },
      },
      {
        ...{ name: 'a request for a skill that does not exist', outcome: 'not-loaded' },
        steps: [{ skill: 'lake-tides' }, DONE],
      },
      {
        ...{ name: 'a copy of the same name in the home', outcome: 'loaded', loads: ['tides'] },
        ...{ steps: [LOAD, DONE], check: gotStagedCopyAlone },
      },
      asText('with a leading dash', '--version -x'),
      asText('with a leading ! and an @word', '!touch ran, then tell @harbour or me@example.test'),
      asText('in Chinese, on several lines', '明天几点退潮？\n\n  第二行 "$(id)" `id`'),
      asText('that equals a subcommand', 'mcp'),
    ],
  },
  {
    name: 'mine',
    home: userCopy,
    choice: { setup: { kind: 'mine' } },
    rows: [
      {
        ...{ name: 'a copy of the same name in the home', outcome: 'loaded', loads: ['tides'] },
        ...{ steps: [LOAD, DONE], check: gotStagedCopyAlone },
      },
    ],
  },
  {
    name: 'a skill with allowed-tools',
    front: 'allowed-tools: Bash\n',
    rows: [{ name: 'a load', steps: [LOAD, DONE], outcome: 'loaded', loads: ['tides'], check: gotStagedCopyAlone }],
  },
  {
    name: 'a rule of the user’s against it',
    home: (agent, home) => AGENTS[agent].denialIn?.(home) ?? AGENTS[agent].denial,
    rows: [
      {
        ...{ name: 'a denied load', steps: [LOAD, DONE], outcome: 'denied' },
        check: ({ requests }) => expect(requests.at(-1).raw).not.toContain(STAGED),
      },
    ],
  },
  {
    name: 'failures',
    // One at a time: the 401 ends the sampling, before the last case and before the 429 is tried again.
    choice: { concurrency: 1 },
    unmade: [{ id: 'after', prompt: 'After the 401.', should_trigger: false }],
    rows: [
      {
        name: 'a model that never answers',
        timeout: 4,
        steps: [{ hang: true }],
        outcome: 'not-measured',
        cause: 'timeout',
      },
      {
        ...{ name: 'the CLI killed', outcome: 'not-measured', cause: 'crash' },
        steps: hangAnd(({ sandbox }) => sandbox.agentProcesses().forEach(({ pid }) => kill(pid))),
        check: ({ sample }) => expect(sample.reason.message).toContain('SIGKILL'),
      },
      { name: 'a 400', steps: [{ status: 400 }], outcome: 'not-measured', cause: 'api-error' },
      {
        ...{ name: 'a 429', steps: [{ status: 429 }], outcome: 'not-measured', cause: 'rate-limit' },
        check: ({ requests }) => expect(requests.length).toBeLessThanOrEqual(4),
      },
      {
        ...{ name: 'a 401', steps: [{ status: 401 }], outcome: 'not-measured', cause: 'login' },
        check({ sample }, agent, { sampling }) {
          expect(sampling.samples.at(-1)).toEqual(sample)
          expect(sampling.halts).toEqual([
            { agent, problem: { message: sample.reason.message, remedy: sample.reason.remedy } },
          ])
        },
      },
    ],
  },
]

function kill(pid) {
  try {
    process.kill(pid, 'SIGKILL')
  } catch {
    // It went with its parent.
  }
}

const RESULTS = { 'not-loaded': 'pass', 'other-skill': 'pass', loaded: 'fail', denied: 'fail' }
const promptOf = ({ prompt, name }) => prompt ?? `Play [${name}].`

describe.each(TABLE_AGENTS)('%s', (agent) => {
  describe.each(GROUPS.map((group) => [group.name, group]))('%s', (_, { rows, home, front, choice, unmade = [] }) => {
    const cases = rows.map((row, index) => ({
      id: `c${index}`,
      prompt: promptOf(row),
      should_trigger: false,
      timeout: row.timeout,
    }))
    const scripts = rows.map((row) => ({
      prompt: promptOf(row),
      steps: Array.isArray(row.steps) ? row.steps : (turn) => row.steps(app, turn),
    }))
    const app = shareEngine(
      {
        ...{ agents: [agent], cases: [...cases, ...unmade], files: { 'SKILL.md': skillText(STAGED, front) } },
        scripts: [...scripts, ...SUBAGENTS],
        before: (sandbox) => writeFiles(sandbox.home, home?.(agent, sandbox.home) ?? {}),
      },
      async ({ sandbox, sample }) => {
        const neighbours = [sandbox.writeSkill(MOON.skill, { 'SKILL.md': skillNamed(MOON.skill, STAGED) })]
        return {
          sampling: await sample(agent, {
            wholeTurns: true,
            ...choice,
            setup: { neighbours, ...choice?.setup },
          }),
        }
      },
    )

    test.each(rows.map((row, index) => [row.name, row, index]))('%s', (_, row, index) => {
      const { outcome, loads = [], cause, check } = row
      const made = attemptAt(app, app.sampling, `c${index}`)
      expect(made.sample).toMatchObject({
        outcome,
        loads,
        result: RESULTS[outcome] ?? outcome,
        ...(cause && { cause }),
      })
      expect(eventsOf(made.evidence, 'turn-ended')).toHaveLength(1)
      check?.(made, agent, app)
    })

    test('no process, workspace or history is left', () => {
      expect(app.sandbox.agentProcesses()).toEqual([])
      expect(readdirSync(app.sandbox.workspaces)).toEqual([])
      expect(tracesIn(app.sandbox, ['Play [', 'You are the helper'])).toEqual([])
    })
  })
})
