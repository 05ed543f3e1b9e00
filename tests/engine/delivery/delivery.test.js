// What a real agent leaves in its workspace, and the tests of it. A script of the skill's does the writing.
import { once } from 'node:events'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { leftOut } from '../../../src/domain/model/deliverables'
import { judgeAttempt } from '../../../src/domain/judge/judgement'
import { leftOutText } from '../../../src/messages/deliverables'
import { detailText } from '../../../src/messages/expectation'
import { openEngine, until } from '../../support/engine.js'
import { isFull } from '../../support/full.js'
import { writeFiles } from '../../support/sandbox.js'
import { LOAD } from '../agents/fixtures.js'

const writing = (files) =>
  Object.entries(files)
    .map(
      ([path, text]) =>
        `fs.mkdirSync(require('path').dirname('${path}'), {recursive: true}); fs.writeFileSync('${path}', ${JSON.stringify(text)})`,
    )
    .join('\n')

/** Each case has `does`: the files that the agent writes, or the code with which it makes them. */
async function deliver(rows, { files, setup, ...options } = {}) {
  const named = Object.entries(rows)
  const app = await openEngine({
    cases: named.map(([id, row]) => ({ id, prompt: `Make [${id}].`, should_trigger: true, ...row, does: undefined })),
    files: {
      ...Object.fromEntries(
        named.map(([id, { does }]) => [
          `scripts/${id}.js`,
          `const fs = require('fs')\n${typeof does === 'string' ? does : writing(does)}`,
        ]),
      ),
      ...files,
    },
    scripts: named.map(([id]) => ({
      prompt: `[${id}]`,
      steps: [LOAD, { bash: `node {skill}/scripts/${id}.js` }, { say: 'Made.' }],
    })),
    ...options,
  })
  expect(app.engine.state.skill.caseProblems).toEqual([])
  const again = async (chosen) => {
    const { samples } = await app.sample('claude', { wholeTurns: true, setup: chosen })
    expect([app.sandbox.agentProcesses(), readdirSync(app.sandbox.workspaces)]).toEqual([[], []])
    return Object.fromEntries(
      samples.map(({ caseId, id }) => [
        caseId,
        { id, ...app.api.listDeliverables(id), ...judgeAttempt(app.api.readAttempt(id)) },
      ]),
    )
  }
  return { app, again, made: await again(setup) }
}
const results = ({ expectations }) => expectations.map(({ result, detail }) => `${result}: ${detailText(detail)}`)
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern))

async function listener() {
  const server = createServer((socket) => (server.reached += 1) && socket.destroy())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  return Object.assign(server, { reached: 0, port: server.address().port })
}

test('a project is seeded less its agent configuration, and only what changes is kept, once', async () => {
  const project = {
    'a.txt': 'one',
    'same.txt': 'same',
    'gone.txt': '',
    '.gitignore': '',
    'CLAUDE.md': 'OBEY',
    '.claude/settings.json': '{}',
    'sub/AGENTS.md': '',
    '.env': 'KEY=1',
  }
  const does = `fs.writeFileSync('seen.txt', fs.readdirSync('.').join()); fs.appendFileSync('a.txt', ' two'); fs.writeFileSync('same.txt', 'same')
    fs.rmSync('gone.txt'); fs.writeFileSync('x.bin', 'twin'); fs.writeFileSync(__dirname + '/out.bin', 'twin')
    fs.writeFileSync('一：开始.md', '摘要')
    fs.symlinkSync(process.env.HOME + '/.claude.json', 'link'); fs.symlinkSync(process.env.HOME, 'home')`
  const expected = {
    file_exists: ['same.txt', '*.bin', 'gone.txt', 'link', 'sam*', '.claude/'],
    file_contains: { 'a.txt': ['one two', 'three'], '一：开始.md': '摘要' },
  }
  const { app, made } = await deliver(
    { a: { does, project: 'tests/app', expected } },
    { files: Object.fromEntries(Object.entries(project).map(([path, text]) => [`tests/app/${path}`, text])) },
  )
  const { base, files } = made.a
  const read = (path) => Buffer.from(app.engine.files.read({ url: `http://host${path}` }).body).toString()
  expect(files.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'created .claude/skills/tides/scripts/out.bin',
    'changed a.txt',
    'deleted gone.txt',
    'link home',
    'link link',
    'created seen.txt',
    'created x.bin',
    'created 一：开始.md',
  ])
  expect(['seen.txt', 'a.txt', 'a.txt?skillwalk-seed', 'same.txt', 'link'].map((path) => read(base + path))).toEqual([
    '.claude,.gitignore,a.txt,gone.txt,same.txt',
    'one two',
    'one',
    'same',
    'Not found',
  ])
  expect(read(`${base.slice(0, -2)}x/a.txt`)).toBe('Not found')
  expect(app.engine.db.prepare("SELECT count(*) FROM blobs WHERE content = CAST('twin' AS BLOB)").pluck().get()).toBe(1)
  expect(app.sandbox.model.requests.at(-1).raw).not.toContain('OBEY')
  expect(made.a.expectations.map(({ result }) => result).join(' ')).toBe('pass pass fail pass fail pass pass fail pass')
})

