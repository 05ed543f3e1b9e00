import { unzipSync, zipSync } from 'fflate'
import { generateKeyPairSync } from 'node:crypto'
import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { maskedContent } from '../../../src/engine/secrets/content'
import { keptApart, Mask } from '../../../src/engine/secrets/mask'
import { MaskedRecording } from '../../../src/engine/secrets/recording'
import { secretsOfUser } from '../../../src/engine/secrets/sources'
import { MASK } from '../../../src/engine/secrets/spans'
import { secretsIn, secretsInFile } from '../../../src/engine/secrets/values'
import { phrase, sentences } from '../../../src/messages/phrase'
import { keyFor, leaksIn, opened } from '../../support/leaks.js'
import { docx, paragraph } from '../../support/office.js'
import { writeFiles } from '../../support/sandbox.js'
import { tempFolder } from '../../support/skills.js'

const KEY = keyFor('key')
const maskFor = (env) => new Mask().learn(secretsIn(env), ['tides'])
const base64 = (text) => Buffer.from(text).toString('base64')

describe('a variable or setting', () => {
  test.each([
    [{ PGPASSWORD: 'hunter2' }, 'hunter2'],
    [{ MYSQL_PWD: 'r00t' }, 'r00t'],
    [{ SSHPASS: 'swordfish' }, 'swordfish'],
    [{ DB_PASSWORD_PROD: '839201' }, '839201'],
    [{ 数据库密码: '芝麻开门' }, '芝麻开门'],
    [{ AWS_BEARER_TOKEN_BEDROCK: 'plain-words-only' }, 'plain-words-only'],
    [{ AWS_SECRET_ACCESS_KEY: `/${KEY}/a` }, `/${KEY}/a`],
    [{ GPG_PASSPHRASE: 'correct horse battery' }, 'correct horse battery'],
    [{ TIDE_SERVICE: KEY }, KEY],
    [{ AZURE_STORAGE_KEY: 'q3Zt8+Lm0/aB7xK2+c9Rw==' }, 'q3Zt8+Lm0/aB7xK2+c9Rw=='],
    [{ GITLAB_PROJECT_TOKEN: '3f9a1c77b2e04d58' }, '3f9a1c77b2e04d58'],
    [{ MAP_API_KEYS: '3f9a1c77b2e04d58,7c2e9b4a1d6f0e35' }, '7c2e9b4a1d6f0e35'],
    ...['[s3cret!]', 'xxxx-Abc9', '/abc/Def9'].map((PGPASSWORD) => [{ PGPASSWORD }, PGPASSWORD]),
    [{ DBPASS: 'hunter22' }, 'hunter22'],
    [{ API_KEY_BACKEND: '3f9a1c77' }, '3f9a1c77'],
    [{ DATABASE_URL: 'postgres://app:p%40ss-w0rd@db.internal/tides' }, 'p@ss-w0rd'],
    [{ REDIS_URL: 'redis://:low#water@localhost:6379' }, 'low#water'],
    [{ https_proxy: 'http://me:ebbtide@proxy:8080' }, 'ebbtide'],
    [{ MAP_URL: 'https://maps.example/v3?city=1&key=abc123def' }, 'abc123def'],
    [
      { ALERT_WEBHOOK: 'https://open.example/hook/0b1f6c3e-9d2a-4c1b-8e7f-5a6b7c8d9e0f' },
      '0b1f6c3e-9d2a-4c1b-8e7f-5a6b7c8d9e0f',
    ],
    [{ SQL: 'Server=db;User Id=sa;Password=N3ap!tide;' }, 'N3ap!tide'],
    [{ ANTHROPIC_CUSTOM_HEADERS: 'X-Team: ops\nX-Gateway: spring-tide-gateway' }, 'spring-tide-gateway'],
    [{ OTEL_EXPORTER_OTLP_HEADERS: 'a=b,api-key=slack' }, 'slack'],
    [{ CONFIG_JSON: '{"provider":{"apiKey":"in-json"}}' }, 'in-json'],
    [{ server: { headers: { Authorization: 'Bearer flood' } } }, 'flood'],
    [{ server: { headers: { Authorization: `Basic ${base64('me:moonset')}` } } }, 'moonset'],
    [{ server: { env: { AMAP: '3f9a1c77b2' } } }, '3f9a1c77b2'],
    [{ server: { args: ['--port', '80', '--api-key', 'in-args'] } }, 'in-args'],
    [{ command: ['env', 'PGPASSWORD=inline', 'agent', '--token=joined'] }, 'joined'],
  ])('%j is masked wherever its secret stands', (env, secret) => {
    expect(maskFor(env).text(`是${secret}, or "${secret}" -p${secret}`)).toBe(`是${MASK}, or "${MASK}" -p${MASK}`)
  })

  test('that is no secret leaves ordinary text as it is', () => {
    const env = {
      ...{ MAX_TOKENS: '4096', TOKEN_LIMIT: '8192', USE_AUTH: 'true', AUTH_ENABLED: '1', SORT_KEY: 'name' },
      ...{
        GOOGLE_APPLICATION_CREDENTIALS: '/etc/gcp/key.json',
        SSH_AUTH_SOCK: '/tmp/ssh-Xk29aB/agent.1',
        PWD: '/work',
      },
      ...{
        OPENAI_API_KEY: 'test',
        PGPASSWORD: 'postgres',
        POSTGRES_PASSWORD: 'tides',
        DOOR_PIN: '2026',
        A_TOKEN: 'ship',
      },
      ...{
        GITHUB_SHA: 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4',
        GIT_AUTHOR_NAME: 'Ada',
        TOKEN_URL: 'https://id.example/oauth',
      },
      env: { A: 'claude-sonnet-4-5-20250929', B: 'us-east-1', C: 'db1.example.com', D: 'Qwen/Qwen2.5-72B-Instruct' },
      headers: { 'Content-Type': 'application/json', 'anthropic-version': '2023-06-01' },
    }
    const { env: inner, headers, DOOR_PIN, A_TOKEN, ...plain } = env
    const text = `${Object.values({ ...plain, ...inner, ...headers }).join(' ')} the latest ${A_TOKEN}ment, 订单号${DOOR_PIN}0101`
    expect(maskFor(env).text(text)).toBe(text)
  })

  test.each([
    { GCM_CREDENTIAL_STORE: 'cache', GITHUB_SECRET_SOURCE: 'Actions', AUTH_DOMAIN: 'example.com' },
    { KEY_COLUMN: 'order_no', PRIMARY_KEY: 'customer_id', TOKEN_BUDGET: '100000', PASS_RATE: '0.95' },
    {
      env: { TZ: 'America/Los_Angeles', OUT: 'output/reports/monthly', 公司: '青岛某某港口发展有限责任公司即墨分公司' },
    },
  ])('%j only sounds like a secret', (env) => {
    expect(secretsIn(env)).toEqual([])
  })

  test('that is a numbered name or a share stays, unless it is called a password', () => {
    const file = 'DATASET=orders2026\nORDER=SO-20260412\nTESTS_PASS=1200\nDB_PASS=harbour2026\nSEED=a8Kd02mZq\n'
    const mask = maskFor({}).learn(secretsInFile('.env', Buffer.from(file)))
    expect(mask.text('orders2026 SO-20260412 TESTS_PASS=1200 TEST_PASS=12/12 harbour2026 a8Kd02mZq')).toBe(
      `orders2026 SO-20260412 TESTS_PASS=1200 TEST_PASS=12/12 ${MASK} ${MASK}`,
    )
  })

  test('that is an ordinary word is masked after its name', () => {
    const mask = maskFor({ PGPASSWORD: 'postgres', DB_PASS: 'ab', URL: 'mysql://root:root@db' })
    expect(mask.text('PGPASSWORD=postgres DB_PASS="ab" mysql://root:root@db as root of postgres')).toBe(
      `PGPASSWORD=${MASK} DB_PASS="${MASK}" mysql://root:${MASK}@db as root of postgres`,
    )
  })

  test('never changes Skillwalk’s own words', () => {
    const event = { type: 'reply', text: 'reply', startedAt: '2026-01-01T00:00:00Z' }
    expect(maskFor({ A_PASSWORD: 'reply', PIN: '2026' }).all(event)).toEqual({ ...event, text: MASK })
  })
})

