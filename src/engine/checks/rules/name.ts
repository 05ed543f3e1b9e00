import { basename } from 'node:path'
import { textField } from '../../skills/front-matter'
import { requiredText } from '../required-text'
import type { Rule } from '../rule'

/** The specification allows letters of any script, so long as none is a capital. */
const VALID = /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+(-[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+)*$/u

export const name: Rule = {
  id: 'name',
  check({ text, folder }) {
    if (text.fault) return []
    const folderName = basename(folder).normalize('NFC')
    const missing = requiredText(text, 'name', 64, `Add \`name: ${folderName}\`.`)
    if (missing) return [missing]

    const value = (textField(text, 'name') ?? '').trim().normalize('NFC')
    const line = text.fields.get('name')?.line ?? 1
    if (!VALID.test(value)) {
      const words = value.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['my', 'skill']
      const message = `The name “${value}” may hold only lower-case letters, digits and single hyphens between them.`
      return [{ severity: 'error', line, message, remedy: `Rename it, for example to \`${words.join('-')}\`.` }]
    }
    if (value === folderName) return []
    const message = `The name “${value}” differs from the folder, “${folderName}”. Some agents go by the folder.`
    return [{ severity: 'warning', line, message, remedy: 'Give both the same name, as the specification requires.' }]
  },
}
