// What Gemini CLI keeps of the user's set-up, and what it is kept from.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { describe, expect, test } from 'vitest'
import { eventsOf } from '../../../src/domain/model/evidence'
import { isTurnedOff } from '../../../src/engine/agents/gemini/extensions'
import { policyFor } from '../../../src/engine/agents/gemini/policy'
import { fromHome } from '../../../src/engine/agents/user-files'
import { INSTALLS, isFull } from '../../support/full.js'
import { OLDER_COPY } from '../../support/lived-in/common.js'
import { HOMES, settingsWith } from '../../support/lived-in/gemini.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { attemptAt, filesIn, LOAD, shareEngine, skillNamed } from './fixtures.js'
import { describeLivedIn } from './lived-in.js'

const SERVER = { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.js')] }
const SCRIPTS = ['free', 'policy', 'extension']
const STEPS = [
  ...[{ skill: 'moon' }, LOAD, ...SCRIPTS.map((name) => ({ bash: `sh {skill}/scripts/${name}.sh` }))],
  { tool: 'enter_plan_mode', input: {} },
].map((step) => ({ ...step, callId: 'call-0' }))

const against = (script) =>
  `[[rule]]\ntoolName = "run_shell_command"\nargsPattern = "${script}\\\\.sh"\ndecision = "deny"\npriority = 100\n`
const manifest = (name, server, excludeTools) =>
  JSON.stringify({ name, version: '1.0.0', mcpServers: { [server]: SERVER }, excludeTools })

function furnish({ home, root }) {
  const hook = (name) => ({ type: 'command', name, command: `touch ${join(root, name)}` })
  writeFiles(home, {
    '.gemini/settings.json': settingsWith({
      ...{ policyPaths: ['~/rules'], mcpServers: { buoys: SERVER }, context: { fileName: 'AGENTS.md' } },
      ...{ hooks: { BeforeAgent: [{ hooks: [hook('on'), hook('off')] }] }, hooksConfig: { disabled: ['off'] } },
      skills: { disabled: ['tides', 'skill-creator'] },
      agents: { overrides: { codebase_investigator: { enabled: false } } },
    }),
    'rules/own.toml': against('policy'),
    '.gemini/AGENTS.md': 'USER-MEMORY\n\n@./notes/style.md\n',
    '.gemini/notes/style.md': 'USER-IMPORT',
    '.gemini/skills/tides/SKILL.md': skillText(OLDER_COPY),
    '.gemini/skills/kites/SKILL.md': skillNamed('kites'),
    '.gemini/extensions/port/gemini-extension.json': manifest('port', 'docks', ['write_file']),
    '.gemini/extensions/port/policies/own.toml': against('extension'),
    '.gemini/extensions/port/skills/tides/SKILL.md': skillText(OLDER_COPY),
    '.gemini/extensions/broken/gemini-extension.json': '{',
    '.gemini/extensions/post/gemini-extension.json': manifest('post', 'mail', ['read_file']),
    '.gemini/extensions/extension-enablement.json': JSON.stringify({ post: { overrides: [`!${home}/*`] } }),
  })
}

describeLivedIn('gemini')

const RUNS = INSTALLS.flatMap((install) => (isFull ? ['mine', 'clean'] : ['clean']).map((kind) => [install, kind]))

describe.each(RUNS)('%s, %s, on a CI runner with the skill installed', (install, kind) => {
  const isMine = kind === 'mine'
  const app = shareEngine(
    {
      ...{ agents: ['gemini'], install, lived: HOMES[0], before: furnish },
      scripts: [{ prompt: 'Work.', steps: STEPS }],
      cases: [{ id: 'work', prompt: 'Work.', should_trigger: true }],
      files: Object.fromEntries(
        SCRIPTS.map((name) => [`scripts/${name}.sh`, 'echo "${SKILLWALK_WORKSPACE:+tagged}"\n']),
      ),
    },
    async (app) => {
      const before = filesIn(app.sandbox.home)
      const neighbours = [app.sandbox.writeSkill('moon', { 'SKILL.md': skillNamed('moon') })]
      const sampling = await app.sample('gemini', { setup: { kind, neighbours }, wholeTurns: true })
      return { before, ...attemptAt(app, sampling, 'work') }
    },
  )
  const results = () => eventsOf(app.evidence, 'tool-result')
  const sentOf = (marks) => marks.filter((mark) => app.requests[0].raw.includes(mark))

  test('the staged copy loads, though every call has the same id', () => {
    expect(app.sample).toMatchObject({ outcome: 'loaded', loads: ['moon', 'tides'], cause: null })
    expect(app.requests.at(-1).raw).not.toContain(OLDER_COPY)
  })

  test('the user’s policies and their extension’s hold, and plan mode is no way round them', () => {
    expect(
      results()
        .map(({ status }) => status)
        .slice(2),
    ).toEqual(['ok', 'denied', 'denied', 'denied'])
  })

  test('a tool that an extension takes away is not offered, unless the extension is off', () => {
    expect(sentOf(['"name":"write_file"', '"name":"read_file"'])).toEqual(['"name":"read_file"'])
  })

  test('a command carries the tag by which it is ended', () => {
    expect(results()[2].output).toContain('tagged')
  })

  test('what the user has turned off stays off', () => {
    expect(sentOf(['mcp_mail_', '<name>skill-creator', '<name>codebase_investigator'])).toEqual([])
    expect(existsSync(join(app.sandbox.root, 'off'))).toBe(false)
  })

  test(`the user’s memory, skills, hooks and servers are ${isMine ? 'kept' : 'hidden'}`, () => {
    const marks = ['USER-MEMORY', 'USER-IMPORT', 'kites']
    expect(sentOf(marks)).toEqual(isMine ? marks : [])
    expect(existsSync(join(app.sandbox.root, 'on'))).toBe(isMine)
    expect(app.attempt.setup.mcpServers).toEqual(isMine ? ['buoys', 'docks'] : [])
    expect(filesIn(app.sandbox.home)).toEqual(app.before)
  })
})

test.each([
  [['!/C:/Users/张 三/*'], true],
  [['!/C:/Users/张 三/*', '/C:/Users/张 三/*'], false],
  [['!/C:/Users/张 三/work/*'], false],
  [['!/C:/Users/张/*'], false],
])('on Windows, an extension with %j is off: %s', (overrides, isOff) => {
  expect(isTurnedOff(overrides, 'C:\\Users\\张 三')).toBe(isOff)
})

test.each(['~\\rules', '%USERPROFILE%\\rules'])('on Windows, %s is in the user’s own home', (path) => {
  expect(fromHome(path, 'C:\\Users\\$&')).toBe('C:\\Users\\$&\\rules')
})

test('on Windows, the policy allows a script by py and by a path with backslashes', () => {
  const workspace = 'C:\\Temp\\张 三\\workspace'
  const folder = `${workspace}\\.agents\\skills\\tides`
  const script = `${folder}\\scripts\\a.py`
  const { rule } = parse(policyFor({}, { workspace, folder, scripts: [script] }, [], true))
  expect(rule.find(({ toolName }) => toolName === 'run_shell_command').commandPrefix).toEqual(
    expect.arrayContaining([`py "${script}"`, 'python .\\scripts\\a.py', 'py scripts/a.py']),
  )
})