test.each([
  [
    '.env',
    '\ufeffexport A_KEY="two words" # note\r\nB_PASSWORD=a#b-tide\r\nCITY=Qingdao\r\n',
    ['two words', 'a#b-tide'],
  ],
  ['.env', Buffer.from('\ufeffA_KEY=from-powershell\r\nCITY=Qingdao', 'utf16le'), ['from-powershell']],
  ['credentials.json', '{"city":"Qingdao","app":{"secret":"nested"}}', ['nested']],
  ['secrets.yaml', 'city: Qingdao\ndb:\n  password: in-yaml\n', ['in-yaml']],
  ['token.txt', 'all-by-itself\n', ['all-by-itself']],
  ['.netrc', 'machine Qingdao login me password in-netrc', ['in-netrc']],
])('the secrets in a private %s are known, and its other values are not', (path, content, secrets) => {
  const mask = new Mask().learn(secretsInFile(path, Buffer.from(content)))
  expect([...secrets, 'Qingdao'].map((text) => mask.text(text))).toEqual([...secrets.map(() => MASK), 'Qingdao'])
})

describe.each([KEY, 'p@ss "w\\o/rd" & 潮+1', 'hunter2'])('the value %s', (secret) => {
  const mask = maskFor({ PGPASSWORD: secret })
  const inAscii = JSON.stringify(secret).replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16)}`)
  test.each([
    ['in JSON', JSON.stringify({ secret })],
    ['in JSON in JSON', JSON.stringify(JSON.stringify(`a\n${secret}`))],
    ['in JSON of ASCII', inAscii],
    ['in an address', `?p=${encodeURIComponent(secret)}`],
    ...['', 'a', 'ab'].map((before) => [`in base64 after “${before}”`, base64(`${before}${secret}\nand more`)]),
    ['in wrapped base64', base64('a'.repeat(53) + secret).replace(/.{76}/g, '$&\n')],
    ['on lines that each close a link', `${secret.slice(0, 3)}\x1b]8;;\x07\r\n  ${secret.slice(3)}`],
    ['in two colours', `${secret.slice(0, 3)}\x1b[01;31m\x1b[K${secret.slice(3)}`],
    ['over two lines', `│ ${secret.slice(0, 4)} │\r\n│ ${secret.slice(4)}`],
  ])('is masked %s, once', (_, text) => {
    const masked = mask.text(text)
    expect(masked).toContain(MASK)
    expect(leaksIn(opened(Buffer.from(masked)), { secret })).toEqual([])
    expect(mask.text(masked)).toBe(masked)
    if (/^["{]/.test(text)) expect(() => JSON.parse(masked)).not.toThrow()
  })

  test('is masked on either side of a cut', () => {
    expect(mask.text(`a ${secret.slice(0, 6)}… b …${secret.slice(-5)} c`)).toBe(`a ${MASK}… b …${MASK} c`)
  })
})

test('a cache that is private for one token keeps its order numbers, and a file of keys keeps nothing', () => {
  const rows = Array.from({ length: 300 }, (_, index) => ({ value: `SO2026${1000 + index}` }))
  const content = Buffer.from(JSON.stringify({ token: 'ebb-tide', rows }))
  const masked = (path) => new Mask().learn(secretsInFile(path, content)).text('ebb-tide SO20261005')
  expect(['cache/orders.json', 'cookies.json'].map(masked)).toEqual([`${MASK} SO20261005`, `${MASK} ${MASK}`])
})

test('the keys that Gemini CLI loads into its environment are known', () => {
  const HOME = writeFiles(tempFolder(), { '.gemini/.env': 'GEMINI_API_KEY="ebb-tide"\nGEMINI_MODEL=pro' })
  expect(secretsOfUser({ HOME })).toEqual([['GEMINI_API_KEY', 'ebb-tide']])
})

test('the keys of the user’s own MCP servers in Claude Code are known, and the rest of its state is not', () => {
  const state = { userID: KEY, mcpServers: { maps: { command: 'maps', env: { AMAP: '3f9a1c77b2' } } } }
  const HOME = writeFiles(tempFolder(), { '.claude.json': JSON.stringify(state) })
  expect(secretsOfUser({ HOME })).toEqual([['AMAP', '3f9a1c77b2']])
})

test('a value is found wherever a long text is divided', () => {
  const mask = maskFor({ A_KEY: 'plain-words-only' })
  for (const at of [2 ** 19 - 8, 2 ** 19 + 2 ** 14 - 8, 2 ** 20 - 8])
    expect(mask.text(`${' '.repeat(at)}plain-words-only`).trim()).toBe(MASK)
})

describe('with no value known', () => {
  const { privateKey } = generateKeyPairSync('ed25519', { privateKeyEncoding: { type: 'pkcs8', format: 'pem' } })
  test.each([
    ...[`ghp_${KEY}`, `sk-ant-api03-${keyFor('a', 93)}AA`, `glpat-${keyFor('b', 20)}`, `gsk_${keyFor('c', 52)}`],
    ...[`lin_api_${KEY}`, `SG.${keyFor('d', 22)}.${keyFor('e', 43)}`, `dckr_pat_${keyFor('f', 27)}`],
    ...[`dapi${'3f9a1c77'.repeat(4)}`, `AIza${keyFor('g', 35)}`, `eyJ${KEY}.eyJ${KEY}.${KEY}`],
    `https://hooks.slack.com/services/T0A1B2C3D/B0A1B2C3D/${keyFor('h', 24)}`,
  ])('%s is masked by its shape', (token) => {
    for (const text of [`密钥是${token}。`, JSON.stringify(`a\n${token}`), `\x1b[1m${token}.`])
      expect(leaksIn([new Mask().text(text)], { token })).toEqual([])
  })

  test.each([
    ['postgres://app:N3ap-tide@db/tides', 'N3ap-tide'],
    [`Authorization: Bearer ${KEY}`, KEY],
    ['HOME=/home/a\nPGPASSWORD=swordfish\nTERM=dumb', 'swordfish'],
    [`{"client_secret": "${KEY}"}`, KEY],
    [privateKey, privateKey.split('\n')[1]],
    [JSON.stringify(JSON.stringify(privateKey)), privateKey.split('\n')[1]],
    [`It said: …${KEY.slice(10)}`, KEY.slice(10)],
  ])('a secret is masked by its place: %#', (text, secret) => {
    expect(leaksIn([new Mask().text(text)], { secret })).toEqual([])
  })

  test('a key that was seen whole is then masked in part, and in base64', () => {
    const [mask, token] = [new Mask(), `ghp_${KEY}`]
    mask.text(token)
    expect([mask.text(`${token.slice(0, 9)}…`), mask.text(base64(token))]).toEqual([`${MASK}…`, MASK])
  })

  test.each([
    '订单号20260101123456789012……，请查一下 ……20260101',
    'commit e3b0c44298fc1c149afbf4c8996fb924… and …e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
    'id 0b1f6c3e-9d2a-4c1b-8e7f-5a6b7c8d9e0f… cache_key: 9f8e7d6c5b4a39281706f5e4d3c2b1a0',
    'postgres://user:password@localhost, https://a:${PASSWORD}@b, http://localhost:3000/@me',
    'export API_KEY=your-key-here TOKEN=$(cat t) MAX_TOKENS=4096 DB_PASSWORD=<password> PASSWORD=$SECRET',
    'Authorization: Bearer YOUR_ACCESS_TOKEN, or bearer authentication',
    'task-management-and-scheduling-for-everyone-2026',
  ])('%s stays', (text) => {
    expect(new Mask().text(text)).toBe(text)
  })
})

