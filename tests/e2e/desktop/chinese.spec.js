import { appendFileSync, copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { spoken, speak } from '../../../src/messages/language.ts'
import { EXAMPLE_SCRIPTS } from '../../support/example-scripts.js'
import { expect, test } from '../fixtures.js'
import { readTexts, straysAmong } from './stray-english.js'

/** With a folder here, the tour is in Chinese, and leaves a picture of each stop to look at. */
const PICTURES = process.env.TEST_PICTURES

test('a walkthrough of the Chinese example is signed off and exported in Chinese', async ({ sandbox, launch }) => {
  sandbox.model.scripts.push(...EXAMPLE_SCRIPTS)
  const folder = sandbox.copyExample('rmb-uppercase')
  const [invoice, dollars] = ['发票金额 16409.02 元，大写怎么填？', '100 美元能换多少人民币？']
  writeFileSync(join(folder, 'manual_cases.md'), `## 不应该触发的场景\n\n- [ ] 用户说：${dollars}\n`)
  const { page, button, heading, press, suggests, terminal, download } = await launch({ folder, language: 'zh-CN' })
  const dialog = page.getByRole('dialog')
  async function review(prompt, outcome, ...keys) {
    await expect(heading).toHaveText(prompt)
    await expect(page.getByRole('status', { name: '加载结果' })).toContainText(outcome)
    await suggests('通过')
    await expect(button('重新运行')).toBeEnabled()
    await press(...keys, 'Enter')
  }

  await page.getByRole('navigation').getByRole('button', { name: '走查' }).click()
  await button('信任文件夹并开始').click()
  await expect(terminal).toContainText('Do you want to proceed?')
  await expect(page.locator('.xterm-focus')).toBeVisible()
  // Claude Code ignores an answer that comes at once.
  await expect(async () => {
    if ((await terminal.textContent()).includes('Do you want to proceed?')) await press('1')
    await expect(terminal).toContainText('壹万陆仟', { timeout: 3000 })
  }).toPass()
  await review(invoice, '技能已加载', '5')
  await review(dollars, '技能未加载')
  await expect(heading).toHaveText('2 个用例中 2 个通过')
  await button('可以发布了吗？').click()
  await button('在沙箱外运行测试').click()
  await expect(heading).toHaveText('可以发布')

  await button('签核').click()
  await dialog.getByRole('textbox', { name: '你的姓名' }).fill('王芳')
  await dialog.getByRole('textbox', { name: '备注' }).fill('金额核对无误')
  await button('确认签核').click()
  await expect(page.getByRole('group', { name: '签核' })).toContainText('王芳 已签核 1.0.0')

  async function exported(format) {
    await button('导出').click()
    const text = await download(async () => {
      await button(new RegExp(`^${format}`)).click()
      await expect(dialog).toBeHidden()
    })
    if (PICTURES) copyFileSync(join(sandbox.root, 'record'), join(PICTURES, `record.${format.toLowerCase()}`))
    return text
  }
  const html = await exported('HTML')
  expect(html).toContain('<html lang="zh-CN"')
  const text = (await page.evaluate(readTexts, html)).join('\n')
  for (const part of ['发布记录', '可以发布', '金额核对无误', '误触发率', '技能已加载', '技能未加载', invoice, dollars])
    expect(text).toContain(part)
  expect(text).toMatch(/王芳 于 \d{4} 年 \d+ 月 \d+ 日.*签核了版本 1\.0\.0/)
  expect(text).toContain('人民币壹万陆仟肆佰零玖元零贰分')
  const pdf = await exported('PDF')
  expect(pdf).toMatch(/^%PDF-[^]*\/Type \/Page\b/)
  // Its title is in UTF-16.
  expect(pdf).toContain(Buffer.from('发布记录', 'utf16le').swap16().toString('hex').toUpperCase())
})

const [TIDE, CAUSEWAY, MOON] = ['明天几点退潮？', '下午四点能走堤道吗？', '月亮为什么有圆缺？']
const SKILL = `---\nname: '1024'\ndescription: 查询港口的潮汐时间。\nmetadata:\n  version: 1.0.0\n---\n运行 \`scripts/1.mjs\`。\n`
const FILES = {
  'SKILL.md': SKILL,
  'scripts/1.mjs': 'console.log(JSON.stringify({ 低潮: "16:05" }))\n',
  'tests/scripts.yaml': `cases:\n  - { name: 低潮, script: scripts/1.mjs, expected: { stdout: '16:05' } }\n  - { name: 高潮, script: scripts/1.mjs, expected: { stdout: '10:42' } }\n`,
  'cases.yaml': JSON.stringify([
    { id: '1', prompt: TIDE, should_trigger: true, expected: { contains: ['低潮'] } },
    { id: '2', prompt: CAUSEWAY, should_trigger: true },
    { id: '3', prompt: MOON, should_trigger: false },
  ]),
  'manual_cases.md': `## 不应触发\n- [ ] ${MOON}\n`,
  'evals/1.json': JSON.stringify([{ 甲: '今天潮差多大？', 乙: '明天风浪大不大？' }]),
}
const SCRIPTS = Object.entries({
  'Draft test cases': [{ say: JSON.stringify([{ kind: 'positive', prompt: '周六能赶海吗？', expected: '给出时间' }]) }],
  'Score the output': [{ say: JSON.stringify({ scores: [{ criterion: 'Overall', score: 4 }], reason: '时间明确。' }) }],
  [TIDE]: ({ listed }) => [...(listed.includes('1024') ? [{ skill: '1024' }] : []), { say: '低潮在 16:05。' }],
  '？': [{ say: '我不清楚。' }],
}).map(([prompt, steps]) => ({ prompt, steps }))

/** A code's text, with anything in the place of its values. */
function label(code) {
  let text = spoken.catalogue[code].replace(/[.?*+()[\]$^|]/g, '\\$&')
  while (text.includes('{')) text = text.replace(/\{[^{}]*\}/g, '.*')
  return new RegExp(`^${text}`)
}

function tourOf(app) {
  const { page, press } = app
  const dialog = page.getByRole('dialog')
  const find = (role, code, within = page) => within.getByRole(role, { name: label(code) }).first()
  const click = (code, within) => find('button', code, within).click()
  const strays = new Map()
  let stops = 0
  const note = (name, texts) => straysAmong(texts).forEach((text) => strays.has(text) || strays.set(text, name))
  async function look(name, shown) {
    if (shown) await expect(typeof shown === 'string' ? page.getByText(label(shown)).first() : shown).toBeVisible()
    note(name, await page.evaluate(readTexts))
    if (PICTURES) await page.screenshot({ path: join(PICTURES, `${String(++stops).padStart(2, 0)}-${name}.png`) })
  }
  async function close() {
    await press('Escape')
    await expect(dialog).toBeHidden()
  }
  return {
    ...{ dialog, find, click, look, close, note, strays },
    go: (screen) => click(`screen.${screen}`, page.getByRole('navigation').first()),
    /** Opens a dialog by its button, reads it and closes it. */
    async peek(name, code, shown = dialog) {
      await click(code)
      await look(name, shown)
      await close()
    },
    async menu(name, trigger) {
      await trigger.click()
      await look(name, page.getByRole('menu'))
      await press('Escape')
    },
  }
}

test('no screen, dialog, menu or record has English from outside the catalogue', async ({ sandbox, launch }) => {
  test.slow()
  const language = PICTURES ? 'zh-CN' : 'en-XA'
  await speak(language)
  sandbox.model.scripts.push(...SCRIPTS, ...EXAMPLE_SCRIPTS)
  const folder = sandbox.writeSkill('海洋/1024', FILES)
  sandbox.writeSkill('海洋/2048', {
    'SKILL.md': '---\nname: 2048\n---\n参见 [港口](references/1.md)。\n',
    '.env': '1=2',
  })
  const app = await launch({ language })
  const { page, button, heading, press, electron, download } = app
  const { dialog, find, click, look, close, note, strays, go, peek, menu } = tourOf(app)
  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1100, 700))

  await test.step('first screen', async () => {
    await look('home', find('button', 'self-test-screen.try'))
    await peek('language', 'app-language.title')
    await click('self-test-screen.try')
    await look('self-test', dialog)
    await click('self-test-screen.send')
    await look('self-test-result', 'self-test.passed')
    await close()
  })

  await test.step('library and checks', async () => {
    await page.getByLabel(label('home.path')).fill(join(sandbox.root, 'skills', '海洋'))
    await press('Enter')
    await look('library', 'library-screen.checked')
    await press('ArrowDown', 's')
    await look('library-sampling', dialog)
    await close()
    await press('w')
    await look('library-walkthrough', dialog)
    await close()
    await click('board.tab.routing')
    await look('routing', page.locator('.library .primary'))
    await click('board.tab.skills')
    await page.getByRole('row', { name: /^2048/ }).getByRole('cell').first().click()
    await look('checks', find('list', 'checks-screen.findings'))
    await click('shell.library')
    await button('1024').click()
    await menu('skill-menu', page.locator('.skill-name'))
    await page.getByTitle(label('shell.tester.hint')).click()
    await dialog.getByRole('textbox').fill('王芳')
    await look('tester')
    await press('Enter')
  })

  await test.step('scripts', async () => {
    await go('scripts')
    await look('scripts-untrusted', 'scripts-screen.trust')
    await click('scripts-screen.trust-folder')
    await click('scripts-screen.run-without-sandbox')
    await look('scripts', find('region', 'scripts-screen.failed'))
    await peek('script-case', 'scripts-screen.edit')
    await click('scripts-screen.try.run')
    await find('button', 'scripts-screen.save-case').scrollIntoViewIfNeeded()
    await look('script-trial')
  })

  await test.step('cases', async () => {
    await go('cases')
    await look('cases', 'cases-screen.form.expected')
    await click('workspaces.form.add')
    await look('case-workspace', 'workspaces.form.about')
    await menu('cases-export-menu', find('button', 'cases-screen.export'))
    await click('cases-screen.paste')
    await dialog.getByRole('textbox').first().fill(`今天几点涨潮？\n${TIDE}`)
    await look('paste-cases', 'cases-screen.paste.known')
    await close()
    await click('cases-screen.draft')
    await look('draft-cases', dialog)
    await dialog.locator('.primary').click()
    await look('drafted-cases', 'cases-screen.draft.discard')
    await close()
    await peek('choose-fields', 'cases-screen.fields.open')
    await page.getByText(MOON).first().click()
    await peek('delete-copies', 'common.delete')
  })

  await test.step('walkthrough', async () => {
    await go('walkthrough')
    await look('walkthrough-form', 'walk.start')
    await click('walk.start')
    for (const [index, prompt] of [TIDE, CAUSEWAY, MOON].entries()) {
      await expect(heading).toHaveText(prompt)
      await expect(find('group', 'walk.verdict').getByRole('button', { pressed: true })).toBeVisible()
      await expect(find('button', 'common.run-again')).toBeEnabled()
      await look(`walkthrough-case-${index + 1}`)
      await press(...(index === 0 ? ['4'] : []), 'Enter')
    }
    await look('walkthrough-summary', 'walk.ready')
    await menu('run-menu', page.getByRole('banner').getByRole('button', { name: /^Claude Code/ }))
    await peek('try-a-prompt', 'walk.try')
  })

  await test.step('sampling', async () => {
    await go('sampling')
    await page.getByLabel(label('sampling-screen.samples')).fill('1')
    await find('checkbox', 'sampling-screen.with-baseline').check()
    await look('sampling-form')
    await click('sampling-screen.start')
    await look('sampling', find('button', 'sampling-screen.new'))
    await page.getByRole('row').getByRole('button', { name: 'Claude Code' }).first().click()
    await look('sample', dialog.locator('.reply'))
    await close()
  })

  await test.step('gallery', async () => {
    await go('gallery')
    await page.getByRole('combobox', { name: label('common.case') }).selectOption('1')
    await expect(page.locator('.exhibit .reply').first()).toContainText('低潮')
    await press('5')
    await peek('gallery-sample', 'gallery-screen.sample.options')
    await click('gallery-screen.ask.button')
    await look('gallery-ask', dialog)
    await click('gallery-screen.ask.start', dialog)
    await look('gallery', page.getByText('时间明确。').first())
    await click('gallery-screen.blind.button')
    await look('blind-start', dialog)
    await click('gallery-screen.blind.start')
    await look('blind-pair', dialog.locator('.reply').nth(1))
    await press('1')
    await look('blind-result', find('region', 'gallery-screen.blind.result'))
    await close()
  })

  await test.step('overview', async () => {
    await go('overview')
    await look('overview', 'gate.not-ready')
    await peek('evidence', 'overview.step.evidence', dialog.locator('.xterm, .reply').first())
    await click('overview.try-description-more')
    await look('try-description', dialog)
    await click('improve.open', dialog)
    await look('improve-description', 'improve.rounds')
    await close()
    await peek('pack', 'pack.button', dialog.locator('.primary'))
    await click('overview.configurations.choose')
    await look('configurations', dialog)
    await close()
    await click('overview.sign-off')
    for (const field of await dialog.getByRole('textbox').all()) await field.fill('王芳')
    await look('sign-off')
    await dialog.locator('.primary').click()
    await look('overview-signed', find('group', 'overview.sign-off-group'))
    await click('common.export')
    await look('export', dialog)
    note('record', await page.evaluate(readTexts, await download(() => click('format.html'))))
    appendFileSync(join(folder, 'SKILL.md'), '注明时区。\n')
    await peek('changes', 'overview.step.change', dialog.getByText('注明时区。'))
  })

  await test.step('history', async () => {
    await go('history')
    await look('history', find('list', 'history.runs'))
    await click('history.tick-all')
    await peek('delete-runs', 'history.delete.button', 'history.delete.about')
    await click('history.compare.button')
    await look('comparison', 'history.compare.scope')
    await click('common.back')
    await page.getByRole('searchbox').fill('低潮')
    await look('search', page.getByText(label('history.search.excerpt')).first())
  })

  await test.step('palette and menus', async () => {
    await press('ControlOrMeta+k')
    await look('palette', page.getByRole('option').first())
    await close()
    await press('?')
    await look('shortcuts', 'keys.everywhere')
    await close()
    const menus = await electron.evaluate(({ Menu }) => {
      const labelsOf = (menu) => menu?.items.flatMap(({ label, submenu }) => [label, ...labelsOf(submenu)]) ?? []
      return labelsOf(Menu.getApplicationMenu())
    })
    expect(menus).toContain(spoken.catalogue['menu.import'])
    note('native menu', menus)
  })

  await test.step('manual agent', async () => {
    await go('walkthrough')
    await press('ControlOrMeta+k')
    await find('option', 'palette.new-walkthrough').click()
    await find('radio', 'agent-name.custom').check()
    await look('custom-agent-form')
    await find('radio', 'agent-name.manual').check()
    await click('walk.start')
    await look('manual-agent', 'pane.manual.about')
  })

  if (PICTURES) return
  expect([...strays].map(([text, stop]) => `${stop}: ${text}`)).toEqual([])

  // The search itself works.
  await heading.evaluate((element) =>
    element.insertAdjacentHTML(
      'afterend',
      '<p title="Score">Run it<i>walk.try</i><input placeholder="[object Object]">',
    ),
  )
  await look('planted')
  expect([...strays.keys()]).toEqual(['Run it', 'Score', 'walk.try', '[object Object]'])
})
