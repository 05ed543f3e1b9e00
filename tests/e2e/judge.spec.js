import { isFull } from '../support/full.js'
import { judgeScript } from '../support/judges.js'
import { expect, FILES, LOAD, test } from './fixtures.js'

const checklist = [
  'the time 16:05',
  'the port Dover',
  'the unit metres',
  'the zone Greenwich',
  'the source Admiralty',
].map((each) => `Gives ${each}`)
const REPLY = 'Low water at Dover is at 16:05 Greenwich, at 0.8 metres, by the Admiralty tables.'
const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/judge-${name}.png` })

test.use({ sandboxOptions: { scripts: [judgeScript(), { prompt: /water/, steps: [LOAD, { say: REPLY }] }] } })

if (isFull) {
  test('the first checklist is ticked blind, and the next takes a digit and Enter', async ({ sandbox, launch }) => {
    test.setTimeout(300_000)
    const cases = ['Low water?', 'Next low water?'].map((prompt) => ({ prompt, should_trigger: true, checklist }))
    const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(cases) })
    const { page, button, press, suggests, heading } = await launch({ folder })
    await page.setViewportSize({ width: 1100, height: 700 })
    const slowly = { timeout: 60_000 }
    await button('Walkthrough').click()
    await page.getByRole('checkbox', { name: /Have a model judge/ }).check()
    await page.getByText('up to 4 model calls').scrollIntoViewIfNeeded()
    await shot(page, 'start')
    await button('Trust folder and start').click()

    await expect(page.getByText('Tick this checklist blind')).toBeVisible(slowly)
    await expect(page.getByText('Model: met.')).toHaveCount(0)
    await page.getByRole('button', { name: /^Not met.*Admiralty/ }).click()
    await shot(page, 'blind')
    await press('a', '3', 'Enter')

    await expect(heading).toHaveText('Next low water?', slowly)
    await expect(page.getByText('Model: met.')).toHaveCount(5, slowly)
    await suggests('Pass')
    await page.getByText('Model: met.').last().scrollIntoViewIfNeeded()
    await shot(page, 'filled')
    await press('4', 'Enter')
    await expect(button('Save and next')).toHaveCount(0)

    await button('Overview').click()
    const card = page.getByRole('region', { name: /Checklist judge/ })
    await expect(card).toContainText('It needs 20 items that a tester ticked blind, and has 5.')
    await expect(card.getByRole('listitem')).toHaveText([/False pass.*Admiralty/])
    await card.scrollIntoViewIfNeeded()
    await shot(page, 'overview')

    await button('Sampling').click()
    await page.getByRole('spinbutton').first().fill('1')
    await page.locator('.start-row .primary').click()
    await button('Judge checklists').click(slowly)
    await expect(page.getByRole('dialog')).toContainText('up to 4 model calls')
    await shot(page, 'dialog')
    await button('Judge').click()
    await expect(button('Tick 1 attempt blind')).toBeVisible(slowly)
    await shot(page, 'sampling')
  })
}
