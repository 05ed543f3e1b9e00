import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import type { Rule } from '../rule'

const STEP = /^#+ *(?:Step \d|第.{1,2}步|步骤 ?\d)/gim
/** A numbered list is as often one of principles or questions, unless its heading says otherwise. */
const PROCEDURE =
  /(?:^#+ .*(?:\b(?:steps|workflow|procedure|instructions)|流程|步骤)|(?:^do|(?<!next )\bsteps|in order|步骤)[:：])[^\w\n]*\n(?:(?!#).*\n){0,3}?(?=1[.)、][^#]{0,4000}?^3[.)、])/im
const HANDLES_FAILURE =
  /fail|error|fallback|fall back|troubleshoot|otherwise|retry|missing|not found|cannot|unable|invalid|unavailable|can['’]t|if (no|not|none|there)|blocked|abort|失[败敗]|[错錯][误誤]|[报出]错|异常|否则|重试|无法|找不到|不存在|兜底|如果缺[失少]/i

export const failureHandling: Rule = {
  id: 'failure-handling',
  check({ text: { body, bodyOffset } }) {
    if (HANDLES_FAILURE.test(body)) return []
    const [first, , third] = body.matchAll(STEP)
    const list = PROCEDURE.exec(body)
    const start = third ? first?.index : list && list.index + list[0].length
    if (start === undefined || start === null) return []
    return [{ severity: 'note', line: bodyOffset + lineAt(body, start), ...problem('finding.failure-handling') }]
  },
}
