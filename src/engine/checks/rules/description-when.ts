import { lineOfField, type Rule } from '../rule'
import { isKnownLanguage, routingText } from '../wording'

const SAYS_WHEN =
  /\b(when(ever)?|if|trigger\w*|activat\w+|invoke\w*|appl(y|ies) to|any ?time|use[ds]? (this|it|for|to|before|after|on|in|with|during|at|as|only|proactively)|(ideal|best|useful|suited|perfect) for|for (requests|tasks|questions|users)|users? (asks?|wants?|needs?|says?|mentions?))\b|[当當在].*[时時]|[时時](使用|调用|触发|激活)|用[于於]|[适適][用合]|[触觸][发發]|场景|如果|提到|用[户戶](说|想|要|需|问|请求)/i
const SAYS_WHEN_NOT = /\b(do not|don't|never) use[^.]*|不(要用于|适用于|用于)[^。]*/gi

export const descriptionWhen: Rule = {
  id: 'description-when',
  check(skill) {
    const text = routingText(skill)
    if (!text || !isKnownLanguage(text) || SAYS_WHEN.test(text.replace(SAYS_WHEN_NOT, ''))) return []
    const remedy = 'Add a sentence such as “Use when the user…” or “当用户……时使用”.'
    return [
      {
        severity: 'warning',
        line: lineOfField(skill, 'description'),
        message: 'The description says what the skill does, but not when to use it.',
        remedy,
      },
    ]
  },
}
