import '@xterm/xterm/css/xterm.css'
import { FitAddon } from '@xterm/addon-fit'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import { Terminal } from '@xterm/xterm'
import { copy } from '../common/clipboard'
import { isComposingKey } from '../common/input-method'
import { isMac } from '../common/keys'

const THEME = { background: '#16181c', foreground: '#e1e3e6', cursor: '#e1e3e6', selectionBackground: '#3568e466' }

const FONT_SIZE = 13
const SMALLEST_FONT = 9

/** Whether the key is the terminal's. */
function handleKey(terminal: Terminal, event: KeyboardEvent): boolean {
  if (isComposingKey(event)) return true
  const key = event.key.toLowerCase()
  const isEditing = event.ctrlKey && !isMac && !event.altKey
  if (event.key === 'F6' || (isEditing && key === 'v')) return false
  const isCopy = isEditing && key === 'c' && (event.shiftKey || terminal.hasSelection())
  const isNewLine = event.key === 'Enter' && event.shiftKey
  if (!isCopy && !isNewLine) return true
  event.preventDefault()
  if (event.type !== 'keydown') return false
  if (isNewLine) terminal.input('\x1b\r')
  else if (terminal.hasSelection()) {
    copy(terminal.getSelection(), 'selection')
    terminal.clearSelection()
  }
  return false
}

interface Pane {
  readonly terminal: Terminal
  /** Changes the columns and rows to fill the pane. */
  readonly fit: () => void
  /** Keeps the columns and rows, and makes the type smaller until they fit. What still does not can be scrolled to. */
  readonly scale: () => void
}

export function createTerminal(parent: HTMLElement): Pane {
  const terminal = new Terminal({
    allowProposedApi: true,
    fontFamily: getComputedStyle(parent).getPropertyValue('--mono'),
    fontSize: FONT_SIZE,
    lineHeight: 1.2,
    scrollback: 10_000,
    theme: THEME,
    // An agent may be set to a light theme, and this pane is always dark.
    minimumContrastRatio: 4.5,
    // A link in a model's output is never opened. It can be pasted where the tester can see it.
    linkHandler: { activate: (_event, link) => copy(link, 'link') },
  })
  const fitter = new FitAddon()
  terminal.loadAddon(fitter)
  terminal.loadAddon(new Unicode11Addon())
  terminal.unicode.activeVersion = '11'
  terminal.attachCustomKeyEventHandler((event) => handleKey(terminal, event))
  terminal.open(parent)
  function fit(): void {
    terminal.options.fontSize = FONT_SIZE
    fitter.fit()
  }
  function scale(): void {
    for (let size = FONT_SIZE; size >= SMALLEST_FONT; size -= 0.5) {
      terminal.options.fontSize = size
      const room = fitter.proposeDimensions()
      if (!room || (room.cols >= terminal.cols && room.rows >= terminal.rows)) return
    }
  }
  return { terminal, fit, scale }
}
