import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { asking, userScript } from '../support/dialogue.js'
import { isFull } from '../support/full.js'
import { expect, FILES, LOAD, test } from './fixtures.js'
import { screensOf } from './screens.js'

const PROMPT = 'Plan a trip.'
const scripts = [
  userScript(() => ({ decision: 'stop', message: 'It is Puffin.' })),
  { prompt: 'It is Puffin.', steps: [{ say: 'Puffin sails at six.' }] },
  { prompt: 'On Friday.', steps: [{ say: 'Which boat?' }] },
  {
    prompt: PROMPT,
    steps: [LOAD, asking('claude', { text: 'Which port?', options: ['Dover', 'Calais'] }), { say: 'Which day?' }],
  },
]
test.use({ sandboxOptions: { scripts } })

if (isFull)
  test('a live conversation is saved, gets expectations in the editor, and replays', async ({ sandbox, launch }) => {
    const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': `- prompt: ${PROMPT}\n` })
    const { page, button, press, at, go, terminal, expectAccessible } = screensOf(await launch({ folder }))
    const box = (name) => page.getByRole('textbox', { name, exact: true })
    const saved = () => parse(readFileSync(join(folder, 'cases.yaml'), 'utf8'))[1]
    await go('Walkthrough')
    await button('Trust folder and start').click()
    await expect(terminal).toContainText('enter to select')
    await expect(page.locator('.xterm textarea')).toBeFocused()
    await press('Enter')
    await at(PROMPT, 'Skill loaded', 'Pass')
    await page.getByPlaceholder('Follow-up message').fill('On Friday.')
    await press('Enter')
    await expect(terminal).toContainText('Which boat?')
    await button('Save conversation as a case').click()
    await expect.poll(saved).toMatchObject({ answers: [{ question: 'Which port?', answer: 'Dover' }] })

    await go('Cases')
    await page
      .getByRole('navigation', { name: 'Cases' })
      .getByRole('button', { name: /1 answer/ })
      .click()
    await expect(box('Follow-up 1')).toHaveValue('On Friday.')
    await page.getByRole('combobox', { name: /turn 1/ }).selectOption('reply_count')
    await page.keyboard.insertText('of: questions\nexactly: 1')
    await box('Answer 1').fill('Calais')
    await button('Let a model play the user').click()
    await box('What the user wants and knows').fill('Your boat is Puffin.')
    await expectAccessible()
    await button(/^Save/).click()
    await expect.poll(saved).toMatchObject({
      turns: [{ request: PROMPT, expected: { reply_count: expect.anything() } }, { request: 'On Friday.' }],
      user: { brief: 'Your boat is Puffin.' },
    })

    await go('Walkthrough')
    await press('4', 'Enter')
    await expect(page.getByText('Then: On Friday.')).toBeVisible()
    await at(PROMPT, 'Skill loaded', 'Pass')
    // The walkthrough keeps the case as it was saved, until it is run again.
    await press('r')
    await expect(terminal).toContainText('Puffin sails at six.')
    await at(PROMPT, 'Skill loaded', 'Fail')
    await expect(page.getByText('Answer: Calais')).toBeVisible()
    await expect(page.getByTitle('The agent asked 2 questions, including 1 through its question tool.')).toBeVisible()
  })
