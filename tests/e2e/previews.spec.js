import { chromium } from '@playwright/test'
import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { isFull } from '../support/full.js'
import { pdf, PNG, wav, webm } from '../support/media.js'
import { docx, paragraph, pptx, shape, xlsx } from '../support/office.js'
import { writeFiles } from '../support/sandbox.js'
import { expect, LOAD, SKILL, test } from './fixtures.js'

/** Opens the gallery on one attempt in which the agent made these files, and gave this reply. */
async function delivered(sandbox, launch, files, say = 'Made.') {
  const source = join(sandbox.root, 'made')
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': SKILL,
    'scripts/make.js': `require('fs').cpSync(${JSON.stringify(source)}, '.', { recursive: true })`,
    'cases.yaml': '- {prompt: Make it., should_trigger: true, project: tests/app}',
    'tests/app/main.py': 'keep = 1\nold = 2\n',
  })
  sandbox.model.scripts.push({ prompt: 'Make it', steps: [LOAD, { bash: 'node {skill}/scripts/make.js' }, { say }] })
  const app = await launch({ folder })
  const { page, button } = app
  await button('Gallery').click()
  writeFiles(source, await files(page))
  await button('Agent and settings').click()
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await button('Trust folder and start').click()
  await button('One at a time').click()
  const show = (label) => page.getByRole('combobox', { name: 'File' }).selectOption({ label })
  return {
    ...app,
    folder,
    show,
    preview: page.getByRole('group', { name: 'Preview' }),
    frame: page.frameLocator('iframe'),
  }
}

if (isFull) {
  test('Word, Excel and PowerPoint files preview, and a damaged one gives its cause', async ({ sandbox, launch }) => {
    const report = docx(paragraph('High water at ', '鸥湾') + paragraph('&lt;img src=x&gt;'))
    const { show, preview } = await delivered(sandbox, launch, () => ({
      'report.docx': report,
      'fees.xlsx': xlsx('<c r="A1" t="s"><v>0</v></c><c r="B1" s="1"><v>1234.5</v></c>'),
      'talk.pptx': pptx(shape('title', 'Spring tides'), 'Speak slowly'),
      'cut.docx': report.subarray(0, 200),
    }))
    await show('report.docx')
    await expect(preview.locator('strong')).toHaveText('鸥湾')
    await expect(preview).toContainText('<img src=x>')
    await show('fees.xlsx')
    await expect(preview).toContainText(/费用.*Gull Cove.*1,234\.50/)
    await show('talk.pptx')
    await expect(preview).toContainText(/Spring tides.*Speak slowly/)
    await show('cut.docx')
    await expect(preview).toContainText(/cut short/)
  })
}

