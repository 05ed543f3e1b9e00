// A double click, a held Enter and a second click on what is still under way all act once. This is decided here, above
// every control, since the second click may land on another: the next row's bin, or the backdrop of a new dialog.

/** A control that is meant to be clicked many times in a row is marked `data-repeats`. */
// Not translated: a selector.
const REPEATS = '[data-repeats], audio, video'
// Not translated: a selector.
const CONTROL = 'button, summary, a, [role=menuitem], [role=option]'
/** Choosing an option again starts nothing, so these are never held. */
const CHOICE = '[aria-pressed], [aria-current]'

const closest = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null

function swallow(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

let firstPress: { readonly isOnControl: boolean; readonly repeater: Element | null } | null = null
let latest: { readonly event: Event; readonly control: Element | null } | null = null
/** Controls whose action is still running, with their labels. One whose label has changed, as to Cancel, can be clicked. */
const underWay = new WeakMap<Element, string | null>()

function isSurplus(event: MouseEvent): boolean {
  const repeater = closest(event, REPEATS)
  return event.detail > 1 && !(repeater && repeater === firstPress?.repeater)
}

function onPress(event: MouseEvent): void {
  if (event.detail <= 1) {
    const isBackdrop = event.target instanceof Element && event.target.matches('.overlay')
    firstPress = { isOnControl: isBackdrop || closest(event, CONTROL) !== null, repeater: closest(event, REPEATS) }
  }
  // On text, a second press selects a word.
  else if (firstPress?.isOnControl && isSurplus(event)) swallow(event)
}

function onClick(event: MouseEvent): void {
  const control = closest(event, CONTROL)
  if (isSurplus(event) || (control && underWay.get(control) === control.textContent)) swallow(event)
  else latest = { event, control }
}

function onKey(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && !closest(event, 'textarea')) swallow(event)
}

addEventListener('mousedown', onPress, true)
addEventListener('click', onClick, true)
addEventListener('submit', (event) => (latest = { event, control: event.submitter }), true)
addEventListener('keydown', onKey, true)

/** Holds the control whose click is being handled, if there is one, until the returned function is called. */
export function holdControl(): () => void {
  const control = latest?.event.eventPhase === Event.NONE ? null : latest?.control
  if (!control || control.matches(`${REPEATS}, ${CHOICE}`)) return () => undefined
  underWay.set(control, control.textContent)
  return () => void underWay.delete(control)
}
