import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { workbook } from '../support/workbook.js'
import { expect, FILES, LOAD, test } from './fixtures.js'
import { screensOf } from './screens.js'

const MANUAL = '# Mine\r\n## Should trigger\r\n<!-- keep -->\r\n- [ ] Low water?\r\n- [ ] 用户说：几点退潮？\r\n'
const EVALS = '[\n  {"id": 1, "prompt": "Sum up this document", "assertions": ["Is short", "Names the port"]}\n]\n'

async function openCases(sandbox, launch, files) {
  const folder = sandbox.writeSkill('tides', { ...FILES, ...files })
  const app = await launch({ folder })
  const { page } = app
  await page
    .getByRole('navigation')
    .getByRole('button', { name: /^Cases/ })
    .click()
  await expect(app.heading).toHaveText('Cases')
  return {
    ...screensOf(app),
    folder,
    rows: page.getByRole('navigation', { name: 'Cases' }).getByRole('button'),
    box: (name) => page.getByRole('textbox', { name, exact: true }),
    holds: (path) => expect.poll(() => existsSync(join(folder, path)) && readFileSync(join(folder, path), 'utf8')),
    write: (path, text) => writeFileSync(join(folder, path), text),
  }
}

test('cases are edited, moved, deleted and pasted in their own files', async ({ sandbox, launch }) => {
  const files = { 'manual_cases.md': MANUAL, 'evals/evals.json': EVALS, 'evals/prompts.csv': 'prompt\n"Open' }
  const { page, rows, box, holds, write, press, button, download, expectAccessible } = await openCases(
    sandbox,
    launch,
    files,
  )
  const idle = () => expect(button('Delete')).toBeEnabled()
  await expect(rows).toHaveText([/Low water.*manual_cases.md:4/, /几点退潮/, /this document.*evals.json:2/])
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('evals/prompts.csv:2')
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText('Add 3 that should not trigger')

  await box('Tags').pressSequentially('smoke, 快')
  await rows.nth(2).click()
  await expect(page.getByText('The prompt mentions “this document”')).toBeVisible()
  await expectAccessible()
  await rows.first().click()
  await box('Tags').press('Control+Enter')
  await holds('manual_cases.md').toBe(MANUAL.replace('water?\r\n', 'water?\r\n  - Tags: smoke, 快\r\n'))
  await idle()
  await press(']')
  await expect(rows.first()).toContainText('几点退潮')
  await idle()
  await rows.nth(1).dragTo(rows.first())
  await expect(rows.first()).toContainText('Low water')
  await idle()
  await press('Delete')
  await expect(rows).toHaveCount(2)
  await idle()
  await press('u')
  await expect(rows.first()).toContainText('smoke')

  await rows.nth(2).click()
  await page.getByRole('combobox', { name: 'Add an expectation' }).selectOption('matches')
  await page.keyboard.type('(a')
  await expect(page.getByText('is not a JavaScript regular expression')).toBeVisible()
  await page.keyboard.type(')')
  write('evals/evals.json', EVALS.replace('Sum up', 'Shorten'))
  await expect(page.getByText('This case’s prompt changed in its file')).toBeVisible()
  await button('Keep mine').click()
  await button('Save').click()
  await holds('evals/evals.json').toBe(EVALS.replace('Sum up', 'Shorten').replace(']}', '], "matches": ["(a)"]}'))

  await button('Paste a list').click()
  await box('List').fill('1. Why tides?\n2. Low water?\n3. <b>写首诗</b>')
  await page.getByRole('dialog').getByRole('button', { name: 'Should not trigger' }).click()
  await button('Add 2 cases').click()
  await expect(rows.nth(4)).toContainText('<b>写首诗</b>')

  await button('Export cases').click()
  const set = await download(() => page.getByRole('menuitem', { name: 'A trigger set' }).click())
  expect(JSON.parse(set).map(({ should_trigger }) => should_trigger)).toEqual([true, true, false, false, true])
  await expect(page.getByText('Left out: expectations (1 case)')).toBeVisible()
})

test('an edit outlives a change on disk, and says what it would replace', async ({ sandbox, launch }) => {
  const manual = `${MANUAL}## Should not trigger\n- Why?\n`
  const files = { 'manual_cases.md': manual, 'golden_cases.md': '- 几点退潮？\n- Why?\n' }
  const { page, rows, box, holds, write, button } = await openCases(sandbox, launch, files)
  await box('Expected result').fill('Mine')
  write('manual_cases.md', manual.replace('water?', 'water? (should answer)'))
  await expect(page.getByText('“Keep mine” replaces the file’s expected result with yours.')).toBeVisible()
  write('manual_cases.md', manual.replace('water', 'tide'))
  await expect(page.getByText('reworded or deleted in its file')).toBeVisible()

  await rows.nth(1).click()
  // The next golden case stands under another heading.
  await expect(button('Move down')).toBeDisabled()
  await button(/^Low water.*not saved/).click()
  await button('Add case').click()
  await holds('manual_cases.md').toMatch(/Low tide[^]*Low water.*\s+- Expected: Mine/)
})

