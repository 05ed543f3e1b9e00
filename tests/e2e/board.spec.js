import { join } from 'node:path'
import { expect, test } from './fixtures.js'

const skill = (name, prompts, settings = 'gate: {reviews: false}') => ({
  'SKILL.md': `---\nname: ${name}\ndescription: Use when asked about ${name}.\n---\nAnswer briefly.\n`,
  'cases.yaml': JSON.stringify(prompts.map((prompt) => ({ prompt, should_trigger: true }))),
  'skillwalk.yaml': settings,
})

test.use({ sandboxOptions: { scripts: ['tides', 'wind'].map((name) => ({ prompt: name, steps: [{ skill: name }] })) } })

test('the board turns ready after one sampling and one walkthrough of the library', async ({ sandbox, launch }) => {
  sandbox.writeSkill('tides', skill('tides', ['When are the tides?']))
  sandbox.writeSkill('wind', skill('wind', ['Is the wind strong?'], 'gate: {reviews: true}'))
  sandbox.writeSkill('broken', { 'SKILL.md': 'No front matter.' })
  const app = await launch({ folder: join(sandbox.root, 'skills') })
  const { page, button, heading, press } = app
  const row = (name) => page.getByRole('row', { name: new RegExp(`^${name}`) })
  await expect(page.getByRole('status')).toHaveText('3 skills, 1 with errors')

  await button(/^Sample 2 cases/).click()
  await page.getByLabel('Samples').fill('1')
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
