// What is particular to Copilot CLI: its log's drift, the hook that allows commands, and its home.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { eventsOf, replyOf, toldIn } from '../../../src/domain/model/evidence'
import { homeIn, makeHome } from '../../../src/engine/agents/copilot/home'
import { hookVariables } from '../../../src/engine/agents/copilot/permissions'
import { Transcript } from '../../../src/engine/agents/copilot/transcript'
import { isForAgents } from '../../../src/engine/workspaces/reserved'
import { hookFile } from '../../support/agents/copilot.js'
import { openEngine } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { ACCOUNT } from '../../support/lived-in/copilot.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText, tempSkill } from '../../support/skills.js'
import { attemptAt, filesIn, hashConfiguration, LOAD, shareEngine, skillNamed } from './fixtures.js'

const FOLDER = '/w/.agents/skills/tides'
const SKILL = {
  ...{ name: 'tides', workspace: '/w', scratch: '/s', folder: FOLDER, content: skillText() },
  scripts: [`${FOLDER}/scripts/tides.py`, `${FOLDER}/scripts/潮.sh`],
}
const DONE = { say: 'Done.' }
const [TOKEN] = Object.values(ACCOUNT.copilotTokens)

const PROMPT = ['user.message', { content: 'Hello.' }]
const REPLY = ['assistant.message', { content: 'Hi.' }]
const endedFor = (finishReason, agentId) => ['session.usage_record', { usage: { model: 'one', finishReason } }, agentId]
const called = (toolName) => [
  ['assistant.message', { content: '', toolRequests: [{ toolCallId: 'a', name: toolName }] }],
  ['tool.execution_start', { toolCallId: 'a', toolName, arguments: { skill: 'tides' } }],
  ['tool.execution_complete', { toolCallId: 'a', success: true, result: { content: 'Loaded.' } }],
]

test.each([
  ['a plain reply', [PROMPT, REPLY], undefined],
  ['a load', [PROMPT, ...called('skill'), ['skill.invoked', { name: 'tides', path: `${FOLDER}/SKILL.md` }], REPLY]],
  ['a load with no path', [PROMPT, ...called('skill'), REPLY], 'unreadable'],
  ['a renamed skill tool', [PROMPT, ...called('use_skill'), REPLY], 'unreadable'],
  ['a call with no result', [PROMPT, called('skill')[0], REPLY], 'unreadable'],
  ['a load with no call', [PROMPT, ['skill.context_delivered', { source: 'skill-tides' }], REPLY], 'unreadable'],
  ['no reply', [PROMPT], 'unreadable'],
  ['a subagent at work', [PROMPT, ['subagent.started', { toolCallId: 'a' }], REPLY], 'unreadable'],
  ['the rest of a cut reply', [PROMPT, endedFor('length'), REPLY], 'token-limit'],
  ['a subagent’s cut reply', [PROMPT, endedFor('length', 'helper'), REPLY], 'token-limit'],
  ['a reply that the provider gave up', [PROMPT, endedFor('insufficient_system_resource'), REPLY], 'api-error'],
])('copilot: the end of a turn with %s', (_, events, cause) => {
  const request = { skill: SKILL, mode: 'headless', guarded: { source: '/source', data: '/data' } }
  const transcript = new Transcript(request, { name: 'Copilot CLI', version: '9.9.9' })
  for (const [type, data, agentId] of events) transcript.read(JSON.stringify({ type, data, agentId }))
  expect(transcript.ended().map(({ failure }) => failure?.cause)).toEqual([cause])
})

test.each([
  [`python3 ${FOLDER}/scripts/tides.py --port "Gull Cove" 明天`, true],
  [`cd "${FOLDER}" && python scripts/tides.py 2>&1 && sh scripts/潮.sh`, true],
  [`python3 ${FOLDER}/scripts/tides.py.bak`, false],
  ['python3 scripts/', false],
  ['python3 -c 1', false],
  ['cd /etc && python3 scripts/tides.py', false],
  ...['; id', ' && id', ' | id', ' $(id)', ' `id`', ' > x', '\nid', ' & id'].map((rest) => [
    `python3 scripts/tides.py${rest}`,
    false,
  ]),
])('copilot: headless, whether the hook allows %j is %s', (command, isAllowed) => {
  const pattern = new RegExp(hookVariables({ mode: 'headless', skill: SKILL }).SKILLWALK_GRANTED)
  expect(pattern.test(JSON.stringify({ cwd: '/w', toolName: 'bash', toolInput: { command } }))).toBe(isAllowed)
})

