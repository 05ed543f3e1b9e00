import { expect, FILES, test } from './fixtures.js'

test.use({ sandboxOptions: { agents: [] } })

const CASES = 'cases:\n  - prompt: High tide?\n    expect: trigger\n  - prompt: Low water?\n    expect: trigger\n'

async function startWalkthrough(sandbox, launch, options) {
  const app = await launch({ folder: sandbox.writeSkill('tides', { ...FILES, 'evals/cases.yaml': CASES }), ...options })
  await app.button('Start walkthrough').click()
  await expect(app.heading).toHaveText('High tide?')
  return app
}

const menusOf = ({ electron }) =>
  electron.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items.map(({ label }) => label))

test('the language changes without losing anything, and is kept', async ({ sandbox, launch, isDesktop }) => {
  const app = await startWalkthrough(sandbox, launch)
  const { page } = app
  await app.note.fill('half a no')
  const note = await app.note.elementHandle()
  await app.button('Language').click()
  await app.button('简体中文').click()
  await expect(app.button('保存并继续')).toBeVisible()
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN')
  expect(await note.evaluate(({ isConnected, value }) => [isConnected, value])).toEqual([true, 'half a no'])
  if (isDesktop) await expect.poll(() => menusOf(app)).toContain('文件')
  await app.press('ControlOrMeta+k')
  await page.getByRole('combobox').fill('go to history')
  await expect(page.getByRole('option')).toHaveText(['历史'])
  await app.close()

  const next = await launch({ language: null })
  await expect(next.button('保存并继续')).toBeVisible()
  await next.press('ControlOrMeta+k')
  await next.page.getByRole('combobox').fill('english')
  await next.press('Enter')
  await expect(next.button('Save and next')).toBeVisible()
})

test('a language that is given at launch gives way to a choice in the app', async ({ launch, isDesktop }) => {
  const { button } = await launch(isDesktop ? { args: ['--lang', 'zh-CN'] } : { language: 'zh-CN' })
  await button('语言').click()
  await button(/跟随系统/).click()
  await expect(button('Language')).toBeVisible()
})

test('it follows the system, and loads only that catalogue', async ({ launch }) => {
  const { page, button } = await launch({ language: null, locale: 'zh-CN', env: { LANGUAGE: 'zh_CN' } })
  await expect(button('语言')).toBeVisible()
  const english = await page.locator('meta[name=catalogue-en]').getAttribute('content')
  const chinese = await page.locator('link[rel=modulepreload][href*=zh-CN]').getAttribute('href')
  const requested = []
  page.on('request', (request) => requested.push(`.${new URL(request.url()).pathname}`))
  await page.reload()
  await expect(page.getByRole('heading', { name: '本机的智能体' })).toBeVisible()
  expect(requested.filter((path) => [english, chinese].includes(path))).toEqual([chinese])
})

test('a key that picks an input-method candidate does nothing else', async ({ sandbox, launch }) => {
  const app = await startWalkthrough(sandbox, launch)
  const { page } = app
  const input = await page.context().newCDPSession(page)
  const compose = (text) => input.send('Input.imeSetComposition', { text, selectionStart: 0, selectionEnd: 0 })
  const taken = (key, code, text) =>
    input.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code, text, windowsVirtualKeyCode: 229 })

  await app.press('t')
  const prompt = page.getByRole('textbox', { name: 'Prompt' })
  await prompt.fill('明天')
  await compose('tuichao')
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Escape', windowsVirtualKeyCode: 27 })
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 })
  await input.send('Input.insertText', { text: '退潮' })
  // As Safari sends it, after the composition has ended.
  await taken('Enter', 'Enter', '\r')
  await expect(prompt).toHaveValue('明天退潮')
  await app.press('Escape')

  await page.getByTitle('The name on your reviews').click()
  const name = page.getByRole('textbox', { name: 'Your name' })
  await name.fill('王')
  await taken('Enter', 'Enter', '\r')
  await compose('fang')
  await input.send('Input.insertText', { text: '芳' })
  await app.press('Enter')
  await expect(page.getByTitle('The name on your reviews')).toHaveText('王芳')
  await expect(name).toBeHidden()

  await taken('Process', 'Digit5')
  await taken('Process', 'KeyF')
  await app.suggests('Fail')
  await expect(app.button('5 Excellent')).toHaveAttribute('aria-pressed', 'false')
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: '？', code: 'Slash' })
  await expect(page.getByRole('heading', { name: 'Shortcuts' })).toBeVisible()
})
