import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import type { Rule } from '../rule'

export const instructionsLength: Rule = {
  id: 'instructions-length',
  check({ text }, { max = 500 }) {
    const lines = lineAt(text.body, text.body.trimEnd().length)
    if (lines <= max) return []
    return [
      { severity: 'note', line: text.bodyOffset + max + 1, ...problem('finding.instructions-length', { lines, max }) },
    ]
  },
}
