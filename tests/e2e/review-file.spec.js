import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { skillwalk } from '../support/cli.js'
import { writeFiles } from '../support/sandbox.js'
import { expect, FILES, test } from './fixtures.js'
import { screensOf } from './screens.js'

test.use({ sandboxOptions: { agents: [] } })

test('a sign-off is saved for CI by one button, and a damaged file blocks', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': '- prompt: Low water?' })
  writeFiles(join(folder, '..'), { '.git/HEAD': '', '.github/workflows/skills.yml': '' })
  const file = join(folder, 'skillwalk.reviews')
  const app = screensOf(await launch({ folder }))
  const { page, button, heading, go, dialog, blockers } = app
  const row = page.getByRole('group', { name: 'Reviews for CI' })
  await go('Overview')
  await button(/^Sign off/).click()
  await expect(row).toBeHidden()
  await dialog.getByRole('textbox', { name: /never been reviewed/ }).fill('Next week')
  await dialog.getByRole('button', { name: 'Sign with 1 waiver' }).click()
  await expect(row).toContainText('CI does not have these reviews.')
  expect(existsSync(file)).toBe(false)
  await app.expectAccessible()

  await button('Save for CI').click()
  await expect(row).toContainText('These results are saved for CI.')
  const ci = { env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'ci') } }
  expect(await skillwalk(ci, ['gate', folder, '--signed-off'])).toMatchObject({ status: 0 })

  writeFileSync(file, readFileSync(file, 'utf8').replace('Next week', 'Never'))
  await expect(blockers).toHaveText([/Line \d+ of skillwalk\.reviews is damaged/])
  await expect(heading).toHaveText('Not ready to release')
})
