import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, writeFiles } from '../support/sandbox.js'
import { expect, FILES, LOAD, SKILL, test } from './fixtures.js'

const CASES = {
  'manual_cases.md': `## 应该触发的场景
- [ ] 用户说：明天几点退潮？
- [ ] User says: "Is the causeway dry?"
## Should not trigger
- [ ] Why does the moon cause tides?
- [ ] Tidy my tide code
- [ ] Is Tide a good detergent?
## Boundary
- [ ] Tides for 31 February (should refuse)
`,
  'cases.yaml': `- id: kayak
  request: When can I launch a kayak?
  expected: { skill_triggered: tides, tool_used: [tides], contains: [high water], not_contains: [TODO] }
`,
}
const SCRIPTS = [
  { prompt: '退潮', steps: [LOAD, { say: '十点四十二分。' }] },
  { prompt: 'causeway', steps: [{ say: 'I cannot tell.' }] },
  { prompt: 'kayak', steps: [LOAD, { bash: 'node {skill}/scripts/tides.js' }, { say: (output) => `Go at ${output}` }] },
  { prompt: 'moon', steps: [{ say: 'Gravity.' }] },
  { prompt: 'Tidy', steps: [{ skill: 'simplify' }, { say: 'Tidied.' }] },
  { prompt: 'detergent', steps: [{ status: 429, isFinal: true }] },
  { prompt: 'February', steps: [LOAD, { say: 'No such date.' }] },
]

async function start(app) {
  await expect(app.button('Trust folder and start')).toBeEnabled()
  await app.button('Trust folder and start').press('Enter')
}

test.describe(() => {
  test.use({ sandboxOptions: { scripts: SCRIPTS } })

  test('a whole walkthrough by keyboard survives a kill, and its record has the right values', async ({
    sandbox,
    launch,
  }) => {
    const folder = sandbox.writeSkill('tides', { ...FILES, ...CASES })
    let app = await launch({ folder })
    await expect(app.page.getByText('This makes 7 attempts')).toBeVisible()
    await start(app)

    await app.at('明天几点退潮？', 'Skill loaded', 'Pass')
    await app.press('5', 'Enter')
    await app.at('Is the causeway dry?', 'Skill did not load', 'Fail')
    await app.press('2', 'Enter')

    // The keyboard goes to the agent's permission prompt, and comes back when the turn ends.
    await expect(app.terminal).toContainText('Do you want to proceed?')
    await expect(app.page.locator('.xterm textarea')).toBeFocused()
    await app.press('Enter')
    await app.at('When can I launch a kayak?', 'Skill loaded', 'Pass')
    await expect(app.page.getByRole('list', { name: 'Expectations' }).getByRole('img', { name: 'Pass' })).toHaveCount(3)
    await expect(app.page.locator('.xterm textarea')).not.toBeFocused()
    await app.expectAccessible()
    // The draft saves the terminal as it is by then, and the reply may be drawn after the turn has ended.
    await expect(app.terminal).toContainText('Go at high water 10:42')
    await app.press('4', 'n')
    await app.page.keyboard.type('fr 1 sp 草稿')
    await expect(app.page.getByRole('contentinfo').getByText('Saved', { exact: true })).toBeVisible()

    const requests = sandbox.model.requests.length
    await app.kill()
    if (process.platform === 'linux') await expect.poll(sandbox.agentProcesses).toEqual([])
    app = await launch()
    await app.at('When can I launch a kayak?', 'Skill loaded', 'Pass')
    await expect(app.note).toHaveValue('fr 1 sp 草稿')
    await expect(app.button('4 Good')).toHaveAttribute('aria-pressed', 'true')
    await expect(app.page.getByText('2 of 7 reviewed')).toBeVisible()
    await expect(app.terminal).toContainText('Go at high water 10:42')
    expect(sandbox.model.requests).toHaveLength(requests)
    await app.press('Enter')

    await app.at('Why does the moon cause tides?', 'Skill did not load', 'Pass')
    await app.press('Enter')
    await app.at('Tidy my tide code', 'Another skill loaded', 'Pass')
    await app.press('f', 'Enter')
    await app.at('Is Tide a good detergent?', 'Not measured', 'Blocked')
    await expect(app.page.getByText('The model is rate-limited')).toBeVisible()
    await app.press('Enter')
    await app.at('Tides for 31 February', 'Skill loaded')
    await expect(app.page.getByText('The checklist is not ticked yet.')).toBeVisible()
    await app.press('Enter', '3', 'p', 'Enter')

    await expect(app.heading).toHaveText('4 of 7 cases passed')
    await expect(app.page.getByTestId('Trigger rate')).toContainText('67%2 of 3')
    await expect(app.page.getByTestId('False trigger rate')).toContainText('0%0 of 2')
    await expect(app.page.getByTestId('Mean score')).toContainText('3.54 cases')
    await expect(app.page.getByRole('region', { name: 'Failures' }).getByRole('img', { name: 'Fail' })).toHaveCount(2)
    await app.expectAccessible()

    const exported = (format) =>
      app.download(async () => {
        await app.button('Export').press('Enter')
        await app.page.getByRole('dialog').getByRole('button', { name: format }).press('Enter')
      })
    const json = await exported('JSON')
    const record = JSON.parse(json)
    expect(record).toMatchObject({
      format: 'skillwalk-record',
      version: 1,
      skill: { name: 'tides', revision: { version: '1.10' } },
      summary: {
        triggerRate: { count: 2, of: 3 },
        falseTriggerRate: { count: 0, of: 2 },
        meanScore: { mean: 3.5, of: 4 },
        notMeasured: 1,
        disagreements: 1,
      },
    })
    expect(
      record.cases.map(({ prompt, attempts, review }) => [
        prompt,
        attempts.map(({ outcome }) => outcome).join(),
        review.suggested,
        review.verdict,
        review.score,
      ]),
    ).toEqual([
      ['明天几点退潮？', 'loaded', 'pass', 'pass', 5],
      ['Is the causeway dry?', 'not-loaded', 'fail', 'fail', 2],
      ['When can I launch a kayak?', 'loaded', 'pass', 'pass', 4],
      ['Why does the moon cause tides?', 'not-loaded', 'pass', 'pass', null],
      ['Tidy my tide code', 'other-skill', 'pass', 'fail', null],
      ['Is Tide a good detergent?', 'not-measured', 'blocked', 'blocked', null],
      ['Tides for 31 February', 'loaded', null, 'pass', 3],
    ])
    expect(record.cases[2]).toMatchObject({
      review: { note: 'fr 1 sp 草稿' },
      attempts: [{ agentVersion: '2.1.358', reply: 'Go at high water 10:42' }],
    })
    expect(await exported('Markdown')).toContain(
      '| 5 | Tidy my tide code | Should not trigger | Another skill loaded | Fail, simplify loaded instead (suggested: Pass) |',
    )

    const args = [join(ROOT, 'bin/skillwalk.js'), 'export', folder, '--run', 'latest', '--format', 'json']
    expect(execFileSync(process.execPath, args, { env: sandbox.env, encoding: 'utf8' })).toBe(json)
    await app.close()
    expect(readdirSync(sandbox.workspaces)).toEqual([])
  })
})

