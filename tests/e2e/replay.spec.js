import { expect, FILES, LOAD, test } from './fixtures.js'

test.use({ sandboxOptions: { scripts: [{ prompt: 'water', steps: [LOAD, { say: 'At 10:42.' }] }] } })

/** The length of each horizontal rule that the agent drew. One that wraps counts as two. */
async function rulesIn(terminal) {
  const rows = await terminal.locator('> div').allTextContents()
  return rows.flatMap((row) => /^─+$/.exec(row.trim())?.[0].length ?? [])
}

test('a recording keeps its columns in a narrower pane, so that no rule wraps', async ({ sandbox, launch }) => {
  const folder = sandbox.writeSkill('tides', { ...FILES, 'manual_cases.md': '## Should trigger\n- Low water?' })
  const { page, button, at, press, terminal, heading } = await launch({ folder })
  await button('Trust folder and start').click()
  await at('Low water?', 'Skill loaded', 'Pass')
  await expect(page.getByText('Turn finished')).toBeVisible()
  await expect.poll(() => rulesIn(terminal)).not.toEqual([])
  const [length] = await rulesIn(terminal)
  await press('4', 'Enter')
  await expect(heading).toContainText('passed')

  await page.setViewportSize({ width: 1100, height: 760 })
  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'History' }).click()
  await page.getByRole('searchbox').fill('10:42')
  await button(/In the reply/).click()
  await expect(terminal).toContainText('At 10:42.')
  const view = page.locator('.terminal-view')
  const spare = () => view.evaluate((view) => view.clientWidth - view.querySelector('.xterm-screen').offsetWidth)
  await expect.poll(spare).toBeGreaterThanOrEqual(0)
  expect(new Set(await rulesIn(terminal))).toEqual(new Set([length]))
})
