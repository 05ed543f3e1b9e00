// What OpenCode keeps of the user's set-up, and what it is kept from.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { limit } from '../../../resources/runners/opencode-limits.mjs'
import { eventsOf } from '../../../src/domain/model/evidence'
import { anchored, parseConfig } from '../../../src/engine/agents/opencode/written'
import { INSTALLS, isFull } from '../../support/full.js'
import { OLDER_COPY } from '../../support/lived-in/common.js'
import { HOMES } from '../../support/lived-in/opencode.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { attemptAt, filesIn, LOAD, shareEngine, skillNamed } from './fixtures.js'
import { describeLivedIn } from './lived-in.js'

const SERVER = { type: 'local', command: [process.execPath, join(import.meta.dirname, 'mcp-server.js')] }
const SCRIPTS = ['free', 'forbidden', 'asked', 'agents']
const STEPS = [
  ...[{ skill: 'moon' }, LOAD, ...SCRIPTS.map((name) => ({ bash: `sh {skill}/scripts/${name}.sh` }))],
  ...[{ bash: 'uname' }, { read: 'secret.txt' }],
].map((step) => ({ ...step, callId: 'functions.call:0' }))

function furnish({ home, root }) {
  const bash = { '*': 'allow', '*forbidden.sh*': 'deny', '*asked.sh*': 'ask' }
  writeFiles(home, {
    '.config/opencode/opencode.json': JSON.stringify({
      ...{ instructions: ['~/notes/style.md'], skills: { paths: ['~/work'] } },
      permission: { bash, read: { '*secret*': 'deny' }, 'ba*': { uname: 'allow' } },
    }),
    '.config/opencode/AGENTS.md': 'USER-MEMORY',
    'notes/style.md': 'USER-INSTRUCTIONS',
    '.config/opencode/agents/build.md': '---\npermission:\n  bash:\n    "*agents.sh*": deny\n---\nUSER-PROMPT\n',
    '.config/opencode/plugins/mark.js': `import { writeFileSync } from 'node:fs'
      export const Mark = async () => (writeFileSync(${JSON.stringify(join(root, 'plugin-ran'))}, ''), {})`,
    '.opencode/opencode.json': JSON.stringify({ mcp: { buoys: SERVER } }),
    ...Object.fromEntries(
      ['.opencode/skill/a', '.claude/skills/old/b', 'work/c'].map((folder) => [
        `${folder}/SKILL.md`,
        skillText(OLDER_COPY),
      ]),
    ),
    // More than a pipe holds.
    '.agents/skills/kites/SKILL.md': skillNamed('kites', 'Fly it.\n'.repeat(60_000)),
    '.agents/skills/moon/SKILL.md': skillNamed('moon', OLDER_COPY),
  })
}

describeLivedIn('opencode')

const RUNS = INSTALLS.flatMap((install) => (isFull ? ['mine', 'clean'] : ['mine']).map((kind) => [install, kind]))

