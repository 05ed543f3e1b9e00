import type { Wording } from '../../domain/model/phrase'
import { characterCount } from '../../domain/model/words'
import { phrase, problem } from '../../messages/phrase'
import type { SkillText } from '../skills/front-matter'
import type { Report } from './rule'

/** The errors that `name` and `description` share: absent, not text, or too long. */
export function requiredText(
  text: SkillText,
  key: 'name' | 'description',
  longest: number,
  howToWrite: Wording,
): Report | null {
  const { value, line } = text.fields.get(key) ?? { value: undefined, line: 1 }
  const error = (message: Wording, remedy: Wording): Report => ({ severity: 'error', line, message, remedy })
  if (value === undefined) return error(phrase(`finding.${key}.missing`), howToWrite)
  if (value === null || (typeof value === 'string' && !value.trim()))
    return error(phrase(`finding.${key}.empty`), howToWrite)
  if (typeof value !== 'string') {
    const kind = Array.isArray(value) ? 'list' : typeof value
    return { severity: 'error', line, ...problem(`finding.${key}.not-text`, { kind }) }
  }
  const length = characterCount(value.trim())
  if (length <= longest) return null
  return {
    severity: 'error',
    line,
    ...problem(`finding.${key}.too-long`, { length, limit: longest, over: length - longest }),
  }
}
