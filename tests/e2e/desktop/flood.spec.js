import Database from 'better-sqlite3'
import { join } from 'node:path'
import { startFlood } from '../../support/flood.js'
import { isFull } from '../../support/full.js'
import { expect, test } from '../fixtures.js'

const MEGABYTES = isFull ? 200 : 25

test(`an agent that prints ${MEGABYTES} MB leaves the review and the terminal working, and a bounded recording`, async ({
  sandbox,
  launch,
}) => {
  test.setTimeout(400_000)
  const { terminal, press, note, page, button, heading } = await startFlood(sandbox, launch, MEGABYTES)
  await press('Enter')
  await expect(terminal).toContainText('潮位')
  await note.pressSequentially('noisy')
  await expect(note).toHaveValue('noisy')
  await expect(terminal).toContainText('EBBED', { timeout: 300_000 })
  await press('F6')
  await page.keyboard.type('still here')
  await expect(terminal).toContainText('still here')
  await button('Skill did not load').click()
  await button('Fail').click()
  await button('Save and next').click()
  await expect(heading).toHaveText('0 of 1 case passed')

  const db = new Database(join(sandbox.data, 'skillwalk.db'), { readonly: true })
  const kept = db.prepare('SELECT sum(length(data)) FROM attempt_output').pluck().get()
  expect(Math.round(kept / 2 ** 20)).toBe(8)
})
