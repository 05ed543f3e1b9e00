// An input method, such as Pinyin, uses Enter, Escape, the arrows and the digits to pick a candidate. Those keys are
// stopped here, above every handler, so that none of them saves, scores, submits or closes anything.

/** The `keyCode` of a key that an input method has taken. */
const TAKEN = 229
/** Safari ends the composition first, and only then reports the Enter or Escape that ended it. */
const SAFARI_LAG_MS = 100
const isSafari = navigator.userAgent.includes('AppleWebKit') && !navigator.userAgent.includes('Chrome')

// Not translated: a selector.
export const TAKES_TEXT = 'textarea, select, input:not([type=radio], [type=checkbox]), .xterm'

/** What a Chinese layout types for keys that are shortcuts, apart from their full-width forms. */
const PUNCTUATION: Readonly<Record<string, string>> = { '、': '/', '【': '[', '】': ']', '「': '[', '」': ']' }
const BY_POSITION: Readonly<Record<string, string>> = { Slash: '/', BracketLeft: '[', BracketRight: ']' }

/** The key as a shortcut names it: in lower case, and as it would be with the input method off. */
export function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  if (key !== 'Process') return PUNCTUATION[key] ?? key.normalize('NFKC').toLowerCase()
  return code === 'Slash' && shiftKey
    ? '?'
    : (BY_POSITION[code] ?? code.replace(/^(Key|Digit|Numpad)/, '').toLowerCase())
}

const isIn = ({ target }: Event, selector: string): boolean => target instanceof Element && !!target.closest(selector)

let endedAt = -Infinity
let composingKey: KeyboardEvent | null = null

function belongsToComposition(event: KeyboardEvent): boolean {
  if (event.isComposing) return true
  // Outside a text field nothing is being composed, so a letter or a punctuation mark is still a shortcut.
  // Only `keyCode` marks the first key of a composition.
  if (event.keyCode === TAKEN) return isIn(event, TAKES_TEXT) || !/^\D$/.test(keyOf(event))
  return isSafari && (event.key === 'Enter' || event.key === 'Escape') && event.timeStamp - endedAt < SAFARI_LAG_MS
}

/** Only the terminal ever sees such a key, because it handles composition itself. */
export const isComposingKey = (event: KeyboardEvent): boolean => event === composingKey

addEventListener('compositionend', ({ timeStamp }) => (endedAt = timeStamp), true)
addEventListener(
  'keydown',
  (event) => {
    composingKey = belongsToComposition(event) ? event : null
    endedAt = -Infinity
    if (composingKey && !isIn(event, '.xterm')) event.stopImmediatePropagation()
  },
  true,
)
// A form submits on `keypress`. To cancel the `keydown` instead could disturb the input method.
addEventListener('keypress', (event) => composingKey && event.key === 'Enter' && event.preventDefault(), true)
