import { writeFiles } from '../support/sandbox.js'
import { expect, FILES, LOAD, SKILL, test } from './fixtures.js'

const casesOf = (...cases) => ({ ...FILES, 'cases.yaml': JSON.stringify(cases) })
const LOW = { request: '明天几点退潮？', should_trigger: true, contains: ['十点'] }
const CAUSEWAY = { request: 'Is the causeway dry?', should_trigger: true }
const MOON = { request: 'Why does the moon cause tides?', should_trigger: false }
const SCRIPTS = [{ prompt: '退潮', steps: [LOAD, { say: '**十点**四十二分。' }] }]

const cell = ({ page }, { request }, agent = 'Claude Code') =>
  page.getByRole('row').filter({ hasText: request }).getByRole('button', { name: agent })
const figure = ({ page }, name) => page.getByRole('table', { name: 'Figures' }).getByRole('row', { name })

test.use({ sandboxOptions: { scripts: SCRIPTS, agents: ['claude', 'codex'] } })

test('a sampling on two agents fills the grid, and each cell opens its evidence', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', casesOf(LOW, CAUSEWAY, MOON))
  const app = await launch({ folder })
  const { page } = app
  await app.button('Sampling').click()
  await page.getByRole('checkbox', { name: 'Codex' }).check()
  await page.getByRole('group', { name: 'Claude Code' }).getByLabel('Model').fill('claude-chosen')
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('0')
  await expect(app.button('Trust folder and start')).toBeDisabled()
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('2')
  await page.getByText('Agent settings', { exact: true }).click()
  await page.getByLabel('Routing rule').fill('Ask the harbour first.')
  await expect(page.getByText('This makes up to 12 attempts')).toBeVisible()
  await page.getByRole('checkbox', { name: /^All samples/ }).check()
  await expect(page.getByText('This makes 12 attempts')).toBeVisible()
  await app.expectAccessible()
  await app.button('Trust folder and start').click()

  await expect(app.heading).toHaveText('6 results: 4 passed, 2 failed', { timeout: 120_000 })
  await expect(cell(app, LOW, 'Codex')).toHaveAccessibleName('Codex: Pass, 2/2')
  await expect(cell(app, CAUSEWAY)).toHaveAccessibleName('Claude Code: Fail, 0/2')
  await expect(figure(app, /^Trigger rate/).getByRole('cell')).toHaveText(Array(2).fill('50% (2 of 4) 9–91%'))
  await expect(figure(app, /^Model/)).toContainText('claude-chosen')
  await expect(page.getByText('Codex: The model was told the skill’s name, but not')).toBeVisible()
  expect(sandbox.model.requests.findLast(({ prompt }) => prompt).raw).toContain('Ask the harbour first.')
  await app.expectAccessible()

  const dialog = page.getByRole('dialog')
  await cell(app, LOW).click()
  await expect(app.outcome).toContainText('Skill loaded')
  await expect(dialog.locator('.reply strong')).toHaveText('十点')
  // No answer of the engine's can come between these keys, so the digit arrives before its sample does.
  await dialog.evaluate(async (element) => {
    for (const key of ['ArrowRight', '4'])
      await element.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))
  })
  await expect(dialog.getByRole('button', { pressed: true })).toHaveText([/Sample 2$/, '4 Good', /^Pass/])
  await dialog.getByRole('tab', { name: 'Skill list' }).click()
  await expect(dialog.getByText('- tides: Tide times. Use when asked about tides.')).toBeVisible()
  await app.expectAccessible()
  await app.press('Escape')

  await cell(app, CAUSEWAY).click()
  await expect(app.outcome).toContainText('Skill did not load')
  await app.button('Invoke explicitly').click()
  await expect(dialog).toContainText('start with the description')
  await app.button('Close').click()
  await expect(figure(app, /^Trigger rate/).getByRole('cell')).toHaveText(Array(2).fill('50% (2 of 4) 9–91%'))

  await app.button('Export').click()
  const record = JSON.parse(
    await app.download(() => page.getByRole('dialog').getByRole('button', { name: /JSON/ }).click()),
  )
  expect(
    record.cases[0].attempts.flatMap(({ reviews, sample }) => reviews.map(({ score }) => [sample, score])),
  ).toEqual([[2, 4]])

  writeFiles(folder, { 'SKILL.md': `${SKILL}More.\n` })
  await expect(cell(app, LOW)).toHaveAccessibleName(/out of date/i)
  await expect(cell(app, MOON)).toHaveAccessibleName('Claude Code: Pass, 2/2')
  await app.button('Sample with descriptions…').click()
  await expect(page.getByText('clean, a routing rule, descriptions always sent')).toBeVisible()
})

test('a sample that is not needed shows as that, with what it saved', async ({ sandbox, launch }) => {
  const app = await launch({ folder: sandbox.writeSkill('tides', casesOf(LOW)) })
  await app.button('Sampling').click()
  await app.button('Trust folder and start').click()
  await expect(app.heading).toHaveText('1 case: 1 passed, 0 failed', { timeout: 60_000 })
  await expect(cell(app, LOW)).toHaveAccessibleName('Claude Code: Pass, 2/2, 1 not needed')
  await expect(app.page.getByText('Stopping early saved 1 of 3 attempts')).toBeVisible()
  await expect(app.button(/^(Resume|Retry)/)).toHaveCount(0)
  await cell(app, LOW).click()
  await expect(app.page.getByRole('dialog')).toContainText('Sample 3: not needed')
})

