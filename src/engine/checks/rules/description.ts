import { requiredText } from '../required-text'
import type { Rule } from '../rule'

export const description: Rule = {
  id: 'description',
  check({ text }) {
    const howToWrite = 'Say what the skill does and when to use it: the model decides from this alone.'
    const fault = !text.fault && requiredText(text, 'description', 1024, howToWrite)
    return fault ? [fault] : []
  },
}
