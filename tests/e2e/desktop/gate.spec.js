import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { skillwalk } from '../../support/cli.js'
import { writeFiles } from '../../support/sandbox.js'
import { expect, LOAD, SKILL, test } from '../fixtures.js'
import { screensOf } from '../screens.js'

const [TIDE, MOON] = ['When is low water?', 'Why does the moon wane?']
const CASES = `- {prompt: '${TIDE}', should_trigger: true, contains: '16:05'}\n- {prompt: '${MOON}', should_trigger: false}\n`
const TESTED = {
  'scripts/tides.js': 'console.log("low water 16:05")',
  'tests/scripts.yaml': '- {script: scripts/tides.js, expected: {stdout: [low water]}}',
  'skillwalk.yaml': '# Ours\nscripts: {probes: false}\n',
}

test.use({
  sandboxOptions: { agents: ['claude', 'codex'], scripts: [{ prompt: TIDE, steps: [LOAD, { say: 'Soon.' }] }] },
})

const gateOf = (sandbox, folder, data = sandbox.data) =>
  skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: data } }, ['gate', folder, '--json'])

test('a failure, a fix and a retest on two agents lead to a sign-off, and its record gives the same gate elsewhere', async ({
  sandbox,
  launch,
}) => {
  test.slow()
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'cases.yaml': CASES, ...TESTED })
  const app = screensOf(await launch({ folder }))
  const { page, button, heading, press, at, go, blockers, dialog } = app
  const on = (name) => page.getByRole('region', { name: 'Configurations' }).getByRole('listitem', { name })
  const stepOf = (text, name) => blockers.filter({ hasText: text }).getByRole('button', { name })

  await go('Overview')
  await button('Choose configurations').click()
  for (const name of ['Claude Code', 'Codex']) await dialog.getByRole('button', { name, exact: true }).click()
  await app.expectAccessible()
  await button('Save').click()
  await expect(on('Codex')).toContainText('0 of 2 pass')
  expect(readFileSync(join(folder, 'skillwalk.yaml'), 'utf8')).toMatch(/^# Ours\n[^]*targets:[^]*claude[^]*codex/)
  await button('Trust the folder and run the tests without a sandbox').click()
  await expect(blockers).toHaveText([/never been run on Claude Code/, /never been run on Codex/, /never been reviewed/])

  await on('Claude Code').getByRole('button', { name: 'Walk through: 2 attempts' }).click()
  await at(TIDE, 'Skill loaded', 'Fail')
  await press('Enter')
  await at(MOON, 'did not load', 'Pass')
  // A retest would strand this walkthrough.
  await go('Overview')
  await expect(button(/^Retest/)).toHaveCount(0)
  await button('Resume').click()
  await at(MOON, 'did not load', 'Pass')
  await press('Enter')
  await button('Is it ready?').click()
  await on('Codex').getByRole('button', { name: 'Sample: up to 6 attempts' }).click()
  await expect(heading).toHaveText('2 cases: 1 passed, 1 failed', { timeout: 90_000 })
  await go('Overview')
  await expect(blockers).toHaveText([
    /marked “When is low water\?” as failed on Claude Code.*2 more passes from a tester, or change the skill/,
    /“When is low water\?” passes 0 of 2 samples on Codex.*4 more passes, or change the skill/,
  ])
  await app.expectAccessible()
  expect((await gateOf(sandbox, folder)).status).toBe(1)

  writeFiles(folder, { 'SKILL.md': `${SKILL}Give the time.\n` })
  sandbox.model.scripts.unshift({ prompt: TIDE, steps: [LOAD, { say: 'At 16:05.' }] })
  await stepOf('1 verdict on Claude Code is out of date', 'Retest: 1 attempt').click()
  await at(TIDE, 'Skill loaded', 'Pass')
  await press('4', 'Enter')
  await button('Is it ready?').click()
  await expect(blockers).toHaveText([/1 result on Codex is out of date. The instructions have changed/])
  await stepOf('Codex', 'Retest: 1 attempt').click()
  await at(TIDE, 'Skill loaded', 'Pass')
  await press('5', 'Enter')
  await button('Is it ready?').click()
  await expect(heading).toHaveText('Ready to release')
  await button('Sign off').click()
  await button('Sign').click()
  await expect(page.getByRole('group', { name: 'Sign-off' })).toContainText('signed off 1.10')

  // The gate goes by the tests that ran, so they still show once nothing may run.
  await button('tides').click()
  await page.getByRole('menuitem', { name: 'Stop trusting this folder' }).click()
  await expect(page.getByText('Not trusted')).toBeVisible()
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('Scripts1 of 1')
  await expect(button(/Scripts: 1 of 1 passed/)).toBeVisible()

  const [record, empty] = ['release.json', 'empty'].map((name) => join(sandbox.root, name))
  writeFileSync(record, await app.exported('JSON'))
  await skillwalk({ env: { ...sandbox.env, SKILLWALK_HOME: empty } }, ['import', record])
  const [here, there] = [await gateOf(sandbox, folder), await gateOf(sandbox, folder, empty)]
  expect(here).toMatchObject({ status: 0, json: { cleared: [{ by: 'instructions' }, { by: 'instructions' }] } })
  expect([there.status, there.json]).toEqual([0, here.json])
})