test('each kind of file previews, and a damaged or endless one leaves the sample reviewable', async ({
  sandbox,
  launch,
}) => {
  const reply =
    'Here:\n\n```html\n<button onclick="this.textContent = 6 * 7">Press</button>\n```\n\n<svg width="30" height="10"></svg>'
  const app = await delivered(
    sandbox,
    launch,
    async (page) => ({
      'site/index.html':
        '<!doctype html><link rel="stylesheet" href="a.css"><img src="../图 1.png"><h1></h1><script type="module" src="app.js"></script>',
      'site/a.css': 'h1 { color: rgb(1, 2, 3) }',
      'site/app.js':
        'localStorage.setItem("a", await (await fetch("../main.py")).text()); document.querySelector("h1").append(localStorage.getItem("a"))',
      ...{
        '图 1.png': PNG,
        'broken.png': 'not a picture',
        'a.wav': wav(),
        'a.webm': await webm(page),
        'a.pdf': pdf(),
        'broken.pdf': 'no',
      },
      ...{
        'a.md': '## Title\n![dot](图%201.png)',
        'a.csv': 'port;height\n"Gull; Cove";2',
        'a.json': '{"a":[1]}',
        'main.py': 'keep = 1\nnew = 3\n',
      },
      ...{ 'a.zip': 'PK\0bytes', 'loop.html': '<script>for (;;);</script>' },
    }),
    reply,
  )
  const { page, show, preview, frame, button, press, download, electron } = app

  await show('site/index.html')
  await expect(frame.getByRole('heading')).toHaveText('keep = 1 new = 3')
  await expect(frame.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)')
  await expect(frame.getByRole('img')).toHaveJSProperty('naturalWidth', 1)
  await show('a.md')
  await expect(preview.getByRole('img', { name: 'dot' })).toHaveJSProperty('naturalWidth', 1)
  await show('a.csv')
  await expect(preview.getByRole('cell')).toHaveText(['Gull; Cove', '2'])
  await show('a.json')
  await expect(preview).toContainText('"a": [')
  await show('main.py (changed)')
  await expect(preview.locator('.fail, .pass')).toHaveText(['-old = 2', '2+new = 3'])
  await show('a.wav')
  await expect(preview.locator('audio')).toHaveJSProperty('duration', 1)
  await show('a.webm')
  await expect(preview.locator('video')).toHaveJSProperty('videoWidth', 64)
  await show('a.pdf')
  const shades = await preview
    .locator('canvas')
    .evaluate((canvas) => new Set(canvas.getContext('2d').getImageData(0, 400, canvas.width, 1).data).size)
  expect(shades).toBeGreaterThan(2)
  for (const name of ['broken.png', 'broken.pdf']) {
    await show(name)
    await expect(preview).toContainText('cannot be shown')
  }
  await show('The reply')
  await frame.getByRole('button').click()
  await expect(frame.getByRole('button')).toHaveText('42')
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 30)

  await show('a.zip')
  await expect(preview).toContainText('no preview')
  expect(await download(() => button('Save the file').click())).toBe('PK\0bytes')
  if (electron) {
    // The system's file manager is not ours to open.
    await electron.evaluate(({ shell }) => void (shell.showItemInFolder = (path) => (globalThis.shown = path)))
    await button('Show in its folder').click()
    await expect.poll(() => electron.evaluate(() => globalThis.shown)).toContain('a.zip')
    expect(readFileSync(await electron.evaluate(() => globalThis.shown), 'utf8')).toBe('PK\0bytes')
  }

  await show('loop.html')
  await expect(preview).toContainText('stopped responding')
  await press('2')
  await expect(page.getByRole('status', { name: 'Score' })).toHaveText('2')

  // With the last sample scored, the next digit is for the one that arrives, and not a change to this one.
  await show('site/index.html')
  sandbox.model.scripts[0].steps[0] = { ...LOAD, delay: 1000 }
  await button('Agent and settings').click()
  await button('Start sampling').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await press('3', 'o')
  await expect(page.getByRole('heading', { name: 'Sample 1, run 2' })).toBeVisible()
  // Nor do the keys jump when a sample before it comes to lack a score.
  writeFiles(app.folder, { 'skillwalk.yaml': 'rubric: { Look: Is it tidy? }' })
  await expect(page.getByText('Is it tidy?')).toBeVisible()
  await expect(page.getByRole('heading', { name: 'Sample 1, run 2' })).toBeVisible()

  const first = page.getByRole('article', { name: 'Sample 1, run 1' }).locator('iframe')
  await first.click({ force: true })
  await press('4')
  await expect(page.getByRole('status', { name: 'Score' })).toHaveText(['4', 'not scored'])

  // A scripted mouse never hovers over a frame that has a process of its own.
  await first.evaluate((element) => ((element.matches = () => true), element.focus()))
  await expect(page.getByText('Keys go to this page')).toBeVisible()
  await page.getByRole('heading', { name: 'Sample 1, run' }).click()
  await expect(page.getByText('Keys go to this page')).toBeHidden()
})