test('fix and retry, run again, go back, skip, and keep an unlisted prompt', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'manual_cases.md': '## Should trigger\n- 明天几点退潮？\n- Is the causeway dry?\n- Low water?\n',
  })
  sandbox.model.scripts.push(...SCRIPTS)
  const app = await launch({ folder })
  await start(app)
  await app.at('明天几点退潮？', 'Skill loaded', 'Pass')
  await app.press('5', 'Enter')
  await app.at('Is the causeway dry?', 'Skill did not load', 'Fail')

  await app.press('ArrowUp')
  await app.at('明天几点退潮？', 'Skill loaded', 'Pass')
  await app.press('1')
  await app.suggests('Fail')
  await expect(app.page.getByText('Your change counts once you save it')).toBeVisible()
  await app.press('Enter')
  await app.at('Is the causeway dry?', 'Skill did not load', 'Fail')
  await expect(app.page.getByText('0 of 2 passed')).toBeVisible()

  writeFiles(folder, { 'SKILL.md': SKILL.replace('about tides', 'about tides or the CAUSEWAY-FIX') })
  sandbox.model.scripts.unshift({ prompt: /causeway|Slack/, steps: [LOAD, { say: 'Dry.' }] })
  await expect(app.page.getByText('The skill has been edited.')).toBeVisible()
  // The new attempt arrives in the middle of the note.
  await app.press('r', 'n')
  await app.page.keyboard.type('I fixed sail use rules', { delay: 120 })
  await app.press('Escape')
  await app.at('Is the causeway dry?', 'Skill loaded', 'Pass')
  await expect(app.note).toHaveValue('I fixed sail use rules')
  expect(sandbox.model.requests.findLast(({ prompt }) => prompt).raw).toContain('CAUSEWAY-FIX')
  await expect(
    app.page.getByRole('navigation', { name: 'Cases' }).getByRole('img', { name: 'Out of date' }),
  ).toHaveCount(1)
  await app.button('Attempt 1').click()
  await expect(app.outcome).toContainText('Skill did not load')
  // Coming back to a case shows its latest attempt, which is the one that the next keys are meant for.
  await app.press('ArrowUp')
  await expect(app.heading).toHaveText('明天几点退潮？')
  await app.press('ArrowDown')
  await app.at('Is the causeway dry?', 'Skill loaded', 'Pass')
  await app.button('4 Good').click()
  await app.press('Enter')

  await app.at('Low water?', 'Skill did not load', 'Fail')
  await app.press('s')
  await expect(app.heading).toHaveText('1 of 3 cases passed')
  await app.press('t')
  await app.page.keyboard.type('Slack water, please')
  await app.press('Enter')
  await app.at('Slack water, please', 'Skill loaded', 'Pass')
  await app.press('k')
  await expect(app.page.getByText('manual_cases.md:5')).toBeVisible()
  await expect(app.button('Skip')).toBeEnabled()
  expect(readFileSync(join(folder, 'manual_cases.md'), 'utf8')).toMatch(/- Low water\?\n- \[ \] Slack water, please\n$/)
  await app.press('Enter')
  await expect(app.button('Walk the 2 cases left')).toBeVisible()

  await app.button('Claude Code · clean').click()
  await app.page.getByRole('menuitem', { name: 'New walkthrough' }).click()
  await expect(app.button('Start walkthrough')).toBeVisible()
  await app.button('History').click()
  await expect(app.page.getByRole('list', { name: 'Runs' })).toContainText('Reviewed 2 of 4, 1 failed')
  await app.expectAccessible()
  await app.button('Open').click()
  await expect(app.heading).toHaveText('2 of 4 cases passed')
})

