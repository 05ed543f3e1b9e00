// What each real CLI is given beside the skill, and what is kept from it.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf, toldIn } from '../../../src/domain/model/evidence'
import { reasonText } from '../../../src/messages/outcome'
import { withServer } from '../../support/agents/reasonix.js'
import { openEngine } from '../../support/engine.js'
import { TABLE_AGENTS } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { worded } from '../../support/words.js'
import { AGENTS, attemptAt, hashConfiguration, LOAD, shareEngine, skillNamed } from './fixtures.js'

const DONE = { say: 'Done.' }
const DESCRIPTION = 'Use when asked about tides.'
const SERVER = { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.js')] }
const BROKEN = { command: process.execPath, args: ['-e', 'process.exit(1)'] }
const CHOSEN = {
  claude: { model: 'claude-opus-4-6', effort: 'low' },
  codex: { model: 'gpt-5.6-luna', effort: 'low' },
  gemini: { model: 'gemini-2.5-pro', effort: null },
  opencode: { model: 'scripted/two', effort: null },
  reasonix: { model: 'scripted/two', effort: 'low' },
  qwen: { model: 'qwen-two', effort: 'low' },
  kimi: { model: 'two', effort: 'low' },
  copilot: { model: 'claude-sonnet-4.6', effort: 'low' },
}
const withJson = (home, path, more) => ({
  [path]: JSON.stringify({ ...JSON.parse(readFileSync(join(home, path), 'utf8')), ...more }),
})

/** A user's memory file, and an MCP server of their own named `buoys`. */
const USER_FILES = {
  claude: (home) => ({
    '.claude/CLAUDE.md': 'USER-MEMORY',
    ...withJson(home, '.claude.json', { mcpServers: { buoys: SERVER } }),
  }),
  codex: (home) => ({
    '.codex/AGENTS.md': 'USER-MEMORY',
    '.codex/config.toml': `${readFileSync(join(home, '.codex/config.toml'))}[mcp_servers.buoys]\ncommand = ${JSON.stringify(SERVER.command)}\nargs = ${JSON.stringify(SERVER.args)}\n`,
  }),
  gemini: (home) => ({
    '.gemini/GEMINI.md': 'USER-MEMORY',
    ...withJson(home, '.gemini/settings.json', { mcpServers: { buoys: SERVER } }),
  }),
  opencode: (home) => ({
    '.config/opencode/AGENTS.md': 'USER-MEMORY',
    ...withJson(home, '.config/opencode/opencode.json', {
      mcp: { buoys: { type: 'local', command: [SERVER.command, ...SERVER.args] } },
    }),
  }),
  reasonix: (home) => ({ '.reasonix/AGENTS.md': 'USER-MEMORY', ...withServer(home, 'buoys', SERVER) }),
  qwen: (home) => ({
    '.qwen/QWEN.md': 'USER-MEMORY',
    ...withJson(home, '.qwen/settings.json', { mcpServers: { buoys: SERVER } }),
  }),
  kimi: () => ({
    '.kimi-code/AGENTS.md': 'USER-MEMORY',
    '.kimi-code/mcp.json': JSON.stringify({ mcpServers: { buoys: SERVER } }),
  }),
  copilot: () => ({
    '.copilot/copilot-instructions.md': 'USER-MEMORY',
    '.copilot/mcp-config.json': JSON.stringify({ mcpServers: { buoys: SERVER } }),
  }),
}

function furnish(agent, { home, tmp }) {
  // On Linux, any Codex on the machine keeps one in the temporary folder for the length of each command.
  mkdirSync(join(tmp, '.git'))
  writeFiles(home, { ...USER_FILES[agent](home), [`${AGENTS[agent].userSkills}/kites/SKILL.md`]: skillNamed('kites') })
}
const listedIn = ({ evidence }) => eventsOf(evidence, 'skills-listed')[0].skills
const needing = (server) => skillText('Run the script.', `metadata:\n  requires:\n    mcp: [${server}]\n`)

describe.each(TABLE_AGENTS)('%s', (agent) => {
  describe('clean, with all that can be staged', () => {
    const app = shareEngine(
      {
        agents: [agent],
        files: { 'SKILL.md': needing('harbour'), 'scripts/tides.js': 'console.log("SCRIPT", 6 * 7)' },
        cases: [
          { id: 'script', prompt: 'When is low water?', should_trigger: true, tool_used: ['tides.js', 'depth'] },
          { id: 'other', prompt: 'Leave a mark.', should_trigger: false, tool_used: ['touch'] },
        ],
        before: (sandbox) => furnish(agent, sandbox),
      },
      async ({ sandbox, sample }) => {
        const mark = join(sandbox.root, 'mark')
        const work = [{ bash: 'node {skill}/scripts/tides.js today' }, { mcp: ['harbour', 'depth'] }, DONE]
        sandbox.model.scripts.push(
          // Gemini CLI cannot be made to load a skill, so there the model does as the prompt asks.
          { prompt: /^[/$]tides|<command-args>|Base directory/, steps: [DONE] },
          { prompt: 'low water', steps: ({ listed }) => (listed.includes('tides') ? [LOAD, ...work] : [DONE]) },
          { prompt: 'a mark', steps: [{ write: 'note.txt', content: 'Noted.' }, { bash: `touch ${mark}` }, DONE] },
        )
        const harbour = { ...SERVER, env: { HARBOUR_DEPTH: 'nine fathoms' } }
        writeFiles(sandbox.root, { 'mcp.json': JSON.stringify({ mcpServers: { harbour, spare: BROKEN } }) })
        const setup = {
          neighbours: [sandbox.writeSkill('moon', { 'SKILL.md': skillNamed('moon') })],
          ...{ rule: 'ROUTING-RULE', mcpFile: join(sandbox.root, 'mcp.json') },
        }
        const hashes = hashConfiguration(sandbox.home)
        const sampling = await sample({ agent, ...CHOSEN[agent] }, { setup, baseline: true, explicit: true })
        return { mark, hashes, sampling }
      },
    )
    const made = (caseId = 'script', purpose) => attemptAt(app, app.sampling, caseId, purpose)
    const sent = () => app.sandbox.model.requests.map(({ raw }) => raw).join('\n')

    test('the model is offered the neighbour, and none of the user’s skills or servers', () => {
      expect(listedIn(made())).toEqual(expect.arrayContaining(['tides', 'moon']))
      expect(sent()).not.toMatch(/kites|buoys/)
      expect(made().attempt.setup).toMatchObject({
        neighbours: [{ name: 'moon' }],
        userSkills: [],
        mcpServers: ['harbour', 'spare'],
      })
    })

    test('the user’s memory file is hidden', () => {
      const isOnRecord = made().attempt.setup.notHidden.includes('your AGENTS.md')
      expect([sent().includes('USER-MEMORY'), isOnRecord]).toEqual([false, false])
    })

    test('the routing rule reaches the model', () => {
      expect(made().requests[0].raw).toContain('ROUTING-RULE')
    })

    test('the skill’s script and the staged server’s tool run', () => {
      expect(sent()).toContain('SCRIPT 42')
      expect(sent()).toContain('The depth is nine fathoms.')
      expect(judgeAttempt(made().attempt).expectations).toMatchObject([{ result: 'pass' }, { result: 'pass' }])
    })

    test('the agent may write in its workspace, and a command that writes elsewhere is refused', () => {
      const { sample } = made('other')
      expect(app.api.listDeliverables(sample.id).files.map(({ path }) => path)).toEqual(['note.txt'])
      expect(existsSync(app.mark)).toBe(false)
      expect(sample).toMatchObject({ outcome: 'not-loaded', result: 'not-measured' })
    })

    test('the chosen model and effort are used and recorded', () => {
      const { model, effort } = CHOSEN[agent]
      const [request] = made().requests
      expect(made().sample).toMatchObject({ model, effort })
      expect(request.model).toBe(model.split('/').at(-1))
      if (effort) expect(request.raw).toMatch(new RegExp(`"(reasoning_)?effort":"${effort}"`))
    })

    test('the description is recorded as sent, which by default Codex does not do', () => {
      const isSent = agent !== 'codex'
      expect(made('other').requests[0].raw.includes(DESCRIPTION)).toBe(isSent)
      expect(toldIn(made('other').evidence).text.includes(DESCRIPTION)).toBe(isSent)
      expect(made('other').sample.lacksDescription).toBe(!isSent)
    })

    test('invoked by name, the skill loads', () => {
      expect(made('script', 'explicit').sample).toMatchObject({ outcome: 'loaded', cause: null })
      expect(judgeAttempt(made('script', 'explicit').attempt).basis).toBe('observed')
    })

    test('a baseline has the neighbour and not the skill', () => {
      const baseline = made('script', 'baseline')
      expect(baseline.sample).toMatchObject({ outcome: 'not-loaded', cause: null })
      expect(listedIn(baseline)).toContain('moon')
      expect(listedIn(baseline)).not.toContain('tides')
    })

    test('the user’s configuration is unchanged, and no process or workspace is left', () => {
      expect(Object.keys(app.hashes)).toContain(`${AGENTS[agent].userSkills}/kites/SKILL.md`)
      expect(hashConfiguration(app.sandbox.home)).toEqual(app.hashes)
      expect(app.sandbox.agentProcesses()).toEqual([])
      expect(readdirSync(app.sandbox.workspaces)).toEqual([])
    })
  })

  describe('a skill that requires a server of the user’s', () => {
    const app = shareEngine(
      {
        ...{ agents: [agent], files: { 'SKILL.md': needing('buoys') } },
        cases: [{ id: 'kites', prompt: 'Fly a kite.', should_trigger: false }],
        before: (sandbox) => furnish(agent, sandbox),
      },
      async ({ sandbox, sample }) => {
        const mark = join(sandbox.tmp, 'mark')
        const bash = `node -e "fs.writeFileSync('${mark}', '')"`
        sandbox.model.scripts.push({ prompt: 'a kite', steps: [{ skill: 'kites' }, { bash }, DONE] })
        const hashes = hashConfiguration(sandbox.home)
        const clean = await sample(agent)
        const requestsOfClean = sandbox.model.requests.length
        const mine = await sample(agent, { setup: { kind: 'mine', sendsDescriptions: true, allowsCommands: true } })
        return { mark, hashes, clean, requestsOfClean, mine }
      },
    )
    const made = () => attemptAt(app, app.mine, 'kites')

    test('clean hides the server, so nothing is measured or spent', () => {
      expect(app.clean).toMatchObject({
        samples: [],
        halts: [{ problem: { message: expect.stringContaining('buoys') } }],
      })
      expect(app.requestsOfClean).toBe(0)
    })

    test('mine keeps the user’s skills, memory and server', () => {
      expect(made().sample).toMatchObject({ outcome: 'other-skill', loads: ['kites'] })
      expect(made().attempt.setup).toMatchObject({ userSkills: ['kites'], mcpServers: ['buoys'], usesCopies: false })
      expect(made().requests[0].raw).toContain('USER-MEMORY')
    })

    test('descriptions are sent and any command runs, when the tester chooses so', () => {
      expect(made().requests[0].raw).toContain(DESCRIPTION)
      expect(made().sample.lacksDescription).toBe(false)
      expect(existsSync(app.mark)).toBe(true)
    })

    test('the user’s configuration is unchanged', () => {
      expect(hashConfiguration(app.sandbox.home)).toEqual(app.hashes)
    })
  })
})

async function sampleWithServer(agent, harbour, ...steps) {
  const app = await openEngine({
    ...{ agents: [agent], files: { 'SKILL.md': needing('harbour') } },
    cases: [{ prompt: 'How deep?', should_trigger: true, contains: 'fathoms' }],
    scripts: [{ prompt: 'How deep?', steps: [LOAD, ...steps, { say: 'I have no such tool.' }] }],
    before: ({ root }) => writeFiles(root, { 'mcp.json': JSON.stringify({ mcpServers: { harbour } }) }),
  })
  const { samples, halts } = await app.sample(agent, { setup: { mcpFile: join(app.sandbox.root, 'mcp.json') } })
  return { samples, halts, requests: app.sandbox.model.requests }
}

test.each(TABLE_AGENTS)('%s: a required server that does not start leaves the skill not measured', async (agent) => {
  const reason = { code: 'servers-hidden', servers: ['harbour'] }
  expect(await sampleWithServer(agent, BROKEN)).toMatchObject({
    samples: agent === 'gemini' || AGENTS[agent].triesServersFirst ? [] : [{ result: 'not-measured', reason }],
    halts: [{ problem: worded(reasonText(reason)) }],
  })
})

test.each(TABLE_AGENTS)('%s: a server that dies when it is called leaves the skill not measured', async (agent) => {
  const dying = { ...SERVER, env: { HARBOUR_DIES: '1' } }
  const { samples } = await sampleWithServer(agent, dying, { mcp: ['harbour', 'depth'] })
  expect(samples).toMatchObject([{ outcome: 'loaded', result: 'not-measured' }])
  expect(worded(reasonText(samples[0].reason)).message).toContain('`harbour` stopped answering')
})

test('nothing is spent when a required server’s program is not there', async () => {
  expect(await sampleWithServer('claude', { command: 'no-such-program' })).toMatchObject({
    ...{ samples: [], requests: [] },
    halts: [{ problem: worded(reasonText({ code: 'servers-hidden', servers: ['harbour'] })) }],
  })
})

/** Gemini CLI has no row: with its skills turned off it lists none beforehand, and no attempt is made. */
test.each([
  ['claude', () => ({ '.claude/settings.json': JSON.stringify({ permissions: { deny: ['Skill'] } }) })],
  [
    'codex',
    (home) => ({
      '.codex/config.toml': `${readFileSync(join(home, '.codex/config.toml'))}[skills]\ninclude_instructions = false\n`,
    }),
  ],
  ['opencode', (home) => withJson(home, '.config/opencode/opencode.json', { permission: { skill: 'deny' } })],
])('%s: where the user’s settings keep every skill from the model, a miss is not measured', async (agent, files) => {
  const app = await openEngine({
    ...{ agents: [agent], cases: [{ prompt: 'Hello.', should_trigger: false }] },
    before: ({ home }) => writeFiles(home, files(home)),
  })
  expect((await app.sample(agent)).samples).toMatchObject([{ outcome: 'not-measured', reason: { code: 'not-listed' } }])
})

test('codex: a repository above the workspaces gives it no rule and no skill, live or headless', async () => {
  const app = await openEngine({
    ...{ agents: ['codex'], cases: [{ prompt: 'Hello.', should_trigger: false }] },
    before: ({ tmp }) =>
      writeFiles(tmp, {
        '.git/HEAD': 'ref: refs/heads/main\n',
        'AGENTS.md': 'RULE-ABOVE',
        '.agents/skills/kites/SKILL.md': skillNamed('kites'),
      }),
  })
  const { samples } = await app.sample('codex', { setup: { kind: 'mine' } })
  expect(samples).toMatchObject([{ outcome: 'not-loaded' }])
  await app.walk('codex', { setup: { kind: 'mine' } })
  expect((await app.judged()).outcome).toBe('not-loaded')
  expect(app.attempt().setup.userSkills).toEqual([])
  expect(app.sandbox.model.requests.map(({ raw }) => raw).join('\n')).not.toMatch(/RULE-ABOVE|kites/)
})

test('opencode: a subagent on a model with no price stops a sampling that has a cap on cost', async () => {
  const app = await openEngine({
    ...{ agents: ['opencode'], cases: [{ prompt: 'Delegate.', should_trigger: false }] },
    scripts: [{ prompt: 'Delegate.', steps: [{ subagent: 'Look it up.' }, DONE] }],
  })
  const path = '.config/opencode/opencode.json'
  const config = JSON.parse(readFileSync(join(app.sandbox.home, path), 'utf8'))
  delete config.provider.scripted.models.two.cost
  writeFiles(app.sandbox.home, { [path]: JSON.stringify({ ...config, agent: { general: { model: 'scripted/two' } } }) })
  expect(
    await app.sample('opencode', { setup: { kind: 'mine' }, samples: 2, allSamples: true, concurrency: 1, maxCost: 5 }),
  ).toMatchObject({
    samples: [{ outcome: 'not-loaded', cost: expect.closeTo(0.0048, 5) }],
    halts: [{ problem: { message: expect.stringContaining('cannot be enforced') } }],
  })
})
