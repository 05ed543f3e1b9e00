import { expect, FILES, test } from './fixtures.js'

test('the palette leads from the first screen to a review, with no mouse', async ({ launch }) => {
  const { page, press, button, heading, note, expectAccessible } = await launch()
  async function command(words, label) {
    await press('ControlOrMeta+k')
    await page.getByRole('combobox', { name: 'Commands' }).fill(words)
    await expect(page.getByRole('option', { selected: true })).toContainText(label)
    await press('Enter')
    await expect(page.getByRole('combobox', { name: 'Commands' })).toBeHidden()
  }
  await expect(heading).toHaveText('Skillwalk')
  await command('tide', 'tide-table')
  await page.getByRole('radio', { name: 'Manual' }).press('Space')
  await press('Enter')
  await expect(page.getByText('Say what happened')).toBeVisible()
  await command('退潮', '明天几点退潮？')
  await expect(heading).toHaveText('明天几点退潮？')
  await expect(button('Run this case')).toBeEnabled()
  await press('Enter')
  await expect(button('Run again')).toBeEnabled()
  await press('l')
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText('Skill loaded')
  await command('write note', 'Write a note')
  await expect(note).toBeFocused()
  await page.keyboard.type('ok')
  await command('screen pass', 'Pass')
  await command('save next', 'Save, and send')
  await expect(page.getByText(/^1 of \d+ reviewed/)).toBeVisible()
  await command('history', 'History')
  await expect(heading).toHaveText('History')

  await press('ControlOrMeta+k')
  await expect(page.getByRole('option', { name: 'Overview' })).toBeVisible()
  // It offers only what this screen can do.
  await expect(page.getByRole('option', { name: 'Skip' })).toBeHidden()
  await expectAccessible()
  await press('Escape', '?')
  await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Compare blind')
  await expectAccessible()
})

test('in a small window no screen spills over', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'SKILL.md': FILES['SKILL.md'].replace('tides', 'a-skill-with-a-name-that-is-rather-long'),
    'manual_cases.md': '## Should trigger\n- Low water?',
  })
  const { page, electron, button, at } = await launch({ folder })
  if (electron)
    await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1100, 700))
  else await page.setViewportSize({ width: 1100, height: 700 })
  await button('Trust folder and start').click()
  await at('Low water?', 'did not load')
  const isCut = (text) => text.scrollWidth > text.clientWidth
  expect(await page.getByText('Turn finished').evaluate(isCut)).toBe(false)
  for (const tab of await page.getByRole('navigation', { name: 'Screens' }).getByRole('button').all()) {
    await tab.click()
    await expect(page.getByRole('main')).toContainText(/\w/)
    const spilt = () =>
      page
        .locator('.top-bar, .status-bar, main, .page, .agent-pane > header, .case-pane')
        .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className))
    await expect.poll(spilt, await tab.textContent()).toEqual([])
  }
})
