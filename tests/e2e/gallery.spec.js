import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { STORYBOARD_SCRIPTS } from '../support/storyboard-scripts.js'
import { expect, test } from './fixtures.js'

test.use({ sandboxOptions: { scripts: STORYBOARD_SCRIPTS } })

function galleryOf(app) {
  const { page, button } = app
  const region = (name) => page.getByRole('region', { name, exact: true })
  return {
    ...{ ...app, region, cards: page.getByRole('article', { name: /^Sample/ }) },
    open: () => button('Gallery').click(),
    scores: page.getByRole('status', { name: 'Score', exact: true }),
    points: page.getByRole('group', { name: 'Scores by version' }).getByRole('img'),
    async sampled() {
      await expect(page.getByRole('status', { name: 'Sampling' })).toBeVisible()
      await expect(button('Sample 5 times')).toBeEnabled()
      await expect(page.getByRole('article').getByText('not scored')).toHaveCount(5)
      // The keys are with the first to arrive, which need not be the first by number.
      await page.getByRole('article', { name: 'Sample 1' }).locator('header').first().click()
    },
  }
}

test('five samples are scored, the skill is edited and compared blind, and a restart finds the same figures', async ({
  sandbox,
  launch,
}) => {
  const folder = sandbox.copyExample('storyboard')
  let app = galleryOf(await launch({ folder }))
  await app.open()
  await app.button('Sample 5 times').click()
  await app.button('Trust folder and start').click()
  await app.sampled()
  await expect(app.cards.first().getByRole('img', { name: 'board.svg' })).toHaveJSProperty('complete', true)
  await expect(app.page.getByText('Lacks the heading “Sound” that the other samples have.')).toHaveCount(1)
  await expect(app.region('Structure')).toContainText('Each shot earns the next')
  await app.press(...'333234112443332')
  await expect(app.scores).toHaveText(['3.0', '3.0', '1.3', '3.7', '2.7'])
  await expect(app.region('Figures')).toContainText('2.7 ± 0.9')
  await app.expectAccessible()

  // The second revision's drawings are told apart here by their reply, which the tester has to open.
  const drawing = sandbox.model.scripts.find(({ prompt }) => prompt === 'Storyboard this')
  sandbox.model.scripts.unshift({
    prompt: /^Storyboard this/,
    steps: (turn) => drawing.steps(turn).with(-1, { say: 'The better one.' }),
  })
  appendFileSync(join(folder, 'SKILL.md'), '\nAlways give the sound.\n')
  await expect(app.page.getByText('from an earlier version')).toBeVisible()
  await app.button('Sample 5 times').click()
  await app.sampled()

  await app.button('Ask a model').click()
  await app.button('Ask').click()
  await expect(app.region('A model’s scores')).toContainText('Hidden until you have scored')
  await expect(app.button('Ask a model')).toBeVisible()
  for (const scores of ['445', '444', '444', '555', '444']) {
    await app.press(...scores)
    await expect(app.region('A model’s scores')).toContainText(/Structure [24], Nothing missing/)
    await app.press('ArrowRight')
  }

  await app.press('c')
  await app.button('Compare 5 pairs').click()
  const duel = app.page.getByRole('dialog')
  // Choosing a file lets go of the focus, and the keys must outlast that.
  await duel.getByRole('combobox').first().focus()
  await duel.getByRole('combobox').first().selectOption('The reply')
  for (let pair = 1; pair <= 5; pair++) {
    await expect(duel.getByRole('status')).toHaveText(`Pair ${pair} of 5`)
    await expect(duel.locator('.reply')).toHaveCount(2)
    await expect(duel).not.toContainText(/1\.0\.0|Claude|Sample \d/)
    const isLeft = (await duel.getByRole('article', { name: 'Left' }).textContent()).includes('better')
    await app.press(pair === 5 ? '0' : isLeft ? '1' : '2')
  }

  async function figures() {
    await expect(app.region('Result')).toContainText(
      /Wins4Ties1Losses0.*With only 4 decided pairs, it is too early to say which is better/,
    )
    await app.button('Close').click()
    await expect(app.scores).toHaveText(['4.3', '4.0', '4.0', '5.0', '4.0'])
    await expect(app.region('Figures')).toContainText(/4\.3 ± 0\.4.*equals yours in \d+% \(\d+ of 15\)/)
    await expect(app.points).toHaveText([/2\.7 from 5 scores/, /4\.3 from 5 scores/])
    return app.region('Figures').textContent()
  }
  const before = await figures()
  await app.kill()
  app = galleryOf(await launch({ folder }))
  await app.open()
  await app.button('Compare blind').click()
  expect(await figures()).toBe(before)

  await app.button('Export').click()
  const record = JSON.parse(
    await app.download(() => app.page.getByRole('dialog').getByRole('button', { name: /JSON/ }).click()),
  )
  const first = record.cases[0].attempts.find(({ sample }) => sample === 1)
  expect(first.reviews).toMatchObject([{ verdict: 'pass', score: 4, scoring: { scores: [4, 4, 5] } }])

  appendFileSync(join(folder, 'skillwalk.yaml'), '  Drawing: Is it clear at a glance?\n')
  await expect(app.cards.getByText('before the rubric was reworded')).toHaveCount(5)
  await app.press(...'1111')
  await expect(app.points).toHaveText([/2\.7 from 5/, /3\.6 from 5/])
})
