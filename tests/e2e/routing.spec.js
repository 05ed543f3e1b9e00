import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { byDescription } from '../support/choosing.js'
import {
  described,
  EXACT,
  GREEDY,
  NARROW,
  OVERLAPPING,
  TO_IMPROVE,
  VAGUE,
  writeLibrary,
} from '../support/overlapping.js'
import { writeFiles } from '../support/sandbox.js'
import { expect, test } from './fixtures.js'

const proposer = { prompt: /^Propose a description/, steps: [{ say: JSON.stringify({ description: EXACT }) }] }
test.use({ sandboxOptions: { scripts: [proposer, byDescription] } })

test('routing a library: a pair opens its descriptions and attempts, and blocks until a fix', async ({
  sandbox,
  launch,
}) => {
  const folder = writeLibrary(join(sandbox.root, 'library'), OVERLAPPING)
  const { page, button, press, expectAccessible } = await launch({ folder })
  const dialog = page.getByRole('dialog')
  const tab = (name) => page.getByRole('navigation').getByRole('button', { name }).click()
  async function route(start) {
    await button('Run routing…').click()
    await dialog.getByRole('spinbutton', { name: 'Samples' }).fill('1')
    await expect(dialog.getByRole('status')).toContainText('2 should-trigger cases make 2 attempts')
    await button(start).click()
  }
  await tab('Routing')
  await route('Trust folder and start')
  await expect(page.getByRole('heading', { name: 'Routing fails' })).toBeVisible()
  await expect(button('moon expected, moon: 1 attempt')).toBeVisible()
  await expectAccessible()

  await page.getByRole('list', { name: 'Worst pairs' }).getByRole('button').click()
  await expect(dialog.getByRole('region', { name: 'Expected' })).toContainText(VAGUE)
  await expect(dialog.getByRole('region', { name: 'Loaded first' })).toContainText(GREEDY)
  await button('Open the attempt').click()
  await expect(dialog).toContainText('Another skill loaded')
  await press('Escape')
  await dialog.getByRole('region', { name: 'Expected' }).getByRole('button').click()
  await expect(dialog.getByRole('textbox')).toHaveValue(VAGUE)
  // Alone, the current description would be right too.
  await dialog.getByRole('textbox').fill('Tide times: low water at a harbour, and the next full moon phase.')
  await dialog.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await button(/6 attempts/).click()
  const results = dialog.getByRole('region', { name: 'Trial results' })
  await expect(results.getByRole('row', { name: /low water/ })).toContainText('0/1 right1/1 right')
  await expect(results).toContainText('It takes prompts from moon.')
  await expectAccessible()
  await press('Escape')
  await expect(page.getByText(/With the whole library installed.*loaded moon first/)).toBeVisible()
  await button('Open routing').click()
  await expect(page.getByRole('heading', { name: 'Routing fails' })).toBeVisible()
  await expect(page.getByText('No skill is open.')).toBeHidden()

  await tab('Skills')
  await expect(button(/See routing/)).toBeVisible()
  writeFiles(folder, { 'moon/SKILL.md': described('moon', NARROW) })
  await expect(page.getByText(/Routing is out of date/).first()).toBeAttached()
  await button(/See routing/).click()
  await expect(page.getByText('These have changed since the run: moon.')).toBeVisible()
  await route('Start routing')
  await expect(page.getByRole('heading', { name: 'Routing passes' })).toBeVisible()
  await tab('Skills')
  await expect(button(/See routing/)).toBeHidden()

  writeFiles(folder, { 'moon/cases.yaml': '- [broken' })
  await tab('Routing')
  await expect(page.getByRole('heading', { name: 'Routing is not fully measured' })).toBeVisible()
  await expectAccessible()
})

test('improving a description: the calls are counted first, and only Apply writes it', async ({ sandbox, launch }) => {
  test.slow()
  const folder = writeLibrary(join(sandbox.root, 'library'), TO_IMPROVE)
  const text = () => readFileSync(join(folder, 'tides/SKILL.md'), 'utf8')
  const { page, button } = await launch({ folder })
  const dialog = page.getByRole('dialog')
  await page.getByText('tides', { exact: true }).click()
  await button('Try a description…').first().click()
  await button('Improve…').click()
  await dialog.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await expect(dialog).toContainText('This makes at most 25 attempts, and 3 model calls')
  expect(sandbox.model.requests).toEqual([])
  await button('Trust and start').click()
  await expect(dialog).toContainText('A better description was found.', { timeout: 150_000 })
  await expect(dialog.getByRole('status')).toContainText('17 of at most 25 attempts')
  await button('Review this text…').click()
  expect(text()).toBe(described('tides', VAGUE))
  await button('Apply').click()
  await expect.poll(text).toBe(described('tides', EXACT))
})
