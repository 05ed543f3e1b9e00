import type { Expect } from '../../../../domain/model/case'

/** What a heading says of the cases under it. Null if it says nothing. */
export type Meaning = Expect | 'unclear' | null

const NEGATIVE =
  /(?:(?:should|must|do(?:es)?|will|wo)[\s_-]*(?:not|n['’]?t|never)[\s_-]*(?:be )?|\b(?:no|non|not|never)[\s_-])trigger(?![\s_-]*(?:word|phrase|keyword))|(?:[不勿]|^[别別]|[无無][需须須]|禁止|[严嚴]禁|避免)(?:[应應该該当當会會能要需可以得用必被再]|允[许許]|自[动動])*[误誤]?[触觸][发發](?![词詞])|(?<!正)[反负負]例/gi
const POSITIVE = /(?:should|must)[\s_-]*(?:be )?trigger|(?:[应應]?[該该当]|[应應]|需要|必[须須])被?[触觸][发發]/i
const BOUNDARY = /\bboundar|\b(?:edge|corner)[\s_-]*case|[边邊][界缘緣]/i
const KIND = String.raw`(?:s\b|[\s_-]+(?:edge |trigger )?(?:case|example|sample|prompt|quer|test|trigger|scenario|control))`
const kindOf = (word: string, chinese: string): RegExp =>
  new RegExp(
    String.raw`\b${word}${KIND}|^[^a-z]*${word}\s*(?:$|[(:—]|- )|${chinese}(?:例|[样樣]本|[向面](?:$|\(|用例|案例|示例|[场場]景|[测測][试試]|[样樣]))`,
    'i',
  )
/** These may speak of something else, as "negative tests" does of bad input. They never overrule a heading above. */
// Not translated: patterns that are matched in case files.
const LEANINGS = [
  ['trigger', kindOf('positive', '正')],
  ['no-trigger', kindOf('negative', '[负負反]')],
] as const
const BOTH_KINDS = /positive.*negative|negative.*positive|正[反负負]/i
const DENIAL =
  /false[\s_-](?:positive|trigger)|near[\s_-]miss|(?:\b(?:no|not|never|cannot|without|avoid)|n['’]t)(?:[ -]\w+){0,2}[ -](?:trigger|activat|invok|fire)|[不未没沒无無非勿误誤](?:(?![也仍但都时時同])\p{sc=Han}){0,5}(?:[触觸][发發]|激活|[调調]用)/iu
/** These say too little to stand alone. They can only agree with a heading above. */
const HINTS = [
  ['trigger', /false[\s_-]negative|漏[触觸][发發]|^(?:triggers?|[触觸][发發](?:的?[场場]景)?)$/i],
  ['no-trigger', DENIAL],
] as const
/** Those words and nothing more. "Negative" alone is as likely a prompt. */
const BARE = new RegExp(
  `^(?:${NEGATIVE.source}|${POSITIVE.source}|(?:positive|negative|boundary|edge|corner)cases?|boundary|[触觸][发發]|[边邊]界|正例|[正负負反]向用例)(?:cases|scenarios|prompts|的?(?:[场場]景|用例|情[况況]))?$`,
)

/** `above` is what the heading above it means, which holds unless this one says otherwise. */
export function meaningOf(heading: string, above: Meaning = null): Meaning {
  const plain = heading.normalize('NFKC').replace(/[*`]/g, '').trim().replace(/:$/, '')
  const rest = plain.replace(NEGATIVE, '')
  if (rest !== plain) return POSITIVE.test(rest) || rest.includes('正例') ? 'unclear' : 'no-trigger'
  const positive = POSITIVE.exec(plain)
  // Only what comes before "should trigger" can deny it.
  if (positive) return DENIAL.test(plain.slice(0, positive.index + positive[0].length)) ? 'unclear' : 'trigger'
  const hint = HINTS.find(([, words]) => words.test(plain))?.[0]
  if (hint) return hint === above ? hint : BOUNDARY.test(plain) ? 'unspecified' : 'unclear'
  const leaning = LEANINGS.find(([, words]) => words.test(plain))?.[0]
  if (!leaning) return BOUNDARY.test(plain) ? 'unspecified' : above
  const isOpposed = above !== leaning && (above === 'trigger' || above === 'no-trigger')
  return isOpposed || BOTH_KINDS.test(plain) ? 'unclear' : leaning
}

export function isBareHeading(words: string): boolean {
  // Every line is asked, and few get past this.
  if (!/trigger|case|boundary|[触觸例界ａ-ｚ]/i.test(words)) return false
  const letters = words
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*\)/, '')
    .replace(/[^\p{L}]/gu, '')
    .replace(/^[一二三四五六七八九十]+/, '')
  return BARE.test(letters)
}
