// `npm run pictures` makes every picture in docs/. It follows the tutorial in each language, so a step here that
// stops working is a step that the tutorial has to change.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import bundled from 'playwright-core/lib/utilsBundle'
import { expect, test } from '../tests/e2e/fixtures.js'
import { ROOT } from '../tests/support/sandbox.js'
import { DEMO_SANDBOX, DEMOS } from './demo.js'

test.use({ sandboxOptions: DEMO_SANDBOX })

/** A case is [the start of its prompt, whether the agent asks for permission, the verdict, ...the keys to press]. */
const TUTORIALS = {
  en: {
    folder: 'docs',
    cases: [
      ['Next low water', true, 'pass', '5'],
      ['明天几点退潮', true, 'pass', '4'],
      ['Is the causeway', false, 'fail'],
      ['When can I launch', true, 'pass', 'a', '4'],
      ['Slack water', true, 'pass', '4'],
      ['Why does the moon', false, 'pass'],
      ['Is Tide a good', false, 'pass'],
      ['Write a poem', false, 'fail'],
      ['Tides for 31', true, 'pass', 'a', '4'],
      ['Tides for the next', true, 'pass', 'a', '4'],
      ['Low water at St.', true, 'pass', 'a', '4'],
    ],
    ...{ checks: 'Checks', walkthrough: 'Walkthrough', start: 'Trust folder and start', finished: 'Turn finished' },
    ...{ pass: 'Pass', fail: 'Fail', again: 'Run again', isItReady: 'Is it ready?', blockers: 'Blockers' },
    ...{ runTests: 'Run the tests without a sandbox', notReady: 'Not ready to release', signOff: 'Sign off' },
    ...{ name: 'Your name', why: 'Why this should not stop the release', sign: 'Sign with 2 waivers' },
    ...{ ready: 'Ready to release, with 2 waivers', export: 'Export', signature: 'The name on your reviews' },
    ...{ tester: 'Sam', note: 'It did not use the tide table', reason: 'Known problem, to be fixed in 1.3' },
  },
  'zh-CN': {
    folder: 'docs/zh-CN',
    cases: [
      ['支票上', true, 'pass', '5'],
      ['合同金额', true, 'pass', '4'],
      ['报销单上', false, 'fail'],
      ['发票金额', true, 'pass', '4'],
      ['100 美元', false, 'pass'],
      ['把 hello world', false, 'fail'],
      ['1680 加 32', false, 'pass'],
      ['把 2026 年', false, 'pass'],
      ['12.345', true, 'pass', 'a', '4'],
      ['-50', true, 'pass', 'a', '4'],
    ],
    ...{ checks: '检查', walkthrough: '走查', start: '信任文件夹并开始', finished: '本轮结束' },
    ...{ pass: '通过', fail: '不通过', again: '重新运行', isItReady: '可以发布了吗？', blockers: '阻塞项' },
    ...{ runTests: '在沙箱外运行测试', notReady: '尚不能发布', signOff: '签核' },
    ...{ name: '你的姓名', why: '为什么它不影响发布', sign: '签核并豁免 2 项' },
    ...{ ready: '可以发布，有 2 项豁免', export: '导出', signature: '评审上的署名' },
    ...{ tester: '王芳', note: '没有用技能，大写也写错了', reason: '已知问题，1.1 版修复' },
  },
}

/** The same pixels in a file that is a quarter smaller: flat colours compress best with no filter. */
const compact = (png) =>
  bundled.PNG.sync.write(bundled.PNG.sync.read(png), { colorType: 2, filterType: 0, deflateStrategy: 0 })