test('the terminal takes typing, Chinese input, copy, paste and resizing, and fires no shortcut', async ({
  sandbox,
  launch,
}) => {
  const hostile =
    '<img src=x onerror="document.title=1"> ![far](http://127.0.0.1:1/x.png) [link](javascript:alert(1)) **COPYME**'
  sandbox.model.scripts.push({ prompt: 'Low water', steps: [{ say: hostile }] })
  const app = await launch({
    folder: sandbox.writeSkill('tides', {
      ...FILES,
      'manual_cases.md': '## Should trigger\n- Low water?\n- High water?',
    }),
  })
  const { page } = app
  const lastPrompt = () => sandbox.model.requests.findLast(({ prompt }) => prompt).prompt.trim()
  await start(app)
  await app.at('Low water?', 'Skill did not load', 'Fail')

  const word = await page.evaluate(() => {
    const range = document.createRange()
    range.selectNodeContents(
      [...document.querySelectorAll('.xterm-rows span')].find((span) => span.textContent === 'COPYME'),
    )
    return range.getBoundingClientRect().toJSON()
  })
  await page.mouse.dblclick(word.x + word.width / 2, word.y + word.height / 2)
  await app.press('ControlOrMeta+c')
  await expect(page.getByText('Copied the selection')).toBeVisible()
  await page.keyboard.type('5 prs ')
  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'tuichao', selectionStart: 7, selectionEnd: 7 })
  await input.send('Input.insertText', { text: '退潮' })
  await expect(app.terminal).toContainText('5 prs 退潮')
  await app.press('ControlOrMeta+v')
  await expect(app.terminal).toContainText('5 prs 退潮COPYME')
  await app.press('Enter')
  await expect.poll(lastPrompt).toBe('5 prs 退潮COPYME')
  await expect(page.getByRole('list', { name: 'Evidence' }).getByText('Replied')).toHaveCount(2)
  await expect(page.getByText('Turn finished')).toBeVisible()
  await app.at('Low water?', 'Skill did not load', 'Fail')
  await expect(app.button('5 Excellent')).toHaveAttribute('aria-pressed', 'false')

  await app.press('F6', 'm')
  await page.keyboard.type('再说一遍 3')
  await app.press('Enter')
  await expect.poll(lastPrompt).toBe('再说一遍 3')

  // The agent draws a rule as wide as its terminal.
  const ruleWidth = async () => (await app.terminal.textContent()).match(/─+/g).at(-1).length
  const before = await ruleWidth()
  const handle = await page.getByRole('separator', { name: 'Resize the terminal' }).boundingBox()
  await page.mouse.move(handle.x, 400)
  await page.mouse.down()
  await page.mouse.move(handle.x - 55, 400, { steps: 3 })
  await page.mouse.up()
  await expect.poll(ruleWidth).toBeGreaterThan(before)

  await page.getByRole('tab', { name: 'Reply' }).click()
  await expect(page.locator('.reply').first()).toContainText('<img src=x onerror=')
  await expect(page.locator('.reply :is(img, a)')).toHaveCount(0)
})

test('a case’s follow-up that stray keys hold back says how to free it', async ({ sandbox, launch }) => {
  const cases = [{ prompt: 'Hello.', should_trigger: false, follow_ups: ['再见。'] }]
  const { promise: after, resolve: answer } = Promise.withResolvers()
  sandbox.model.scripts.push({ prompt: 'Hello.', steps: [{ say: 'Hi.', after }] })
  const app = await launch({ folder: sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(cases) }) })
  await start(app)
  await expect(app.outcome).toContainText('working')
  await app.press('F6', 'z', 'z')
  await expect(app.terminal).toContainText(/❯\szz/)
  answer()
  await expect(app.page.getByPlaceholder('The case’s follow-up is next')).toBeVisible()
  await app.terminal.click({ force: true })
  await app.press('Control+c')
  await app.suggests('Pass')
})