test('names that masking makes the same stay apart', () => {
  expect(keptApart(['a1.txt', 'a2.txt', 'a1.txt', 'b'], [`${MASK}.txt`, `${MASK}.txt`, `${MASK}.txt`, 'b'])).toEqual([
    ...[`${MASK}.txt`, `${MASK}2.txt`, `${MASK}.txt`, 'b'],
  ])
})

describe('a file', () => {
  const mask = maskFor({ PGPASSWORD: 'hunter2' })
  const masked = (bytes) => maskedContent(mask, Buffer.from(bytes))

  test('in another encoding keeps its other bytes', () => {
    expect(masked(Buffer.from('\ufeff潮 hunter2', 'utf16le')).toString('utf16le')).toBe('\ufeff潮 *******')
    expect(masked(Buffer.from('\xb3\xb1 hunter2', 'latin1')).toString('latin1')).toBe('\xb3\xb1 *******')
    expect(String(masked('\ufeffa hunter2\r\n'))).toBe(`\ufeffa ${MASK}\r\n`)
  })

  test('that is packed is masked inside, and left whole if it has no secret', () => {
    const zipped = (text) => Buffer.from(zipSync({ 'word/document.xml': Buffer.from(text.repeat(20)) }))
    expect(Buffer.from(unzipSync(masked(zipped('hunter2 ')))['word/document.xml']).toString()).toBe(
      `${MASK} `.repeat(20),
    )
    expect(String(gunzipSync(masked(gzipSync('a hunter2'))))).toBe(`a ${MASK}`)
    for (const clean of [zipped('ebb '), zipped('ebb ').subarray(0, 40)]) expect(maskedContent(mask, clean)).toBe(clean)
  })

  test('from Office is masked where its formatting splits a secret', () => {
    const stored = (body) => Buffer.from(unzipSync(masked(docx(body)))['word/document.xml']).toString()
    expect(stored(paragraph('Use hun', 'ter', '2 now'))).toContain(paragraph(`Use ${MASK}`, MASK, `${MASK} now`))
    expect(stored(paragraph('ghp_', keyFor('split')))).toContain(paragraph(MASK, MASK))
    const clean = docx(paragraph('High ', 'water'))
    expect(maskedContent(mask, clean)).toBe(clean)
  })
})