test('each blocker’s button clears it, and a deletion names the failure that it removes', async ({
  sandbox,
  launch,
}) => {
  const evals = [{ id: 1, prompt: TIDE, should_trigger: 'boundary', assertions: ['Gives a time'] }]
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': SKILL,
    'evals/evals.json': JSON.stringify({ skill_name: 'tides', evals }),
  })
  await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '1'])
  writeFiles(folder, { 'skillwalk.yaml': 'gate: {reviews: false, min_score: 4}' })
  const app = screensOf(await launch({ folder }))
  const { page, button, heading, press, go, blockers, dialog, suggests } = app

  await go('Overview')
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('1 of 1 loaded')
  await button('Tick the checklist').click()
  await button(/^Tick all/).click()
  await suggests('Pass')
  await press('3')
  await expect(dialog.getByRole('region', { name: 'Reviews' })).toContainText('3')
  await app.expectAccessible()
  await press('Escape')
  await expect(blockers).toHaveText([/mean score is 3.0 over 1 case, which is under the required 4/])
  await button('Score again').click()
  await suggests('Pass')
  await press('f')
  await suggests('Fail')
  await press('5')
  await expect(dialog.getByRole('region', { name: 'Reviews' })).toContainText('5')
  await suggests('Fail')
  await press('Escape')
  await expect(blockers).toHaveText([/marked “When is low water.*as failed/])

  await go('History')
  await button('Tick all').click()
  await button('Delete…').click()
  await expect(dialog.getByRole('list', { name: 'Failures' })).toContainText('“When is low water?” on Claude Code')
  await expect(button('Delete permanently')).toBeDisabled()
  await dialog.getByRole('textbox', { name: 'Reason' }).fill('Judged in haste')
  await button('Delete permanently').click()
  await expect(page.getByText('No runs yet')).toBeVisible()
  await go('Overview')
  await expect(heading).toHaveText('Not ready to release')
  expect(await app.exported('Markdown')).toMatch(/Deleted runs[^]*When is low water.*Reason: Judged in haste/)
})

test('Sample on a failed case makes just the passes that would clear it', async ({ sandbox, launch }) => {
  const files = { 'SKILL.md': SKILL, 'cases.yaml': CASES, 'skillwalk.yaml': 'gate: {reviews: false}' }
  const folder = sandbox.writeSkill('tides', files)
  await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '1'])
  sandbox.model.scripts.unshift({ prompt: TIDE, steps: [LOAD, { say: 'At 16:05.' }] })
  const { page, button, heading, go, blockers, sample } = screensOf(await launch({ folder }))
  await go('Overview')
  await expect(blockers).toHaveText([/passes 0 of 1 sample on Claude Code.*2 more passes/])
  // The folder is not trusted yet, so the form comes first. This sampling breaks off, and clears nothing.
  sandbox.model.scripts.unshift({ prompt: TIDE, steps: [{ status: 400 }] })
  await button('Sample…').click()
  await expect(page.getByText('This makes up to 2 attempts')).toBeVisible()
  await sample('1 not measured')
  sandbox.model.scripts.shift()
  await go('Overview')
  await blockers.getByRole('button', { name: 'Sample: up to 2 attempts' }).click()
  await expect(heading).toHaveText('1 case: 1 passed, 0 failed', { timeout: 90_000 })
  await go('Overview')
  await expect(heading).toHaveText('Ready to release')
})

test('a record that fits two skills is imported into the one that the tester chooses', async ({ sandbox, launch }) => {
  const [made, a, b] = ['made', 'a', 'b'].map((name) =>
    sandbox.writeSkill(`${name}/tides`, { 'SKILL.md': SKILL + name, 'cases.yaml': CASES }),
  )
  const elsewhere = { env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'elsewhere') } }
  const record = join(sandbox.root, 'record.json')
  await skillwalk(elsewhere, ['run', made, '--agent', 'claude', '--samples', '1'])
  await skillwalk(elsewhere, ['export', made, '--format', 'json', '--out', record])
  await gateOf(sandbox, a)
  const { page, go, dialog } = screensOf(await launch({ folder: b }))
  await go('History')
  await page.locator('input[type=file]').setInputFiles(record)
  await expect(dialog).toContainText(a)
  await dialog.getByRole('button', { name: b }).click()
  await expect(page.getByRole('list', { name: 'Runs' })).toContainText('Imported')
  expect((await skillwalk(sandbox, ['export', a, '--format', 'csv'])).status).toBe(2)
})
