import { expect, FILES, LOAD, test } from './fixtures.js'

const MODELS = {
  'Claude Code': [
    ...['claude-haiku-4-5', 'claude-sonnet-4-5', 'claude-sonnet-4-5-20250929', 'claude-opus-4-5', 'opus', 'sonnet'],
    ...['claude-sonnet-4-6', 'claude-opus-4-6'],
    ...['haiku', 'nosuch', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-opus-4-5-20251101'],
  ],
  Codex: ['gpt-6.3-astra', 'gpt-6.3-astra-2026-12-01', 'gpt-5.6-luna', 'gpt-5.6-luna-2026-09-01'],
}
const CASES = [
  { request: 'When is high water at the harbour?', should_trigger: true, tags: ['daily'] },
  { request: '明天几点退潮？', should_trigger: true, tags: ['daily'] },
  { request: 'Why does the moon cause tides?', should_trigger: false, tags: ['daily'] },
  { request: 'Is the causeway dry?', should_trigger: true, tags: ['rare'] },
]

function steps({ model, prompt }) {
  if (model === 'nosuch') return [{ status: 404 }]
  return /moon/.test(prompt) || (/haiku|gpt/.test(model) && /退潮/.test(prompt)) ? [] : [LOAD]
}

test.use({ sandboxOptions: { scripts: [{ prompt: /./, steps }], agents: ['claude', 'codex'] } })

test('sixteen models are sampled on some cases, and their grid can be read', async ({ sandbox, launch }) => {
  test.setTimeout(300_000)
  const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(CASES) })
  const app = await launch({ folder })
  const { page } = app
  await page.setViewportSize({ width: 1100, height: 700 })
  await app.button('Sampling').click()
  await page.getByRole('checkbox', { name: 'Codex' }).check()
  for (const [agent, models] of Object.entries(MODELS)) {
    await page.getByRole('group', { name: agent }).getByLabel('Model').focus()
    await page.keyboard.type(models.join('\n'))
  }
  const codex = page.getByRole('group', { name: 'Codex' })
  await codex.getByRole('button', { name: 'Add a model' }).click()
  await page.keyboard.type('gpt-5.6-luna')
  await page.getByLabel('Samples', { exact: true }).fill('1')
  await expect(page.getByText('This makes 64 attempts')).toBeVisible()
  await codex.getByRole('button', { name: 'Remove row 5' }).click()

  await page.getByLabel('Only these cases').fill('volcano')
  await expect(app.button('Trust folder and start')).toBeDisabled()
  await expect(page.getByText('No case has the id or the words “volcano”.').first()).toBeVisible()
  await page.getByLabel('Only these cases').fill('HIGH WATER\n退潮\nthe')
  await app.button('daily').click()
  await expect(page.getByText('3 of 4 cases will be sent.')).toBeVisible()
  await page.getByRole('checkbox', { name: 'Whole turns' }).check()
  await app.expectAccessible()
  await app.button('Trust folder and start').click()

  await expect(app.heading).toContainText('48 results', { timeout: 240_000 })
  expect(await app.heading.textContent()).toBe('48 results: 39 passed, 6 failed, 3 not measured')
  await expect(page.getByText(/is the cheapest of the 9 configurations/)).toBeVisible()
  const grid = page.getByRole('table', { name: 'Cases by agents' })
  await expect(grid.getByRole('columnheader').filter({ hasText: 'cheapest' })).toContainText('sonnet')
  await expect(page.getByText('still blocks the release')).toHaveCount(0)
  await app.expectAccessible()

  const result = (row, name) => grid.getByRole('row').filter({ hasText: row }).getByRole('button', { name })
  await result('high water', '(claude-haiku-4-5)').focus()
  await app.press('End', 'ArrowLeft', 'ArrowDown')
  await expect(result('退潮', 'Codex (gpt-5.6-luna): Fail')).toBeFocused()
  await expect(result('退潮', 'Codex (gpt-5.6-luna)')).toBeInViewport({ ratio: 0.95 })
  await expect(grid.getByRole('rowheader', { name: '退潮' })).toBeInViewport({ ratio: 0.95 })
  await app.press('Enter')
  await expect(page.getByRole('dialog')).toContainText('Codex (gpt-5.6-luna)')
  await app.button('Invoke explicitly').click()
  await expect(page.getByRole('dialog').getByRole('button', { name: 'By name 1' })).toBeVisible()
  expect(sandbox.model.requests.findLast(({ prompt }) => prompt).model).toBe('gpt-5.6-luna')
  await app.button('Close').click()
  await result('退潮', 'Codex (gpt-5.6-luna)').focus()
  await app.press('Tab')
  await expect(grid.locator(':focus')).toHaveCount(0)
})
