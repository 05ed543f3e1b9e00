import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { skillwalk } from '../support/cli.js'
import { writeFiles } from '../support/sandbox.js'
import { expect, LOAD, test } from './fixtures.js'
import { screensOf } from './screens.js'

const VAGUE = 'Helps with tides.'
const BETTER = 'Gives tide times, and says when a causeway is dry: use it for crossings. Not for astronomy.'
const skill = (description, version = '1.0.0', body = 'Look the tide up.') =>
  `---\nname: tides\ndescription: ${description} # mine\nversion: ${version}\n---\n${body}\n`
const [TIDE, CAUSEWAY, MOON] = ['When is the next low tide?', 'Is the causeway dry at 4 pm?', '月亮为什么有圆缺？']
const CASES = `## Should trigger\n- [ ] ${TIDE}\n- [ ] ${CAUSEWAY}\n## Should not trigger\n- [ ] ${MOON}\n`

/** It loads the skill only when the description that it was sent has the prompt's subject. */
const byDescription = (subject) => ({
  prompt: subject,
  steps: ({ told }) =>
    /^- tides: .*/m.exec(told)[0].slice(9).includes(subject)
      ? [LOAD, { say: '低潮在 16:05。' }]
      : [{ say: 'I cannot tell.' }],
})
const SCRIPTS = [
  { prompt: 'Propose a description', steps: [{ say: JSON.stringify({ description: BETTER }) }] },
  ...['causeway', 'tide', '月亮'].map(byDescription),
]
test.use({ sandboxOptions: { scripts: SCRIPTS } })

