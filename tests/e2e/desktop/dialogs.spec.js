// The system's own dialogs cannot be driven, so each is given its answer. All else is real.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { skillwalk } from '../../support/cli.js'
import { writeFiles } from '../../support/sandbox.js'
import { expect, FILES, LOAD, test } from '../fixtures.js'

const CASES = { 'manual_cases.md': '## Should trigger\n- When is low water?\n## Should not trigger\n- Who wrote Emma?' }
const CANCEL = { canceled: true, filePath: '', filePaths: [] }

test.use({
  sandboxOptions: {
    scripts: [
      { prompt: 'low water', steps: [LOAD, { say: '10:42' }] },
      { prompt: 'Emma', steps: [{ say: 'Austen.' }] },
    ],
  },
})

/** Has `trigger` open a dialog, answers it, and resolves to the options that it was opened with. */
async function answer({ electron }, name, given, trigger) {
  const asked = await electron.evaluateHandle(
    ({ dialog }, [name, given]) => {
      const asked = []
      dialog[name] = async (_window, options) => (asked.push(options), { canceled: false, ...given })
      return asked
    },
    [name, given],
  )
  await trigger()
  await expect.poll(() => asked.jsonValue()).toHaveLength(1)
  return (await asked.jsonValue())[0]
}

const fromMenu =
  ({ electron }, id) =>
  async () => {
    await expect.poll(() => electron.evaluate(({ Menu }) => Menu.getApplicationMenu() !== null)).toBe(true)
    await electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id)
  }

async function sampled(sandbox) {
  const folder = sandbox.writeSkill('tides', { ...FILES, ...CASES })
  const flags = ['--agent', 'claude', '--samples', '1', '--whole-turns']
  const { status, stderr } = await skillwalk(sandbox, ['run', folder, ...flags])
  expect(status, stderr).toBe(0)
  return folder
}

const goToHistory = ({ page }) =>
  page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'History' }).click()

/** The app with the export dialog open, an empty folder, and a way to save there in some format. */
async function exporting(sandbox, launch) {
  const app = await launch({ folder: await sampled(sandbox) })
  await goToHistory(app)
  await app.page.getByRole('list', { name: 'Runs' }).getByRole('button', { name: 'Export' }).click()
  const dialog = app.page.getByRole('dialog')
  const formatOf = (name) => dialog.getByRole('button', { name: new RegExp(`^${name}`) })
  const save = (name, given) => answer(app, 'showSaveDialog', given, () => formatOf(name).click())
  return { ...app, dialog, formatOf, save }
}

async function textOfPdf(path) {
  const pdf = await getDocument({ data: new Uint8Array(readFileSync(path)) }).promise
  let text = ''
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent()
    text += items.map(({ str, hasEOL }) => str + (hasEOL ? ' ' : '')).join('')
  }
  return text
}

test('a record is printed as a PDF with the skill and its cases', async ({ sandbox, launch }) => {
  const { page, electron, dialog, save } = await exporting(sandbox, launch)
  const filePath = join(sandbox.root, '潮汐 record.pdf')
  const { defaultPath } = await save('PDF', { filePath })
  expect(basename(defaultPath)).toMatch(/^tides-.*\.pdf$/)
  await expect(page.getByText(`Saved ${filePath}`)).toBeVisible()
  await expect(dialog).toBeHidden()
  const text = await textOfPdf(filePath)
  for (const words of ['tides', 'When is low water?', 'Who wrote Emma?', '10:42']) expect(text).toContain(words)
  expect(await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1)
  const other = sandbox.writeSkill('other', { ...FILES, 'assets/a.pdf': readFileSync(filePath) })
  const { json } = await skillwalk(sandbox, ['check', other, '--json'])
  expect(json.skills[0].leftOut).toContainEqual({ path: 'assets/a.pdf', reason: 'export' })
})

