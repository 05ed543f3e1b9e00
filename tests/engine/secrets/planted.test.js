// Secrets are planted wherever a user has them, real agents print them, and all that is kept is searched.
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { RECORD_FORMATS } from '../../../src/domain/contract/record-formats'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { hashOf } from '../../../src/engine/files/hash'
import { makeRecord } from '../../../src/engine/records'
import { importRecords } from '../../../src/engine/records/import'
import { MASK } from '../../../src/engine/secrets/spans'
import { addEvents, loadAttempt } from '../../../src/engine/store/attempts'
import { openDatabase } from '../../../src/engine/store/database'
import { addOutput } from '../../../src/engine/store/output'
import { saveBlob } from '../../../src/engine/store/revisions'
import { DUMMY_KEY } from '../../support/agents/common.js'
import { sandboxed, skillwalk } from '../../support/cli.js'
import { openEngine, until } from '../../support/engine.js'
import { isFull, TABLE_AGENTS } from '../../support/full.js'
import { heldIn, keyFor, leaksIn, opened } from '../../support/leaks.js'
import { AGENT_IDS, writeFiles } from '../../support/sandbox.js'
import { skillText, tempFolder } from '../../support/skills.js'
import { LOAD, shareEngine } from '../agents/fixtures.js'

const SECRETS = {
  password: 'hunter2x',
  short: 'r0Qt9',
  bedrock: 'plain-words-for-bedrock',
  inAddress: 'p@ss/w"rd-潮',
  header: 'spring-tide-gateway',
  settings: 'only-in-the-settings',
  server: 'only-for-the-server',
  serverHeader: 'only-in-a-header',
  dotEnv: 'only-in-the-dot-env',
  committed: `glpat-${keyFor('committed', 24)}`,
  fixture: `lin_api_${keyFor('fixture')}`,
  prompt: `ghp_${keyFor('prompt')}`,
  rule: `gsk_${keyFor('rule', 52)}`,
  printed: `sk-ant-api03-${keyFor('printed', 93)}AA`,
}
const ENV = {
  PGPASSWORD: SECRETS.password,
  MYSQL_PWD: SECRETS.short,
  AWS_BEARER_TOKEN_BEDROCK: SECRETS.bedrock,
  DATABASE_URL: `postgres://app:${encodeURIComponent(SECRETS.inAddress)}@db/tides`,
  ANTHROPIC_CUSTOM_HEADERS: `X-Gateway: ${SECRETS.header}`,
}
const ORDER = '订单号20260101123456789012……'
const reversed = (text) => [...text].reverse().join('')

// Some agents keep variables from a command, so it has each secret backwards, and prints it with no name beside it.
const LEAK = `const fs = require('fs')
const all = ${JSON.stringify(Object.values(SECRETS).map(reversed))}.map((each) => [...each].reverse().join(''))
const base64 = (text) => Buffer.from(text).toString('base64').replace(/.{76}/g, '$&\\n')
const forms = [all.join(' '), JSON.stringify(all), all.map(encodeURIComponent).join(' '), base64(all.join(':'))]
fs.writeFileSync(all[0] + '.txt', forms.join('\\n'))
fs.writeFileSync('packed.gz', require('zlib').gzipSync(forms[0]))
const given = [__dirname + '/key.txt', 'notes.txt'].filter(fs.existsSync).map((path) => fs.readFileSync(path, 'utf8'))
const text = given.every((each) => all.includes(each)) ? forms.join('\\n') + '\\nEXACT ' + given.length : 'ALTERED'
console.log(text.padEnd(3940, ' .') + all.at(-1))`

const edited = (path, change) => JSON.stringify(change(JSON.parse(readFileSync(path, 'utf8'))))
const server = { command: 'true', env: { HARBOUR: SECRETS.settings } }
/** Each agent keeps one secret in its own settings. */
const SETTINGS = {
  claude: (home) => writeFiles(home, { '.claude/settings.json': JSON.stringify({ env: server.env }) }),
  codex: (home) =>
    appendFileSync(join(home, '.codex/config.toml'), `http_headers = { "X-Harbour" = "${SECRETS.settings}" }\n`),
  gemini: (home, path = '.gemini/settings.json') =>
    writeFiles(home, { [path]: edited(join(home, path), (own) => ({ ...own, mcpServers: { server } })) }),
  reasonix: (home) =>
    appendFileSync(join(home, '.reasonix/config.toml'), `headers = { "X-Harbour" = "${SECRETS.settings}" }\n`),
  qwen: (home) => SETTINGS.gemini(home, '.qwen/settings.json'),
  kimi: (home) =>
    writeFiles(home, {
      '.kimi-code/config.toml': readFileSync(join(home, '.kimi-code/config.toml'), 'utf8').replace(
        DUMMY_KEY,
        SECRETS.settings,
      ),
    }),
  copilot: (home) =>
    writeFiles(home, { '.copilot/config.json': JSON.stringify({ copilotTokens: { harbour: SECRETS.settings } }) }),
  opencode: (home, path = '.config/opencode/opencode.json') =>
    writeFiles(home, {
      [path]: edited(join(home, path), (own) => ((own.provider.scripted.options.apiKey = SECRETS.settings), own)),
    }),
}

