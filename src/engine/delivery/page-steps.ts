import { setTimeout as sleep } from 'node:timers/promises'
import type { Locator, Page } from 'playwright-core'
import type { PageStep } from '../../domain/expectations/delivery'
import { plain, withWholeNumbers } from '../../domain/expectations/text'

/** No request reaches it: each is answered from the workspace, or refused. */
export const ORIGIN = 'http://workspace.localhost'
export const STEP_MS = 5000
/** Text that is about to appear must not pass for absent. */
const APPEAR_MS = 500
const POLL_MS = 50
const FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=password])'

/** Runs in the page. Playwright counts as visible what is transparent, off the screen, or hidden within what is shown. */
function textsOf(elements: Element[], wanted: string): string[] {
  const squeezed = (text: string): string => text.replace(/\s/g, '').toLowerCase()
  return elements.flatMap((element) => {
    const text = element.textContent ?? ''
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    const shown = isField ? element.value : element instanceof HTMLElement ? element.innerText : text
    if (!squeezed(shown).includes(squeezed(wanted))) return []
    const box = (getComputedStyle(element).display === 'contents' && element.parentElement) || element
    const { top, right, bottom, left } = box.getBoundingClientRect()
    const isInView = bottom > 0 && right > 0 && top < innerHeight && left < innerWidth
    if (isInView && box.checkVisibility({ checkOpacity: true })) return isField ? shown : [shown, text]
    // Pages fade things in as they are scrolled to.
    box.scrollIntoView({ block: 'center', behavior: 'instant' })
    return []
  })
}

/** Takes a case's steps on a page, as a person would. */
export class Visitor {
  /** What the page's alerts have said since the last action. */
  private alerts: string[] = []
  /** A field that holds only what was typed into it shows nothing about the page. */
  private readonly typed = new Set<string>()

  constructor(private readonly page: Page) {
    page.setDefaultTimeout(STEP_MS)
    page.on('dialog', (dialog) => {
      this.alerts.push(dialog.message())
      dialog.accept().catch(() => undefined)
    })
  }

  /** A control's name before any other text, then a selector, then a part of a name. */
  private async find(text: string): Promise<Locator> {
    const { page } = this
    const named = (exact: boolean): Locator[] => [
      ...(['button', 'link'] as const).map((role) => page.getByRole(role, { name: text, exact })),
      ...[page.getByLabel(text, { exact }), page.getByPlaceholder(text, { exact }), page.getByText(text, { exact })],
    ]
    const css = page.locator(text.replace(/^(css=)?/, 'css='))
    // A valid selector, or else why it is none.
    const parsed =
      /^[#.[a-z]/.test(text) &&
      (await css.count().then(
        () => true,
        (error: Error) => error,
      ))
    const ways = [...named(true), ...(parsed === true ? [css] : []), ...named(false)].map((way) =>
      way.filter({ visible: true }),
    )
    await ways
      .reduce((all, way) => all.or(way))
      .first()
      .waitFor()
      .catch((error: unknown) => {
        throw parsed instanceof Error && /^([#.[]|css=)/.test(text) ? parsed : error
      })
    for (const way of ways) if ((await way.count()) > 0) return way.first()
    return page.getByText(text)
  }

  private async shows(text: string): Promise<boolean> {
    const seen = (locator: Locator): Promise<string[]> => locator.filter({ visible: true }).evaluateAll(textsOf, text)
    const values = (await seen(this.page.locator(FIELDS))).filter((value) => !this.typed.has(value))
    const texts = [...(await seen(this.page.getByText(text))), ...values, ...this.alerts]
    const pattern = new RegExp(withWholeNumbers(plain(text)), 'i')
    return texts.some((each) => pattern.test(plain(each)))
  }

  private async waitFor(text: string, isWanted: boolean): Promise<void> {
    // A page that loops never answers, and one that is being left answers with an error.
    const late = sleep(STEP_MS, 'late', { ref: false })
    for (;;) {
      const isShown = await Promise.race([late, this.shows(text).catch(() => null)])
      if (isShown === isWanted) return
      if (isShown === 'late') throw new Error('Timeout')
      await sleep(POLL_MS)
    }
  }

  /** Rejects if the step does not work. The text of `open` is an address within the workspace. */
  async take({ action, text }: PageStep): Promise<unknown> {
    const { page } = this
    if (!action.startsWith('expect')) this.alerts = []
    switch (action) {
      case 'open':
        return page.goto(`${ORIGIN}/${text}`)
      case 'click':
        return (await this.find(text)).click()
      case 'type': {
        await page.keyboard.type(text)
        const [value = text] = await page.locator(FIELDS).and(page.locator(':focus')).evaluateAll(textsOf, '')
        return this.typed.add(value)
      }
      case 'press':
        return page.keyboard.press(text)
      case 'expect':
        return this.waitFor(text, true)
      case 'expect_no':
        await sleep(APPEAR_MS)
        return this.waitFor(text, false)
    }
  }
}
