import { characterCount } from '../../domain/model/words'
import type { SkillText } from '../skills/front-matter'
import type { Report } from './rule'

/** The errors that `name` and `description` share: absent, not text, or too long. */
export function requiredText(text: SkillText, key: string, longest: number, howToWrite: string): Report | null {
  const { value, line } = text.fields.get(key) ?? { value: undefined, line: 1 }
  const error = (message: string, remedy: string): Report => ({ severity: 'error', line, message, remedy })
  if (value === undefined) return error(`The front matter has no \`${key}\`.`, howToWrite)
  if (value === null || (typeof value === 'string' && !value.trim())) return error(`\`${key}\` is empty.`, howToWrite)
  if (typeof value !== 'string') {
    const kind = Array.isArray(value) ? 'list' : typeof value === 'object' ? 'set of fields' : typeof value
    return error(`YAML reads \`${key}\` as a ${kind}, not as text.`, 'Put the value in quotes.')
  }
  const length = characterCount(value.trim())
  if (length <= longest) return null
  return error(`\`${key}\` has ${length} characters; the limit is ${longest}.`, `Shorten it by ${length - longest}.`)
}
