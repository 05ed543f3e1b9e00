import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isFull } from '../support/full.js'
import { expect, FILES, SKILL, test } from './fixtures.js'

test.use({ sandboxOptions: { agents: [] } })

const WHAT =
  'Gives the times and heights of high and low water for every port on the coast, with sunrise, moonrise and slack water too.'
const WHEN = 'Use when the user asks about tides.'

test('what each agent keeps of a description shows as it is typed, and when it is saved', async ({
  sandbox,
  launch,
}) => {
  const folder = sandbox.writeSkill('tides', FILES)
  const app = await launch({ folder })
  const { page } = app
  await page.getByRole('navigation').getByText('Checks').click()
  const table = page.getByRole('region', { name: 'Which agents can load the skill' })
  const rowOf = (region, agent) =>
    region.getByRole('listitem').filter({ has: page.locator('strong', { hasText: agent }) })
  await expect(rowOf(table, 'Reasonix')).toContainText('Claude Code')

  await app.button('Try a description…').click()
  const field = page.getByRole('textbox', { name: 'New description' })
  const kept = page.getByRole('region', { name: 'What each agent keeps' })
  await expect(field).toBeFocused()
  await field.fill(WHAT)
  await field.pressSequentially(` ${WHEN}`)
  await expect(rowOf(kept, 'Reasonix').locator('del')).toHaveText(/ when the user asks about tides\.$/)
  await expect(rowOf(kept, 'Reasonix')).toContainText('does not say when to use the skill')
  await expect(rowOf(kept, 'Kimi Code')).toContainText('Claude Code')
  if (isFull) await app.expectAccessible()

  // Pinyin that is still being typed would take the description over the limit. The one character that it becomes does not.
  await field.fill('潮'.repeat(124))
  await expect(kept.locator('del')).toHaveCount(0)
  const keys = await page.context().newCDPSession(page)
  await keys.send('Input.imeSetComposition', { text: 'chao', selectionStart: 4, selectionEnd: 4 })
  await expect(field).toHaveValue(/chao$/)
  await expect(kept.locator('[aria-busy=false]')).not.toContainText('Cut at')
  await keys.send('Input.insertText', { text: '汐水位' })
  await expect(rowOf(kept, 'Reasonix').locator('del')).toHaveText(/水位$/)

  await field.fill('x'.repeat(1025))
  await expect(rowOf(kept, 'Copilot CLI')).toContainText('1,025 characters, and the agent refuses')
  await expect(app.button(/^Apply/)).toBeDisabled()
  await app.button('Close').click()
  expect(readFileSync(join(folder, 'SKILL.md'), 'utf8')).toBe(SKILL)

  writeFileSync(join(folder, 'SKILL.md'), SKILL.replace('Tide times.', WHAT))
  await expect(rowOf(table, 'Reasonix').locator('del')).toContainText('when asked about tides.')
  await expect(page.getByText('The cut loses “Use when asked about tides.”')).toBeVisible()
  if (isFull) await app.expectAccessible()
})
