import { join } from 'node:path'
import { skillwalk } from '../support/cli.js'
import { writeFiles } from '../support/sandbox.js'
import { expect, LOAD, SKILL, test } from './fixtures.js'

const CASES = [{ id: 'low', prompt: '明天几点退潮？', should_trigger: true }]
test.use({ sandboxOptions: { scripts: [{ prompt: '退潮', steps: [{ say: '不知道。' }] }] } })

test('a candidate is set only against samples that were made alike, and History keeps up', async ({
  sandbox,
  launch,
}) => {
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'cases.yaml': JSON.stringify(CASES) })
  const record = join(sandbox.root, 'ci.json')
  const ci = { ...sandbox, env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'ci') } }
  await skillwalk(ci, ['run', folder, '--agent', 'claude', '--model', 'haiku', '--samples', '1'])
  await skillwalk(ci, ['export', folder, '--format', 'json', '--out', record])
  await skillwalk(sandbox, ['import', record])
  sandbox.model.scripts.unshift({ prompt: '退潮', steps: [LOAD] })

  const { page, button } = await launch({ folder })
  const go = (name) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name }).click()
  const dialog = page.getByRole('dialog')
  await go('Overview')
  await button('Try a description…').click()
  await dialog.getByRole('textbox', { name: 'New description' }).fill('查询潮汐时间。')
  // It starts on the target that failed.
  const target = dialog.getByRole('combobox', { name: 'Configuration' })
  await expect(target).toHaveValue('Claude Code (haiku)')
  await target.selectOption({ label: 'Claude Code' })
  await dialog.getByRole('spinbutton', { name: 'Samples' }).fill('1')
  await button('Trust and try: 1 attempt').click()
  await expect(dialog.getByRole('row').last()).toContainText('not sampled1/1 right')
  await expect(dialog).not.toContainText('The new description does')
  await button('Sample the current one: 1 attempt').click()
  await button('Close').click()

  await go('History')
  const runs = page.getByRole('list', { name: 'Runs' }).getByRole('listitem')
  await expect(runs.first()).toContainText(/Sampling.*1 passed/)
  const kind = page.getByRole('combobox', { name: 'kind' })
  await kind.selectOption('Imported')
  await button('Tick all').click()
  await button('Delete…').click()
  await expect(button('Delete permanently')).toBeDisabled()
  await dialog.getByRole('textbox', { name: 'Reason' }).fill('We do not release for that model.')
  await button('Delete permanently').click()
  await expect(runs).toHaveCount(0)
  await expect(kind).toHaveValue('imported')
  await page.getByRole('searchbox').fill('不知道')
  await expect(page.getByText('No prompt, reply or note contains those words.')).toBeVisible()
  await page.locator('input[type=file]').setInputFiles([record, join(folder, 'cases.yaml')])
  await expect(page.getByText('The import stopped there, after 1 record.')).toBeVisible()
  await expect(page.getByText('In the reply: 不知道。')).toBeVisible()

  await go('Overview')
  await button('Try a description…').click()
  await expect(dialog).toContainText('The new description does the same')
  writeFiles(folder, { 'cases.yaml': JSON.stringify([{ ...CASES[0], should_trigger: false }]) })
  await expect(dialog.getByRole('row').last()).toContainText('edited since')
})
