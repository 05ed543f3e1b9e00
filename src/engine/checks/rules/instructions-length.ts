import { lineAt } from '../../files/text'
import type { Rule } from '../rule'

export const instructionsLength: Rule = {
  id: 'instructions-length',
  check({ text }, { max = 500 }) {
    const lines = lineAt(text.body, text.body.trimEnd().length)
    if (lines <= max) return []
    const message = `The instructions have ${lines} lines, against a limit of ${max}. All of them enter the context at each load.`
    return [
      {
        severity: 'note',
        line: text.bodyOffset + max + 1,
        message,
        remedy: 'Move detail into files under references/, and say when to read each.',
      },
    ]
  },
}
