// What the walkthrough's screens say of a case, its revision and its review.
import { writeFiles } from '../support/sandbox.js'
import { expect, FILES, LOAD, SKILL, test } from './fixtures.js'

const casesOf = (...prompts) => prompts.map((prompt) => ({ prompt, should_trigger: true }))
const skillWith = (sandbox, cases) => sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(cases) })

async function byHand(launch, folder) {
  const app = await launch({ folder })
  await app.page.getByRole('radio', { name: 'Manual' }).check()
  await app.button('Start walkthrough').click()
  return app
}

/** States the outcome of a manual attempt, and takes the suggestion. */
async function agree(app, prompt, key) {
  await app.at(prompt, 'Waiting for your report')
  await app.press(key)
  await app.at(prompt, 'Skill', key === 'l' ? 'Pass' : 'Fail')
  await app.press('Enter')
}

test('a manual attempt’s outcome is asked for before its review is saved, and can be changed after', async ({
  sandbox,
  launch,
}) => {
  const app = await byHand(launch, skillWith(sandbox, casesOf('Low water?', 'High water?', 'Slack water?')))
  await app.at('Low water?', 'Waiting for your report')
  await app.press('p', '4', 'Enter')
  await expect(app.page.getByText('Say what happened before you save.')).toBeVisible()
  await expect(app.button('Save and next')).toBeDisabled()
  await expect(app.page.getByText('0 of 3 reviewed')).toBeVisible()
  await app.press('l')
  await app.at('Low water?', 'Skill loaded', 'Pass')
  await app.press('Enter')
  await agree(app, 'High water?', 'l')
  await app.at('Slack water?', 'Waiting for your report')
  await app.press('b', 'Enter')
  await expect(app.page.getByTestId('Trigger rate')).toContainText('2 of 2')
  await expect(app.page.getByText('They leave out 1 attempt')).toBeVisible()

  await app.page.getByRole('navigation', { name: 'Cases' }).getByText('High water?').click()
  await app.button('Skill did not load').click()
  await app.at('High water?', 'Skill did not load', 'Fail')
  await app.press('m')
  await app.page.keyboard.type('I cannot tell.')
  await app.page.getByRole('tab', { name: 'Reply' }).click()
  await expect(app.page.locator('.reply')).toHaveText('I cannot tell.')
  await app.button('Summary').click()
  await expect(app.heading).toHaveText('1 of 3 cases passed')
  await expect(app.page.getByTestId('Trigger rate')).toContainText('1 of 2')
})

test('after an edit the screen says which revision runs, and offers to go on with the new one', async ({
  sandbox,
  launch,
}) => {
  const folder = skillWith(sandbox, casesOf('Low water?', 'High water?'))
  const app = await byHand(launch, folder)
  const ranOn = app.page.getByTitle('The version of the skill that this attempt used')
  await app.at('Low water?', 'Waiting for your report')
  writeFiles(folder, { 'SKILL.md': SKILL.replace('1.10', '2.0').replace('Run', 'Always run') })
  await expect(app.page.getByTitle('The skill’s current version on disk')).toContainText('2.0')
  await agree(app, 'Low water?', 'l')
  await app.at('High water?', 'Waiting for your report')
  await expect(ranOn).toContainText('1.10')
  await expect(app.page.getByText(/still on 1\.10 .* continue with 2\.0 /)).toBeVisible()
  await expect(app.page.getByRole('contentinfo')).toContainText('Still running 1.10')
  await app.button('Continue with the new version').click()
  await expect(ranOn).toContainText('2.0')
  await expect(app.page.getByText(/The skill has been edited|Still running/)).toHaveCount(0)
  await app.button('Attempt 1').click()
  await expect(ranOn).toContainText('1.10')
})

test('the summary shows a permission, a follow-up, an override and a note', async ({ sandbox, launch }) => {
  sandbox.model.scripts.push(
    { prompt: 'kayak', steps: [LOAD, { bash: 'node {skill}/scripts/tides.js' }, { say: 'Go.' }] },
    { prompt: 'water', steps: [LOAD, { say: '10:42' }] },
  )
  const app = await launch({ folder: skillWith(sandbox, casesOf('When can I kayak?', 'Low water?', 'High water?')) })
  await app.button('Trust folder and start').click()
  await expect(app.terminal).toContainText('Do you want to proceed?')
  await expect(app.page.locator('.xterm textarea')).toBeFocused()
  await app.press('Enter')
  await app.at('When can I kayak?', 'Skill loaded', 'Pass')
  await expect(app.page.locator('.xterm textarea')).not.toBeFocused()
  await app.press('m')
  await app.page.keyboard.type('And tomorrow?')
  await app.press('Enter')
  await expect(app.page.getByRole('list', { name: 'Evidence' }).getByText('Replied')).toHaveCount(2)
  await app.button('Save and next').click()
  await app.at('Low water?', 'Skill loaded', 'Pass')
  await app.press('f', 'Enter')
  await app.at('High water?', 'Skill loaded', 'Pass')
  await app.note.fill('No unit given')
  await app.note.press('Control+Enter')

  await expect(app.heading).toHaveText('2 of 3 cases passed')
  const row = (name) => app.page.getByRole('region').getByRole('button', { name })
  await expect(row('When can I kayak?')).toContainText('Permission granted: Bash')
  await expect(row('When can I kayak?')).toContainText('Follow-up: “And tomorrow?”')
  await expect(row('Low water?')).toContainText('The tester chose Fail, though Pass was suggested')
  await expect(row('High water?')).toContainText('No unit given')
})

