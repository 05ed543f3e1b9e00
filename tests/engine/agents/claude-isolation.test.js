import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventsOf } from '../../../src/domain/model/evidence'
import { openEngine, until } from '../../support/engine.js'
import { DUMMY_KEY } from '../../support/agents/common.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'

const CASES = [{ prompt: 'When is low water?', should_trigger: true }]
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile())
const allRequests = (app) => app.sandbox.model.requests.map(({ raw }) => raw).join('\n')
const turnsEnded = (app, count) => until(() => eventsOf(app.attempt().evidence, 'turn-ended').length === count)

test('the agent gets the staged skill and the prompt, and nothing of the user’s copy, the cases or the source', async () => {
  const app = await openEngine({
    cases: [{ ...CASES[0], id: 'SECRET-ID', desc: 'SECRET-TITLE', not_contains: 'SECRET-EXPECTATION' }],
    files: {
      'SKILL.md': skillText('STAGED-INSTRUCTIONS'),
      'references/ports.md': 'Gull Cove',
      'manual_cases.md': '## Boundary\n- [ ] SECRET-PROMPT (should SECRET-RESULT)',
      'manual_cases.md.bak': 'SECRET-BACKUP',
      'smoke.yaml': '- prompt: SECRET-SMOKE\n  should_trigger: true',
      'tests/golden_cases.md': '- SECRET-GOLDEN',
      'evals/evals.json': '"SECRET-EVALS"',
      'reports/last.md': 'SECRET-REPORT',
    },
    scripts: [{ prompt: 'low water', steps: [{ skill: 'tides' }, { bash: 'env; grep -r "" .' }, { say: 'Done.' }] }],
    before({ home, root }) {
      writeFiles(home, {
        '.claude/skills/tides/SKILL.md': skillText('SECRET-HOME-COPY'),
        '.claude/skills/other/SKILL.md': '---\nname: other\ndescription: SECRET-NEIGHBOUR\n---\nx',
        '.claude/CLAUDE.md': 'SECRET-MEMORY',
      })
      writeFiles(root, { 'CLAUDE.md': 'SECRET-ANCESTOR', 'outside.md': 'SECRET-OUTSIDE' })
      symlinkSync(join(root, 'outside.md'), join(root, 'skills/tides/references/outside.md'))
      symlinkSync('../manual_cases.md', join(root, 'skills/tides/references/hint.md'))
    },
  })
  await app.walk('claude')
  await app.phase('waiting')
  await app.shows('Do you want to proceed?')
  app.type('\r')
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', basis: 'observed' })

  const requests = allRequests(app)
  expect(requests).toContain('STAGED-INSTRUCTIONS')
  expect(requests).toContain('ports.md:Gull Cove')
  expect(requests).toContain('SKILLWALK_WORKSPACE=')
  for (const hidden of ['SECRET', 'manual_cases', 'cases.yaml', app.folder, app.sandbox.data])
    expect(requests).not.toContain(hidden)
  await until(() => app.engine.state.activity.nextIsReady)
  for (const place of readdirSync(app.sandbox.workspaces)) {
    expect(filesUnder(join(app.sandbox.workspaces, place, 'workspace')).sort()).toEqual([
      '.claude/skills/tides/SKILL.md',
      '.claude/skills/tides/references/ports.md',
    ])
  }
  expect(statSync(app.sandbox.workspaces).mode & 0o777).toBe(0o700)
})

test('a prompt or follow-up that starts with ! runs nothing', async () => {
  const app = await openEngine()
  const canary = join(app.sandbox.root, 'ran')
  const prompt = `!touch ${canary}`
  await app.api.addCases([{ prompt, expect: 'no-trigger' }])
  await app.walk('claude')
  expect(await app.judged()).toMatchObject({ outcome: 'not-loaded' })
  expect(app.sandbox.model.requests.findLast((request) => request.prompt).prompt).toBe(prompt)

  const { id } = app.attempt()
  await app.api.sendFollowUp(id, `${prompt}-2`)
  await turnsEnded(app, 2)
  expect(app.sandbox.model.requests.at(-1).prompt.trim()).toBe(`${prompt}-2`)

  // The tester's own `!` leaves the agent in shell mode, where plain text would run too.
  app.type('!')
  await app.shows('for shell mode')
  await expect(app.api.sendFollowUp(id, `touch ${canary}-3`)).rejects.toThrow('typed in the terminal')
  app.type('\x03')
  await app.shows('again to exit')
  await app.api.sendFollowUp(id, `touch ${canary}-3`)
  await turnsEnded(app, 3)
  expect(app.sandbox.model.requests.at(-1).prompt.trim()).toBe(`touch ${canary}-3`)
  await expect(app.api.sendFollowUp(id, ' /clear')).rejects.toThrow('own commands')
  await expect(app.api.sendFollowUp(id, 'exit')).rejects.toThrow('command to quit')
  expect(readdirSync(app.sandbox.root).filter((name) => name.startsWith('ran'))).toEqual([])
})

