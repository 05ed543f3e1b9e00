import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import type { Rule } from '../rule'

const PROMISE =
  /(?<![\w-])(?:respond|reply|answer|return|output)(?: only| the results?| it)?(?: in| with| as)?(?: only| a| valid| strict)* JSON\b|(?:输出|返回|回复)[^。\n]{0,6}JSON|JSON ?格式(?:输出|返回|回复)/i
const TEMPLATE = /```json|\{\s*["']\w*[^\n]*["']\s*:|schema|\.json\b/i

export const outputTemplate: Rule = {
  id: 'output-template',
  check({ text: { body, bodyOffset } }) {
    const promise = body.includes('JSON') && !TEMPLATE.test(body) && PROMISE.exec(body)
    if (!promise) return []
    return [{ severity: 'note', line: bodyOffset + lineAt(body, promise.index), ...problem('finding.output-template') }]
  },
}