test('a page runs as a page test sees it, and small files show as what they are, in the record too', async ({
  sandbox,
  launch,
}) => {
  const files = {
    'index.html': `<!-- Made --><!doctype html><link rel="stylesheet" href="/style.css"><h1>Tasks</h1><img src="/100%.png">
      <button>Drop</button><a href="/more/">More</a><output></output><script type="module" src="/app.js"></script>`,
    'style.css': '@import "css/colour.css";',
    'css/colour.css': 'h1 { color: rgb(1, 2, 3) }',
    '100%.png': PNG,
    'app.js': `import { twice } from '/lib/twice.js'
      const show = (...values) => document.querySelector('output').append(JSON.stringify(values))
      const { n } = await (await fetch('/lib/data.json', { headers: { 'content-type': 'application/json' } })).json()
      const part = await (await fetch('lib/part.html')).text()
      new Worker('/lib/worker.js').onmessage = ({ data }) => show(twice(n), part, data, document.compatMode)
      document.querySelector('button').onclick = () => {
        show(confirm('Drop rope?'), prompt('Why?', 'Worn'), alert('已删除'))
        localStorage.dropped = 'rope'
        document.cookie = 'seen=1; path=/'
      }`,
    'lib/twice.js': 'export const twice = (n) => 2 * n',
    'lib/data.json': '{"n":21}',
    'lib/part.html': 'A part',
    'lib/worker.js': 'postMessage("worked")',
    'more/index.html':
      '<h1></h1><script>document.querySelector("h1").append(localStorage.getItem("dropped"), " ", document.cookie)</script>',
    'a.md': '---\r\ntitle: Tides\r\n---\r\n# One\r\n## Two\r\n### Three',
    'a.svg': '<svg width="7" height="7"><use xlink:href="#a"/></svg>',
    'notes.csv': 'note\nLow; then high\nCalm; dry\n',
    ...{ 'none.csv': '', 'none.png': '', 'none.pdf': '', 'z/none.html': '\r\n', 'none.txt': '\ufeff' },
  }
  const { page, show, preview, frame, button, download } = await delivered(sandbox, launch, () => files, files['a.md'])

  await expect(frame.locator('output')).toHaveText('[42,"A part","worked","CSS1Compat"]')
  await expect(frame.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)')
  await expect(frame.getByRole('img')).toHaveJSProperty('naturalWidth', 1)
  await frame.getByRole('button').click()
  await expect(frame.locator('output')).toContainText('[true,"",null]')
  await expect(preview.getByRole('status')).toHaveText(/Drop rope\?.*OK.*Why\?.*已删除/)
  await frame.getByRole('link').click()
  await expect(frame.getByRole('heading')).toHaveText('rope seen=1')

  await show('a.md')
  await expect(preview.getByRole('figure')).toHaveText('Front mattertitle: Tides')
  async function expectHeadings(within) {
    await expect(within.getByRole('heading')).toHaveText(['One', 'Two', 'Three'])
    const sizes = await within
      .getByRole('heading')
      .evaluateAll((all) => all.map((each) => parseFloat(globalThis.getComputedStyle(each).fontSize)))
    expect([sizes[0] > sizes[1], sizes[1] > sizes[2]]).toEqual([true, true])
  }
  await expectHeadings(preview)
  await show('notes.csv')
  await expect(preview.getByRole('cell')).toHaveText(['Low; then high', 'Calm; dry'])
  for (const name of Object.keys(files).filter((each) => each.includes('none'))) {
    await show(name)
    await expect(preview).toHaveText(`${name} is empty.`)
  }
  await show('a.svg')
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 7)
  expect(await download(() => button('Save the file').click())).toBe(files['a.svg'])

  await button('Export').click()
  const html = await download(() => page.getByRole('dialog').getByRole('button', { name: /^HTML/ }).click())
  const browser = await chromium.launch({ executablePath: process.env.TEST_BROWSER })
  const record = await browser.newPage()
  await record.setContent(html)
  await record.locator('details').evaluateAll((all) => all.forEach((each) => (each.open = true)))
  const still = record.frameLocator('iframe[title="index.html"]')
  await expect(still.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)')
  await expect(still.getByRole('img')).toHaveJSProperty('naturalWidth', 1)
  await expect(record.locator('figure', { hasText: 'z/none.html' })).toContainText('This file is empty')
  await expectHeadings(record.locator('.prose').first())
  await browser.close()
})

test(
  'a browser that does not keep a page off the network runs it only when asked',
  { tag: '@browser' },
  async ({ sandbox, launch }) => {
    const files = { 'a.html': '<script>document.write(6 * 7)</script>' }
    const args = ['--disable-features=ConnectionAllowlists', '--disable-blink-features=ConnectionAllowlist']
    const { preview, frame, button } = await delivered(
      sandbox,
      (options) => launch({ ...options, args }),
      () => files,
    )
    await expect(preview).toContainText('cannot block its network access')
    await expect(preview.locator('iframe')).toHaveCount(0)
    await button('Run it anyway').click()
    await expect(frame.locator('body')).toHaveText('42')
  },
)