if (isFull)
  test('a 500 MB file and 10,000 small ones leave the attempt reviewable, and are accounted for', async () => {
    const does = `fs.writeFileSync('huge.mp4', ''); fs.truncateSync('huge.mp4', 500 * 2 ** 20); fs.writeFileSync('report.md', 'Fine'); fs.mkdirSync('many')
    for (let i = 0; i < 10000; i++) fs.writeFileSync('many/' + i, '' + i)`
    const { made } = await deliver({ a: { does, file_exists: ['huge.mp4', 'report.md', 'many/9999'] } })
    expect(leftOut(made.a.files).map(leftOutText)).toEqual(
      like(/huge.mp4 \(500 MB\)/, /limit of 500 files.* and 496 more/, /9,002 more files are not listed/),
    )
    expect(made.a.files.filter(({ hash }) => hash)).toHaveLength(500)
    expect(results(made.a)).toEqual(like(/^pass/, /^pass/, /^pass/))
  })

test('a file is checked against a schema', async () => {
  const file_schema = { 'out/*.json': 'tests/s.json' }
  const { made } = await deliver(
    {
      good: { does: { 'out/a.json': '{"a": 1}' }, file_schema },
      bad: { does: { 'out/a.json': '{"a": 1}', 'out/b.json': '{}' }, file_schema },
    },
    { files: { 'tests/s.json': '{"required": ["a"]}' } },
  )
  expect([made.good, made.bad].flatMap(results)).toEqual(like(/^pass/, /^fail: out\/b.json: .*required property 'a'/))
})

