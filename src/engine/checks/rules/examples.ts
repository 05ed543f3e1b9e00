import { problem } from '../../../messages/phrase'
import type { Rule } from '../rule'

const HAS_ANY =
  /```|~~~|`[^`\n]+ [^`\n]+`|["“「][^"”」\n]{12,}|\b(never|avoid|do not|don['’]t|red flags?|warning|such as|for instance)\b|不要|禁止|避免|example|e\.g\.|gotcha|pitfall|caveat|mistake|anti-?pattern|示例|例如|例子|比如|[范範]例|注意|陷阱|常见(错误|问题)|坑/i

export const examples: Rule = {
  id: 'examples',
  check({ text: { body, bodyOffset, fault } }) {
    if (fault || HAS_ANY.test(body)) return []
    return [{ severity: 'note', line: bodyOffset + (body ? 1 : 0), ...problem('finding.examples') }]
  },
}
