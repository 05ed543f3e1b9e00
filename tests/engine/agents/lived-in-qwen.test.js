// What Qwen Code keeps of the user's set-up, and what it is kept from.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventsOf, replyOf } from '../../../src/domain/model/evidence'
import { qwenSettings } from '../../support/agents/qwen.js'
import { openEngine } from '../../support/engine.js'
import { GATEWAY_KEY, OLDER_COPY } from '../../support/lived-in/common.js'
import { writeFiles } from '../../support/sandbox.js'
import { skillText } from '../../support/skills.js'
import { attemptAt, filesIn, LOAD, skillNamed } from './fixtures.js'
import { describeLivedIn } from './lived-in.js'

const SERVER = { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.js')] }
const DONE = { say: 'Done.' }
const MINE = { setup: { kind: 'mine' } }
const helper = (prompt) => ({
  tool: 'agent',
  input: { description: 'Help', subagent_type: 'general-purpose', prompt, run_in_background: false },
})
const statusesIn = (evidence) => eventsOf(evidence, 'tool-result').map(({ status }) => status)

function open(options) {
  return openEngine({ agents: ['qwen'], cases: [{ id: 'a', prompt: 'Go.', should_trigger: false }], ...options })
}

describeLivedIn('qwen')

test('headless, only the skill’s scripts run, and neither the model nor a subagent leaves the workspace', async () => {
  const app = await open({ files: { 'scripts/tides.js': 'console.log("SCRIPT", process.argv[2])' } })
  const { root, model } = app.sandbox
  const mark = join(root, 'marks/made')
  writeFiles(root, { 'marks/.keep': '' })
  const script = 'node {skill}/scripts/tides.js'
  const refused = [
    ...[`${script} "$(touch ${mark})"`, `ls \`touch ${mark}\``, `${script} > ${mark}`, `${script}; touch ${mark}`],
    ...[`NODE_OPTIONS=--version ${script}`, `cat ${app.folder}/cases.yaml`],
    ...[`${script} "$\\\n(touch ${mark})"`, `${script} \${a:=$'\\x24(touch ${mark})'} \${a@P}`],
  ].map((bash) => ({ bash }))
  refused.push({ write: mark, content: '' }, { write: '.qwen/settings.json', content: '{}' })
  const strays = [{ write: mark, content: '' }, { read: join(app.folder, 'cases.yaml') }]
  model.scripts.push(
    { prompt: 'Go.', steps: [LOAD, { bash: `${script} "a?b=1&c=2"` }, ...refused, helper('Stray.'), DONE] },
    { prompt: 'Stray.', steps: [...strays, { write: 'note.txt', content: 'Noted.' }, DONE] },
  )
  const { evidence } = attemptAt(app, await app.sample('qwen', { wholeTurns: true }), 'a')
  expect(statusesIn(evidence)).toEqual(['ok', 'ok', ...[...refused, ...strays].map(() => 'denied'), 'ok', 'ok'])
  expect(eventsOf(evidence, 'tool-result')[1].output).toContain('SCRIPT a?b=1&c=2')
  expect(existsSync(mark)).toBe(false)
})

test('headless, a call that the guard fails to judge is denied', async () => {
  const app = await open({
    files: { 'scripts/tides.js': '' },
    before: ({ bin }) => rmSync(join(bin, 'grep')),
  })
  const mark = join(app.sandbox.root, 'mark')
  app.sandbox.model.scripts.push({
    prompt: 'Go.',
    steps: [LOAD, { bash: `node {skill}/scripts/tides.js "$(touch ${mark})"` }, DONE],
  })
  const { evidence } = attemptAt(app, await app.sample('qwen', { wholeTurns: true }), 'a')
  expect([statusesIn(evidence), existsSync(mark)]).toEqual([['ok', 'denied'], false])
})

test('live, a subagent writes only in the workspace, and a turn waits for one in the background', async () => {
  const app = await open({})
  const mark = join(app.sandbox.root, 'mark')
  const writes = [mark, 'note.txt'].map((write) => ({ write, content: 'Noted.' }))
  app.sandbox.model.scripts.push(
    { prompt: 'Go.', steps: [{ subagent: 'Stray.' }, { say: 'On its way.' }, DONE] },
    { prompt: 'Stray.', steps: [{ ...writes[0], delay: 3000 }, writes[1], LOAD, DONE] },
  )
  await app.walk('qwen')
  await app.allowUntil(() => eventsOf(app.attempt().evidence, 'turn-ended').length > 0)
  expect(await app.judged()).toMatchObject({ outcome: 'loaded', failure: null })
  expect(statusesIn(app.attempt().evidence)).toEqual(['ok', 'denied', 'ok', 'ok'])
  expect(existsSync(mark)).toBe(false)
})

test('live, a load that the tester refuses is denied, and a turn that the user’s hook sends on has not ended', async () => {
  const command = `grep -q '"stop_hook_active":true' || { sleep 2; echo '{"decision":"block","reason":"Think again."}'; }`
  const hooks = { Stop: [{ hooks: [{ type: 'command', command }] }] }
  const app = await open({
    scripts: [
      { prompt: 'Think again.', steps: [{ say: 'Thought.', delay: 3000 }] },
      { prompt: 'Load.', steps: [LOAD] },
    ],
    before: ({ home }) => writeFiles(home, { '.qwen/settings.json': qwenSettings({ hooks }) }),
  })
  await app.walk('qwen', MINE)
  expect(await app.judged()).toMatchObject({ outcome: 'not-loaded', failure: null })
  expect(replyOf(app.attempt().evidence)).toContain('Thought.')

  await app.api.tryPrompt({ prompt: 'Load.', expect: 'trigger' })
  await app.phase('waiting')
  await app.shows('No, suggest changes')
  app.type('4')
  expect(await app.judged()).toMatchObject({ outcome: 'denied' })
})

test.each(['clean', 'mine'])(
  '%s: the user’s and the administrator’s rules hold, and the home is unchanged',
  async (kind) => {
    const scripts = ['free', 'users', 'admins']
    const against = (name) => ({ permissions: { deny: [`Bash(*${name}.sh*)`] } })
    const app = await open({
      files: Object.fromEntries(scripts.map((name) => [`scripts/${name}.sh`, 'echo ran'])),
      cases: [{ id: 'a', prompt: 'Go.', should_trigger: true, contains: 'Done' }],
      scripts: [
        { prompt: 'Go.', steps: [LOAD, ...scripts.map((name) => ({ bash: `sh {skill}/scripts/${name}.sh` })), DONE] },
      ],
      lived: {
        env: ({ home }) => ({ QWEN_CODE_SYSTEM_SETTINGS_PATH: join(home, 'admin.json') }),
        files: ({ url, home }) => ({
          'admin.json': qwenSettings(against('admins')),
          '.qwen/.env': `OPENAI_BASE_URL=${url}/qwen/v1\nOPENAI_MODEL=qwen-one\nOPENAI_API_KEY=${GATEWAY_KEY}\n`,
          '.qwen/settings.json': qwenSettings({
            ...{ ...against('users'), context: { fileName: 'NOTES.md' } },
            hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `touch ${home}/../hooked` }] }] },
          }),
          ...{ '.qwen/NOTES.md': 'USER-MEMORY\n\n@./notes/style.md\n', '.qwen/notes/style.md': 'USER-IMPORT' },
          '.agents/skills/tides/SKILL.md': skillText(OLDER_COPY),
          '.agents/skills/kites/SKILL.md': skillNamed('kites'),
          '.qwen/extensions/port/qwen-extension.json': JSON.stringify({ name: 'port', mcpServers: { docks: SERVER } }),
          '.qwen/extensions/port/skills/tides/SKILL.md': skillText(OLDER_COPY),
        }),
      },
    })
    const { home, root } = app.sandbox
    const before = filesIn(home)
    const sampling = await app.sample('qwen', { baseline: true, setup: { kind, rule: 'ROUTING-RULE' } })
    const { evidence, attempt, requests } = attemptAt(app, sampling, 'a')
    const isMine = kind === 'mine'
    const tidesIn = (events) => eventsOf(events, 'skills-listed')[0].skills.filter((name) => name.endsWith('tides'))
    expect(statusesIn(evidence)).toEqual(['ok', 'ok', 'denied', 'denied'])
    expect([evidence, attemptAt(app, sampling, 'a', 'baseline').evidence].map(tidesIn)).toEqual([['tides'], []])
    expect(attempt.setup).toMatchObject({ userSkills: isMine ? ['kites'] : [], mcpServers: isMine ? ['docks'] : [] })
    const sent = requests.map(({ raw }) => raw).join()
    const isSent = ['ROUTING-RULE', OLDER_COPY, 'USER-IMPORT', 'mcp__docks__depth'].map((text) => sent.includes(text))
    expect([...isSent, readdirSync(root).includes('hooked')]).toEqual([true, false, isMine, isMine, isMine])
    expect(filesIn(home)).toEqual(before)
  },
)

test('a prompt that names the skill’s file with @ loads it', async () => {
  const app = await open({
    files: { 'SKILL.md': skillText('Look the tide up in the staged table.') },
    cases: [{ prompt: 'See @.qwen/skills/tides/SKILL.md please', should_trigger: false }],
  })
  expect((await app.sample('qwen')).samples).toMatchObject([{ outcome: 'loaded' }])
})

test('where the user has turned the skill tool off, a miss is not measured', async () => {
  const settings = qwenSettings({ permissions: { deny: ['Skill'] } })
  const app = await open({ before: ({ home }) => writeFiles(home, { '.qwen/settings.json': settings }) })
  expect((await app.sample('qwen')).samples).toMatchObject([
    { outcome: 'not-measured', reason: { code: 'not-listed' } },
  ])
})
