import { join } from 'node:path'
import { writeFileSync } from 'node:fs'
import { expect, FILES, LOAD, test } from './fixtures.js'

/** With a folder here, it leaves pictures to look at. */
const PICTURES = process.env.TEST_PICTURES
const MODELS = {
  'Claude Code': [
    ...['claude-haiku-4-5', 'claude-sonnet-4-5', 'claude-sonnet-4-5-20250929', 'claude-opus-4-5', 'opus', 'sonnet'],
    ...['haiku', 'nosuch', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-opus-4-5-20251101'],
  ],
  Codex: ['gpt-5', 'gpt-5-mini', 'gpt-5-nano', 'gpt-5-codex', 'o3', 'o4-mini'],
}
const CASES = [
  { request: 'When is high water at the harbour?', should_trigger: true, tags: ['daily'] },
  { request: '明天几点退潮？', should_trigger: true, tags: ['daily'] },
  { request: 'Why does the moon cause tides?', should_trigger: false, tags: ['daily'] },
  { request: 'Is the causeway dry?', should_trigger: true, tags: ['rare'] },
]

function steps({ model, prompt }) {
  if (model === 'nosuch') return [{ status: 404 }]
  return /moon/.test(prompt) || (/haiku|gpt|o\d/.test(model) && /退潮/.test(prompt)) ? [] : [LOAD]
}

test.use({ sandboxOptions: { scripts: [{ prompt: /./, steps }], agents: ['claude', 'codex'] } })

test('sixteen models are sampled on some cases, and their grid can be read', async ({ sandbox, launch }) => {
  test.setTimeout(300_000)
  const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(CASES) })
  const app = await launch({ folder })
  const { page } = app
  async function picture(name) {
    for (const [width, height] of PICTURES
      ? [
          [1440, 900],
          [1100, 700],
        ]
      : []) {
      await page.setViewportSize({ width, height })
      await page.screenshot({ path: join(PICTURES, `models-${name}-${width}.png`) })
    }
  }
  await page.setViewportSize({ width: 1100, height: 700 })
  await app.button('Sampling').click()
  await page.getByRole('checkbox', { name: 'Codex' }).check()
  for (const [agent, models] of Object.entries(MODELS)) {
    await page.getByRole('group', { name: agent }).getByLabel('Model').focus()
    await page.keyboard.type(models.join('\n'))
  }
  const codex = page.getByRole('group', { name: 'Codex' })
  await codex.getByRole('button', { name: 'Add a model' }).click()
  await page.keyboard.type('o3')
  await page.getByLabel('Samples', { exact: true }).fill('1')
  await expect(page.getByText('This makes 64 attempts')).toBeVisible()
  await codex.getByRole('button', { name: 'Remove row 7' }).click()

  await page.getByLabel('Only these cases').fill('volcano')
  await expect(app.button('Trust folder and start')).toBeDisabled()
  await expect(page.getByText('No case has the id or the words “volcano”.').first()).toBeVisible()
  await page.getByLabel('Only these cases').fill('HIGH WATER\n退潮\nthe')
  await app.button('daily').click()
  await expect(page.getByText('3 of 4 cases will be sent.')).toBeVisible()
  await page.getByRole('checkbox', { name: 'Whole turns' }).check()
  await app.expectAccessible()
  await picture('form')
  await app.button('Trust folder and start').click()

  await expect(app.heading).toContainText('48 results', { timeout: 240_000 })
  expect.soft(await app.heading.textContent()).toBe('48 results: 37 passed, 8 failed, 3 not measured')
  await expect(page.getByText(/is the cheapest of the 7 configurations/)).toBeVisible()
  const grid = page.getByRole('table', { name: 'Cases by agents' })
  await expect(grid.getByRole('columnheader').filter({ hasText: 'cheapest' })).toContainText('sonnet')
  await app.expectAccessible()
  await picture('top')

  const result = (row, name) => grid.getByRole('row').filter({ hasText: row }).getByRole('button', { name })
  await result('high water', '(claude-haiku-4-5)').focus()
  await app.press('End', 'ArrowLeft', 'ArrowDown')
  await expect(result('退潮', 'Codex (o3): Fail')).toBeFocused()
  await expect(result('退潮', 'Codex (o3)')).toBeInViewport({ ratio: 1 })
  await expect(grid.getByRole('rowheader', { name: '退潮' })).toBeInViewport({ ratio: 0.99 })
  await picture('scrolled')
  await app.press('Enter')
  await expect(page.getByRole('dialog')).toContainText('Codex (o3)')
  await app.button('Invoke explicitly').click()
  await expect(page.getByRole('dialog').getByRole('button', { name: 'By name 1' })).toBeVisible()
  expect(sandbox.model.requests.findLast(({ prompt }) => prompt).model).toBe('o3')
  await app.button('Close').click()
  await result('退潮', 'Codex (o3)').focus()
  await app.press('Tab')
  await expect(grid.locator(':focus')).toHaveCount(0)
  if (!PICTURES) return

  await page.getByRole('table', { name: 'Figures' }).getByRole('row').last().scrollIntoViewIfNeeded()
  await picture('figures')
  await app.button('Export').click()
  const html = await app.download(() => page.getByRole('dialog').getByRole('button', { name: /HTML/ }).click())
  writeFileSync(join(PICTURES, 'models-record.html'), html)
  await app.button('Overview').click()
  await page.getByRole('table').scrollIntoViewIfNeeded()
  await picture('overview')
  await app.button('Language').click()
  await app.button('简体中文').click()
  await page.getByRole('table').scrollIntoViewIfNeeded()
  await picture('overview-zh')
  await app.button('采样').click()
  await picture('top-zh')
  await app.button(/^新/).click()
  await page.getByLabel('只运行这些用例').scrollIntoViewIfNeeded()
  await picture('form-zh')
})
