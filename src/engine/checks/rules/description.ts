import { LIMITS } from '../../../domain/model/limits'
import { phrase, sentences } from '../../../messages/phrase'
import { droppedFor, named } from '../agents'
import { requiredText } from '../required-text'
import type { Rule } from '../rule'

export const description: Rule = {
  id: 'description',
  check(skill) {
    const { text } = skill
    const howToWrite = phrase('finding.description.how-to-write')
    const fault = !text.fault && requiredText(text, 'description', LIMITS.descriptionCharacters, howToWrite)
    if (!fault) return []
    const refusing = droppedFor(skill, 'loading.over-limit')
    const effect = refusing.length > 0 && phrase('finding.description.refused', named(refusing))
    return [{ ...fault, message: sentences(fault.message, effect) }]
  },
}
