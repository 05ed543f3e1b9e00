import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import { writeFiles } from '../support/sandbox.js'
import { zipOf } from '../support/zips.js'
import { expect, SKILL, test } from './fixtures.js'

test.use({ sandboxOptions: { agents: [] } })

test('a zip opens as a copy, whose fix is kept and packed', async ({ sandbox, launch, isDesktop }) => {
  const bytes = zipOf([
    ['tides/SKILL.md', `\ufeff${SKILL}`],
    ['tides/scripts/tides.js', 'console.log("10:42")'],
    ['tides/cases.yaml', '- prompt: Low water?'],
  ])
  const zip = join(writeFiles(sandbox.root, { 'tides.zip': bytes }), 'tides.zip')
  const app = await launch({ folder: zip })
  const { page, button, electron } = app
  const goTo = (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click()
  const notice = page.getByRole('complementary', { name: 'Opened from a zip' })
  await expect(notice).toContainText('This is a copy of tides.zip.')
  await goTo('Checks')
  await button('Drop the BOM').click()
  await expect(page.getByRole('list', { name: 'Findings' })).not.toContainText('byte-order mark')

  await goTo('Overview')
  await expect(button('Pack…')).toBeVisible()
  await button('Pack…').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('combobox').selectOption('claude-ai')
  await expect(dialog).toContainText(/cannot be packed.*claude\.ai.*version/)
  await expect(button('Save zip')).toBeDisabled()
  await dialog.getByRole('combobox').selectOption('')
  await expect(dialog).toContainText(/2 files.*1 left out.*is not signed off/s)
  await app.expectAccessible()
  const out = join(sandbox.root, 'new.zip')
  // The system's own dialogs cannot be driven, so each is given its answer.
  await electron?.evaluate(
    ({ dialog }, [filePath, zip]) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath })
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [zip] })
    },
    [out, zip],
  )
  const download = !isDesktop && page.waitForEvent('download').then((file) => file.saveAs(out))
  await button('Save zip').click()
  await Promise.all([download, expect(dialog).toBeHidden()])
  expect(Buffer.from(unzipSync(readFileSync(out))['tides/SKILL.md']).toString()).toBe(SKILL)
  expect(readFileSync(zip)).toEqual(bytes)

  await button('tides').click()
  await page.getByRole('menuitem', { name: 'Open another skill' }).click()
  await expect(notice).toBeHidden()
  if (isDesktop) await button('Choose a zip…').click()
  else
    await page
      .getByRole('textbox', { name: 'Path of a skill folder' })
      .fill(zip)
      .then(() => app.press('Enter'))
  await goTo('Checks')
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('byte-order mark')
  await button('Open the copy that you edited').click()
  await expect(button('Open the copy that you edited')).toBeHidden()
})