/** Opens an example as `npm run demo` does. */
async function openDemo({ sandbox, launch }, example, language = 'en') {
  const env = { SKILLWALK_LABEL: DEMOS[language].label }
  const app = await launch({ folder: sandbox.copyExample(example), language, env })
  const { page } = app
  page.setDefaultTimeout(60_000)
  await page.setViewportSize({ width: 1280, height: 800 })
  const { signature, tester } = TUTORIALS[language]
  await page.getByTitle(signature).click()
  await page.getByRole('dialog').getByRole('textbox').fill(tester)
  await app.press('Enter')
  await expect(page.getByTitle(signature)).toHaveText(tester)
  return {
    ...app,
    go: (name) => page.getByRole('navigation').getByRole('button', { name }).first().click(),
    async picture(name) {
      await page.mouse.move(0, 0)
      await expect(page.locator('.notice')).toHaveCount(0)
      // The terminal draws a moment after the evidence does.
      await page.waitForTimeout(800)
      const path = join(ROOT, TUTORIALS[language].folder, `${name}.png`)
      writeFileSync(path, compact(await page.screenshot({ scale: 'css', animations: 'disabled' })))
    },
  }
}

for (const [language, words] of Object.entries(TUTORIALS)) {
  test(`the tutorial in ${language}`, async ({ sandbox, launch }) => {
    const app = await openDemo({ sandbox, launch }, DEMOS[language].example, language)
    const { page, button, heading, terminal, press, suggests, go, picture } = app
    await go(words.checks)
    await go(words.walkthrough)
    await expect(page.getByRole('radio', { name: /Claude Code/ })).toBeChecked()
    const agents = page.locator('.agent-grid').getByRole('radio')
    await expect(agents).toHaveCount(DEMO_SANDBOX.agents.length)
    await expect(agents.last()).toBeInViewport()
    await expect(page.getByRole('group', { name: 'Claude Code' })).toContainText(/\d+\.\d+/)
    await picture('start')
    await button(words.start).click()

    for (const [index, [prompt, asks, verdict, ...keys]] of words.cases.entries()) {
      await expect(heading).toContainText(prompt)
      if (asks) {
        await expect(terminal).toContainText('Do you want to proceed?')
        await expect(page.locator('.xterm textarea')).toBeFocused()
        await press('Enter')
      }
      await expect(page.getByText(words.finished)).toBeVisible()
      await expect(button(words.again)).toBeEnabled()
      await press(...keys)
      await suggests(words[verdict])
      if (index === 2) {
        await press('n')
        await page.keyboard.insertText(words.note)
        await press('Escape')
        await picture('failure')
      }
      if (index === 3) await picture('walkthrough')
      await press('Enter')
    }

    await button(words.isItReady).click()
    await expect(heading).toHaveText(words.notReady)
    // Where there is no sandbox, script tests do not start by themselves.
    if (await button(words.runTests).isVisible()) await button(words.runTests).click()
    await expect(page.getByRole('list', { name: words.blockers }).getByRole('listitem')).toHaveCount(2)
    await picture('overview')

    await button(words.signOff).click()
    await page.getByRole('textbox', { name: words.name }).fill(words.tester)
    for (const reason of await page.getByPlaceholder(words.why).all()) await reason.fill(words.reason)
    await picture('sign-off')
    await button(words.sign).click()
    await expect(heading).toHaveText(words.ready)

    await button(words.export).first().click()
    const record = await app.download(() => button(/^HTML/).click())
    for (const text of [words.ready, words.tester, words.reason, words.note]) expect(record).toContain(text)
  })
}

test('cases and sampling', async ({ sandbox, launch }) => {
  const { page, button, heading, go, picture } = await openDemo({ sandbox, launch }, 'tide-table')
  await go('Cases')
  await page.getByText('When can I launch a kayak').first().click()
  await picture('cases')
  await go('Sampling')
  await page.getByRole('checkbox', { name: /Codex/ }).check()
  await page.getByLabel('Samples', { exact: true }).fill('2')
  await button(/^Trust folder and start/).click()
  await expect(heading).toContainText(/\d+ passed/, { timeout: 480_000 })
  await expect(button('New sampling…')).toBeVisible({ timeout: 480_000 })
  await picture('sampling')
})

test('gallery', async ({ sandbox, launch }) => {
  const { page, button, press, go, picture } = await openDemo({ sandbox, launch }, 'storyboard')
  await go('Gallery')
  await button('Sample 5 times').first().click()
  await button(/^Trust/).click()
  await expect(page.getByRole('article').getByText('not scored')).toHaveCount(5, { timeout: 180_000 })
  await press(...'445454223')
  await picture('gallery')
})
