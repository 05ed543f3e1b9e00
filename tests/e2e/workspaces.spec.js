import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { expect, FILES, test } from './fixtures.js'

test.use({ sandboxOptions: { confines: true } })

test('a workspace is written in the case editor, and its set-up command can be cancelled', async ({
  sandbox,
  launch,
}) => {
  const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': '- prompt: Commit it.\n' })
  const { page, button, outcome, expectAccessible } = await launch({ folder })
  const goTo = (name) => page.getByRole('navigation').getByRole('button', { name }).first().click()
  const box = (name) => page.getByRole('textbox', { name, exact: true })
  await goTo(/^Cases/)
  await button(/^Add a git repository/).click()
  await page.getByRole('combobox', { name: 'Git repository' }).selectOption('Yes')
  await button('Add a commit').click()
  await box('Commit message').fill('Add a')
  await button('Add a file').first().click()
  await box('File path').fill('a.txt')
  await box('File content').fill('one')
  await box('Branches pushed to origin').pressSequentially('main ')
  await box('Set-up command').fill('sleep 100')
  await expectAccessible()
  await button('Save').click()
  const git = { commits: [{ message: 'Add a', files: { 'a.txt': 'one' } }], origin: ['main'] }
  await expect
    .poll(() => parse(readFileSync(join(folder, 'cases.yaml'), 'utf8'))[0].workspace)
    .toEqual({ git, setup: 'sleep 100' })

  await goTo(/^Walkthrough/)
  await button('Trust folder and start').click()
  await expect(page.getByRole('region', { name: 'Agent' })).toContainText('The set-up command is running.', {
    timeout: 40_000,
  })
  await button('Cancel').click()
  await expect(outcome).toContainText('Not measured')
  await expect.poll(() => sandbox.agentProcesses()).toEqual([])
})
