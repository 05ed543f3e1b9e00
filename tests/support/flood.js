/** Starts a walkthrough with an agent that prints this much at Enter, in colour and in Chinese, and echoes keys throughout. */
export async function startFlood(sandbox, launch, megabytes) {
  const script = `read -r go; yes "$(printf '\\033[32m潮位\\033[0m %0170d' 7)" | head -c ${megabytes * 1e6}; printf '\\033[0m\\nEBBED\\n'; cat`
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\n',
    'manual_cases.md': '## Should trigger\n- Low water?',
    'flood.sh': `echo READY; ${script}`,
  })
  const app = await launch({ folder })
  const { page } = app
  await page.getByRole('radio', { name: 'Custom' }).check()
  await page.getByRole('textbox', { name: 'Command' }).fill('sh .agents/skills/tides/flood.sh')
  await page.getByRole('button', { name: 'Trust folder and start' }).click()
  await page.locator('.xterm-rows', { hasText: 'READY' }).waitFor()
  await page.keyboard.press('F6')
  return app
}
