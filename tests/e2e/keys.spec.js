import { isFull } from '../support/full.js'
import { judgeScript } from '../support/judges.js'
import { expect, FILES, LOAD, test } from './fixtures.js'

const checklist = ['16:05', 'Dover', 'metres', 'Greenwich', 'Admiralty'].map((each) => `Gives ${each}`)
const REPLY = 'Low water at Dover is at 16:05 Greenwich, at 0.8 metres, by the Admiralty tables.'
const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/keys-${name}.png` })
const promptOf = (index) => `Low water on day ${index + 1}?`
const steps = ({ prompt }) => [
  LOAD,
  { bash: `node {skill}/scripts/tides.js --day ${/\d+(?=\?)/.exec(prompt)[0]}` },
  { say: REPLY },
]

test.use({ sandboxOptions: { scripts: [judgeScript(), { prompt: /water on day/, steps }] } })

async function begin({ sandbox, launch }, count, hasJudge) {
  const cases = Array.from({ length: count }, (_, at) => ({ prompt: promptOf(at), should_trigger: true, checklist }))
  const app = await launch({ folder: sandbox.writeSkill('tides', { ...FILES, 'cases.yaml': JSON.stringify(cases) }) })
  const { page, button } = app
  await page.setViewportSize({ width: 1100, height: 700 })
  await button('Walkthrough').click()
  if (hasJudge) await page.getByRole('checkbox', { name: /Have a model judge/ }).check()
  await button('Trust folder and start').click()
  return { ...app, input: page.locator('.xterm textarea'), scored: page.locator('.scores [aria-pressed=true]') }
}

const RUNS = isFull ? [[20, true], [3, false]] : [[3, false]] // prettier-ignore

for (const [count, hasJudge] of RUNS) {
  test(`${count} cases take two keys each after the first (judge: ${hasJudge})`, async ({ sandbox, launch }) => {
    test.setTimeout(290_000)
    const app = await begin({ sandbox, launch }, count, hasJudge)
    const { page, button, press, at, heading } = app
    await expect(app.terminal).toContainText('Do you want to proceed?')
    await expect(app.input).toBeFocused()
    await press('Enter')
    await at(promptOf(0), 'Skill loaded')
    await expect(button('All met, save')).toBeEnabled()
    await shot(page, 'offer')
    await press('w')
    await expect(page.getByRole('region', { name: 'Remembered permissions' })).toContainText('<workspace>')
    await app.expectAccessible()
    await press('4')
    await button('All met, save').click()

    await page.evaluate(() => {
      window.inputs = 0
      for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => (window.inputs += 1), true)
    })
    const judged = page.getByText(/Tick this checklist blind|Model: met\./).first()
    let held = 0
    for (let index = 1; index < count; index++) {
      await at(promptOf(index), 'Skill loaded')
      await expect(
        page.getByText(hasJudge ? /Tick this checklist blind|Model: met\./ : 'not ticked yet').first(),
      ).toBeVisible()
      await expect(page.getByText(checklist[0], { exact: true })).toBeInViewport()
      if (!hasJudge) await expect(page.getByText(checklist.at(-1))).toBeInViewport()
      if (hasJudge && (await judged.textContent()).includes('blind')) held += 1
      await press(...(index % 2 ? ['y', '4'] : ['4', 'y']))
    }
    await expect(heading).toContainText(`${count} of ${count}`)
    expect(await page.evaluate(() => window.inputs)).toBe(2 * (count - 1))
    await expect(page.getByTestId('Mean score')).toContainText(new RegExp(`4.*${count} cases`))
    await shot(page, 'summary')
    await button(/^Withdraw/).click()
    await expect(button(/^Withdraw/)).toHaveCount(0)

    if (!hasJudge) return
    expect(held).toBeGreaterThan(0)
    await button('Overview').click()
    // The first case was held too. What was only confirmed calibrates nothing.
    await expect(page.getByRole('region', { name: /Checklist judge/ })).toContainText(`and has ${(held + 1) * 5} and 0`)
  })
}

if (isFull) {
  test('a digit that is pressed as the focus moves, or is held, neither answers nor scores', async ({
    sandbox,
    launch,
  }) => {
    const app = await begin({ sandbox, launch }, 1, false)
    const { page, press, input, scored } = app
    // Only the page itself can press a key in the very moment in which the focus moves.
    await page.evaluate(() => {
      const digit = { key: '1', code: 'Digit1', keyCode: 49, bubbles: true, cancelable: true }
      const send = () => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', digit))
      for (const type of ['focusin', 'focusout'])
        addEventListener(type, ({ target }) => target.closest('.xterm') && setTimeout(send))
    })
    await expect(app.terminal).toBeVisible()
    await page.keyboard.down('1')
    await expect(page.getByText('That key was ignored')).toBeVisible()
    await expect(app.terminal).toContainText('Do you want to proceed?')
    await expect(input).toBeFocused()
    await expect(page.getByText('the focus had just moved')).toBeVisible()
    await page.waitForTimeout(500)
    // A second `down` repeats the key.
    await page.keyboard.down('1')
    await page.keyboard.up('1')
    await page.waitForTimeout(1500)
    await expect(page.locator('.status.waiting')).toBeVisible()

    await press('1')
    await expect(app.button('All met, save')).toBeVisible()
    await expect(input).not.toBeFocused()
    await page.waitForTimeout(500)
    await expect(scored).toHaveCount(0)
    await press('5')
    await expect(scored).toContainText('5')
  })
}
