import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { VENV, writeFiles } from '../support/sandbox.js'
import { expect, FILES, test } from './fixtures.js'

test.use({ sandboxOptions: { agents: [], confines: true } })

test('scripts run once the folder is trusted and on each save, and a trial becomes a case that can be edited', async ({
  sandbox,
  launch,
}) => {
  const tests = `import pytest\ndef test_a(): assert 1 == 1\n@pytest.mark.manual\ndef test_b():\n    "Check it at the shore."\n`
  const cases = '# Ours\n- { name: Four, script: scripts/tides.js, args: [4], expected: { stdout: five } } # kept\n'
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'scripts/tides.js': `const [days] = process.argv.slice(2)
if (days === 'hang') setInterval(() => {}, 1000)
else console.log(JSON.stringify({ tides: Number(BigInt(days)), zone: 'GMT', in: process.cwd() }, null, 2))`,
    'tests/test_a.py': tests,
    'tests/scripts.yml': cases,
    'manual_cases.md': '## Should not trigger\n- Why?',
  })
  symlinkSync(VENV, join(folder, '.venv'))
  const app = await launch({ folder })
  const { page, button } = app
  const status = page.getByRole('status', { name: 'Script tests' })
  const file = () => readFileSync(join(folder, 'tests/scripts.yml'), 'utf8')
  await button(/Scripts: not run/).click()
  await button('Trust folder').click()
  await expect(status).toContainText('Tests: 1 of 2 passed.')
  await expect(page.getByRole('main').getByRole('region').first()).toContainText(/^Failed.*does not contain "five"/s)

  await button('Edit Four').click()
  await page.getByRole('group', { name: 'Expectation 1' }).getByRole('textbox').fill('GMT')
  await app.press('Escape')
  await button('Edit Four').click()
  await app.expectAccessible()
  await button('Save').click()
  await expect(status).toContainText('Tests: 2 of 2 passed.')
  expect(file()).toBe(cases.replace('five', '"GMT"'))
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText(/tides.js:3.*printed a stack trace/)

  await page.getByLabel('Arguments').fill('hang')
  await button('Run script').click()
  await page.getByRole('region', { name: 'Try a script' }).getByRole('button', { name: 'Cancel' }).click()
  await page.getByLabel('Arguments').fill('3')
  await button('Run script').click()
  await expect(page.getByRole('checkbox')).toHaveCount(2)
  await page.getByLabel('zone is').uncheck()
  await app.expectAccessible()
  await button('Save as a case').dblclick()
  await expect(status).toContainText('Tests: 3 of 3 passed.')
  expect(file()).toMatch(/# kept\n- script: [^#]*json:\n +tides: 3\n$/)
  expect(existsSync(join(folder, 'tests/scripts.yaml'))).toBe(false)

  await button('Edit scripts/tides.js 3').click()
  await button('Delete case').dblclick()
  await expect(status).toContainText('Tests: 2 of 2 passed.')
  expect(file()).toBe(cases.replace('five', '"GMT"'))
  await button('Walkthrough').click()
  await expect(page.getByRole('region', { name: 'To test by hand' })).toContainText('Check it at the shore.')
})

test('the network is asked for, and tests that cannot be confined wait for a click', async ({ sandbox, launch }) => {
  const mark = join(sandbox.home, 'mark')
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'skillwalk.yaml': `scripts: { network: true, command: touch ${mark} }`,
  })
  const { page, button } = await launch({ folder })
  const status = page.getByRole('status', { name: 'Script tests' })
  await button(/Scripts: not run/).click()
  await button('Trust folder').click()
  await button('Allow the network').click()
  await expect(button('Stop allowing')).toBeVisible()
  await expect(status).toContainText('Tests: 1 of 1 passed.')

  rmSync(join(sandbox.bin, 'bwrap'))
  writeFiles(folder, { 'notes.txt': 'A save' })
  await expect(status).toContainText('not run on these files')
  await expect(page.getByText('Install bubblewrap to get one')).toBeVisible()
  expect(existsSync(mark)).toBe(false)
  await button('Overview').click()
  await button('Run the tests without a sandbox').click()
  await expect(button(/Scripts: 1 of 1 passed/)).toBeVisible()
  expect(existsSync(mark)).toBe(true)
})
