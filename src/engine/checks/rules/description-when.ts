import { problem } from '../../../messages/phrase'
import { saysWhen } from '../../skills/when'
import { isKnownLanguage, routingText } from '../../skills/wording'
import { lineOfField, type Rule } from '../rule'

export const descriptionWhen: Rule = {
  id: 'description-when',
  check(skill) {
    const text = routingText(skill)
    if (!text || !isKnownLanguage(text) || saysWhen(text)) return []
    return [{ severity: 'warning', line: lineOfField(skill, 'description'), ...problem('finding.description-when') }]
  },
}