test('counts name their units, and a notice invokes only its own agent', async ({ sandbox, launch }) => {
  sandbox.model.scripts.push({ prompt: 'edge', steps: [{ status: 400 }] })
  const [ferry, edge] = [
    { ...CAUSEWAY, request: 'Does the ferry run?' },
    { request: 'An edge', should_trigger: 'boundary' },
  ]
  const app = await launch({ folder: sandbox.writeSkill('tides', casesOf(CAUSEWAY, ferry, edge)) })
  await app.button('Sampling').click()
  await app.page.getByRole('checkbox', { name: 'Codex' }).check()
  await app.page.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await app.button('Trust folder and start').click()
  await expect(app.heading).toHaveText('6 results: 0 passed, 4 failed, 2 not judged', { timeout: 60_000 })
  await expect(cell(app, edge)).toHaveAccessibleName(/API error, not judged/)
  await expect(app.button('Retry: 2 unmeasured attempts')).toBeVisible()

  const invoke = app.button('Invoke explicitly: 2 attempts')
  await expect(invoke).toHaveCount(2)
  await invoke.first().click()
  await expect(invoke).toHaveCount(1)
  await expect(invoke).toBeEnabled()
})

test('a sampling runs behind a walkthrough, and is cancelled and resumed', async ({ sandbox, launch }) => {
  sandbox.model.scripts.push({ prompt: 'moon', steps: [{ hang: true }] })
  const app = await launch({ folder: sandbox.writeSkill('tides', casesOf(LOW, MOON)) })
  const { page } = app
  await app.button('Sampling').click()
  await page.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await app.button('Trust folder and start').click()
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '1')

  await app.button('Walkthrough').click()
  await app.button('Start walkthrough').click()
  await app.at(LOW.request, 'Skill loaded', 'Pass')
  await expect(page.getByRole('region', { name: 'Sampled' }).getByRole('button')).toHaveAccessibleName(
    'Claude Code: Pass, 1/1',
  )
  await app.press('5', 'Enter')
  await expect(app.heading).toHaveText(MOON.request)

  await app.button(/^Sampling: 1 of 2/).click()
  await expect(page.getByRole('row', { name: LOW.request }).getByRole('cell').first()).toHaveText(/Pass\s*5/)
  await app.button('Cancel').click()
  await expect(cell(app, MOON)).toHaveText('cancelled')
  sandbox.model.scripts.pop()
  await app.button('Resume: 1 attempt').click()
  await expect(app.heading).toHaveText('2 cases: 2 passed, 0 failed')
})

test('with run ahead the next case is finished on arrival, and a miss can be explained', async ({
  sandbox,
  launch,
}) => {
  const app = await launch({ folder: sandbox.writeSkill('tides', casesOf(LOW, CAUSEWAY)) })
  const { page } = app
  const asked = () => sandbox.model.requests.filter(({ prompt }) => prompt?.includes('causeway')).length
  await page.getByRole('checkbox', { name: 'Run ahead' }).check()
  await app.button('Trust folder and start').click()
  await app.at(LOW.request, 'Skill loaded', 'Pass')
  await expect(page.getByText('Next case has finished')).toBeVisible()
  await app.press('4', 'Enter')
  await app.at(CAUSEWAY.request, 'Skill did not load', 'Fail')
  await expect(app.terminal).toContainText('no script for that prompt')
  expect(asked()).toBe(1)

  await app.press('e')
  await expect(page.getByText('start with the description')).toBeVisible()
  await app.at(CAUSEWAY.request, 'Skill loaded', 'Fail')
  await app.press('Enter')
  await expect(app.heading).toHaveText('1 of 2 cases passed')
  await expect(page.getByTestId('Trigger rate')).toContainText('1 of 2 attempts')
})

test('a Codex miss is put down to the missing description, and tried with it', async ({ sandbox, launch }) => {
  const isDescribed = () => sandbox.model.requests.at(-1).raw.includes('Use when asked about tides')
  sandbox.model.scripts.push({ prompt: 'causeway', steps: () => (isDescribed() ? [LOAD] : []) })
  const app = await launch({ folder: sandbox.writeSkill('tides', casesOf(CAUSEWAY)) })
  await app.page.getByRole('radio', { name: 'Codex' }).check()
  await app.button('Trust folder and start').click()
  await app.at(CAUSEWAY.request, 'Skill did not load', 'Fail')
  await expect(app.page.getByText('told the skill’s name, but not its description')).toBeVisible()
  await app.button('Try with descriptions').click()
  await app.at(CAUSEWAY.request, 'Skill loaded', 'Fail')
  await app.press('Enter')
  await expect(app.page.getByText('The skill never loaded')).toBeVisible()
})

test('a custom agent runs in the terminal beside the staged skill, and the tester states the outcome', async ({
  sandbox,
  launch,
}) => {
  const agent = 'console.log(require("fs").readdirSync("my skills")[0], "got", process.argv[2]); process.stdin.resume()'
  writeFiles(sandbox.root, { 'my agent.cjs': agent })
  const app = await launch({ folder: sandbox.writeSkill('tides', casesOf(CAUSEWAY)) })
  const { page } = app
  await page.getByRole('radio', { name: 'Custom' }).check()
  await page.getByRole('textbox', { name: 'Command' }).fill(`node "${sandbox.root}/my agent.cjs" {prompt}`)
  await page.getByLabel('Skills folder').fill('my skills')
  await app.button('Trust folder and start').click()
  await expect(app.terminal).toContainText('tides got Is the causeway dry?')
  await app.at(CAUSEWAY.request, 'Waiting for your report')
  await app.expectAccessible()
  await app.press('l')
  await app.at(CAUSEWAY.request, 'reported by you, with no evidence', 'Pass')
  await app.press('Enter')
  await expect(app.heading).toHaveText('1 of 1 case passed')
  await expect.poll(sandbox.agentProcesses).toEqual([])
})