test('a vague description blocks the release, a candidate wins, and a retest leads to a sign-off and a record', async ({
  sandbox,
  launch,
}) => {
  test.slow()
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': skill(VAGUE), 'manual_cases.md': CASES })
  const onDisk = () => readFileSync(join(folder, 'SKILL.md'), 'utf8')
  const app = screensOf(await launch({ folder }))
  const { page, button, heading, press, at, go, blockers, dialog, electron } = app
  async function review(...steps) {
    await button(/^Start walkthrough/).click()
    for (const [prompt, outcome, verdict, ...keys] of steps) {
      await at(prompt, outcome, verdict)
      await press(...keys, 'Enter')
    }
    await button('Is it ready?').click()
  }

  await go('Overview')
  await expect(blockers).toHaveText([/3 cases have never been reviewed/])
  await go('Sampling')
  await page.getByRole('checkbox', { name: /^All samples/ }).check()
  await app.sample('2 passed, 1 failed')
  await go('Overview')
  await button('Walk through 3 cases').click()
  await review([TIDE, 'Skill loaded', 'Pass', '4'], [CAUSEWAY, 'did not load', 'Fail'], [MOON, 'did not load', 'Pass'])
  await expect(heading).toHaveText('Not ready to release')
  await expect(blockers).toHaveText([
    /marked “Is the causeway.* as failed on Claude Code.*0 of 4 attempts.*Start with the description.*“causeway”/,
  ])
  await app.expectAccessible()
  await button('See the evidence').last().click()
  await expect(dialog.locator('.xterm-rows')).toContainText('I cannot tell.')
  await button('Close').click()

  await button('Try a description').first().click()
  await button('Propose: 1 call').click()
  await expect(dialog.getByRole('textbox', { name: 'New description' })).toHaveValue(BETTER)
  expect(sandbox.model.requests.findLast(({ prompt }) => prompt).prompt).toContain(`and did not: ["${CAUSEWAY}"]`)
  await button('Try it: 9 attempts').click()
  await expect(dialog).toContainText('does better: 100% (9 of 9) right, compared with 67% (8 of 12)', {
    timeout: 60_000,
  })
  await expect(dialog).toContainText('Too few cases changed to be sure')
  await app.expectAccessible()
  expect(onDisk()).toBe(skill(VAGUE))
  await button('Apply').click()
  await expect(blockers).toHaveText([/3 verdicts on Claude Code are out of date. The description/])
  expect(onDisk()).toBe(skill(JSON.stringify(BETTER)))
  await button('See the change').first().click()
  await expect(dialog.locator('.lines .fail')).toContainText(VAGUE)
  await button('Close').click()
  await button('Retest 3 cases').click()
  await review(
    [TIDE, 'Skill loaded', 'Pass', '4'],
    [CAUSEWAY, 'Skill loaded', 'Pass', '5'],
    [MOON, 'did not load', 'Pass'],
  )

  // An edit to the instructions leaves the should-not-trigger verdict standing.
  writeFiles(folder, { 'SKILL.md': skill(JSON.stringify(BETTER), '1.0.0', 'Look the tide up, and name the zone.') })
  await expect(blockers.last()).toContainText(
    '2 verdicts on Claude Code are out of date. The instructions have changed',
  )
  await button('Retest 2 cases').click()
  await expect(heading).toHaveText('Retest 2 cases')
  await page.reload()
  await expect(heading).toHaveText('Retest 2 cases')
  await review([TIDE, 'Skill loaded', 'Pass', '4'], [CAUSEWAY, 'Skill loaded', 'Pass', '5'])
  await expect(heading).toHaveText('Ready to release')
  await go('Sampling')
  await button('New sampling…').click()
  await app.sample('3 passed, 0 failed')
  await go('Overview')
  await expect(heading).toHaveText('Ready to release')
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(
    /8 of 8 loaded.*0 of 4 false triggers.*4\.5 of 5/,
  )

  await button('Sign off').click()
  await dialog.getByRole('textbox', { name: 'Your name' }).fill('测试员')
  await dialog.getByRole('textbox', { name: 'Note' }).fill('Good to go')
  await button('Sign').click()
  const signOff = page.getByRole('group', { name: 'Sign-off' })
  await expect(signOff).toContainText('测试员 signed off 1.0.0')
  await button('Export').click()
  await button(/^Archive/).click()
  await expect(page.getByText(/Archived as reports\/\d{4}-/)).toBeVisible()
  writeFileSync(join(folder, 'SKILL.md'), onDisk().replace('1.0.0', '1.1.0'))
  await expect(page.getByTitle('The skill’s current version on disk')).toContainText('1.1.0')
  const html = await app.exported('HTML')
  expect(html).toMatch(/Ready to release[^]*Signed off by 测试员[^]*Good to go[^]*Trigger rate by version/)
  expect(readdirSync(join(folder, 'reports'))).toHaveLength(1)
  await expect(heading).toHaveText('Ready to release')
  await expect(signOff).toContainText('Good to go')
  if (electron) expect(await app.exported('PDF')).toMatch(/^%PDF-[^]*\/Type \/Page\b/)

  await go('History')
  const runs = page.getByRole('list', { name: 'Runs' }).getByRole('listitem')
  await expect(runs).toHaveCount(6)
  await page.getByRole('combobox', { name: 'kind' }).selectOption('Samplings')
  await button('Tick all').click()
  await app.expectAccessible()
  await button('Compare').click()
  await expect(heading).toHaveText('0 regressions, 1 fix')
  await expect(page.getByText('More than one thing changed: description, instructions.')).toBeVisible()
  await expect(page.getByRole('row', { name: /^Trigger rate/ })).toContainText(
    '50% (3 of 6)100% (6 of 6)too small to be sure',
  )
  await expect(page.locator('.lines .pass')).toHaveText([/causeway is dry/, /name the zone/])
  await app.expectAccessible()
  await button('Swap sides').click()
  await expect(heading).toHaveText('1 regression, 0 fixes')
  await button('Back').click()

  // The newest sampling is deleted, which Overview sees, and comes back from its record.
  const record = join(sandbox.root, 'sampling.json')
  writeFileSync(record, await app.exported('JSON'))
  await runs.last().getByRole('checkbox').uncheck()
  await button('Delete…').click()
  await button('Delete permanently').click()
  await expect(runs).toHaveCount(1)
  await go('Overview')
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('2 of 2 loaded')
  await go('History')
  if (!electron) await page.locator('input[type=file]').setInputFiles(record)
  else {
    await electron.evaluate(({ dialog, Menu }, path) => {
      dialog.showOpenDialog = async () => ({ filePaths: [path] })
      Menu.getApplicationMenu().getMenuItemById('import').click()
    }, record)
  }
  await expect(runs.first()).toContainText('Imported')
  await page.getByRole('searchbox').fill('潮在')
  await page.getByRole('group', { name: 'Found' }).getByRole('button').first().click()
  await expect(dialog.locator('.reply')).toHaveText('低潮在 16:05。')
  await button('Close').click()
  await go('Overview')
  await expect(heading).toHaveText('Ready to release')

  // The tester comes back from a terminal.
  sandbox.model.scripts.unshift({ prompt: 'causeway', steps: [{ say: 'I cannot tell.' }] })
  await skillwalk(sandbox, ['run', folder, '--agent', 'claude', '--samples', '3', '--case', 'causeway'])
  await page.evaluate(() => dispatchEvent(new Event('focus')))
  await expect(blockers).toHaveText([/loads the skill in 4 of 7 attempts.*flaky.*2 more passes/])
  sandbox.model.scripts.shift()
  await button('Sample: up to 2 attempts').click()
  await expect(heading).toHaveText('1 case: 1 passed, 0 failed', { timeout: 60_000 })
  await go('Overview')
  await expect(heading).toHaveText('Ready to release')
})
