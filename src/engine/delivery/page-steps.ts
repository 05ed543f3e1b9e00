import { setTimeout as sleep } from 'node:timers/promises'
import type { Dialog, Frame, Locator, Page } from 'playwright-core'
import type { PageStep } from '../../domain/judge/expectations/delivery'
import { onPage } from '../../domain/judge/expectations/text'

/** No request reaches it: each is answered from the workspace, or refused. */
export const ORIGIN = 'http://workspace.localhost'
export const STEP_MS = 5000
/** Text that is about to appear must not pass for absent. */
const APPEAR_MS = 500
const POLL_MS = 50
// Not translated: a CSS selector.
const FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=password])'

/** Runs in the page. Playwright counts as visible what is transparent, off the screen, or hidden within what is shown. */
function textsOf(elements: Element[], wanted: string): string[] {
  const squeezed = (text: string): string => text.replace(/\s/g, '').toLowerCase()
  /** A script can scroll a box whose overflow is hidden, such as a deck of slides. A person cannot. */
  const scrollTo = (box: Element): void => {
    const around: [Element, number, number][] = []
    for (let up = box.parentElement; up; up = up.parentElement) around.push([up, up.scrollLeft, up.scrollTop])
    box.scrollIntoView({ block: 'center', behavior: 'instant' })
    for (const [up, left, top] of around) {
      const isByBody = up === document.documentElement && getComputedStyle(up).overflow === 'visible'
      const { overflowX, overflowY } = getComputedStyle(isByBody ? document.body : up)
      if (overflowX === 'hidden') up.scrollTo({ left, behavior: 'instant' })
      if (overflowY === 'hidden') up.scrollTo({ top, behavior: 'instant' })
    }
  }
  return elements.flatMap((element) => {
    const text = element.textContent ?? ''
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    const shown = isField ? element.value : element instanceof HTMLElement ? element.innerText : text
    if (!squeezed(shown).includes(squeezed(wanted))) return []
    const box = (getComputedStyle(element).display === 'contents' && element.parentElement) || element
    const isSeen = (): boolean => {
      const { top, right, bottom, left } = box.getBoundingClientRect()
      const isInView = bottom > 0 && right > 0 && top < innerHeight && left < innerWidth
      return isInView && box.checkVisibility({ checkOpacity: true })
    }
    // Even what is transparent, since pages fade things in as they are scrolled to.
    if (!isSeen()) scrollTo(box)
    if (!isSeen()) return []
    return isField ? shown : [shown, text]
  })
}

/** Runs in the page, before its own scripts. What is drawn leaves no element to find. */
export function noteCanvasText(): void {
  const drawn = new Set<string>()
  Object.defineProperty(window, 'skillwalkDrawn', { value: drawn })
  for (const name of ['fillText', 'strokeText'] as const) {
    CanvasRenderingContext2D.prototype[name] = new Proxy<CanvasText['fillText']>(
      Reflect.get(CanvasRenderingContext2D.prototype, name),
      {
        apply(draw, context, args: Parameters<CanvasText['fillText']>) {
          if (drawn.size < 10_000) drawn.add(String(args[0]))
          draw.apply(context, args)
        },
      },
    )
  }
}

/** Runs in the page. */
function showsAnything(): boolean {
  const { body, documentElement } = document
  const isBare = (box: Element): boolean =>
    getComputedStyle(box).background === getComputedStyle(document.head).background
  if (!body || body.innerText.trim() || !isBare(body) || !isBare(documentElement)) return true
  return [...body.querySelectorAll('*')].some((element) => {
    const { width, height } = element.getBoundingClientRect()
    return width > 0 && height > 0
  })
}

/** The step's text was drawn on a canvas, so nobody can tell whether it still shows. */
export class OnCanvas extends Error {}
export class BlankPage extends Error {}

/** Takes a case's steps on a page, as a person would. */
export class Visitor {
  /** Those since the last action. */
  private dialogs: Dialog[] = []
  /** A field that holds only what was typed into it shows nothing about the page. */
  private readonly typed = new Set<string>()

  constructor(private readonly page: Page) {
    page.setDefaultTimeout(STEP_MS)
    page.on('dialog', (dialog) => {
      this.dialogs.push(dialog)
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
    const ways = [...named(true), ...(parsed === true ? [css] : []), ...named(false), page.getByText(onPage(text))].map(
      (way) => way.filter({ visible: true }),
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

  /** The page, the frames that show in it, and the tabs that it opened. */
  private async frames(): Promise<Frame[]> {
    const all = this.page
      .context()
      .pages()
      .flatMap((page) => page.frames())
    const shown = await Promise.all(
      all.map(async (frame) => !frame.parentFrame() || (await frame.frameElement()).isVisible()),
    )
    return all.filter((_, index) => shown[index])
  }

  private async shows(text: string, dialogs: readonly Dialog[]): Promise<boolean> {
    const pattern = onPage(text)
    const seen = (locator: Locator): Promise<string[]> => locator.filter({ visible: true }).evaluateAll(textsOf, text)
    const texts = dialogs.map((each) => each.message())
    for (const frame of await this.frames()) {
      texts.push(...(await seen(frame.locator(FIELDS))).filter((value) => !this.typed.has(value)))
      // Each finds only the innermost element. By the text alone, that of `7 of <b>17</b>` would be the wrong one.
      texts.push(...(await seen(frame.getByText(text).or(frame.getByText(pattern)))))
    }
    return texts.some((each) => pattern.test(each.normalize()))
  }

  /** For a text that no element has. It may since have been painted over. */
  private async doubtIfDrawn(text: string): Promise<void> {
    for (const frame of await this.frames()) {
      const drawn = await frame.evaluate(() => [...((Reflect.get(window, 'skillwalkDrawn') ?? []) as Set<string>)])
      if (onPage(text).test(drawn.join(' '))) throw new OnCanvas()
    }
  }

  private async waitFor(text: string, isWanted: boolean): Promise<void> {
    // A page that loops never answers, and one that is being left answers with an error.
    const late = sleep(STEP_MS, 'late', { ref: false })
    for (;;) {
      // A question that was answered is gone, and often names what it removed.
      const dialogs = this.dialogs.filter((each) => isWanted || each.type() === 'alert')
      const isShown = await Promise.race([late, this.shows(text, dialogs).catch(() => null)])
      if (isShown === (isWanted ? 'late' : false))
        await Promise.race([sleep(STEP_MS, null, { ref: false }), this.doubtIfDrawn(text)])
      if (isShown === isWanted) return
      if (isShown === 'late') throw new Error('Timeout')
      await sleep(POLL_MS)
    }
  }

  /** Rejects if the step does not work. The text of `open` is an address within the workspace. */
  async take({ action, text }: PageStep): Promise<unknown> {
    const { page } = this
    if (!action.startsWith('expect')) this.dialogs = []
    switch (action) {
      case 'open':
        await page.goto(`${ORIGIN}/${text}`)
        if (this.dialogs.length > 0) return
        return page.waitForFunction(showsAnything).catch((error: Error) => {
          throw error.name === 'TimeoutError' ? new BlankPage() : error
        })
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
        // This look scrolls to the text, which may then fade in.
        this.shows(text, []).catch(() => undefined)
        await sleep(APPEAR_MS)
        return this.waitFor(text, false)
    }
  }
}
