import { skillwalk } from '../support/cli.js'
import { writeFiles } from '../support/sandbox.js'
import { expect, FILES, LOAD, test } from './fixtures.js'

const LOW = { id: 'low', prompt: 'When is low water?', should_trigger: true }
const FERRY = { id: 'ferry', prompt: 'Can the ferry dock?', should_trigger: true }
const RUBRIC = 'rubric:\n  Clear: { 5: Plain words }\n  Whole:\n  Short:\n'
const steps = ({ listed, sample }) => [...(listed.includes('tides') ? [LOAD] : []), { say: `Answer ${sample}.` }]

test.use({ sandboxOptions: { scripts: [{ prompt: /water|ferry/, steps }] } })

const skillWith = (sandbox, ...cases) =>
  sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(cases), 'skillwalk.yaml': RUBRIC })

function screens(app) {
  const { page, button } = app
  const dialog = page.getByRole('dialog')
  return {
    ...{ ...app, dialog },
    go: (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click(),
    card: (name) => page.getByRole('article', { name, exact: true }),
    scores: page.getByRole('status', { name: 'Score', exact: true }),
    figures: page.getByRole('region', { name: 'Figures', exact: true }),
    points: page.getByRole('group', { name: 'Scores by version' }).getByRole('img'),
    cell: ({ prompt }) =>
      page.getByRole('row').filter({ hasText: prompt }).getByRole('button', { name: 'Claude Code' }),
    choose: ({ id }) => page.getByRole('combobox', { name: 'Case' }).selectOption(id),
    async sample(count) {
      await button('Agent and settings').click()
      await dialog.getByRole('spinbutton', { name: 'Samples' }).fill(`${count}`)
      await dialog.getByRole('button', { name: /start/i }).click()
      await expect(dialog).toBeHidden()
    },
    exported: (format, open = () => button('Export').click()) =>
      app.download(async () => {
        await open()
        await dialog.getByRole('button', { name: format }).first().click()
        await expect(dialog).toBeHidden()
      }),
  }
}

async function run(sandbox, folder, ...flags) {
  const { status, stderr } = await skillwalk(sandbox, ['run', folder, '--agent', 'claude', ...flags])
  expect(status, stderr).toBe(0)
}

test('a sample has one score in Gallery, its cell, Overview and the record, wherever it was given', async ({
  sandbox,
  launch,
}) => {
  const app = screens(await launch({ folder: skillWith(sandbox, LOW) }))
  async function expectEverywhere(mean, short) {
    await app.go('Gallery')
    await expect(app.scores).toHaveText([mean])
    await expect(app.figures.locator('.figure')).toHaveText(mean)
    await expect(app.points).toHaveText([new RegExp(`: ${mean} from 1 score`)])
    expect(await app.exported(/^Markdown/)).toMatch(
      new RegExp(`Mean score \\| ${mean}[^]*^Review: .*score ${short}\\b`, 'm'),
    )
    await app.go('Overview')
    await expect(app.button(/1 case/).filter({ hasText: mean })).toBeVisible()
    await app.go('Sampling')
    await app.cell(LOW).click()
    await expect(app.dialog.getByRole('region', { name: 'Reviews' }).locator('p').first()).toContainText(` ${short} `)
  }
  await app.go('Gallery')
  await app.sample(1)
  await expect(app.scores).toHaveText(['not scored'])
  await app.press(...'551')
  await expectEverywhere('3.7', '3.7')
  await app.press('1')
  await expect(app.dialog.getByRole('button', { name: '1 Unusable' })).toHaveAttribute('aria-pressed', 'true')
  await app.press('Escape')
  await expectEverywhere('1.0', '1')
  await app.press('Escape')
  await app.go('Gallery')
  await expect(app.card('Sample 1')).toContainText('Scored overall, not on each criterion')
})

test('a walkthrough shows the score that its attempt was given in Gallery', async ({ sandbox, launch }) => {
  const app = screens(await launch({ folder: skillWith(sandbox, LOW) }))
  await app.go('Walkthrough')
  await app.button('Trust folder and start').click()
  await app.at(LOW.prompt, 'Skill loaded', 'Pass')
  await app.press('2', 'Enter')
  await expect(app.heading).toContainText('of 1 case')
  await app.go('Gallery')
  await expect(app.card('Attempt 1')).toContainText(/2\.0.*Scored overall, not on each criterion/s)
  await app.press(...'551')
  await expect(app.scores).toHaveText(['3.7'])
  await app.go('Walkthrough')
  await expect(app.page.getByTestId('Mean score')).toContainText('3.7')
  await expect(app.page.getByRole('navigation', { name: 'Cases' })).toContainText('3.7')
})

test('a sample keeps its own number, and one that arrives late does not take the keys', async ({ sandbox, launch }) => {
  // Whichever starts first is held, while the other worker makes the second and the third.
  const late = Promise.withResolvers()
  sandbox.model.scripts.unshift({
    prompt: 'water',
    steps: (turn) => steps(turn).map((step) => ({ ...step, after: turn.sample === 0 && late.promise })),
  })
  const app = screens(await launch({ folder: skillWith(sandbox, LOW) }))
  const cards = app.page.getByRole('article', { name: /^Sample/ })
  await app.go('Gallery')
  await app.sample(3)
  await expect(cards).toHaveCount(2)
  await app.card('Sample 3').locator('header').first().click()
  await app.press('5')
  late.resolve()
  await expect(cards.locator('header strong')).toHaveText(['Sample 1', 'Sample 2', 'Sample 3'])
  await app.press('4', '3')
  await expect(app.scores).toHaveText(['not scored', 'not scored', '4.0'])

  await expect(cards).toContainText(Array(3).fill(/Answer \d/))
  const onScreen = (await cards.allTextContents()).map((text) => /Answer \d/.exec(text)[0])
  const sections = (await app.exported(/^Markdown/)).split('#### Claude Code, sample ').slice(1).sort()
  expect(sections.map((text) => /Answer \d/.exec(text)[0])).toEqual(onScreen)
  expect(sections.map((text) => text.includes('Clear 5, Whole 4, Short 3'))).toEqual([false, false, true])

  await app.sample(1)
  await expect(cards.locator('header strong')).toHaveText([/1, run 1/, /2, run 1/, /3, run 1/, 'Sample 1, run 2'])
})

test('no digit is lost when the keys come faster than the scores are saved', async ({ sandbox, launch }) => {
  const app = screens(await launch({ folder: skillWith(sandbox, LOW) }))
  await app.go('Gallery')
  await app.sample(1)
  await expect(app.scores).toHaveText(['not scored'])
  await app.page.evaluate(async () => {
    for (const key of '543') {
      globalThis.dispatchEvent(new globalThis.KeyboardEvent('keydown', { key }))
      // React draws between two real keys, but no timer need run.
      for (let turn = 0; turn < 10; turn++) await null
    }
  })
  await expect(app.card('Sample 1')).toContainText('5 · 4 · 3')
})

test('Export in Gallery is of the case on screen, from the top bar and the palette', async ({ sandbox, launch }) => {
  const app = screens(await launch({ folder: skillWith(sandbox, LOW, FERRY) }))
  await app.go('Gallery')
  await expect(app.button('Export')).toBeHidden()
  for (const each of [LOW, FERRY]) {
    await app.choose(each)
    await app.sample(1)
    await expect(app.scores).toHaveText(['not scored'])
    await expect(app.button('Sample 1 time')).toBeEnabled()
  }
  await app.choose(LOW)
  await app.press(...'543')
  const html = await app.exported(/^HTML/)
  await app.press('ControlOrMeta+k')
  const markdown = await app.exported(/^Markdown/, () =>
    app.page.getByRole('option', { name: 'Export the record…' }).click(),
  )
  for (const text of [html, markdown]) {
    expect(text).toContain(LOW.prompt)
    expect(text).toContain('Clear 5, Whole 4, Short 3')
    expect(text).not.toContain(FERRY.prompt)
  }
})

test('the grid names a neighbour that loaded before the skill', async ({ sandbox, launch }) => {
  sandbox.model.scripts.unshift({ prompt: 'water', steps: [{ skill: 'ferries' }, LOAD] })
  const neighbour = sandbox.writeSkill('ferries', {
    'SKILL.md': '---\nname: ferries\ndescription: Ferries.\n---\nSail.\n',
  })
  const folder = skillWith(sandbox, LOW, FERRY)
  await run(sandbox, folder, '--samples', '1', '--with', neighbour)
  const app = screens(await launch({ folder }))
  await app.go('Sampling')
  await expect(app.cell(LOW)).toHaveText(/1\/1.*ferries loaded first/)
  await expect(app.cell(FERRY)).toHaveText('1/1')
})

test('scores outlast a reworded rubric, and are marked until they are given again', async ({ sandbox, launch }) => {
  const folder = skillWith(sandbox, LOW)
  const app = screens(await launch({ folder }))
  await app.go('Gallery')
  await app.sample(1)
  await expect(app.scores).toHaveText(['not scored'])
  await app.press(...'551')
  writeFiles(folder, { 'skillwalk.yaml': RUBRIC.replace('Plain words', 'Plain words.') })
  await expect(app.card('Sample 1')).toContainText('Scored before the rubric was reworded')
  await expect(app.scores).toHaveText(['3.7'])
  await expect(app.figures).toContainText(/3\.7.*1 of 1 scored.*1 score was given before the rubric was reworded/s)
  await expect(app.page.getByRole('region', { name: 'Your score' })).toContainText('Clear 5, Whole 5, Short 1')
  await app.expectAccessible()
  await app.press(...'222')
  await expect(app.scores).toHaveText(['2.0'])
  await expect(app.page.getByText('rubric was reworded')).toHaveCount(0)
})

test('a blind comparison is of the case on screen, until it is switched to all cases', async ({ sandbox, launch }) => {
  const folder = skillWith(sandbox, LOW, FERRY)
  await run(sandbox, folder, '--samples', '1', '--baseline')
  const app = screens(await launch({ folder }))
  const result = app.dialog.getByRole('region', { name: 'Result' })
  await app.go('Gallery')
  await app.choose(LOW)
  await app.button('Compare blind').click()
  await app.button('Compare 1 pair').click()
  await expect(app.dialog.getByRole('heading', { name: LOW.prompt })).toBeVisible()
  await app.press('0')
  await expect(result).toContainText(/Wins0Ties1Losses0.*on this case/)
  await app.button('Close').click()

  await app.choose(FERRY)
  await app.button('Compare blind').click()
  await expect(app.dialog).toHaveAccessibleName('Compare blind: this case')
  await expect(app.button('Compare 1 pair')).toBeVisible()
  await expect(result).toBeHidden()
  await app.dialog.getByRole('checkbox', { name: 'All cases' }).check()
  await expect(app.dialog).toHaveAccessibleName('Compare blind: all cases')
  await expect(result).toContainText(/Ties1.*over all cases/)
  await app.expectAccessible()
})

test('samplings that were left unfinished can each be resumed, after a restart and by their id', async ({
  sandbox,
  launch,
}) => {
  sandbox.model.scripts.unshift({ prompt: /water|ferry/, steps: [{ hang: true }] })
  const folder = skillWith(sandbox, LOW, FERRY)
  let app = screens(await launch({ folder }))
  const others = () => app.page.getByText(/^The sampling of .* is unfinished/)
  await app.go('Sampling')
  await app.page.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await app.button('Trust folder and start').click()
  await app.button('Cancel').click()
  await expect(app.button('Resume: 2 attempts')).toBeVisible()
  const oldest = JSON.parse(await app.exported(/^JSON/)).run.id
  await app.go('Gallery')
  for (const count of [3, 1]) {
    await app.sample(count)
    await app.button('Cancel').click()
  }
  await app.go('Sampling')
  await expect(others()).toHaveCount(2)

  await app.kill()
  sandbox.model.scripts.shift()
  const { status, json } = await skillwalk(sandbox, ['run', folder, '--resume', oldest, '--json'])
  expect([status, JSON.stringify(json)]).toEqual([0, expect.stringContaining(oldest)])

  app = screens(await launch({ folder }))
  await app.go('Sampling')
  await expect(others()).toHaveCount(1)
  await app.button('Open it').click()
  await app.button('Resume: 3 attempts').click()
  await expect(app.cell(LOW)).toHaveText('3/3')
  await app.button('Open it').click()
  await app.button('Resume: 1 attempt').click()
  await expect(app.cell(LOW)).toHaveText('1/1')
  await expect(others()).toHaveCount(0)
})