test.each(['mcp', '--version', '第一行\n$(id) `id` "第二行"'])(
  'the prompt %j reaches the model as text',
  async (prompt) => {
    const app = await openEngine({ cases: [{ prompt, should_trigger: false }] })
    await app.walk('claude')
    expect(await app.judged()).toMatchObject({ outcome: 'not-loaded' })
    expect(app.sandbox.model.requests.findLast((request) => request.prompt).prompt.trim()).toBe(prompt)
  },
)

test('a tool call that touches the source folder measures nothing', async () => {
  const app = await openEngine({ cases: CASES })
  app.sandbox.model.scripts.push({
    prompt: 'low water',
    steps: [{ skill: 'tides' }, { read: join(app.folder, 'cases.yaml') }],
  })
  await app.walk('claude')
  await app.phase('waiting')
  await app.api.stopAttempt(app.attempt().id)
  expect(await app.judged()).toMatchObject({
    outcome: 'not-measured',
    reason: { code: 'left-for-source' },
  })
})

test('a login kept in the user’s settings still works, and is not stored', async () => {
  const app = await openEngine({
    cases: CASES,
    env: { ANTHROPIC_AUTH_TOKEN: '' },
    before({ home }) {
      const settings = {
        apiKeyHelper: `echo ${DUMMY_KEY}`,
        env: { ANTHROPIC_CUSTOM_HEADERS: 'x-team: dummy-team' },
        model: 'claude-sonnet-4-5',
      }
      writeFiles(home, { '.claude/settings.json': JSON.stringify(settings) })
    },
  })
  await app.walk('claude')
  expect(await app.judged()).toMatchObject({ outcome: 'not-loaded' })
  expect(app.sandbox.model.requests.at(-1).headers).toMatchObject({ 'x-api-key': DUMMY_KEY, 'x-team': 'dummy-team' })
  expect(app.attempt().model).toBe('claude-sonnet-4-5')
  await app.engine.close()
  const stored = readFileSync(join(app.sandbox.data, 'skillwalk.db'), 'latin1')
  expect(stored).toContain('turn_duration')
  expect(stored).not.toMatch(/dummy-key|dummy-team/)
  expect(readdirSync(app.sandbox.workspaces)).toEqual([])
})

test('the agent’s own question is asked once, before the first case', async () => {
  const app = await openEngine({
    cases: [...CASES, { prompt: 'And high water?' }],
    env: { ANTHROPIC_AUTH_TOKEN: '', ANTHROPIC_API_KEY: DUMMY_KEY },
  })
  const started = app.walk('claude')
  const { terminalId } = await until(
    () => app.engine.state.activity.preparing?.asking && app.engine.state.activity.preparing,
  )
  await app.shows('use this API key?', terminalId)
  app.api.writeTerminal(terminalId, '\x1b[A')
  await app.shows('❯ Yes', terminalId)
  app.api.writeTerminal(terminalId, '\r')
  await started
  expect((await app.judged()).outcome).toBe('not-loaded')
  await app.api.skipCase(app.run().currentCaseId)
  expect((await app.judged()).outcome).toBe('not-loaded')
})

test('agent files above the workspaces are refused before any attempt', async () => {
  const app = await openEngine({
    cases: CASES,
    before: ({ tmp }) => writeFiles(tmp, { '.claude/skills/tides/SKILL.md': skillText() }),
  })
  await expect(app.walk('claude')).rejects.toThrow('is in a parent folder of the workspaces')
  expect(await app.api.listRuns()).toEqual([])
})

test.runIf(process.platform === 'linux')('stopping ends a process that left the agent’s group', async () => {
  const steps = [{ bash: 'setsid sleep 777 >/dev/null 2>&1 & sleep 778' }]
  const app = await openEngine({ cases: CASES, scripts: [{ prompt: 'low water', steps }] })
  await app.walk('claude')
  await app.phase('waiting')
  await app.shows('Do you want to proceed?')
  app.type('\r')
  await until(() => app.sandbox.agentProcesses().some(({ command }) => command.startsWith('sleep 777')))
  await app.api.closeRun()
  await app.engine.runner.settled()
  expect(app.sandbox.agentProcesses()).toEqual([])
  expect(existsSync(app.sandbox.workspaces) && readdirSync(app.sandbox.workspaces)).toEqual([])
})

test('a name that Claude Code keeps for a skill of its own is refused as that', async () => {
  const app = await openEngine({
    cases: CASES,
    files: { 'SKILL.md': skillText().replace('name: tides', 'name: claude-api') },
  })
  await expect(app.walk('claude')).rejects.toThrow('has a built-in skill or command named claude-api')
})
