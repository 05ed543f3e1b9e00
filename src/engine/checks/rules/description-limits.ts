import { problem } from '../../../messages/phrase'
import { lineOfField, type Rule } from '../rule'
import { isKnownLanguage, routingText } from '../../skills/wording'

const SAYS_WHEN_NOT =
  /\b(not|never|don['’]t|doesn['’]t|instead|rather than|except|unless|only|skip|avoid)\b|\bfor [^.]+, (see|use)\b|不(要|用|适|適|应|應|处理|负责|包括|支持|触发)|勿|[仅僅只]|除非|改用|而非/i

export const descriptionLimits: Rule = {
  id: 'description-limits',
  check(skill) {
    const text = routingText(skill)
    if (!text || !isKnownLanguage(text) || SAYS_WHEN_NOT.test(text)) return []
    return [{ severity: 'note', line: lineOfField(skill, 'description'), ...problem('finding.description-limits') }]
  },
}
