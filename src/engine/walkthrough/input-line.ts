/** What xterm.js sends by itself: focus changes, and its answers to the agent's queries. */
// eslint-disable-next-line no-control-regex
const NOT_TYPED = /\x1b\[[IO]|\x1b\[[?>]?[\d;]*(\$y|[cnRt])|\x1b\[\?\d*u|\x1b[P\]].*?(\x1b\\|\x07)/g
const ESCAPE = '\x1b'
const CONTROL_C = '\x03'
const BACKSPACE = '\x7f'

export function typedKeys(data: string): string {
  return data.replace(NOT_TYPED, '')
}

export function isInterrupt(keys: string): boolean {
  return keys === ESCAPE || keys === CONTROL_C
}

/**
 * Whether the agent's input line is known to be empty. The screen is never read, so this goes by the keys alone.
 * A follow-up pasted after stray keys could join a command, or choose from a menu.
 */
export class InputLine {
  /** Null when keys other than plain characters make it unknown. */
  private length: number | null = 0

  get isEmpty(): boolean {
    return this.length === 0
  }

  typed(keys: string): void {
    if (keys === CONTROL_C) this.length = 0
    else if (this.length === null || (keys === '\r' && this.isEmpty)) return
    else if (keys === BACKSPACE) this.length = Math.max(0, this.length - 1)
    else this.length = /\p{Cc}/u.test(keys) ? null : this.length + [...keys].length
  }

  sent(): void {
    this.length = 0
  }

  lost(): void {
    this.length = null
  }
}
