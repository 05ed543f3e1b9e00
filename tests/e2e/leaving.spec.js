import Database from 'better-sqlite3'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, FILES, test } from './fixtures.js'

const NOTE = '潮高的单位漏了'

async function walkByHand(sandbox, launch) {
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'manual_cases.md': '## Should trigger\n- Low water?\n- High water?',
  })
  const app = await launch({ folder })
  await app.page.getByRole('radio', { name: /Manual/ }).check()
  await app.button(/^Start/).click()
  await expect(app.heading).toHaveText('Low water?')
  await expect(app.button('Run again')).toBeEnabled()
  await app.press('l')
  await app.suggests('Pass')
  return { app, folder, db: new Database(join(sandbox.data, 'skillwalk.db')) }
}

/** Answers the next questions with `answers`, true being to leave. Returns the function that counts them. */
async function answering({ page, electron }, answers) {
  let asked = 0
  // Electron answers the page's own question itself.
  page.on('dialog', (dialog) => electron || (answers[asked++] ? dialog.accept() : dialog.dismiss()))
  await electron?.evaluate(({ dialog }, all) => {
    globalThis.asked = 0
    dialog.showMessageBox = async () => ({ response: Number(all[globalThis.asked++]) })
  }, answers)
  return () => electron?.evaluate(() => globalThis.asked) ?? asked
}

test('leaving with a review that could not be saved asks first', async ({ sandbox, launch }) => {
  const { app, db } = await walkByHand(sandbox, launch)
  const { page, electron, note } = app
  // Only reviews are refused, so that even a note which fits hides no loss. storage.spec.js fills a real disk.
  db.exec(`CREATE TRIGGER refuse BEFORE INSERT ON reviews BEGIN SELECT RAISE(ABORT, 'No room'); END`).close()
  await note.fill(NOTE)
  await note.press('Control+Enter')
  await expect(page.getByText('This review was not saved.')).toBeVisible()

  const reload = () => page.evaluate(() => void setTimeout(() => location.reload()))
  const close = () =>
    electron?.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()) ??
    page.close({ runBeforeUnload: true })
  const ways = [reload, close, ...(electron ? [() => electron.evaluate(({ app }) => app.quit())] : [])]
  const asked = await answering(app, [...ways.map(() => false), true])
  for (const [index, leave] of ways.entries()) {
    await leave()
    await expect.poll(asked).toBe(index + 1)
    // A locator would wait for the reload, since Electron does not tell Playwright that it was given up.
    const shown = await page.evaluate(() => [document.body.textContent, document.querySelector('#note').value])
    expect(shown).toEqual([expect.stringContaining('This review was not saved.'), NOTE])
  }
  await Promise.all([page.waitForEvent('load'), reload()])
  await expect(app.heading).toHaveText('Low water?')
  await expect(page.getByText('This review was not saved.')).toBeHidden()
})

test('a note that is still on its way when the tester quits is kept', async ({ sandbox, launch, isDesktop }) => {
  const { app, db, folder } = await walkByHand(sandbox, launch)
  const asked = await answering(app, [true])
  db.exec('BEGIN IMMEDIATE')
  await app.note.pressSequentially(NOTE)
  await expect(app.page.getByText('Not saved yet')).toBeVisible()
  const left = isDesktop ? once(app.electron.process(), 'exit') : app.page.waitForEvent('close')
  await Promise.all([
    app.page.waitForEvent('dialog'),
    app.electron?.evaluate(({ app }) => app.quit()) ?? app.page.close({ runBeforeUnload: true }),
  ])
  if (isDesktop) expect(await asked()).toBe(0)
  db.close()
  await left
  await app.close()
  await expect((await launch({ folder })).note).toHaveValue(NOTE)
})
