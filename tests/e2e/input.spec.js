import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { skillwalk } from '../support/cli.js'
import { expect, FILES, LOAD, test } from './fixtures.js'
import { screensOf } from './screens.js'

const PROMPTS = ['When is low water?', 'When is high water?', 'When is slack water?', 'Is the water warm?']
const CRITERIA = ['Clear', 'Whole', 'Short']
const JUDGED = {
  say: JSON.stringify({ scores: CRITERIA.map((criterion) => ({ criterion, score: 4 })), reason: 'Fair' }),
}
const steps = ({ listed }) => [...(listed.includes('tides') ? [LOAD] : []), { say: 'At noon.' }]

test.use({ sandboxOptions: { scripts: [{ prompt: /water/, steps }] } })

const skillWith = (sandbox, prompts) =>
  sandbox.writeSkill('tides', {
    ...FILES,
    'cases.yaml': prompts.map((prompt) => `- prompt: ${prompt}\n  should_trigger: true\n`).join(''),
    'skillwalk.yaml': `rubric:\n${CRITERIA.map((name) => `  ${name}:\n`).join('')}`,
  })

/** As a hand makes it: the second click comes when the first has had its effect, on whatever is there by then. */
async function doubleClick(page, target, hasActed) {
  await target.hover()
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount })
    await page.mouse.up({ clickCount })
    if (clickCount === 1) await hasActed()
  }
}

test('a double click acts once, and half-typed text outlasts a look elsewhere', async ({ sandbox, launch }) => {
  const folder = skillWith(sandbox, PROMPTS)
  const { page, button, go, dialog, press, at, note } = screensOf(await launch({ folder }))
  const listed = () => readFileSync(join(folder, 'cases.yaml'), 'utf8').match(/low|high|slack|warm/g)

  await go('Cases')
  await doubleClick(page, button('Delete'), async () => {
    await expect(page.getByText(PROMPTS[0])).toHaveCount(0)
    await expect(button('Delete')).toBeEnabled()
  })
  await page.getByRole('navigation', { name: 'Cases' }).getByText(PROMPTS[1]).click()
  // A stepper takes both clicks.
  await doubleClick(page, button('Move down'), async () => {
    await expect.poll(listed).toEqual(['slack', 'high', 'warm'])
    await expect(button('Move down')).toBeEnabled()
  })
  await expect.poll(listed).toEqual(['slack', 'warm', 'high'])

  const menu = page.getByRole('menu')
  await doubleClick(page, button('tides'), () => expect(menu).toBeVisible())
  await expect(menu).toBeVisible()
  await button('tides').click()
  await expect(menu).toBeHidden()

  await go('Walkthrough')
  await button('Trust folder and start').click()
  await at(PROMPTS[2], 'Skill loaded')
  await button('4 Good').dblclick()
  await expect(button('4 Good')).toHaveAttribute('aria-pressed', 'true')
  await page.getByRole('heading', { level: 1 }).dblclick({ position: { x: 10, y: 10 } })
  expect(await page.evaluate(() => String(globalThis.getSelection()).trim())).toBe('When')

  const prompt = dialog.getByRole('textbox', { name: 'Prompt' })
  await doubleClick(page, button('Try a prompt'), () => expect(prompt).toBeFocused())
  await page.keyboard.type('Is it')
  await expect(prompt).toHaveValue('Is it')
  await page.mouse.click(5, 300)
  await expect(dialog).toBeHidden()

  const followUp = page.getByRole('textbox', { name: 'Follow-up message' })
  await note.fill('Too short')
  await followUp.fill('And 明天?')
  await press('Escape', 'ArrowDown')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(PROMPTS[3])
  await press('ArrowUp')
  for (const leave of [
    () => go('Cases').then(() => go('Walkthrough')),
    () => page.reload(),
    () => button('Try a prompt').click(),
  ]) {
    await expect(followUp).toHaveValue('And 明天?')
    await expect(note).toHaveValue('Too short')
    await leave()
  }
  await expect(prompt).toHaveValue('Is it')
})

test('digits, blind choices and Stop do in the gallery what was meant', async ({ sandbox, launch }) => {
  const folder = skillWith(sandbox, PROMPTS.slice(0, 1))
  const { status, stderr } = await skillwalk(sandbox, [
    'run',
    folder,
    '--agent',
    'claude',
    '--samples',
    '2',
    '--baseline',
  ])
  expect(status, stderr).toBe(0)
  const { page, button, go, dialog, press } = screensOf(await launch({ folder }))
  const card = (number) => page.getByRole('article', { name: `Sample ${number}` })
  const second = Promise.withResolvers()
  let asked = 0
  sandbox.model.scripts.unshift({
    prompt: 'Score the output',
    steps: () => [{ ...JUDGED, after: ++asked === 2 && second.promise }],
  })

  await go('Gallery')
  await button('Ask a model').click()
  await dialog.getByRole('button', { name: /^(Ask|Trust folder and start)$/ }).click()
  await expect.poll(() => asked).toBe(2)
  await page.reload()
  await go('Gallery')
  await button('Stop the model: 1 left').click()
  await button('Ask a model').click()
  await expect(dialog).toContainText('This makes 1 model call')
  await button('Ask').click()
  await expect(button(/^Stop the model/)).toBeVisible()
  await expect(button('Ask a model')).toBeVisible()
  second.resolve()

  await press(...'555')
  await expect(page.getByRole('region', { name: 'A model’s scores' })).toContainText('Clear 4, Whole 4, Short 4')
  // The last digit is one too many, and changes nothing.
  await press(...'3214')
  await expect(card(2)).toContainText('3 · 2 · 1')
  await expect(card(1)).toContainText('5 · 5 · 5')
  await press('ArrowUp', '2')
  await expect(card(2)).toContainText('3 · 2 · 2')

  const pair = (number) => expect(dialog.getByRole('status')).toHaveText(`Pair ${number} of 2`)
  await press('c')
  await button('Compare 2 pairs').click()
  await doubleClick(page, button('Left is better'), () => pair(2))
  await button('Undo').click()
  await pair(1)
  await page.keyboard.down('0')
  await pair(2)
  await page.keyboard.down('0')
  await page.keyboard.up('0')
  await button('Stop, and see the result').click()
  await expect(dialog.getByRole('region', { name: 'Result' })).toContainText('Wins0Ties1Losses0')
  await press('u')
  await pair(1)
  await page.reload()
  await go('Gallery')
  await button('Compare blind').click()
  await expect(button('Compare 2 pairs')).toBeVisible()
})
