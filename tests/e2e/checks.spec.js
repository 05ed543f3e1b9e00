import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { VENV, writeFiles } from '../support/sandbox.js'
import { expect, FILES, SKILL, test } from './fixtures.js'

test.use({ sandboxOptions: { agents: [] } })

test('a library fills a table that sorts and filters, and a finding is fixed beside its source', async ({
  sandbox,
  launch,
}) => {
  const folder = sandbox.writeSkill('sea/tides', {
    ...FILES,
    'SKILL.md': SKILL.replace('Tide times.', 'Use for: tides.'),
    '.env': 'PORT=Merrow',
  })
  sandbox.writeSkill('.hidden/weather', { ...FILES, 'SKILL.md': SKILL.replace('name: tides', 'name: weather') })
  sandbox.writeSkill('.hidden/weather/wind', {
    'SKILL.md': '---\nname: wind\ndescription: 查询海上风力。当用户问风浪时使用。\n---\n',
  })
  const opened = join(sandbox.root, 'opened')
  writeFileSync(join(sandbox.bin, 'code'), `#!/bin/sh\necho "$@" > ${opened}`, { mode: 0o755, flag: 'wx' })
  const app = await launch({ folder: join(sandbox.root, 'skills') })
  const { page } = app
  const names = page.locator('tbody button')
  await expect(page.getByRole('status')).toHaveText('3 skills, 1 with errors')
  await app.button('Skill').click()
  await app.button('Skill').click()
  await expect(names).toHaveText(['wind', 'weather', 'tides'])
  await app.expectAccessible()
  await page.getByLabel('Filter').fill('风力')
  await expect(names).toHaveText(['wind'])
  await page.getByLabel('Filter').fill('sea/')
  await app.button('tides').click()

  await expect(page.locator('.source [aria-current=true]')).toContainText('description: Use for: tides.')
  await app.button('Open in editor').click()
  await expect.poll(() => existsSync(opened) && readFileSync(opened, 'utf8')).toBe(`--goto ${folder}/SKILL.md:3\n`)
  await expect(page.locator('ins')).toContainText('description: "Use for: tides.')
  await app.expectAccessible()
  await app.button('Quote the value').dblclick()
  await expect(page.getByText('Structure: 0 errors')).toBeVisible()
  await expect(page.getByText('Changed SKILL.md')).toBeVisible()
  await expect(page.getByText('has changed since that preview')).toHaveCount(0)
  const leftOut = page.getByRole('region', { name: 'Left out of the skill' })
  await leftOut.getByText('Your own keys').click()
  await expect(leftOut.getByText('never hashed, stored or exported')).toBeVisible()
  await expect(leftOut.locator('pre').first()).toHaveText('.env')
  await app.expectAccessible()
  expect(readFileSync(join(folder, 'SKILL.md'), 'utf8')).toContain(
    'description: "Use for: tides. Use when asked about tides."\n',
  )
  await app.button('Library').click()
  await expect(page.getByRole('status')).toHaveText('3 skills, 0 with errors')
  await expect(names).toHaveText(['tides'])
  sandbox.writeSkill('sea/waves', { 'SKILL.md': '' })
  await expect(page.getByRole('status')).toHaveText('4 skills, 1 with errors')

  // The filter was for that library alone.
  await app.button('Home').click()
  await page.getByLabel('Path of a skill folder').fill(` "${join(sandbox.root, 'skills', '.hidden')}" `)
  await app.button('Open').click()
  await expect(names).toHaveCount(2)
  await expect(page.getByLabel('Filter')).toHaveValue('')
})

test('scripts run only once the folder is trusted, rerun on save, and a trial becomes a case', async ({
  sandbox,
  launch,
}) => {
  const canary = join(sandbox.root, 'ran')
  const tests = `import pytest\nopen("${canary}", "w")\ndef test_a(): assert 1 == 2\n@pytest.mark.manual\ndef test_b():\n    "Check it at the shore."\n`
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'scripts/tides.js': 'console.log(BigInt(process.argv[2]) + " tides")',
    'tests/test_a.py': tests,
    'manual_cases.md': '## Should not trigger\n- Why?',
  })
  symlinkSync(VENV, join(folder, '.venv'))
  const app = await launch({ folder })
  const { page } = app
  const status = page.getByRole('status', { name: 'Script tests' })
  await app.button(/Scripts: not run/).click()
  await expect(app.button('Trust folder')).toBeVisible()
  expect(existsSync(canary)).toBe(false)
  await app.button('Trust folder').click()
  await expect(status).toContainText('Tests: 0 of 1 passed.')
  await expect(page.getByRole('region', { name: 'pytest' })).toContainText('assert 1 == 2')
  writeFiles(folder, { 'tests/test_a.py': tests.replace('== 2', '== 1') })
  await expect(status).toContainText('Tests: 1 of 1 passed.')

  await page.getByLabel('Arguments').fill('3')
  await app.button('Run script').click()
  await expect(page.getByRole('status', { name: 'Result' })).toContainText('It exited with 0.3 tides')
  await app.button('Save as a case').click()
  await expect(status).toContainText('Tests: 2 of 2 passed.')
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('printed a stack trace')
  await app.expectAccessible()
  await app.button('Walkthrough').click()
  await expect(page.getByRole('region', { name: 'To test by hand' })).toContainText('Check it at the shore.')
})
