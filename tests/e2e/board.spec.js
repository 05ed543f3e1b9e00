import { join } from 'node:path'
import { expect, test } from './fixtures.js'

const skill = (name, prompts, settings = 'gate: {reviews: false}') => ({
  'SKILL.md': `---\nname: ${name}\ndescription: Use when asked about ${name}.\n---\nAnswer briefly.\n`,
  'cases.yaml': JSON.stringify(prompts.map((prompt) => ({ prompt, should_trigger: true }))),
  'skillwalk.yaml': settings,
})

const LOADS = ['tides', 'wind'].map((name) => ({ prompt: name, steps: [{ skill: name }] }))
test.use({ sandboxOptions: { scripts: [...LOADS, { prompt: 'slow', steps: [{ hang: true }] }] } })

test('the board turns ready after one sampling and one walkthrough of the library', async ({ sandbox, launch }) => {
  sandbox.writeSkill('tides', skill('tides', ['When are the tides?']))
  sandbox.writeSkill('wind', skill('wind', ['Is the wind strong?'], 'gate: {reviews: true}'))
  sandbox.writeSkill('broken', { 'SKILL.md': 'No front matter.' })
  const app = await launch({ folder: join(sandbox.root, 'skills') })
  const { page, button, heading, press } = app
  const row = (name) => page.getByRole('row', { name: new RegExp(`^${name}`) })
  await expect(page.getByRole('status')).toHaveText('3 skills, 1 with errors')

  await button(/^Sample 2 cases/).click()
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await expect(page.getByRole('dialog')).toContainText('This makes 2 attempts')
  await app.expectAccessible()
  await button('Trust 2 folders and start').click()
  await expect(page.getByRole('region', { name: 'Library sampling' })).toContainText('2 cases passed and 0 failed', {
    timeout: 90_000,
  })
  await expect(row('tides')).toContainText('Ready')
  await expect(row('wind')).toContainText('Untested')

  await button('Walk through 1 case: wind').click()
  await page.getByRole('radio', { name: /^Claude Code/ }).check()
  await page.getByRole('dialog').locator('.primary').click()
  await app.at('Is the wind strong?', 'Skill loaded', 'Pass')
  await press('Enter')
  await expect(heading).toHaveText('skills')
  await button('2 Ready').click()
  await expect(page.locator('tbody th button')).toHaveText(['tides', 'wind'])
  await app.expectAccessible()
})

test('the board gives its notices before a run, and Home asks before it stops one', async ({ sandbox, launch }) => {
  sandbox.writeSkill('slow', skill('slow', ['Is it slow?']))
  sandbox.writeSkill('trip', {
    ...skill('trip', [], 'targets: [{agent: codex}]\nworkspace: {git: true}'),
    'cases.yaml': JSON.stringify([{ prompt: 'Plan a trip.', should_trigger: true, answers: { port: 'Dover' } }]),
  })
  const app = await launch({ folder: join(sandbox.root, 'skills') })
  const { page, button } = app
  const dialog = page.getByRole('dialog')
  const notices = page.getByRole('region', { name: 'Before you start' })

  await button(/^Walk through 1 case/).click()
  await expect(notices).toContainText('For trip: Codex’s sandbox makes')
  await button('Cancel').click()
  await button(/^Sample 2 cases/).click()
  await expect(notices).toContainText('For trip: Codex does not let its model ask questions')
  await app.expectAccessible()
  await button('Cancel').click()

  await page.getByRole('searchbox').fill('slow')
  await button(/^Sample 1 case/).click()
  await expect(notices).toBeHidden()
  await button('Trust folder and start').click()
  const sampling = page.getByRole('region', { name: 'Library sampling' })
  await expect(sampling).toContainText('Sampling slow')
  await button('Home').click()
  await expect(dialog).toContainText('Stop the sampling?')
  await button('Keep running').click()
  await expect(sampling).toContainText('Sampling slow')
  await button('Home').click()
  await button('Stop and go to Home').click()
  await expect(page.locator('main.library')).toHaveCount(0)
})
