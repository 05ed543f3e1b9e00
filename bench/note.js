import { launchDesktop } from '../tests/support/apps.js'
import { createSandbox } from '../tests/support/sandbox.js'

const KEYS = 100
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'

/**
 * For each key in the note, the processor time of the window's thread: the key, its frame, and all that follows once the
 * engine has saved it. A delay would not show that last part, which holds up the next key.
 */
export async function measureNote(count) {
  const sandbox = await createSandbox()
  const prompts = Array.from({ length: count }, (_, index) => `- When is low water at port ${index}?\n`)
  const folder = sandbox.writeSkill('tides', {
    'SKILL.md': SKILL,
    'manual_cases.md': `## Should trigger\n${prompts.join('')}`,
  })
  const app = await launchDesktop(sandbox, { folder })
  const { page } = app
  await page.getByText('Trust folder and start').click()
  await page.getByText('Turn finished').waitFor()
  await page.getByText('Next case is ready').waitFor()
  await page.locator('#note').focus()
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const worked = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000

  const times = []
  for (let key = 0; key < KEYS; key++) {
    const before = await worked()
    await page.keyboard.press(key % 6 === 5 ? 'Space' : 'a')
    await page.waitForTimeout(120)
    times.push((await worked()) - before)
  }
  if ((await page.locator('#note').inputValue()).length !== KEYS) throw new Error('A key never reached the note.')
  await app.close()
  sandbox.remove()
  return times
}
