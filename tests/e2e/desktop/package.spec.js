import { listPackage } from '@electron/asar'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { spawnSync } from 'node:child_process'
import { globSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { packagingArgs } from '../../../scripts/packaging.js'
import { AS_ROOT } from '../../support/apps.js'
import { EXAMPLE_SCRIPTS } from '../../support/example-scripts.js'
import { spawnDesktop } from '../../support/process-app.js'
import { ROOT } from '../../support/sandbox.js'
import { expect, FILES, LOAD, screenOf, test } from '../fixtures.js'

const PROGRAMS = { linux: '*/skillwalk-desktop', darwin: '*/*.app/Contents/MacOS/*', win32: '*/Skillwalk.exe' }
let output, program

test.beforeAll(() => {
  test.skip(!process.env.TEST_ELECTRON, 'No Electron to package')
  test.setTimeout(600_000)
  output = mkdtempSync(join(tmpdir(), 'sw-package-'))
  const args = ['node_modules/electron-builder/cli.js', '--dir', `-c.directories.output=${output}`, ...packagingArgs()]
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' })
  expect(status, stdout).toBe(0)
  program = join(output, globSync(PROGRAMS[process.platform], { cwd: output })[0])
})
test.afterAll(() => output && rmSync(output, { recursive: true, force: true, maxRetries: 5 }))

test('the package has its fuses set, and holds no tests and no scripted model', async () => {
  const wire = await getCurrentFuseWire(program)
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1'
  const off = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ]
  const on = ['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation']
  expect([...off, ...on].filter(isOn)).toEqual(on)

  const archive = join(dirname(program), process.platform === 'darwin' ? '../Resources' : 'resources', 'app.asar')
  const paths = listPackage(archive).map((path) => path.split(/[/\\]/).slice(1))
  const under = (...folder) =>
    paths.flatMap((path) => (String(path.slice(0, -1)) === String(folder) ? path.at(-1) : [])).sort()
  expect(under()).toEqual(['LICENSE', 'node_modules', 'out', 'package.json', 'resources'])
  expect(under('node_modules')).toEqual(['@oxc-parser', 'better-sqlite3', 'node-pty', 'oxc-parser', 'playwright-core'])
  expect(paths.filter((path) => /\.(test|spec)\.|scripted/.test(path.at(-1)))).toEqual([])
})

// It needs no agent, and so none of the sandbox, which Windows cannot have.
test('a manual walkthrough runs in the package, on any system', async () => {
  const home = mkdtempSync(join(output, 'home-'))
  const { DISPLAY, XAUTHORITY, SystemRoot } = process.env
  const folders = Object.fromEntries(
    ['HOME', 'USERPROFILE', 'PATH', 'TEMP', 'SKILLWALK_HOME'].map((name) => [name, home]),
  )
  const app = await spawnDesktop([program], { DISPLAY, XAUTHORITY, SystemRoot, ...folders, SKILLWALK_FROM_SHELL: '1' })
  try {
    const page = await app.attach()
    const { button, at, press } = screenOf(page)
    await button(/^tide-table/).click()
    await button('Start walkthrough').click()
    await button('Skill loaded').click()
    await at(/./, 'Skill loaded')
    await press('p', 'Enter')
    await expect(page.getByText(/^1 of \d+ reviewed/)).toBeVisible()
  } finally {
    await app.close()
  }
})

test('mocks answer in the package, with no Node on PATH', async ({ sandbox, start }) => {
  const steps = [LOAD, { mcp: ['tracker', 'search'] }, { bash: 'gh pr list' }, { say: (output) => output }]
  sandbox.model.scripts.push({ prompt: 'Any bugs?', steps })
  rmSync(join(sandbox.bin, 'node'))
  const folder = sandbox.writeSkill('tides', {
    ...FILES,
    'cases.yaml': '- {prompt: Any bugs?, should_trigger: true, mock_order: [search, gh], contains: Two are open}',
    ...{ 'evals/mocks/tracker/search.md': 'None.', 'evals/mocks/_commands/gh.md': 'Two are open.' },
  })
  const page = await (await start([program, folder])).attach()
  const { button, at } = screenOf(page)
  await button('Walkthrough').click()
  await button('Trust folder and start').click()
  await at('Any bugs?', 'Skill loaded', 'Pass')
  await expect(page.getByText('Mock answered tracker/search {}')).toBeVisible()
})

test('a live walkthrough, script tests, a record and a library work in the package', async ({ sandbox, start }) => {
  sandbox.model.scripts.push(...EXAMPLE_SCRIPTS)
  const folder = sandbox.copyExample('tide-table')
  const page = await (await start([program, folder])).attach()
  const { button, at, press, terminal, heading } = screenOf(page)
  await button('Trust folder and start').click()
  await expect(terminal).toContainText('Do you want to proceed?')
  await expect(page.locator('.xterm textarea')).toBeFocused()
  await press('Enter')
  await at(/./, 'Skill loaded', 'Pass')
  await expect(page.getByText('Turn finished')).toBeVisible()
  await button('Save and next').click()
  await expect(page.getByText(/^1 of \d+ reviewed/)).toBeVisible()
  await button(/Scripts: not run/).click()
  await button('Run without a sandbox').click()
  await expect(button(/Scripts: \d+ (of \d+ )?passed/)).toBeVisible()
  await button('Walkthrough').click()
  await button('Export').click()
  await button(/^Archive/).click()
  await expect(page.getByText('Archived as')).toBeVisible()
  expect(readdirSync(join(folder, 'reports'))).toHaveLength(1)

  sandbox.writeSkill('tides', { ...FILES, 'scripts/broken.py': 'def (' })
  expect(spawnSync(program, [...AS_ROOT, '..'], { cwd: folder, env: sandbox.env }).status).toBe(0)
  await expect(heading).toHaveText('skills')
  await expect(page.getByRole('row', { name: /tides/ })).toContainText(/Python .* cannot parse this script/)
})