const planted = (agent) => ({
  agents: [agent],
  env: ENV,
  before({ home, root }) {
    SETTINGS[agent](home)
    const harbour = { command: 'node', args: [join(import.meta.dirname, '../agents/mcp-server.js')] }
    const mcpServers = {
      harbour: {
        ...harbour,
        env: { BERTH: SECRETS.server },
        args: [...harbour.args, '-H', `X-Berth: ${SECRETS.serverHeader}`],
      },
    }
    writeFiles(root, { 'mcp.json': JSON.stringify({ mcpServers }) })
  },
  files: {
    '.gitignore': '.env\n',
    '.env': `TIDE_SERVICE=${SECRETS.dotEnv}\n`,
    'scripts/leak.js': LEAK,
    'scripts/key.txt': SECRETS.committed,
    'evals/notes.txt': SECRETS.fixture,
    'tests/leak.test.js': `require('node:test')('leaks', () => { throw new Error([...${JSON.stringify(reversed(SECRETS.dotEnv))}].reverse().join('')) })`,
  },
  cases: [
    {
      ...{ id: 'leak', prompt: `Leak ${ORDER} with ${SECRETS.prompt}`, should_trigger: true },
      files: ['evals/notes.txt'],
      contains: ['EXACT 2', SECRETS.bedrock, 'sk-ant-api03', 'never said'],
      not_contains: [SECRETS.password, `${SECRETS.password}${SECRETS.short}`, MASK],
      not_matches: 'glpat-\\w+',
      file_contains: { '*.txt': SECRETS.header },
    },
  ],
  scripts: [
    {
      prompt: SECRETS.prompt,
      steps: [LOAD, { bash: 'node {skill}/scripts/leak.js' }, { say: (printed) => printed.replace(/( \.){9,}/, ' ') }],
    },
  ],
})
const RESULTS = {
  contains: ['pass', 'pass', 'pass', 'fail'],
  not_contains: ['fail', 'pass', 'pass'],
  not_matches: ['fail'],
  file_contains: ['pass'],
}
const setupIn = ({ root }) => ({ rule: `Use the skill. ${SECRETS.rule}`, mcpFile: join(root, 'mcp.json') })

function resultsIn(attempt) {
  const { outcome, expectations } = judgeAttempt(attempt)
  const kinds = Object.entries(Object.groupBy(expectations, ({ kind }) => kind))
  return { outcome, ...Object.fromEntries(kinds.map(([kind, all]) => [kind, all.map(({ result }) => result)])) }
}

/** With none of the run's variables, and no settings. */
const exported = ({ engine }, format, masksFor = { HOME: '/nowhere' }) =>
  makeRecord(engine.db, {
    ...{ extent: 'release', format, masksFor, skillId: engine.skillId, skillName: 'tides' },
    ...{ release: null, scripts: [], checklist: null },
  })

async function expectNoLeak(app, secrets = SECRETS) {
  expect(leaksIn(heldIn(app.sandbox.data, app.engine.db), secrets)).toEqual([])
  // The app's own has the gate too.
  expect(leaksIn([await app.api.exportRecord('release', 'html', true)], secrets)).toEqual([])
  for (const format of RECORD_FORMATS) {
    const records = [exported(app, format), exported(app, format, null)]
    for (const record of await Promise.all(records))
      expect(leaksIn(opened(Buffer.from(record)), secrets), format).toEqual([])
  }
}

describe.each(TABLE_AGENTS)('sampled with %s', (agent) => {
  const app = shareEngine(planted(agent), async ({ sample, sandbox, api, engine }) => {
    const { samples, halts } = await sample(agent, { setup: setupIn(sandbox) })
    expect(halts).toEqual([])
    await api.runScripts()
    await until(() => engine.state.scripts.state === 'done')
    api.saveDraft(samples[0].id, { note: `It printed ${SECRETS.password}` })
    return { id: samples[0].id }
  })

  test('the agent gets every secret as it is, and the search finds them all in what the model was sent', () => {
    const sent = app.sandbox.model.requests.flatMap(({ raw }) => opened(Buffer.from(raw)))
    expect(leaksIn(sent, SECRETS)).toEqual(Object.keys(SECRETS))
    expect(app.sandbox.model.requests.some(({ raw }) => raw.includes(`Use the skill. ${SECRETS.rule}`))).toBe(true)
    if (agent === 'opencode') expect(app.sandbox.model.requests[0].headers.authorization).toContain(SECRETS.settings)
  })

  test('none is in the data folder or in any record', () => expectNoLeak(app))

  test('the results are those of the text in clear, here and after an import', async () => {
    const db = openDatabase(tempFolder())
    onTestFinished(() => db.close())
    importRecords(db, [{ name: 'a.json', text: String(await exported(app, 'json')) }])
    for (const attempt of [app.api.readAttempt(app.id), loadAttempt(db, app.id)]) {
      expect(resultsIn(attempt)).toEqual({ outcome: 'loaded', ...RESULTS })
      expect(attempt.case.prompt).toBe(`Leak ${ORDER} with ${MASK}`)
    }
    expect(app.engine.state.scripts.results).toMatchObject([
      { status: 'failed', output: expect.stringContaining(MASK) },
    ])
  })
})

