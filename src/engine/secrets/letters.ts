/* eslint-disable no-control-regex */

/** A terminal's escape, as it is sent or as JSON and other languages spell it. Of a link only the end is one, since its address may hold a secret. */
const CONTROL = /(?:\x1b|\\(?:u001[bB]|x1[bB]|033))(?:\[[0-?]*[ -/]*[@-~]|[()][0-9AB]|[78=>M]|\]8;;(?:\x07|\x1b\\))/y
const CONTROLS = new RegExp(CONTROL.source, 'g')
const SPELT = /%[\da-fA-F]{2}|\\u[\da-fA-F]{4}/y
const ESCAPE = 0x1b
const PERCENT = 0x25
const BACKSLASH = 0x5c

/** White space, the zeros of UTF-16, and the lines that a terminal draws around text. */
const isBetween = (code: number): boolean =>
  code <= 0x20 || (code >= 0x23bf && (code === 0x23bf || (code >= 0x2500 && code <= 0x259f)))

/**
 * A text less all that may come between the characters of a secret: colours, line breaks, indents and the
 * backslashes of any depth of quoting. Each letter knows where in the text it was.
 */
export class Letters {
  length = 0
  codes = new Uint16Array()
  starts = new Int32Array()
  ends = new Int32Array()

  /** In place of the last text, so that its memory is used again. */
  read(text: string): this {
    if (this.codes.length < text.length) {
      this.codes = new Uint16Array(text.length)
      this.starts = new Int32Array(text.length)
      this.ends = new Int32Array(text.length)
    }
    const { codes, starts, ends } = this
    let length = 0
    for (let at = 0; at < text.length;) {
      let code = text.charCodeAt(at)
      let start = at++
      if (code === ESCAPE || code === BACKSLASH || code === PERCENT) {
        const first = start
        while (code === BACKSLASH && text.charCodeAt(at) === BACKSLASH) start = at++
        CONTROL.lastIndex = SPELT.lastIndex = start
        const next = text[at]
        const mayBeLong = code !== BACKSLASH || next === 'u' || next === 'x' || next === '0'
        if (mayBeLong && code !== PERCENT && CONTROL.test(text)) {
          at = CONTROL.lastIndex
          continue
        }
        if (mayBeLong && SPELT.test(text)) {
          code = parseInt(text.slice(code === PERCENT ? at : at + 1, SPELT.lastIndex), 16)
          at = SPELT.lastIndex
        } else if (code === BACKSLASH && next === '"') code = text.charCodeAt(at++)
        else if (code === BACKSLASH && (next === 'n' || next === 'r' || next === 't')) at++
        if (code === BACKSLASH) continue
        start = first
      }
      if (isBetween(code)) continue
      codes[length] = code
      starts[length] = start
      ends[length++] = at
    }
    this.length = length
    return this
  }

  slice(from: number, to: number): string {
    return String.fromCharCode(...this.codes.subarray(Math.max(0, from), Math.min(to, this.length)))
  }
}

/** A move of the cursor may stand for a space. A colour does not. */
export function withoutEscapes(text: string): string {
  return text.replace(CONTROLS, (escape) => (/[mK]$/.test(escape) ? '' : ' '))
}