test('drafts are saved only once accepted', async ({ sandbox, launch }) => {
  const drafts = ['low water??', 'Can I walk to the island at noon', 'Is Tide a good detergent'].map(
    (prompt, index) => ({ prompt, kind: index < 2 ? 'positive' : 'Negative' }),
  )
  sandbox.model.scripts.push({
    prompt: 'Draft test cases',
    steps: ({ sample }) => [{ say: sample ? JSON.stringify(drafts) : 'I would rather not.' }],
  })
  const { page, rows, holds, press, button, expectAccessible } = await openCases(sandbox, launch, {
    'manual_cases.md': MANUAL,
  })
  await press('d')
  await button('Trust folder and draft').click()
  await expect(page.getByRole('alert')).toContainText('I would rather not.')
  await button('Draft').click()
  await expect(page.getByRole('dialog')).toContainText('1 near-duplicate removed')
  await expectAccessible()
  await holds('manual_cases.md').toBe(MANUAL)
  await page.getByRole('checkbox', { name: 'detergent' }).check()
  await press('Escape')
  await button('Review drafts').click()
  await button('Accept 1 case').click()
  await expect(rows).toHaveText([/Low water/, /退潮/, /detergent.*model-drafted/])
})

test('many cases are relabelled at once, and a double click acts once', async ({ sandbox, launch }) => {
  const evals = JSON.stringify(['Low at A', 'Low at B', 'A poem', 'A song'].map((prompt) => ({ prompt })))
  const files = { 'evals/evals.json': evals, 'evals/poem/prompt.md': 'A poem' }
  const { page, rows, box, holds, button, expectAccessible } = await openCases(sandbox, launch, files)
  const mark = (name) => page.getByRole('group', { name: 'Relabel' }).getByRole('button', { name, exact: true })
  await button('Select 4 with no label').click()
  await page.getByRole('searchbox').fill('low')
  await expectAccessible()
  await mark('Boundary').dblclick()
  const relabelled = evals.replace(/(at .")/g, '$1, "should_trigger": "boundary"')
  await holds('evals/evals.json').toBe(relabelled)

  await page.getByRole('searchbox').fill('')
  await rows.filter({ hasText: 'A song' }).click()
  await button('Delete').dblclick()
  await expect(rows).toHaveCount(3)
  await button('Undo').dblclick()
  await expect(rows).toHaveCount(4)
  await expect(button('Undo')).toHaveAttribute('title', 'Undo relabelling 2 cases')
  await holds('evals/evals.json').toBe(relabelled)
  await button('Undo').click()
  await holds('evals/evals.json').toBe(evals)

  await rows.filter({ hasText: 'A poem' }).click()
  await button('Delete').dblclick()
  await expect(page.getByRole('dialog')).toContainText('evals/poem/ with its graders')
  await holds('evals/poem/prompt.md').toBe('A poem')
  await button('Delete from 2 places').dblclick()
  await expect(rows).toHaveText([/Low at A/, /Low at B/, /A song/])

  await button('Paste a list').dblclick()
  await box('List').fill(
    'My cases.\n## Should trigger\n- Slack water?（应报错）\n## Should not trigger\nWhy tides?\nA song',
  )
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('listitem')).toHaveText([
    /My cases.*does not look like a prompt/,
    /Slack water\?Expected: 应报错Should trigger/,
    /Why tides\?Should not trigger/,
    /A song.*already/,
  ])
  await expectAccessible()
  await button('Add 2 cases').dblclick()
  await expect(rows).toHaveCount(5)
})

test('an edit and a drafting outlast a reload and a look at another skill', async ({ sandbox, launch }) => {
  const { promise: answered, resolve: answer } = Promise.withResolvers()
  sandbox.model.scripts.push({
    prompt: 'Draft test cases',
    steps: [{ after: answered, say: JSON.stringify([{ prompt: 'Can I walk to the island' }]) }],
  })
  const other = sandbox.writeSkill('ferries', { 'SKILL.md': FILES['SKILL.md'].replace('name: tides', 'name: ferries') })
  const { page, box, button, press, go, folder } = await openCases(sandbox, launch, { 'manual_cases.md': MANUAL })
  async function open(path, from) {
    await button(from).click()
    await page.getByRole('menuitem', { name: 'Open another skill' }).click()
    await page.getByRole('textbox').fill(path)
    await press('Enter')
  }
  await box('Expected result').fill('Mine')
  await button('Paste a list').click()
  await box('List').fill('Half a list')
  await press('Escape')
  await button('Draft cases').click()
  await button('Trust folder and draft').click()
  await expect(page.getByText('Drafting. You can close this')).toBeVisible()
  await expect.poll(() => sandbox.model.requests.some(({ prompt }) => prompt)).toBe(true)

  await page.reload()
  await go('Cases')
  await expect(box('Expected result')).toHaveValue('Mine')
  await open(other, 'tides')
  await go('Cases')
  await expect(page.getByText('No cases yet')).toBeVisible()
  await expect(page.getByText('not saved')).toBeHidden()
  answer()
  await open(folder, 'ferries')
  await go('Cases')
  await expect(box('Expected result')).toHaveValue('Mine')
  await button('Review drafts').click()
  await page.getByRole('checkbox', { name: 'island' }).check()

  await page.reload()
  await go('Cases')
  await button('Review drafts').click()
  await button('Accept 1 case').click()
  await button('Paste a list').click()
  await expect(box('List')).toHaveValue('Half a list')
})

test('a checklist is ticked, and a failed attempt becomes golden with one key', async ({ sandbox, launch }) => {
  sandbox.model.scripts.push({ prompt: 'this document', steps: [LOAD, { say: 'It is about tides.' }] })
  const { page, holds, press, button, at, suggests, note, download, expectAccessible } = await openCases(
    sandbox,
    launch,
    { 'evals/evals.json': EVALS },
  )
  await button('Walkthrough').click()
  await button('Trust folder and start').click()
  await at('Sum up this document', 'Skill loaded')
  await expect(page.getByText('The checklist is not ticked yet.')).toBeVisible()
  await press('a')
  await suggests('Pass')
  await button('Not met: Names the port').click()
  await suggests('Fail')
  await note.fill('忘了港口')
  await expectAccessible()
  await press('Escape', 'g')
  await holds('golden_cases.md').toMatch(
    /- \[ \] Sum up this document\n {2}- Reason: 忘了港口; Not met: Names the port \(Claude Code, /,
  )
  await expect(button('Make golden')).toBeHidden()
  await expect(button('Save and next')).toBeEnabled()
  await press('Enter')
  await expect(page.getByRole('region', { name: 'Failures' })).toContainText('Not met: Names the port')
  await button('Export').click()
  const record = JSON.parse(
    await download(() => page.getByRole('dialog').getByRole('button', { name: /JSON/ }).click()),
  )
  expect(record.cases).toMatchObject([{ id: '1', golden: true, status: 'fail', review: { ticks: [true, false] } }])
})

test('the fields of a file with unknown names are pointed at once, and a workbook is read', async ({
  sandbox,
  launch,
}) => {
  const studio = [
    { brief: 'Plan a launch at Gull Cove', want: 'A window around high water', on: true },
    { brief: 'Explain why the moon wanes', want: 'An answer on astronomy', on: false },
  ]
  const { page, rows, holds, write, button, dialog, press, expectAccessible } = await openCases(sandbox, launch, {
    'evals/studio.json': JSON.stringify({ rows: studio }),
  })
  await button('Choose the fields').click()
  await expect(button('Read the cases')).toBeDisabled()
  await dialog.getByLabel(/^Prompt/).selectOption('brief')
  await dialog.getByLabel(/^Whether it should trigger/).selectOption('on')
  await dialog.getByLabel(/^Expected result/).selectOption('want')
  await expect(dialog).toContainText('Plan a launch at Gull Cove')
  await expectAccessible()
  await button('Read the cases').click()
  await expect(rows).toContainText(['Plan a launch at Gull Cove', 'Explain why the moon wanes'])
  await holds('skillwalk.yaml').toContain('prompt: brief')
  await expect(page.getByRole('list', { name: 'Problems' })).toHaveCount(0)

  await expect(button(/^Undo/)).toBeEnabled()
  await press('u')
  await expect(button('Choose the fields')).toBeVisible()
  await holds('skillwalk.yaml').toBe(false)

  write(
    'evals/set.xlsx',
    workbook({
      用例: [
        ['用户输入', '是否触发'],
        ['明天几点退潮？', true],
        ['Why tides?', '否'],
      ],
    }),
  )
  await expect(rows).toHaveText([/明天几点退潮？.*set\.xlsx:2/, /Why tides\?.*set\.xlsx:3/])
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText(/1 should trigger.*1 should not trigger/)
})
