import { clip } from '../../domain/words'
import { textField } from '../skills/front-matter'
import { requiredText } from './required-text'
import type { Rule } from './rule'

export const description: Rule = {
  id: 'description',
  check({ text, lines }) {
    if (text.fault) return []
    const howToWrite = 'Say what the skill does and when to use it: the model decides from this alone.'
    const missing = requiredText(text, 'description', 1024, howToWrite)
    if (missing) return [missing]

    const line = text.fields.get('description')?.line ?? 1
    const written = lines[line - 1]?.replace(/^[^:]*:\s*/, '') ?? ''
    const value = textField(text, 'description') ?? ''
    const lost = written.startsWith(value) ? written.slice(value.length).trim() : ''
    // `# like this` is a comment on purpose; `#channel` and `#12` are not.
    if (!/^#\S/.test(lost)) return []
    const message = `YAML reads “${clip(lost, 60)}” as a comment, so the description ends before it.`
    return [{ severity: 'warning', line, message, remedy: 'Put the whole description in quotes.' }]
  },
}