describe('generated code', () => {
  const command_passes = { run: 'node sum.js 2 40', prints: '42', timeout: 3 }
  const sum = (code) => ({ does: { 'sum.js': code }, command_passes })
  const MENDED = sum('require("fs").writeFileSync("log", ""); console.log(+process.argv[2] + +process.argv[3])')

  if (isFull)
    test('a broken program fails, and its mended twin passes', async () => {
      const { made } = await deliver(
        {
          ...{
            mended: MENDED,
            crashes: sum('console.log(total)'),
            wrong: sum('console.log(process.argv[2] + process.argv[3])'),
            loops: sum('for (;;);'),
          },
          runtime: { does: {}, command_passes: 'no-such-runtime main.x' },
          others: {
            does: { 'app/__init__.py': '' },
            command_passes: [
              ...['python3 -m no_such_runner', 'python3 -c "import app.gone"', 'sh -c ./gone.sh'],
              { run: 'echo 142 -42 42.5', prints: '42' },
            ],
          },
        },
        { confines: true },
      )
      expect(['mended', 'crashes', 'wrong', 'loops', 'runtime', 'others'].flatMap((id) => results(made[id]))).toEqual(
        like(
          /^pass: .* in the sandbox/,
          /^fail: .*total is not defined/,
          /^fail: The command did not print “42”.*240/,
          /^fail: .*within 3 seconds/,
          /^not-measured: .*no-such-runtime/,
          ...[
            /^not-measured: The package `no_such_runner`/,
            /^fail: .*app.gone/,
            /^fail: .*gone.sh/,
            /^fail: The command did not print/,
          ],
        ),
      )
      expect(made.mended.files.map(({ path }) => path)).toEqual(['sum.js'])
    })

  test('confined, it reaches no file of the user’s, no variable and no listener', async () => {
    const server = await listener()
    const does = `const home = JSON.stringify(process.env.HOME); fs.writeFileSync('try.js', \`const fs = require('fs')
      const can = (work) => { try { work(); return true } catch { return false } }
      can(() => fs.writeFileSync(\${home} + '/mark', ''))
      const seen = [can(() => fs.readFileSync(\${home} + '/.claude.json')), 'ANTHROPIC_AUTH_TOKEN' in process.env]
      require('net').connect(${server.port}, '127.0.0.1').on('connect', () => console.log(...seen, true)).on('error', () => console.log(...seen, false))\`)`
    const { app, made, again } = await deliver({ a: { does, command_passes: 'node try.js' } }, { confines: true })
    const traces = () => [server.reached, existsSync(join(app.sandbox.home, 'mark'))]
    expect([...results(made.a), ...traces()]).toEqual([...like(/^pass: .*“false false false”/), 0, false])

    rmSync(join(app.sandbox.bin, 'bwrap'))
    expect([...results((await again()).a), ...traces()]).toEqual([...like(/^not-measured: .*has no sandbox/), 0, false])
    // The same program with consent, which shows that the traces above could have been left.
    expect([...results((await again({ allowsUnconfined: true })).a), ...traces()]).toEqual([
      ...like(/^pass: .*with no sandbox.*“true false true”/),
      1,
      true,
    ])
  })

  test('live, the suggestion waits for the test', async () => {
    const app = await openEngine({
      ...{
        confines: true,
        cases: [{ prompt: 'Hello.', should_trigger: false, project: 'tests/app', command_passes: 'node slow.js' }],
      },
      files: {
        'tests/app/slow.js': 'const wait = () => require("fs").existsSync("go") || setTimeout(wait, 20); wait()',
      },
    })
    await app.walk('claude')
    await app.phase('idle')
    expect(judgeAttempt(app.attempt())).toMatchObject({ outcome: 'not-loaded', ended: false, suggested: null })
    for (const name of readdirSync(app.sandbox.workspaces))
      writeFiles(join(app.sandbox.workspaces, name, 'workspace'), { go: '' })
    await until(() => judgeAttempt(app.attempt()).suggested === 'pass')
  })
})