test('after a restart the last walkthrough is offered first, and Enter spends nothing', async ({ sandbox, launch }) => {
  const folder = skillWith(sandbox, casesOf('Low water?'))
  let app = await launch({ folder })
  await app.button('Trust folder and start').click()
  await app.at('Low water?', 'Skill did not load', 'Fail')
  await app.press('Enter')
  await expect(app.heading).toHaveText('0 of 1 case passed')
  await app.press('ArrowUp')
  await expect(app.heading).toHaveText('Low water?')
  await app.close()

  const requests = sandbox.model.requests.length
  app = await launch({ folder })
  await expect(app.heading).toHaveText('0 of 1 case passed')
  await app.press('Enter')
  // Changes run in turn, so anything that Enter had started would be on record before this.
  await app.button('New walkthrough…').click()
  await expect(app.button('Start walkthrough')).toBeEnabled()
  await app.button('History').click()
  await expect(app.page.getByRole('list', { name: 'Runs' }).getByRole('listitem')).toHaveCount(1)
  expect(sandbox.model.requests).toHaveLength(requests)
})

test('a retest reaches the start form, though the last walkthrough was offered', async ({ sandbox, launch }) => {
  const folder = skillWith(sandbox, casesOf('Low water?', 'High water?'))
  let app = await byHand(launch, folder)
  await agree(app, 'Low water?', 'l')
  await agree(app, 'High water?', 'd')
  await expect(app.heading).toHaveText('1 of 2 cases passed')
  await app.close()
  app = await launch({ folder })
  await app.button('Is it ready?').click()
  await app.button('Retest 1 case').click()
  await expect(app.heading).toHaveText('Retest 1 case')
  await app.button('Start walkthrough').click()
  await app.at('High water?', 'Waiting for your report')
})

test('a case that failed says what would clear it, and a later pass does not hide it', async ({ sandbox, launch }) => {
  const app = await byHand(launch, skillWith(sandbox, casesOf('Low water?')))
  const failures = app.page.getByRole('region', { name: 'Failures' })
  await app.at('Low water?', 'Waiting for your report')
  await app.press('d')
  await app.at('Low water?', 'Skill did not load', 'Fail')
  await app.press('s')
  await expect(failures).toContainText('Fail 0/1. To clear this failure, get 2 more passes, or change the skill.')
  await app.button('Retry: 1 attempt').click()
  await app.at('Low water?', 'Waiting for your report')
  await app.press('4')
  await agree(app, 'Low water?', 'l')
  await expect(failures).toContainText('Fail 1/2, flaky. To clear this failure, get 1 more pass, or change the skill.')
  await expect(app.page.getByRole('navigation', { name: 'Cases' })).toContainText('1/2 flaky4')
  await app.press('ArrowUp')
  await expect(app.page.getByRole('region', { name: 'Case' })).toContainText('To clear this failure, get 1 more pass')
  await app.expectAccessible()
})

test('a pass in this walkthrough does not hide a failure over all runs', async ({ sandbox, launch }) => {
  const app = await byHand(launch, skillWith(sandbox, casesOf('Low water?')))
  await agree(app, 'Low water?', 'd')
  await app.button('New walkthrough…').click()
  await app.button('Start walkthrough').click()
  await agree(app, 'Low water?', 'l')
  await expect(app.heading).toHaveText('1 of 1 case passed')
  await expect(app.page.getByText('Counting all runs, this still blocks the release')).toBeVisible()
})

test('an unticked checklist says what to do, and a chosen verdict outlasts ticks, digits and a reload', async ({
  sandbox,
  launch,
}) => {
  const [low, high] = casesOf('Low water?', 'High water?')
  const app = await byHand(launch, skillWith(sandbox, [{ ...low, expectations: ['Gives the height'] }, high]))
  await app.at('Low water?', 'Waiting for your report')
  await app.press('l')
  await expect(app.page.getByText('Press A to tick all')).toBeVisible()
  await expect(app.button('Save and next')).toBeDisabled()
  await app.press('a')
  await app.at('Low water?', 'Skill loaded', 'Pass')
  await app.press('p', 'Enter')
  await app.at('High water?', 'Waiting for your report')
  await app.page.reload()
  await app.page.getByRole('navigation', { name: 'Cases' }).getByText('Low water?').click()
  await app.button('Not met: Gives the height').click()
  await app.press('1')
  await expect(app.button(/^1 /)).toHaveAttribute('aria-pressed', 'true')
  await app.suggests('Pass')
  await expect(app.page.getByText('your verdict; fail was suggested')).toBeVisible()
})