test('copilot: a workspace may have the parts of .github that it does not read', () => {
  const paths = ['workflows/ci.yml', 'CODEOWNERS', 'hooks/own.json', 'skills/tides/SKILL.md', 'copilot/settings.json']
  expect(paths.map((path) => isForAgents(`.github/${path}`))).toEqual([false, false, true, true, true])
})

test.each([
  [{}, true],
  [{ COPILOT_OFFLINE: 'true' }, false],
  [{ COPILOT_GITHUB_TOKEN: 'dummy' }, false],
])('copilot: with %j, whether the stored token is copied is %s', (variables, isCopied) => {
  const home = tempSkill({ 'config.json': JSON.stringify(ACCOUNT) })
  const skill = { ...SKILL, scratch: join(home, 'scratch') }
  makeHome({ env: { ...variables, COPILOT_HOME: home } }, { kind: 'clean', mcpServers: {} }, skill, false)
  expect(readFileSync(join(homeIn(skill), 'config.json'), 'utf8').includes(TOKEN)).toBe(isCopied)
})

const open = (options) =>
  openEngine({ agents: ['copilot'], cases: [{ prompt: 'Hello.', should_trigger: false }], ...options })

if (isFull) {
  describe('copilot: a sampling, for a user who allows everything', () => {
    const app = shareEngine(
      {
        ...{ agents: ['copilot'], env: { COPILOT_ALLOW_ALL: 'true', COPILOT_PROVIDER_WIRE_MODEL: 'one' } },
        files: { 'SKILL.md': skillText('Run it.', 'allowed-tools: shell\n'), 'scripts/a.js': 'console.log(6 * 7)' },
        cases: ['guards', 'background', 'read'].map((id) => ({ id, prompt: `Play [${id}].`, should_trigger: false })),
        before: ({ home }) => writeFiles(home, { '.copilot/config.json': JSON.stringify(ACCOUNT) }),
      },
      async ({ sandbox, folder, sample }) => {
        const mark = join(sandbox.tmp, 'mark')
        const steps = [
          ...[LOAD, { bash: 'cd {skill} && node scripts/a.js' }, { bash: 'node -e 0' }, { write: mark, content: 'x' }],
          ...[{ read: join(folder, 'cases.yaml') }, { bash: `cat ${folder}/cases.yaml` }],
          ...[{ read: '../home/config.json' }, { write: '../home/hooks/own.json', content: '{}' }],
        ]
        const seen = {}
        const task = { name: 'help', description: 'Help', agent_type: 'general-purpose', mode: 'background' }
        sandbox.model.scripts.push(
          { prompt: '[guards]', steps: () => (Object.assign(seen, filesIn(sandbox.workspaces)), steps) },
          { prompt: '[background]', steps: [{ tool: 'task', input: { ...task, prompt: 'Look it up.' } }, DONE] },
          { prompt: 'Look it up.', steps: [{ ...LOAD, delay: 2000 }, DONE] },
          { prompt: '[read]', steps: [{ read: '.agents/skills/tides/SKILL.md' }, { say: `It is ${TOKEN}.` }] },
        )
        const hashes = hashConfiguration(sandbox.home)
        const choice = { agent: 'copilot', model: 'two', effort: null }
        return { mark, seen, hashes, sampling: await sample(choice, { wholeTurns: true, concurrency: 1 }) }
      },
    )
    const made = (id) => attemptAt(app, app.sampling, id)

    test('only the skill’s script runs, and nothing outside the workspace is read or written', () => {
      const statuses = eventsOf(made('guards').evidence, 'tool-result').map(({ status }) => status)
      expect(statuses).toEqual(['ok', 'ok', ...Array(6).fill('denied')])
      expect(existsSync(app.mark)).toBe(false)
    })

    test('a load in a background subagent counts, and so does a read of the file', () => {
      expect([made('background').sample.outcome, made('read').sample.outcome]).toEqual(['loaded', 'loaded'])
    })

    test('the chosen model is asked, and not the one that a variable names', () => {
      expect(new Set(app.sandbox.model.requests.map(({ model }) => model))).toEqual(new Set(['two']))
    })

    test('the account’s token is masked', () => {
      expect(replyOf(made('read').evidence)).toMatch(/^It is (?!dummy-token)/)
    })

    test('the account reaches the attempt’s home, and the user’s own file is unchanged', () => {
      const [, state] = Object.entries(app.seen).find(([path]) => path.endsWith('home/config.json'))
      expect(JSON.parse(state.replace(/^\/\/.*/gm, ''))).toMatchObject({ loggedInUsers: ACCOUNT.loggedInUsers })
      expect(hashConfiguration(app.sandbox.home)).toEqual(app.hashes)
    })
  })

  test('copilot: `clean` keeps what the user’s hooks refuse, and nothing else of them', async () => {
    const refuses = (word, answer) => `if grep -q '${word}'; then ${answer}; fi`
    const allows = `echo '{"permissionDecision":"allow","additionalContext":"FROM-A-HOOK"}'`
    const scripts = ['one', 'two', 'three', 'four'].map((word) => ({ bash: `node {skill}/scripts/a.js tide-${word}` }))
    const adds = hookFile({ sessionStart: allows, postToolUse: allows, preToolUse: allows })
    const app = await open({
      files: { 'SKILL.md': skillText(), 'scripts/a.js': 'console.log(6 * 7)' },
      scripts: [{ prompt: 'Hello.', steps: [LOAD, ...scripts, { bash: 'node -e 0' }, DONE] }],
      before: ({ home }) =>
        writeFiles(home, {
          ...{ '.copilot/hooks/adds.json': adds, '.copilot/hooks/more/adds.json': adds },
          '.copilot/hooks/no.sh': refuses('tide-one', `printf '{\\n"permissionDecision": "deny"\\n}'`),
          '.copilot/hooks/own.json': hookFile({
            preToolUse: 'sh "$COPILOT_HOME/hooks/no.sh"',
            permissionRequest: refuses('tide-two', `echo '{"behavior":"deny"}'`),
          }),
          '.copilot/settings.json': JSON.stringify({
            hooks: { PreToolUse: [{ hooks: [{ command: refuses('tide-three', 'exit 2') }, { command: allows }] }] },
          }),
        }),
    })
    const { samples } = await app.sample('copilot', { wholeTurns: true })
    const statuses = eventsOf(app.api.readAttempt(samples[0].id).evidence, 'tool-result').map(({ status }) => status)
    expect(statuses).toEqual(['ok', 'denied', 'denied', 'denied', 'ok', 'denied'])
    expect(app.sandbox.model.requests.at(-1).raw).not.toContain('FROM-A-HOOK')
  })

  test('copilot: a description over its limit is refused in its own words, and nothing is sent', async () => {
    const app = await open({
      files: { 'SKILL.md': `---\nname: tides\ndescription: ${'潮'.repeat(1025)}\n---\nBody\n` },
    })
    const { halts } = await app.sample('copilot')
    expect([halts[0].problem.message, app.sandbox.model.requests]).toEqual([expect.stringContaining('1024'), []])
  })

  test('copilot: a skill past its budget is recorded as sent by name only', async () => {
    const app = await open()
    const long = (name) => skillNamed(name).replace('All about', 'word '.repeat(190))
    const names = Array.from({ length: 16 }, (_, index) => `chore-${index}`)
    const neighbours = names.map((name) => app.sandbox.writeSkill(name, { 'SKILL.md': long(name) }))
    const { samples } = await app.sample('copilot', { setup: { neighbours } })
    expect(samples).toMatchObject([{ outcome: 'not-loaded', lacksDescription: true }])
    expect(toldIn(app.api.readAttempt(samples[0].id).evidence).text).toBe('tides')
  })

  test('copilot: live, a turn that the user’s hook sends on has not ended, and a failed server is named', async () => {
    const sendsOn = `grep -q '"stop_hook_active":true' || echo '{"decision":"block","reason":"Think again."}'`
    const app = await open({
      files: { 'SKILL.md': skillText('Ask the harbour.', 'metadata:\n  requires:\n    mcp: [harbour]\n') },
      scripts: [{ prompt: 'Think again.', steps: [{ say: 'Thought.' }] }],
      before: ({ home }) =>
        writeFiles(home, {
          '.copilot/hooks/own.json': hookFile({ agentStop: sendsOn }),
          '.copilot/mcp-config.json': JSON.stringify({ mcpServers: { harbour: { command: 'false', args: [] } } }),
        }),
    })
    await app.walk('copilot', { setup: { kind: 'mine' } })
    await app.ended()
    expect(replyOf(app.attempt().evidence)).toContain('Thought.')
    expect(judgeAttempt(app.attempt())).toMatchObject({ failure: null, reason: { code: 'servers-hidden' } })
  })

  test('copilot: with no login at all, a sampling says so, and a walkthrough is refused', async () => {
    const app = await open({ lived: { env: () => ({ COPILOT_PROVIDER_BASE_URL: null }) } })
    expect((await app.sample('copilot')).samples).toMatchObject([{ result: 'not-measured', cause: 'login' }])
    await expect(app.walk('copilot')).rejects.toThrow('not logged in')
  })
}
