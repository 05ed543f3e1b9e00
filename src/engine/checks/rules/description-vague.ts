import { problem } from '../../../messages/phrase'
import { lineOfField, type Rule } from '../rule'
import { routingText, wordCount } from '../../skills/wording'

const FILLER =
  /\b(a|an|the|this|that|is|it|to|of|for|with|and|or|you|your|all|any|use|when|needed|skill|tool|helps?|helper|helpful|useful|assists?|handles?|does|various|general|purpose|many|kinds|things|stuff|tasks?|users?)\b|这是|一个|技能|工具|助手|帮助|用户|处理|各种|各类|通用|有用|实用|任务|事情|问题|相关|完成|可以|的/gi

export const descriptionVague: Rule = {
  id: 'description-vague',
  check(skill, { min = 6 }) {
    const text = routingText(skill)
    if (!text) return []
    const isShort = wordCount(text) < min
    if (!isShort && wordCount(text.replace(FILLER, ' ')) >= 3 && !/^\W*(TODO|TBD)\b/.test(text)) return []
    const fault = problem(isShort ? 'finding.description-vague.short' : 'finding.description-vague.general', { min })
    return [{ severity: 'warning', line: lineOfField(skill, 'description'), ...fault }]
  },
}