// The engine writes the one, and the main process the other.
for (const [format, ending] of Object.entries({ JSON: 'json', PDF: 'pdf' })) {
  test(`saving ${format} suggests a name, can be cancelled, and says why a place will not do`, async ({
    sandbox,
    launch,
  }) => {
    const { page, dialog, formatOf, save } = await exporting(sandbox, launch)
    const place = join(sandbox.root, 'saved')
    writeFiles(place, { taken: 'A file, so that not even root can write under it.' })

    const { defaultPath } = await save(format, { canceled: true, filePath: join(place, 'cancelled') })
    expect(basename(defaultPath)).toMatch(new RegExp(`^tides-sampling-\\d{4}-\\d\\d-\\d\\d-\\w{8}\\.${ending}$`))
    await expect(formatOf(format)).toBeEnabled()
    await expect(page.locator('.notice')).toHaveCount(0)

    await save(format, { filePath: join(place, 'taken', `record.${ending}`) })
    await expect(page.getByRole('alert')).toContainText(
      `record.${ending} could not be saved: ${join(place, 'taken')} is not a folder.`,
    )
    await expect(page.getByRole('alert')).toContainText('Choose another folder.')

    await save(format, { filePath: join(place, `record.${ending}`) })
    await expect(dialog).toBeHidden()
    expect(readdirSync(place)).toEqual([`record.${ending}`, 'taken'])
  })
}

test('a folder is chosen on the first screen or from the File menu, and a cancel changes nothing', async ({
  sandbox,
  launch,
}) => {
  const [first, second] = ['one', '潮汐 two'].map((name) =>
    sandbox.writeSkill(name, { 'SKILL.md': '---\ndescription: x\n---\n' }),
  )
  const app = await launch()
  const { page } = app
  const choose = (given, trigger) => answer(app, 'showOpenDialog', given, trigger)
  const click = () => app.button('Choose a folder…').click()
  await expect(page.getByRole('heading', { name: 'Examples' })).toBeVisible()

  // Most skills lie in a hidden folder.
  expect((await choose(CANCEL, click)).properties).toEqual(['openDirectory', 'showHiddenFiles'])
  await expect(app.heading).toHaveText('Skillwalk')
  await expect(page.getByRole('alert')).toHaveCount(0)
  await choose({ filePaths: [first] }, click)
  await expect(page).toHaveTitle('one – Skillwalk')

  await choose(CANCEL, fromMenu(app, 'open'))
  await expect(page.getByRole('alert')).toHaveCount(0)
  await choose({ filePaths: [sandbox.home] }, fromMenu(app, 'open'))
  await expect(page.getByRole('alert')).toContainText('There is no SKILL.md')
  await expect(page).toHaveTitle('one – Skillwalk')
  await choose({ filePaths: [second] }, fromMenu(app, 'open'))
  await expect(page).toHaveTitle('潮汐 two – Skillwalk')
})

test('File → Import Records takes a record once, and names a file that is none', async ({ sandbox, launch }) => {
  const elsewhere = { ...sandbox, env: { ...sandbox.env, SKILLWALK_HOME: join(sandbox.root, 'elsewhere') } }
  const folder = await sampled(elsewhere)
  const [record, other] = ['record.json', 'other.json'].map((name) => join(sandbox.root, name))
  await skillwalk(elsewhere, ['export', folder, '--format', 'json', '--out', record])
  writeFiles(sandbox.root, { 'other.json': '{"tides": []}' })
  const app = await launch()
  const { page } = app
  const importing = (given) => answer(app, 'showOpenDialog', given, fromMenu(app, 'import'))

  expect(await importing(CANCEL)).toMatchObject({
    filters: [{ extensions: ['json'] }],
    properties: ['openFile', 'multiSelections'],
  })
  await importing({ filePaths: [other] })
  await expect(page.getByRole('alert')).toContainText('other.json')
  await importing({ filePaths: [record] })
  await expect(page.getByText('Imported 1 run of tides.')).toBeVisible()

  await answer(app, 'showOpenDialog', { filePaths: [folder] }, fromMenu(app, 'open'))
  await goToHistory(app)
  await importing({ filePaths: [record] })
  await expect(page.getByText('This record was already imported.')).toBeVisible()
  await expect(page.getByRole('list', { name: 'Runs' }).getByRole('listitem')).toHaveText([/Imported/])
})
