import { lineAt } from '../../files/text'
import type { Rule } from '../rule'

const STEP = /^(?:\d+[.)、] ?\S|#+ *(?:Step \d|第.{1,2}步|步骤 ?\d))/gim
const HANDLES_FAILURE =
  /fail|error|fallback|fall back|troubleshoot|otherwise|retry|missing|not found|cannot|unable|invalid|失[败敗]|[错錯][误誤]|[报出]错|异常|否则|重试|无法|找不到|不存在|兜底/i

export const failureHandling: Rule = {
  id: 'failure-handling',
  check({ text: { body, bodyOffset } }) {
    if (HANDLES_FAILURE.test(body)) return []
    const [first, , third] = body.matchAll(STEP)
    if (!first || !third) return []
    const remedy = 'Say what to do when a step fails: stop, retry or ask.'
    return [
      {
        severity: 'note',
        line: bodyOffset + lineAt(body, first.index),
        message: 'The steps do not say what to do if one fails.',
        remedy,
      },
    ]
  },
}
