import { TEXT_FIELDS } from '../fields'

const KEY_AND_VALUE = /^( *([\p{L}\d_-]+):[ \t]+)(\S.*?)([ \t]+# (?!\d).*|[ \t]*)$/u
const OWN_FIELD = /^\s+[a-z][\w-]*:(\s|$)/

/** The text inside quotes that were meant to hold all of it. Null when that cannot be told. */
function unwrapped(value: string): string | null {
  const mark = value.charAt(0)
  if (mark !== '"' && mark !== "'") return value
  const inner = value.slice(1, -1)
  const count = value.split(mark).length - 1
  if (count === 1 || inner.includes(`\\${mark}`) || inner.includes("''")) return null
  if (!value.endsWith(mark)) return count % 2 === 0 ? value : null
  // In `"fire" or "glaze"` the quotes are part of the text.
  return count % 2 === 0 && new RegExp(`^[^${mark}]*[^\\s${mark}]${mark}[\\s,]`).test(inner) ? value : inner
}

/**
 * A field's lines with its value in quotes, and its comment outside them. A JSON string is a YAML one.
 * Null unless the value is sure to be text.
 */
export function quotedField([first = '', ...rest]: readonly string[]): string[] | null {
  const [, lead = '', key = '', value = '', comment = ''] = KEY_AND_VALUE.exec(first) ?? []
  if (!value || /^[|>]/.test(value) || (/^[[{]/.test(value) && !TEXT_FIELDS.includes(key))) return null
  if (rest.length === 0) {
    const text = unwrapped(value)
    return text === null ? null : [lead + JSON.stringify(text) + comment]
  }
  if (comment.trim() || rest.some((line) => OWN_FIELD.test(line) || /^(\S|\s*#)/.test(line))) return null
  const text = unwrapped([value, ...rest].join('\n').trimEnd())
  // Quoted lines fold as plain ones do.
  const escaped = text?.split('\n').map((line) => JSON.stringify(line).slice(1, -1))
  return escaped ? `${lead}"${escaped.join('\n')}"`.split('\n') : null
}
