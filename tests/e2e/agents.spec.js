// The lists of agents. The programs here are shell scripts that stand where a CLI would, and note each start.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startInstaller } from '../../scripts/demo-agents/installer.js'
import { explainIn } from '../../scripts/demo.js'
import { KITS } from '../support/agents/index.js'
import { startRegistry } from '../support/registry.js'
import { AGENT_IDS } from '../support/sandbox.js'
import { expect, FILES, test } from './fixtures.js'
import { screensOf } from './screens.js'

test.use({ sandboxOptions: { agents: [] } })

const CASES = JSON.stringify([{ prompt: 'Low tide?', should_trigger: true }])

function standIn(folder, id, version) {
  writeFileSync(join(folder, id), `#!/bin/sh\necho ${id} >> "$HOME/starts"\necho ${version}\n`, { mode: 0o755 })
  return join(folder, id)
}

test('the agents that a user has come first, the rest can be found, and a version is asked once', async ({
  sandbox,
  launch,
}) => {
  standIn(sandbox.bin, 'opencode', '99.0.0')
  standIn(sandbox.bin, 'codex', '0.1.0')
  const starts = () => readFileSync(join(sandbox.home, 'starts'), 'utf8').trim().split('\n')
  const files = { ...FILES, 'cases.yaml': CASES, 'skillwalk.yaml': 'targets: [{ agent: gemini }]' }
  const { page, button, go, dialog, press } = screensOf(await launch({ folder: sandbox.writeSkill('tides', files) }))
  const rows = page.getByRole('radiogroup', { name: /^Agent/ }).locator('.agent-choice')
  // Gemini CLI is missing too, but the release needs it.
  const listed = [/OpenCode99/, /Codex 0.1.0 is too old/, /so Gemini CLI cannot run/, /Custom/, /Manual/]
  await expect(rows).toHaveText(listed)
  await page.reload()
  await expect(rows).toHaveText(listed)
  expect(starts()).toEqual(['codex', 'opencode', 'codex'])

  const claude = page.getByRole('listitem', { name: 'Claude Code' })
  await expect(claude).toBeHidden()
  await page.getByText(/^Not installed: Claude Code, Gemini CLI/).click()
  await expect(claude).toContainText('npm install -g @anthropic-ai/claude-code')
  await claude.getByRole('button', { name: 'Set path' }).click()
  await page.keyboard.insertText(standIn(sandbox.home, 'claude', '99.1.0'))
  await press('Enter')
  await expect(rows).toHaveText([/Claude Code99.1.0/, ...listed])

  await go('Sampling')
  for (const name of ['Claude Code', 'OpenCode']) await page.getByRole('checkbox', { name }).check()
  await expect(page.getByText(/not had a self-test/)).toHaveText([/^2 of these agents/])
  await button('No thanks').click()
  await expect(page.getByText(/not had a self-test/)).toBeHidden()

  await go('Overview')
  await button('Edit configurations').first().click()
  const offers = dialog.getByRole('group', { name: 'Add a configuration' }).getByRole('button')
  await expect(offers).toHaveText(['Claude Code', 'OpenCode', 'Codex', 'Agents that are not installed…'])
  await offers.last().click()
  await expect(offers).toHaveCount(AGENT_IDS.length)
})

test('the demo shows every agent, and a download shows and can be cancelled, even over a dialog', async ({
  sandbox,
  launch,
}) => {
  const registry = await startRegistry(join(sandbox.root, 'npm'))
  const { faults, fetched } = registry
  const cache = join(sandbox.root, 'cache')
  const installer = await startInstaller(sandbox, { ...registry, cache, explain: explainIn('en', cache) })
  try {
    const folder = sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': CASES })
    const { page, button, dialog, expectAccessible } = screensOf(await launch({ folder, env: installer.env }))
    await expect(page.getByRole('radio', { name: /Downloads when you first use it/ })).toHaveCount(AGENT_IDS.length)
    expect([fetched, existsSync(cache)]).toEqual([[], false])

    faults[KITS.claude.package] = 404
    await button(/^Trust folder and start/).click()
    await expect(page.getByRole('alert')).toContainText(/npm could not download.*404.*registry and proxy/)

    faults[KITS.claude.package] = new Promise(() => undefined)
    await button('Self-test').click()
    await button('Send two prompts').click()
    await expect(page.getByText('Downloading Claude Code…')).toBeVisible()
    await expectAccessible()
    await button('Cancel download').click()
    await expect(dialog).toContainText('The download of Claude Code was cancelled.')

    delete faults[KITS.claude.package]
    await button('Send them again').click()
    await expect(dialog).toContainText(join(sandbox.bin, 'claude'))
    await button('Close').click()
    await expect(page.getByRole('radio', { name: /Downloads when/ })).toHaveCount(AGENT_IDS.length - 1)
  } finally {
    await installer.close()
    registry.close()
  }
})
