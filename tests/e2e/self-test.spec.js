import { SELF_TEST_SCRIPTS } from '../support/example-scripts.js'
import { expect, FILES, test } from './fixtures.js'
import { screensOf } from './screens.js'

test.use({ sandboxOptions: { scripts: SELF_TEST_SCRIPTS } })

const OFFER = 'Try it with two prompts'

test('the first screen offers the self-test, which says what it sends, can be cancelled and reports each link', async ({
  sandbox,
  launch,
}) => {
  const { page, button, dialog, download, expectAccessible } = screensOf(await launch())
  const [status, links] = [dialog.getByRole('status'), dialog.getByRole('listitem')]
  const { scripts, requests } = sandbox.model
  await expect(button(OFFER)).toBeVisible()
  await button(OFFER).click()
  await expect(dialog).toContainText('two short prompts to Claude Code on your own login')
  expect(requests).toEqual([])

  scripts.unshift({ prompt: /./, steps: [{ hang: true }] })
  await button('Send two prompts').dblclick()
  await expect.poll(() => requests.filter(({ prompt }) => prompt).length).toBe(1)
  await button('Cancel').click()
  await expect(status).toHaveText('The self-test was cancelled, after 1 prompt.')
  expect(sandbox.agentProcesses()).toEqual([])

  scripts[0].steps = [{ status: 401 }]
  await button('Send them again').click()
  await expect(links).toContainText(['Found', 'Version', 'refused the key', 'not tried', 'not tried', 'not tried'])
  await expect(status).toContainText('failed')
  await expectAccessible()

  scripts.shift()
  await button('Send them again').click()
  await expect(status).toHaveText('Skillwalk can measure skills on Claude Code here.')
  await expect(links.getByRole('img', { name: 'passed' })).toHaveCount(6)
  const report = await download(() => button('Save a report…').click())
  expect(JSON.parse(report)).toMatchObject({ agent: 'claude', result: 'passed' })
  await button('Close').click()
  await expect(button('passed Self-test')).toBeVisible()
  await expect(button(OFFER)).toBeHidden()
  await expect(page.getByRole('heading', { name: 'Recent' })).toBeHidden()
})

test('it is beside the agent in each form, with that form’s model, and an offer that is declined stays away', async ({
  sandbox,
  launch,
}) => {
  const cases = JSON.stringify([{ prompt: 'Low tide?', should_trigger: true }])
  const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': cases })
  const { page, button, dialog, go, press } = screensOf(await launch({ folder }))
  await go('Walkthrough')
  await page.getByRole('textbox', { name: 'Model' }).fill('haiku')
  await button('Self-test').click()
  await expect(dialog.getByRole('textbox', { name: 'Model' })).toHaveValue('haiku')
  await press('Escape')
  await go('Sampling')
  await expect(button('Self-test')).toBeVisible()
  await button('No thanks').click()
  await expect(button(OFFER)).toBeHidden()

  await go('Cases')
  await button(/^Draft cases/).click()
  await expect(dialog.getByRole('radio', { name: /Claude Code/ })).toBeChecked()
  await expect(button(OFFER)).toBeHidden()
  await button('Self-test').click()
  await expect(dialog).toContainText('Self-test of Claude Code')
  await button('Close').click()
  await expect(dialog).toContainText('The agent reads SKILL.md')
  expect(sandbox.model.requests).toEqual([])
})
