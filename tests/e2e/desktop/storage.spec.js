import { globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, writeFiles } from '../../support/sandbox.js'
import { expect, FILES, LOAD, screenOf, test } from '../fixtures.js'

const CASES = { 'manual_cases.md': '## Should trigger\n- Low water?\n- High water?' }
const NOTE = '潮高的单位漏了'

test('a damaged database is set aside, and the app goes on once the tester has been told', async ({
  sandbox,
  launch,
}) => {
  writeFiles(sandbox.data, { 'skillwalk.db': 'not a database '.repeat(100) })
  const { page, button, heading } = await launch()
  await expect(page.getByRole('alertdialog')).toContainText(/is damaged, and has been moved to .*skillwalk-damaged-/)
  await button('Start the engine').click()
  await expect(heading).toHaveText('Skillwalk')
  expect(globSync(join(sandbox.data, 'skillwalk-damaged-*.db'))).toHaveLength(1)
})

test.describe(() => {
  test.skip(process.platform !== 'linux', 'The disk is made with bubblewrap')
  const mounted = (mount, ...args) => [
    '/usr/bin/bwrap',
    '--dev-bind',
    '/',
    '/',
    ...mount,
    process.env.TEST_ELECTRON,
    ROOT,
    ...args,
  ]

  test('on a full disk the tester is told that the review was not saved, and keeps the text', async ({
    sandbox,
    start,
  }) => {
    sandbox.model.scripts.push({ prompt: 'water', steps: [LOAD, { say: '10:42' }] })
    const folder = sandbox.writeSkill('tides', { ...FILES, ...CASES })
    const app = await start(mounted(['--size', `${64 << 20}`, '--tmpfs', sandbox.data], `--folder=${folder}`))
    const page = await app.attach()
    const { button, at, note, press } = screenOf(page)
    await button('Trust folder and start').click()
    await at('Low water?', 'Skill loaded', 'Pass')
    await expect(page.getByText('Turn finished')).toBeVisible()

    const filler = `/proc/${app.processes(/NodeService/)[0]}/root${sandbox.data}/filler`
    expect(() => writeFileSync(filler, Buffer.alloc(64 << 20))).toThrow('ENOSPC')
    await press('4')
    await note.fill(NOTE)
    await note.press('Control+Enter')
    await expect(page.getByText('This review was not saved.')).toBeVisible()
    await expect(page.getByRole('alert')).toContainText('The disk is full')
    await expect(page.getByText('Not saved yet')).toBeVisible()
    await button('Checks')
      .or(button(/^Checks \d/))
      .click()
    await button('Walkthrough').click()
    await expect(note).toHaveValue(NOTE)

    rmSync(filler)
    await button('Save and next').click()
    await at('High water?', 'Skill loaded', 'Pass')
    await page.reload()
    await button(/Low water/).click()
    await expect(note).toHaveValue(NOTE)
    await expect(button(/^4/)).toHaveAttribute('aria-pressed', 'true')
  })

  test('a read-only data folder is named at the start, before any review can be lost', async ({ sandbox, start }) => {
    mkdirSync(sandbox.data)
    const page = await (await start(mounted(['--ro-bind', sandbox.data, sandbox.data]))).attach()
    await expect(page.getByRole('alertdialog')).toContainText(/cannot be written to.*SKILLWALK_HOME/)
  })
})
