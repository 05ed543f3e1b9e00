import { phrase } from '../../../messages/phrase'
import { requiredText } from '../required-text'
import type { Rule } from '../rule'

export const description: Rule = {
  id: 'description',
  check({ text }) {
    const howToWrite = phrase('finding.description.how-to-write')
    const fault = !text.fault && requiredText(text, 'description', 1024, howToWrite)
    return fault ? [fault] : []
  },
}