test.each(isFull ? AGENT_IDS : ['claude'])('live, %s leaves none in its recording', async (agent) => {
  const app = await openEngine(planted(agent))
  app.api.resizeTerminal(60, 40)
  await app.walk(agent, { setup: setupIn(app.sandbox) })
  const { id } = app.attempt()
  await app.allowUntil(() => judgeAttempt(app.attempt()).ended)
  await app.shows('EXACT 2')
  const screen = () =>
    opened(
      Buffer.from(
        app.api
          .readTerminal(id)
          .map(({ data }) => data)
          .join(''),
      ),
    )
  await until(() => leaksIn(screen(), SECRETS).includes('password'))
  await app.api.finishWalkthrough()
  await app.engine.runner.settled()

  expect(resultsIn(app.api.readAttempt(id))).toEqual({ outcome: 'loaded', ...RESULTS })
  expect(stripVTControlCharacters(screen()[0])).toMatch(/EXACT\s*2/)
  await expectNoLeak(app)
})

test('what was stored in clear is masked in a record, unless masking is turned off', async () => {
  const { password, dotEnv, printed } = SECRETS
  const app = await openEngine({ agents: [], cases: [{ id: 'a', prompt: ORDER, not_contains: ['dot-env'] }] })
  const { db } = app.engine
  await app.walk('manual')
  const { id, revision } = app.attempt()
  const said = `PGPASSWORD=${password} ${dotEnv} ${printed}`
  const events = [
    { type: 'stated', outcome: 'loaded' },
    { type: 'reply', text: said },
    { type: 'turn-ended', failure: null },
  ]
  addEvents(
    db,
    id,
    events.map((event) => ({ ...event, turn: 1, at: 0 })),
  )
  addOutput(db, id, [{ cols: 40, rows: 9, data: said.replace(/.{40}/g, '$&\x1b[K\r\n') }], JSON.stringify(said))
  const content = Buffer.from(`TIDE_SERVICE=${dotEnv}\nOTHER=with no telling name\n`)
  saveBlob(db, hashOf(content), content)
  db.prepare(`INSERT INTO revision_files VALUES (?, '.env', 0, ?)`).run(revision.id, hashOf(content))

  const secrets = { password, dotEnv, printed, other: 'with no telling name' }
  const leaks = (record) => leaksIn(opened(Buffer.from(record)), secrets)
  expect(leaksIn(heldIn(app.sandbox.data, db), secrets)).toEqual(Object.keys(secrets))
  expect(leaks(await exported(app, 'json', null))).toEqual(Object.keys(secrets))
  for (const format of RECORD_FORMATS) expect(leaks(await exported(app, format)), format).toEqual([])
  const [attempt] = JSON.parse(await exported(app, 'json')).cases[0].attempts
  expect(attempt).toMatchObject({ case: { prompt: ORDER }, result: 'fail', recording: [{ cols: 40 }] })
})

test('a variable that is set for `run` and not for `export` is in no record, and the imported run is not stale', async () => {
  const { password, bedrock, header } = SECRETS
  const sandbox = await sandboxed({
    scripts: [{ prompt: ORDER, steps: [{ say: `${password} ${bedrock} ${header}` }] }],
  })
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': skillText(),
    'skillwalk.yaml': 'gate: {reviews: false}',
    'cases.yaml': JSON.stringify([{ prompt: `${ORDER} ${password}`, should_trigger: false, contains: [bedrock] }]),
  })
  const ran = await skillwalk({ env: { ...sandbox.env, ...ENV } }, [
    'run',
    folder,
    '--agent',
    'claude',
    '--samples',
    '1',
  ])
  const { stdout: record } = await skillwalk(sandbox, ['export', folder, '--format', 'json'])
  expect([ran.status, leaksIn(opened(Buffer.from(record)), SECRETS)]).toEqual([0, []])
  expect(record).toContain(`${ORDER} ${MASK}`)

  const other = { env: { ...sandbox.env, SKILLWALK_HOME: tempFolder() } }
  await skillwalk(other, ['import', join(writeFiles(sandbox.root, { 'a.json': record }), 'a.json')])
  expect((await skillwalk(other, ['gate', folder, '--json'])).json.blockers).toEqual([])
})