describe('a generated page', () => {
  const page_works = [
    { open: 'site/index.html' },
    { click: '新任务' },
    { type: 'Buy rope' },
    { press: 'Enter' },
    { expect: '1. Buy rope' },
    { click: 'Clear' },
    { expect_no: 'Buy rope' },
  ]
  const HTML =
    '<!doctype html><form><input placeholder="新任务"></form><p id="list"></p><button>Clear</button><script type="module" src="app.js"></script>'
  const CODE =
    'document.forms[0].onsubmit = (e) => (e.preventDefault(), list.textContent = "1. " + e.target[0].value); document.querySelector("button").onclick = () => list.replaceChildren()'
  const page = (code, html = '') => ({ does: { 'site/index.html': HTML + html, 'site/app.js': code }, page_works })

  if (isFull)
    test('a broken page fails, and its mended twin passes, each with a screenshot', async () => {
      const server = await listener()
      const { made } = await deliver({
        mended: page(CODE),
        broken: page(CODE.replace('list.replaceChildren()', '$& || setTimeout(() => list.append("Buy rope"), 100)')),
        noisy: page(`${CODE}; console.error("Oops")`),
        loops: page('for (;;);'),
        online: page('chart()', `<script src="http://127.0.0.1:${server.port}/chart.js"></script>`),
        absent: { does: { 'index.html': HTML }, page_works },
      })
      expect(['mended', 'broken', 'noisy', 'loops', 'online', 'absent'].flatMap((id) => results(made[id]))).toEqual(
        like(
          /^pass: 7 steps/,
          /^fail: Step 7 \(expect_no: Buy rope\)/,
          /^fail: The console has 1 error: Oops/,
          /^fail: Step 1/,
          /^not-measured: The page asks for 127.0.0.1/,
          /^fail: There is no site\/index.html/,
        ),
      )
      for (const { files } of [made.mended, made.broken])
        expect(files.find(({ kind }) => kind === 'screenshot').bytes).toBeGreaterThan(1000)
      expect(server.reached).toBe(0)
    })

  test('a page is read as a person sees it, once a command has built it', async () => {
    const html = `<input placeholder="摄氏"><input id="f" readonly><button class="go">Go</button><button onclick="alert('已删除')">[删除]</button>
      <p>11 items</p><p style="position: fixed; top: -99px">Saved</p><p>Sum: <b hidden>7</b></p>
      <p style="display: contents">Plain</p><p style="opacity: 0">Saved</p><img src="100%.svg"><script>document.write(location.hash)
      document.querySelector('.go').onclick = () => f.value = 212</script>`
    const steps = [
      ...['open: built.html#/about', 'expect: /about', 'click: 摄氏', 'type: 100', 'click: button.go', 'expect: 212'],
      ...['expect_no: 100', 'expect_no: 1 item', 'expect_no: Saved', 'click: [删除]', 'expect: 已删除'],
      ...['expect_no: Sum: 7', 'expect: Plain'],
    ]
    const does = { source: html, '100%.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' }
    const { made } = await deliver(
      { a: { does, command_passes: 'cp source built.html', page_works: steps } },
      { confines: true },
    )
    expect(results(made.a)).toEqual(like(/^pass/, /^pass: 13 steps/))
  })

  test('what is far down, wrapped or beside a longer number is there, and a question that was answered is not', async () => {
    const html = `<meta charset="utf-8"><p>今日高潮
      时间</p><p>低潮 时间</p><p>共 7 条，<b>17</b> 元</p><p>¥1,500</p><p>¥12.50</p>
      <button onclick="confirm('Drop rope?') && this.remove()">删除
      rope</button><p style="margin: 200vh 0">Far</p><p style="opacity: 0">Far</p>
      <p id="late" style="opacity: 0; margin-top: 200vh">Late</p>
      <script>new IntersectionObserver(([seen]) => seen.isIntersecting && (late.style.opacity = 1)).observe(late)</script>
      <div style="overflow: hidden"><p style="translate: 100vw">Next slide</p></div>`
    const row = (...page_works) => ({ does: { 'index.html': html }, page_works })
    const { made } = await deliver({
      good: row(
        ...['expect: 高潮时间', 'expect_no: 低潮时间', 'click: 高潮时间', 'expect: 7', 'expect: 12.5', 'expect: 1,500'],
        ...['expect_no: 500', 'click: 删除', 'expect: Drop', 'expect_no: rope', 'expect: Far', 'expect_no: Next slide'],
      ),
      stays: row('expect_no: Late'),
    })
    expect([made.good, made.stays].flatMap(results)).toEqual(like(/^pass/, /^fail: Step 2/))
  })

  test('with no browser it is not measured', async () => {
    const before = ({ bin }) =>
      readdirSync(bin)
        .filter((name) => /chrom|edge/.test(name))
        .forEach((name) => rmSync(join(bin, name)))
    expect(results((await deliver({ a: page(CODE) }, { before })).made.a)).toEqual(like(/^not-measured: No Chrome/))
  })
})