describe('a recording', () => {
  const token = `ghp_${keyFor('recorded')}`
  const screen = `\x1b[2mone\x1b[0m hun\x1b[31mter2\x1b[0m\r\n  ${token.slice(0, 25)}\x1b[K\r\n  ${token.slice(25)} 🌊 end`
  const dots = (count) => '•'.repeat(count)
  const drawn = `\x1b[2mone\x1b[0m •••\x1b[31m••••\x1b[0m\r\n  ${dots(25)}\x1b[K\r\n  ${dots(15)} 🌊 end`
  const frame = (data, cols = 80) => ({ seq: 0, cols, rows: 24, data })

  test('is masked wherever it is split, with a pause or a new size between, and keeps its layout', () => {
    for (let at = 1; at < screen.length; at++) {
      const recording = new MaskedRecording(maskFor({ PGPASSWORD: 'hunter2' }))
      const stored = [
        ...recording.take([frame(screen.slice(0, at))], false),
        ...recording.take([], false),
        ...recording.take([frame(screen.slice(at), 100)], true),
      ]
      expect(stored.map(({ data }) => data).join(''), String(at)).toBe(drawn)
      expect(stored.at(-1)).toMatchObject({ cols: 100 })
    }
  })

  test.each(['\x1b[38;2;215;119;87m', '\x1b[1;38;2;215;119;87;48;2;10;20;30m', '\x1b[12G'])(
    'does not take the end of %j and a spinner’s word for a cut key, but masks a real one there',
    (escape) => {
      const stored = (word) => new MaskedRecording(new Mask()).take([frame(`${escape}${word}…`)], true)[0].data
      for (const word of ['Cogitating', 'Schlepping', 'Zigzagging', 'Cooking'])
        expect(stored(word)).toBe(`${escape}${word}…`)
      expect(stored('q7Xk29pQzL4vB8nR')).toBe(`${escape}${'•'.repeat(16)}…`)
    },
  )

  test('takes a flood in parts, and loses none of it', () => {
    const recording = new MaskedRecording(maskFor({ PGPASSWORD: 'hunter2' }))
    const parts = [recording.take([frame('a hunter2\r\n'.repeat(30_000))], false)]
    while (recording.hasBacklog) parts.push(recording.take([], false))
    const stored = [...parts.flat(), ...recording.take([], true)].map(({ data }) => data)
    expect([stored.length, stored.join('') === 'a •••••••\r\n'.repeat(30_000)]).toEqual([4, true])
  })

  test('holds back no more than its last words once the terminal is quiet', () => {
    const recording = new MaskedRecording(new Mask())
    recording.take([frame('low water at\r\nnoon')], false)
    expect(recording.take([], false).map(({ data }) => data)).toEqual(['low water '])
  })
})

test.each(['key', 'id', 'result'])('a secret is masked in a phrase’s value that is called `%s`', (name) => {
  const secret = 'Tr0ub4dor-Xk29pQ'
  const said = (value) => ({ detail: sentences(phrase('required.set', { [name]: value }), 'More.') })
  const mask = new Mask().learn([['DB_PASSWORD', secret]])
  expect(mask.all(said(secret))).toEqual(said(MASK))
  expect(mask.all(said([secret]))).toEqual(said([MASK]))
})
