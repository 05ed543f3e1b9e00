import Database from 'better-sqlite3'
import { join } from 'node:path'
import { expect, FILES, test } from '../fixtures.js'

test.use({ sandboxOptions: { agents: [] } })

const CASES = { 'manual_cases.md': '## Should trigger\n- Low water?' }

/** Keeps a starting engine silent, as an upgrade of a large database does. Returns the function that lets it go on. */
function holdDatabase({ data }) {
  const db = new Database(join(data, 'skillwalk.db'))
  db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE')
  return () => db.close()
}

test('Home can be used while the engine is silent, and says what it is waiting for', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', FILES)
  const first = await launch()
  await expect(first.page.getByRole('heading', { name: 'Examples' })).toBeVisible()
  await first.close()

  const release = holdDatabase(sandbox)
  const { page, heading } = await launch()
  await expect(heading).toHaveText('Skillwalk')
  await expect(page.getByRole('progressbar')).toBeVisible()
  await page.getByRole('textbox', { name: 'Path of a skill folder' }).fill(folder)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('status')).toContainText(/Opening your history.*first start after an update.*opens next/)
  release()
  await expect(page).toHaveTitle('tides – Skillwalk')
})

test('Home is not shown before a skill that was named, or a walkthrough that resumes', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', { ...FILES, ...CASES })
  const first = await launch()
  await expect(first.page.getByRole('heading', { name: 'Examples' })).toBeVisible()
  await first.close()

  async function launchSilent(options) {
    const release = holdDatabase(sandbox)
    const app = await launch(options)
    await expect(app.page.getByRole('status')).toContainText('Opening your history')
    await expect(app.page.getByRole('progressbar')).toBeVisible()
    await expect(app.heading).toHaveCount(0)
    release()
    return app
  }
  const named = await launchSilent({ folder })
  await named.button('Start walkthrough').click()
  await named.at('Low water?', 'Waiting for your report')
  await named.kill()
  await expect((await launchSilent()).heading).toHaveText('Low water?')
})
