// What a case says of itself in prose, where it has no key for it.
import type { Case, Expect } from './case'

/** The tag that marks a boundary case where there is no key for it. */
export const BOUNDARY_TAG = 'boundary'
/** A model's draft has a label unless it is a boundary. */
const FREE_TAG = /^(boundary([ _-]cases?)?|[边邊]界([场場]景|用例)?|model-drafted)$/i
/** `negative` alone is as likely a test of bad input. */
const STAYS_OUT_TAG = /^(((should[ _-]?)?not|non?|negative)[ _-]?trigger|不([应應][该該]?)?[触觸][发發])$/i

const SKILL = String.raw`(?:the|this)(?: \S+)? skill`
/** With no name, since "the pdf skill" may be another. */
const USE = String.raw`(?:use|invoke|load|call) (?:the|this) skill`
const TRIGGERING = new RegExp(
  String.raw`^(?:(?:(?:${SKILL}|skill|it|this|claude|the (?:agent|model)) )?(?:should|must|does|is)( not|n['’]t)? (?:(?:be )?(?:trigger(?:ed)?|activated?)(?: ${SKILL})?|${USE}|(?<=skill\s\S+(?: not)? )be (?:used|invoked|loaded))(?: here| for\sthis(?: request| prompt| query)?)?` +
    String.raw`|(不)?(?:[应應][该該]?|[会會该該])?(?:[触觸][发發](?:[本该此]?技能)?|(?:[调調使]用|激活|加[载載])[本该此]技能))(?:[.。!！]?$|(\s*[.,;:(—–。，；：（]| - | because | since ))`,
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
  if (tags.some((tag) => FREE_TAG.test(tag))) return 'unspecified'
  if (tags.some((tag) => STAYS_OUT_TAG.test(tag))) return 'no-trigger'
  // "Does not trigger" with no subject may be about what the agent built.
  const items = expectations.flatMap(({ kind, value }) =>
    kind === 'checklist' && /skill|技能/i.test(value) ? value : [],
  )
  return [expectedResult, ...items].map(triggeringIn).find(Boolean)?.expect ?? 'trigger'
}

/** The expected result, unless it only repeats the label, which the evidence judges. */
export function resultToRead({ expect, expectedResult }: Pick<Case, 'expect' | 'expectedResult'>): string | null {
  const said = triggeringIn(expectedResult)
  return !expectedResult || (said?.isAll && said.expect === expect) ? null : expectedResult
}

const CLOSING_REMARK = /\s*(?:[(（【]([^()（）【】\n]+)[)）】][.。]?|(?:→|⇒|->|=>)\s*([^\n→⇒>]+))$/
/** Nobody asks these of an agent. "(should be short)" may well be part of a request. */
const OUTCOME =
  /^(?:(?:should|must) (?:refuse|decline)(?! [a-z]+ [a-z]+s\b)|should (?:be refused|error$)|expect(?:s|ed)?:? (?:an? )?(?:error|refusal)$|(?:[应應][该該当]?|[预預]期[:：]?|期望[:：]?)\s*(?:[报報][错錯](?![时時的])|拒[绝絕]))/i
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
