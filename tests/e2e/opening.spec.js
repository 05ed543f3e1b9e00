import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '../support/sandbox.js'
import { expect, FILES, SKILL, test } from './fixtures.js'

test.use({ sandboxOptions: { agents: [] } })

async function openPath({ page }, path) {
  await page.getByRole('textbox', { name: 'Path of a skill folder' }).fill(path)
  await page.keyboard.press('Enter')
}

test('the first screen names what is missing, and opens examples and recent skills', async ({ sandbox, launch }) => {
  const app = await launch()
  const { page } = app
  await expect(page.getByText(/^Not installed: Claude Code, Codex/)).toBeVisible()
  await expect(page.getByText('npm install -g @anthropic-ai/claude-code')).toBeVisible()
  await expect(page.getByText('Install one in a terminal, or set its path')).toBeVisible()
  mkdirSync(join(sandbox.root, 'empty'))
  await openPath(app, join(sandbox.root, 'empty'))
  await expect(page.getByRole('alert')).toContainText(/There is no SKILL.md in .*Choose the folder/)
  await app.expectAccessible()

  await app.button(/^rmb-uppercase/).click()
  await expect(app.heading).toHaveText('Walk through rmb-uppercase')
  await expect(page.getByText('Checks: 0 errors, 0 warnings')).toBeVisible()
  await app.expectAccessible()
  await app.button('rmb-uppercase').click()
  await page.getByRole('menuitem', { name: 'Open another skill' }).click()
  await app.button(/^rmb-uppercase .*examples/).click()
  await expect(app.heading).toHaveText('Walk through rmb-uppercase')
})

test('checks rerun on save, and front matter is never executed', async ({ sandbox, launch }) => {
  const canary = join(sandbox.root, 'ran')
  const code = `---js\n{ name: process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(canary)}, '') }\n---\n`
  const folder = sandbox.writeSkill('tides', { ...FILES, 'SKILL.md': code, 'manual_cases.md': '## Boundary\n- Tides?' })
  const app = await launch({ folder })
  const findings = app.page.getByRole('list', { name: 'Findings' })
  await expect(findings).toContainText('is never executed')
  expect(existsSync(canary)).toBe(false)

  writeFiles(folder, { 'SKILL.md': SKILL.replace('Tide times.', 'Use for: tides.') })
  await expect(findings).toContainText(/SKILL.md:3.*not valid YAML.*Put the value in quotes/)
  await app.expectAccessible()
  await app.button('Walkthrough').click()
  await expect(app.button('Start walkthrough')).toBeDisabled()
  writeFiles(folder, { 'SKILL.md': SKILL })
  await expect(app.button('Start walkthrough')).toBeEnabled()
})

test('with no cases and no agent, the tester writes the first cases and walks them by hand', async ({
  sandbox,
  launch,
}) => {
  const folder = sandbox.writeSkill('tides', FILES)
  const app = await launch({ folder })
  const { page } = app
  await page.getByLabel('Add: Should trigger').fill('明天几点退潮？')
  await page.getByLabel('Add: Should not trigger').fill('Why are there tides?\n')
  for (const name of ['Checks', 'Walkthrough'])
    await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click()
  await app.button('Save 2 cases').click()
  await expect(app.button('Start walkthrough')).toBeEnabled()
  expect(readFileSync(join(folder, 'manual_cases.md'), 'utf8')).toBe(
    '## 应该触发的场景\n\n- [ ] 明天几点退潮？\n\n## 不应该触发的场景\n\n- [ ] Why are there tides?\n',
  )

  await app.press('Enter')
  await app.at('明天几点退潮？', 'Waiting for your report')
  await expect(app.button('Copied')).toBeVisible()
  await app.press('Enter', 'm', 'ControlOrMeta+v')
  await expect(page.getByLabel('Paste the reply')).toHaveValue('明天几点退潮？')
  await page.getByLabel('Paste the reply').fill('十点。')
  await app.press('Escape', 'l')
  await app.at('明天几点退潮？', 'reported by you, with no evidence', 'Pass')
  await app.expectAccessible()
  await app.press('4', 'Enter')
  await app.at('Why are there tides?', 'Waiting for your report')
  await app.press('d')
  await app.at('Why are there tides?', 'Skill did not load', 'Pass')
  await app.press('Enter')
  await expect(app.heading).toHaveText('2 of 2 cases passed')

  const record = await app.download(async () => {
    await app.button('Export').click()
    await page.getByRole('dialog').getByRole('button', { name: 'Markdown' }).click()
  })
  expect(record).toContain('Skill loaded (reported by the tester, with no evidence)')
  expect(record).toContain('十点。')
})