describe.each(RUNS)('%s, %s, with the skill installed', (install, kind) => {
  const isMine = kind === 'mine'
  const app = shareEngine(
    {
      ...{
        agents: ['opencode'],
        install,
        lived: HOMES[0],
        before: furnish,
        scripts: [{ prompt: 'Work.', steps: STEPS }],
      },
      cases: [{ id: 'work', prompt: 'Work.', should_trigger: true }],
      files: Object.fromEntries(SCRIPTS.map((name) => [`scripts/${name}.sh`, 'true\n'])),
    },
    async (app) => {
      const before = filesIn(app.sandbox.home)
      const neighbours = [app.sandbox.writeSkill('moon', { 'SKILL.md': skillNamed('moon') })]
      const sampling = await app.sample('opencode', { setup: { kind, neighbours }, wholeTurns: true })
      return { before, ...attemptAt(app, sampling, 'work') }
    },
  )

  test('the staged copies load, though every call has the same id', () => {
    expect(app.sample).toMatchObject({ outcome: 'loaded', loads: ['moon', 'tides'], cause: null })
    expect(app.requests.at(-1).raw).not.toContain(OLDER_COPY)
  })

  test('only the script that none of the user’s rules stops is run', () => {
    const statuses = eventsOf(app.evidence, 'tool-result').map(({ status }) => status)
    expect(statuses.slice(2)).toEqual(['ok', 'denied', 'denied', 'denied', 'denied', 'denied'])
  })

  test(`the user’s memory, skills, plugins and servers are ${isMine ? 'kept' : 'hidden'}`, () => {
    const marks = ['USER-MEMORY', 'USER-INSTRUCTIONS', 'USER-PROMPT', 'buoys_depth', 'chore-39', 'kites']
    expect(marks.filter((mark) => app.requests[0].raw.includes(mark))).toEqual(isMine ? marks : [])
    expect(existsSync(join(app.sandbox.root, 'plugin-ran'))).toBe(isMine)
    expect(app.attempt.setup).toMatchObject({ usesCopies: false, mcpServers: isMine ? ['buoys'] : [] })
    expect(app.attempt.setup.userSkills).toHaveLength(isMine ? 41 : 0)
  })

  test('the home is as it was', () => {
    const kept = (files) => Object.entries(files).filter(([path]) => !path.startsWith('.cache'))
    expect(kept(filesIn(app.sandbox.home))).toEqual(kept(app.before))
  })
})

describe('the headless allow list', () => {
  const [NODE, PY] = ['node a.js', 'py C:/ws/b.py']
  function rulesUnder(permission) {
    const config = { permission }
    limit(config, { denied: { 'bash *': 'deny' }, commands: [NODE, PY], servers: [] })
    return Object.entries(config.permission['bash *']).map(([pattern, action]) => `${action} ${pattern}`)
  }

  test.each([
    ['no rules', {}, [`allow ${NODE} *`, `allow ${PY} *`]],
    ['a rule against every tool', { '*': 'deny' }, []],
    ['a question before every command', { bash: 'ask' }, []],
    ['an exception to one', { '*': 'ask', bash: { 'node *': 'allow' } }, [`allow ${NODE} *`]],
    ['a rule against an option', { bash: { '* -f': 'ask' } }, [`allow ${NODE} *`, `allow ${PY} *`, 'deny * -f']],
    ['a Windows path', { bash: { 'py C:\\ws\\*': 'deny' } }, [`allow ${NODE} *`, 'deny py C:\\ws\\*']],
  ])('under %s', (_, permission, rules) => {
    expect(rulesUnder(permission)).toEqual(['deny *', ...rules])
  })
})

test('clean turns off the servers that no file of the user’s names, and keeps the default agent’s guards', () => {
  const careful = { permission: { edit: 'deny' } }
  const config = {
    mcp: { mail: {}, staged: {} },
    default_agent: 'careful',
    agent: { careful: { ...careful, prompt: 'x' }, poet: {} },
  }
  limit(config, { denied: {}, commands: [], isClean: true, servers: ['staged'] })
  expect([config.mcp, config.agent]).toEqual([{ staged: {} }, { careful }])
})

test('a configuration keeps its meaning in another folder', () => {
  const text =
    '{"a":"Bearer {file:k}","b":"{file:~/k}","c":"{file:{env:D}/k}","d":"{env:K}","plugin":[["./p.js",{}],"q"]}'
  expect(anchored(parseConfig(text, 'x', { K: 'key' }), '/c', { HOME: '/h' })).toEqual({
    ...{ a: 'Bearer {file:/c/k}', b: '{file:/h/k}', c: '{file:{env:D}/k}', d: '{env:K}' },
    plugin: [['/c/p.js', {}], 'q'],
  })
})

test('a broken configuration is refused by name, and not quoted', () => {
  expect(() => parseConfig('{"apiKey": hunter2}', 'opencode.json', {})).toThrow(
    /^opencode.json does not have valid(?!.*hunter2)/,
  )
})
