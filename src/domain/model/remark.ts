// Not translated: the patterns here are matched against case files.
// Decides whether the end of a prompt is meant for the agent or for the tester. Every case format uses this.
import type { Case } from './case'
import { triggeringIn } from './stated'

/**
 * `tester`: it says what should happen, and is not sent. `agent`: it is part of the request. `both`: it can be read either way, so
 * it is sent and the tester ticks it too. The prompt then loses nothing, and nothing passes unread.
 */
export type Audience = 'tester' | 'agent' | 'both'

/** `apart` is after an arrow, and `outside` is after the prompt's closing quote. */
export type Setting = 'bracket' | 'apart' | 'outside'

const ZH_SHOULD = '(?:不?[应應][该該当當]?|不[该該]|[预預]期|期望)'
const ZH_REPLIES =
  '[报報][错錯]|拒[绝絕]|[输輸]出|返回|得到|[给給]出|[显顯]示|[说說]明|提[示醒]|告知|指出|解[释釋]|回[答复覆]|[询詢追反][问問]|澄清|[调調]用|[触觸][发發]|[结結]果|警告|[识識][别別]'
/** `(should I go?)`, `(expected value)`, `（应用场景）` and `（预期寿命）` are no statements. */
const STATEMENT = new RegExp(
  String.raw`^(?:(?:it )?(?:should|must)(?:n['’]t)?\b(?! (?:i|we|you)\b)|expect(?:s|ed)?(?::| (?:result|output|behaviou?r)s?:| (?:an?|no|to) )|expects? |expected (?:error|refusal)$` +
    `|不[应應该該]|[应應](?![用届屆收付急聘酬对對答试試力变變激邀征纳納税稅交缴繳季景验驗诉訴援])|(?:[预預]期|期望)(?:(?:[结結]果|[输輸]出|行[为為])?\\s*[:：]|[会會]|不|${ZH_REPLIES}))[^?？]*$`,
  'i',
)
/** Nobody asks these of an agent, whatever the request is. */
const VERDICT = new RegExp(
  String.raw`^(?:(?:should|must) (?:refuse|decline|be\srefused|fail|error)|expect(?:s|ed)?:? (?:an? )?(?:error|refusal)|${ZH_SHOULD}[:：]?\s*(?:[报報][错錯]|被?拒[绝絕]))(?:$|\s*[.,;:。，；：、]| and | politely|[并並])` +
    String.raw`|^(?:expected (?:result|behaviou?r)s?|(?:[预預]期|期望)(?:[结結]果|行[为為])?)\s*[:：]`,
  'i',
)
/** What a reply does. Of a request to build or mend something, it may as well be what that has to do. */
const OF_REPLY = new RegExp(
  String.raw`^(?:(?:it )?should(?:n['’]t| not\b| (?:also |still )?(?:refuse|decline|reject|fail|say|tell|ask|answer|reply|respond|explain|mention|warn|note|point|clarify|suggest|report|flag|return|output|print|give|call|run|trigger)\b)|expect|${ZH_SHOULD}(?:[先被会會]|主[动動]|直接|正[确確])?(?:[:：]|${ZH_REPLIES})|不[应應该該])`,
  'i',
)
const BUILDS =
  /\b(?:functions?|methods?|class|scripts?|programs?|code|regex|validators?|parsers?|endpoints?|api|components?|tests?|bugs?|implement|refactor|debug|fix)\b|函[数數]|方法|[脚腳]本|程序|代[码碼]|接口|正[则則]|[组組]件|校[验驗]器|[实實][现現]|修[复復]|重[构構]/i
/** A report of a bug, or code, has an "expected" of its own. */
const OF_A_BUG =
  /```|~~~|(?:[实實][际際](?:[结結]果|[输輸]出)?|\b(?:actual|got|received)(?: \w+)?)\s*[:：]|\bbut got\b/i

export const reportsBug = (text: string): boolean => OF_A_BUG.test(text)

/** Whom the words that close a request are for. */
export function audienceOf(remark: string, request: string, setting: Setting, skillName: string | null): Audience {
  if (triggeringIn(remark, skillName)) return 'tester'
  if (!STATEMENT.test(remark)) return 'agent'
  if (setting === 'outside') return 'tester'
  if (reportsBug(remark)) return 'agent'
  if (VERDICT.test(remark)) return 'tester'
  if (/^(it )?must/i.test(remark)) return 'agent'
  return (setting === 'apart' || OF_REPLY.test(remark)) && !BUILDS.test(request) ? 'tester' : 'both'
}

export const CLOSING_BRACKET =
  /(?:[(（]((?:[^()（）]|[(（][^()（）]*[)）])*)[)）]|[【[［]([^【】[\]［］]*)[】\]］])[。.；;，,]?$/
const CLOSING_ARROW = /(?:→|⇒|(?<!-)->|=>)\s*([^\n→⇒>]+)$/
const CLOSING_LABEL =
  /(?<=[\s，,；;。？?！!])(?:expected (?:result|output|behaviou?r)|[预預]期(?:[结結]果|[输輸]出)?)\s*[:：][^\n]+$/i
const REMARK_CHARACTERS = 300

interface Remark {
  readonly text: string
  readonly request: string
  readonly audience: Audience
}

function remarkOf(prompt: string, skillName: string | null): Remark | null {
  const end = prompt.slice(-REMARK_CHARACTERS)
  const before = (found: RegExpExecArray): string => prompt.slice(0, -found[0].length).trim()
  const ways = [
    [CLOSING_BRACKET.exec(end), 'bracket'],
    [CLOSING_ARROW.exec(end), 'apart'],
  ] as const
  for (const [found, setting] of ways) {
    const [text, request] = [(found?.[1] ?? found?.[2] ?? '').trim(), found ? before(found) : '']
    const audience = request ? audienceOf(text, request, setting, skillName) : 'agent'
    if (audience !== 'agent') return { text, request, audience }
  }
  const labelled = reportsBug(prompt) ? null : CLOSING_LABEL.exec(end)
  return labelled && { text: labelled[0], request: before(labelled), audience: 'both' }
}

const joined = (remark: string, result = ''): string =>
  result.includes(remark) ? result : [remark, result].filter(Boolean).join('; ')

/** A prompt less a closing remark that can only be meant for the tester, which joins its expected result. */
export function withRemarkApart<Fields extends Pick<Case, 'prompt' | 'expectedResult'>>(
  fields: Fields,
  skillName: string | null = null,
): Fields {
  const remark = remarkOf(fields.prompt, skillName)
  if (remark?.audience !== 'tester') return fields
  const expectedResult = joined(remark.text, fields.expectedResult)
  return withRemarkApart({ ...fields, prompt: remark.request, expectedResult }, skillName)
}

/** The expected result and any that the prompt still states, less one that only repeats the label, which the evidence judges. */
export function resultToRead(each: Pick<Case, 'prompt' | 'expect' | 'expectedResult' | 'isAssumed'>): string | null {
  const { prompt, expect, expectedResult = '', isAssumed } = each
  // Its label came from this sentence, so a name that ends it is the skill's own.
  const name = isAssumed && expect === 'no-trigger' ? (/([\w-]+)\W*$/.exec(expectedResult)?.[1] ?? null) : null
  const said = triggeringIn(expectedResult, null) ?? triggeringIn(expectedResult, name)
  const result = said?.isAll && said.expect === expect ? '' : expectedResult
  const remark = remarkOf(prompt, null)
  return (remark ? joined(remark.text, result) : result) || null
}
