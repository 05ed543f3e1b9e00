// What a case says of itself in prose, where it has no key for it.
import type { Case, Expect } from './case'

/** The tag that marks a boundary case where there is no key for it. */
export const BOUNDARY_TAG = 'boundary'
/** A model's draft has a label unless it is a boundary. */
const FREE_TAGS = [BOUNDARY_TAG, '边界', '邊界', 'model-drafted']

const SKILL = String.raw`(?:the|this)(?: \S+)? skill`
const TRIGGERING = new RegExp(
  String.raw`^(?:(?:(?:${SKILL}|skill|it) )?(?:should|must|does)( not|n['’]t)? (?:be )?(?:trigger(?:ed)?|activated?)(?: ${SKILL})?` +
    String.raw`|(不)?(?:[应應][该該]?|[会會该該])?[触觸][发發](?:[本该此]?技能)?)(?:[.。!！]?$|(\s*[.,;:(—–。，；：（]| - ))`,
  'i',
)

/** Of a sentence such as "Should not trigger": what it says, and whether that is all. */
function triggeringIn(sentence = ''): { readonly expect: Expect; readonly isAll: boolean } | null {
  const [said, not, chineseNot, more] = TRIGGERING.exec(sentence) ?? []
  return said ? { expect: (not ?? chineseNot) ? 'no-trigger' : 'trigger', isAll: !more } : null
}

/** Of a case with no label. It is meant to trigger, unless it expects another skill, or its tags or its prose say otherwise. */
export function assumedExpect(said: Pick<Case, 'tags' | 'expectedResult' | 'expectations'>): Expect {
  const { tags = [], expectedResult, expectations } = said
  if (expectations.some(({ kind }) => kind === 'skill_triggered')) return 'no-trigger'
  if (tags.some((tag) => FREE_TAGS.includes(tag.toLowerCase()))) return 'unspecified'
  return triggeringIn(expectedResult)?.expect ?? 'trigger'
}

/** The expected result, unless it only repeats the label, which the evidence judges. */
export function resultToRead({ expect, expectedResult }: Pick<Case, 'expect' | 'expectedResult'>): string | null {
  const said = triggeringIn(expectedResult)
  return !expectedResult || (said?.isAll && said.expect === expect) ? null : expectedResult
}

const CLOSING_REMARK = /\s*(?:[(（【]([^()（）【】\n]+)[)）】]|(?:→|⇒|->|=>)\s*([^\n→⇒>]+))$/
/** Nobody asks these of an agent. "(should be short)" may well be part of a request. */
const OUTCOME =
  /^(?:(?:should|must) (?:refuse|decline)(?! [a-z]+ [a-z]+s\b)|should (?:be refused|error$)|expect(?:s|ed)?:? (?:an? )?(?:error|refusal)$|(?:[应應][该該当]?|[预預]期[:：]?|期望[:：]?)\s*(?:[报報][错錯]|拒[绝絕]))/i
const REMARK_CHARACTERS = 200

/** A prompt that stands in a field of its own, less a closing remark that can only be meant for the tester. */
export function withRemarkApart<Fields extends Pick<Case, 'prompt' | 'expectedResult'>>(fields: Fields): Fields {
  const { prompt, expectedResult } = fields
  const [whole = '', inBrackets, afterArrow] = CLOSING_REMARK.exec(prompt.slice(-REMARK_CHARACTERS)) ?? []
  const [remark, rest] = [(inBrackets ?? afterArrow ?? '').trim(), prompt.slice(0, prompt.length - whole.length).trim()]
  if (!rest || !(OUTCOME.test(remark) || triggeringIn(remark)?.isAll)) return fields
  const stated = expectedResult?.includes(remark) ? expectedResult : [remark, expectedResult].filter(Boolean).join('; ')
  return withRemarkApart({ ...fields, prompt: rest, expectedResult: stated })
}
