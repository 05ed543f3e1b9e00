import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, FILES, SKILL, test } from './fixtures.js'
import { screensOf } from './screens.js'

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
  const names = page.locator('tbody th button')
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
  await expect(page.getByText('Checks: 0 errors')).toBeVisible()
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
  await expect(page.getByText('No skill is open.')).toHaveCount(0)
  sandbox.writeSkill('sea/waves', { 'SKILL.md': '' })
  await expect(page.getByRole('status')).toHaveText('4 skills, 1 with errors')

  // The filter was for that library alone.
  await app.button('Home').click()
  await page.getByLabel('Path of a skill folder').fill(` "${join(sandbox.root, 'skills', '.hidden')}" `)
  await app.button('Open').click()
  await expect(names).toHaveCount(2)
  await expect(page.getByLabel('Filter')).toHaveValue('')
})

test('a listed publishing site makes its rules errors, and all the fixes are made at once', async ({
  sandbox,
  launch,
}) => {
  const text = (fields, path) =>
    `---\r\nname: tides\r\ndescription: Tide times.\r\n${fields}\r\n---\r\nRead ${path} first.\r\n`
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': text('version: 1.2.0\r\nauthor: Ann', 'references/Ports.md'),
    'references/ports.md': '',
  })
  const app = await launch({ folder })
  const { page } = app
  await screensOf(app).go('Checks')
  const places = page.getByRole('region', { name: 'Where the skill can be published' }).getByRole('listitem')
  await expect(places).toHaveText([/refused.*version/, /refused/, /Meets/, /Not listed/, /Meets/])
  await expect(page.getByText('Checks: 1 error')).toBeVisible()
  writeFileSync(join(folder, 'skillwalk.yaml'), 'publish: claude-ai')
  await expect(page.getByText('Checks: 3 errors')).toBeVisible()
  await app.expectAccessible()
  await app.button(/^Make the \d fixes/).dblclick()
  await expect(places).toHaveText([/claude.ai.*Meets its rules/])
  await expect(page.getByText('Checks: 0 errors')).toBeVisible()
  await expect(page.getByText('has changed since that preview')).toHaveCount(0)
  expect(readFileSync(join(folder, 'SKILL.md'), 'utf8')).toBe(
    text('metadata:\r\n  version: "1.2.0"\r\n  author: Ann', 'references/ports.md'),
  )
})