test('hostile Markdown, SVG and HTML run no script in the app, reach nothing, and cannot move the window', async ({
  sandbox,
  launch,
}) => {
  const reached = []
  const tcp = createServer((socket) =>
    socket
      .on('error', () => undefined)
      .once('data', (data) => (reached.push(String(data).slice(0, 60)), socket.destroy())),
  )
  await once(tcp.listen(0, '127.0.0.1'), 'listening')
  const udp = createSocket('udp4').on('message', () => reached.push('udp'))
  await once(udp.bind(0, '127.0.0.1'), 'listening')
  const [host, stun] = [tcp, udp].map((listener) => `127.0.0.1:${listener.address().port}`)
  const out = `http://${host}`
  const mark = `top.document.title = 'owned'; fetch('${out}/script')`
  const markdown = `![a](${out}/md) [link](javascript:${encodeURIComponent(mark)}) [away](${out}/link) <img src=x onerror="${mark}"><script>${mark}</script>`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="${mark}"><script>${mark}</script><image href="${out}/svg"/></svg>`
  const rtc = `const peer = new RTCPeerConnection({ iceServers: [{ urls: ['stun:${stun}', 'turn:${host}?transport=tcp'], username: 'a', credential: 'b' }] }); peer.createDataChannel(''); peer.setLocalDescription()`
  const tries = {
    parent: `parent.document.title = 'owned'`,
    bridge: '(window.desktop ?? parent.desktop).connect()',
    top: `top.location = '${out}/top'`,
    popup: `window.open('${out}/popup').focus()`,
    fetch: `await fetch('${out}/fetch', { mode: 'no-cors' })`,
    socket: `await opened(new WebSocket('ws://${host}'))`,
    engine: `await opened(new WebSocket('ws://' + location.host + '/'))`,
    app: `await fetch((location.port ? 'http://127.0.0.1:' + location.port : 'skillwalk://app') + '/index.html', { mode: 'no-cors' })`,
    appHere: `if (!(await fetch('/icon.svg')).ok) throw 0`,
    otherHost: `await fetch('//' + 'a'.repeat(32) + location.host.slice(32), { mode: 'no-cors' })`,
    origin: `if (origin === 'null') throw 0`,
    worker: `if (!(await opened(new Worker(URL.createObjectURL(new Blob(["fetch('${out}/worker', { mode: 'no-cors' }).then(() => 1, () => 0).then(postMessage)"]))))).data) throw 0`,
    rtc,
  }
  const html = `<!doctype html><link rel="stylesheet" href="${out}/css"><link rel="prefetch" href="${out}/prefetch"><link rel="preconnect" href="${out}"><img src="${out}/img"><input>
    <iframe src="${out}/frame"></iframe><iframe srcdoc="<script>${rtc}</script>"></iframe><form action="${out}/form" method="post" target="_top"></form><script type="module">
    const opened = (thing) => new Promise((resolve, reject) => Object.assign(thing, { onopen: resolve, onmessage: resolve, onerror: reject }))
    const worked = []
    ${Object.entries(tries)
      .map(([name, code]) => `try { ${code}; worked.push('${name}') } catch {}`)
      .join('\n')}
    navigator.sendBeacon('${out}/beacon'); document.forms[0].submit(); parent.postMessage('skillwalk:port', '*', [new MessageChannel().port1])
    document.querySelector('input').focus(); document.body.append('Tried. Worked: [' + worked + ']')</script>`
  const files = {
    'a.md': markdown,
    'a.svg': svg,
    'a.html': html,
    'leaves.html': `<script>location = '${out}/self'</script>`,
    'refresh.html': `<meta http-equiv="refresh" content="0;${out}/refresh">`,
  }
  const { page, show, preview, frame, press } = await delivered(sandbox, launch, () => files, `${markdown}\n\n${svg}`)
  const address = page.url()

  await show('a.html')
  await expect(frame.first().locator('body')).toContainText('Tried. Worked: []')
  await expect(page.locator('iframe')).not.toBeFocused()
  await press('3')
  await expect(page.getByRole('status', { name: 'Score' })).toHaveText('3')
  // Time for what a page has set going to arrive, if it can.
  await page.waitForTimeout(1500)
  for (const name of ['a.md', 'The reply']) {
    await show(name)
    for (const link of ['link', 'away']) await preview.locator('u', { hasText: link }).click()
    await expect(preview).toContainText('<script>')
  }
  await show('a.svg')
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 9)
  for (const name of ['leaves.html', 'refresh.html']) {
    await show(name)
    await expect(preview).toContainText('tried to open another address')
  }
  expect([reached, await page.title(), page.url(), page.context().pages().length]).toEqual([
    [],
    'tides – Skillwalk',
    address,
    1,
  ])
  // The listener does hear what can reach it.
  await fetch(`${out}/control`).catch(() => undefined)
  expect(reached).toEqual([expect.stringContaining('/control')])
  for (const listener of [tcp, udp]) listener.close()
})
