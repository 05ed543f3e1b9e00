// Not translated: the patterns here are matched against case files.
// Infers whether a case should trigger from its tags and prose, when no key says so.
import type { Case, Expect } from './case'

/** The tag that marks a boundary case where there is no key for it. */
export const BOUNDARY_TAG = 'boundary'
/** A model's draft has a label unless it is a boundary. */
const FREE_TAG = /^(boundary([ _-]cases?)?|[边邊]界([场場]景|用例)?|model-drafted)$/i
const STAYS_OUT =
  /(^|[ _:/-])((((should|must|does|do)[ _-]?)?(not|n['’]?t|never)|non?|negative|anti)[ _-]?(trigger(s|ed|ing)?|activat(e|ed|ion))|(trigger(ing)?|activation|routing)[ _-]neg(ative)?)($|[ _:-]\d|:)|^(negative[ _-](control|routing)s?|near[ _-]?miss(es)?|off[ _-]?topic|should[ _-]?not|(不[应應]?[该該]?|[无無]需)[触觸][发發](场景|用例)?)$/i
/** As a rule that the skill should stay out, and now and then a test of bad input. */
const NEGATIVE =
  /^((hard[ _-])?negatives?([ _-](case|test|example|sample)s?)?|[反负負]例|[负負反]向(用例|测试|场景)?)$/i
const BAD_INPUT = /\b(errors?|invalid|malformed)\b|[报報][错錯]|[错錯][误誤]|[无無]效|非法/i

export const isNegativeWord = (word: string): boolean => NEGATIVE.test(word)

/** Whether this word, as a tag or as the `type` of a case, says that the skill should stay out or is free. */
export const isLabelWord = (word: string): boolean => [FREE_TAG, STAYS_OUT, NEGATIVE].some((each) => each.test(word))

/** What the skill's name is replaced by, so that one pattern serves every skill. */
const IT = '\ue000'
const SKILL = `(?:(?:(?:the|this) )?(?:${IT} skill|skill ${IT}|skill|${IT}))`
const TRIGGER = '(?:(?:auto-?)?trigger(?:ed|s)?|activat(?:e|ed|es)|fires?)'
const USE = '(?:invok(?:e|ed|es)|us(?:e|ed|es)|load(?:ed|s)?|call(?:ed|s)?|select(?:ed|s)?)'
const MODAL = `(?:(?:should|must|does|do|did|will|is|was)(?<not> not| never|n['’]t)?|(?<never>never))`
const AGENT = '(?:it|this(?: \\w+)?|claude|(?:the )?(?:agent|model|assistant))'
const ENGLISH = `(?:(?<subject>${SKILL}) |${AGENT} )?${MODAL} (?:be )?(?:${TRIGGER}|(?<use>${USE}))(?<object> ${SKILL})?(?: here| at\\sall| for\\sthis(?: request| prompt| query)?)?`
const ZH_SKILL = `(?: ?(?:[本该該此]? ?(?:${IT} ?)?(?:技能|skill)|${IT}) ?)`
const CHINESE = `(?<zhSubject>${ZH_SKILL})?(?<zhNot>不|[无無]需|禁止)?(?:[应應][该該当]?|[会會该該要])?被?(?:[触觸][发發]|(?<zhUse>[调調使]用|激活|加[载載]))(?<zhObject>${ZH_SKILL})?`
const TRIGGERING = new RegExp(
  String.raw`^(?:${ENGLISH}|${CHINESE})(?:[.。!！]?$|(?<more>\s*[.,;:(—–。，；：（]| --? | because | since |(?<goesOn> (?:for|on|as|and|but|in|by) )))`,
  'i',
)

/** With the skill's name, in any of the ways that people write it, as `IT`. With none, any "the … skill" is taken for it. */
function withNameMarked(text: string, skillName: string | null): string {
  const plain = text.replace(/[*`"“”「」]/g, '')
  const words = skillName?.split(/[^\p{L}\p{N}]+/u).filter(Boolean)
  if (!words?.length) return plain.replace(/(?<=\b(?:the|this) )\S+(?= skill)/gi, IT)
  return plain.replace(new RegExp(String.raw`(?<![\w-])[/$]?(?:[\w-]+:)?${words.join('[ _.-]')}(?![\w-])`, 'gi'), IT)
}

interface Said {
  readonly expect: Expect
  /** The sentence says nothing else. */
  readonly isAll: boolean
  readonly namesSkill: boolean
}

/** Of a text that begins with a sentence such as "Should not trigger". */
export function triggeringIn(text: string, skillName: string | null): Said | null {
  const said = TRIGGERING.exec(withNameMarked(text, skillName))?.groups
  if (!said) return null
  const namesSkill = Boolean(said.subject ?? said.object ?? said.zhSubject ?? said.zhObject)
  // "It should not be used" and "Does not trigger on weekends" may be about what the agent built.
  if (!namesSkill && (said.use ?? said.zhUse ?? said.goesOn)) return null
  // "The skill should not load" may go on to name a file.
  if (said.use && !said.object && !/ed$/i.test(said.use) && said.goesOn) return null
  return { expect: (said.not ?? said.never ?? said.zhNot) ? 'no-trigger' : 'trigger', isAll: !said.more, namesSkill }
}

const MAY_SAY_IT = /trigger|activat|fire|invok|use|load|call|select|[触觸用活载載]/i

/** A later sentence, or an item of a checklist, counts only if it names the skill. */
function labelIn(text: string, skillName: string | null, mustName: boolean): Expect | undefined {
  if (!MAY_SAY_IT.test(text)) return undefined
  for (const [index, sentence] of text.split(/(?<=[.;:!?—–]|\s-)\s+|(?<=[。；：，\n])/).entries()) {
    const said = triggeringIn(sentence.trim(), skillName)
    if (said && (said.namesSkill || (index === 0 && !mustName))) return said.expect
  }
  return undefined
}

const SKILL_TOOL = /^(activate_)?skill$/i

type Saying = Pick<Case, 'tags' | 'title' | 'expectedResult' | 'expectations'>

/** Of a case with no label. It is meant to trigger, unless it expects another skill, or its tags or its prose say otherwise. */
export function assumedExpect(said: Saying, skillName: string | null): Expect {
  const { tags = [], title = '', expectedResult = '', expectations } = said
  if (expectations.some(({ kind }) => kind === 'skill_triggered')) return 'no-trigger'
  if (expectations.some(({ kind, value }) => kind === 'tool_not_used' && SKILL_TOOL.test(value))) return 'no-trigger'
  if (tags.some((tag) => FREE_TAG.test(tag))) return 'unspecified'
  if ([...tags, title].some((tag) => STAYS_OUT.test(tag))) return 'no-trigger'
  const items = expectations.flatMap(({ kind, value }) => (kind === 'checklist' ? value : []))
  const stated =
    labelIn(expectedResult, skillName, false) ??
    items.map((item) => labelIn(item, skillName, true)).find(Boolean) ??
    labelIn(title, skillName, false)
  if (stated) return stated
  return tags.some((tag) => NEGATIVE.test(tag)) && !BAD_INPUT.test([expectedResult, ...items].join())
    ? 'no-trigger'
    : 'trigger'
}
