import type { Passage } from '../../domain/model/loading'
import { isKnownLanguage, wordCount } from './wording'

const IN_ENGLISH =
  /\b(when(ever)?|if|trigger\w*|activat\w+|invoke\w*|appl(y|ies) to|any ?time|use[ds]? (this|it|for|to|before|after|on|in|with|during|at|as|only|proactively|while|once|upon|where|prior|immediately|first|instead|cases?)|(run|call|load|read|apply|consult) (this|it|before|after|during|first)|(always|must) use|reach for|(ideal|best|useful|suited|suitable|perfect|preferred|recommended|intended|good|essential|required) for|for (requests|tasks|questions|users|anyone|use)|users? (asks?|wants?|needs?|says?|mentions?)|(before|after|while) ([a-z]+ing|you|any|every))\b|\bkeywords?:|\bsay ["“']|\. For \w/i
const IN_CHINESE =
  /[当當在].*[时時]|[时時前后後间間中][，, ]?[请請可应應都再先就即均]{0,2}(必须|必須|需要?|优先|自动)?(使用|[调調启啟选選]用|用|激活|加载|載入|运行)|[时時][，,。]|用[于於来來在]|[适適][用合]|[触觸][发發]|[场場][景合]|如果|若|一旦|凡是|只要|遇到|提[到及]|涉及|[关關][键鍵][词詞字]|(使用|[调調]用|用)[本此该該这這]|(用[户戶]|使用者)(说|說|想|要|需|问|問|请求|希望|提|给|发|上传|输入)/
const SAYS_WHEN_NOT = /\b(do not|don't|never) use[^.]*|不(要|[适適])?用[于於][^。；]*/gi

/** In Chinese the condition comes before these. */
const ENDS_CONDITION = /^[时時前后後间間中]/
const SENTENCE = /[^]+?(?:(?<!\b(?:e\.g|i\.e|vs))[.!?]["”’')]?\s+|[。！？][”」）]?\s*|$)/g
/** What is left of “Use when the user asks for” without these names no occasion. */
const FILLER =
  /\b(use[ds]?|this|skill|it|should|must|be|is|are|when(ever)?|if|trigger\w*|activat\w+|invoke\w*|any ?time|the|an?|users?|you|someone|asks?|asked|wants?|needs?|says?|mentions?|requests?|to|for|on|of|or|and|with|about|help|include|phrases|like)\b|[当當在请請时時]|用[户戶于於]|使用|[适適]用|需要|想要|提[到及]|[触觸][发發][词詞]?|[场場]景|[本此该該]?技能/giu
const FEWEST_WORDS = 2
/** Any “if” or “用于” is enough to stay silent. To quote a sentence as the one that is lost takes plainer words. */
const PLAINLY =
  /^\W*(when(ever)?|(ideal|best|useful|perfect|good) for|keywords?)\b|(^\W*|[;:—–-] |\b(also|always|should|must|please|be|only) )(use[ds]?|trigger(s|ed|ing)?|activate[sd]?|invoke[sd]?|appl(y|ies)|run|load|call)\b(?! as\b)|\buse (this|it|when)\b|\b(when(ever)?|if) (the |a )?(users?|someone|asked)\b|[时時前后後][，, ]?.{0,4}(使用|[调調启啟]用|激活|加载)|[触觸][发發]|[当當]用[户戶]|(?<!不)[适適][用合]|[场場]景[：:]|用[户戶](说|說|提|要|需|想|问|問)/i

/** Where the first words that say when to use the skill begin, or -1. */
function cueIn(text: string): number {
  const said = text.replace(SAYS_WHEN_NOT, (found) => ' '.repeat(found.length))
  const found = [said.search(IN_ENGLISH), said.search(IN_CHINESE)].filter((index) => index >= 0)
  return found.length > 0 ? Math.min(...found) : -1
}

export const saysWhen = (text: string): boolean => cueIn(text) >= 0

/** Each sentence that says when, and whether enough of it is kept to name an occasion. */
function occasionsIn({ kept, lost }: Passage): { readonly sentence: string; readonly isKept: boolean }[] {
  return [...(kept + lost).matchAll(SENTENCE)].flatMap(({ 0: written, index }) => {
    const sentence = written.trimEnd()
    const cue = cueIn(index > 0 && sentence.startsWith('For ') ? `. ${sentence}` : sentence)
    if (cue < 0) return []
    const start = ENDS_CONDITION.test(sentence.charAt(cue)) ? 0 : cue
    const left = kept.slice(index + start, index + sentence.length)
    const words = /^[a-z]/i.test(lost) ? left.replace(/[a-z]+$/i, '') : left
    const isKept = index + sentence.length <= kept.length || wordCount(words.replace(FILLER, ' ')) >= FEWEST_WORDS
    // A Chinese sentence may run on for long before the clause that says when.
    const clause = index >= kept.length ? 0 : sentence.slice(0, start).search(/[^，；;]*$/)
    return [{ sentence: sentence.slice(clause).trim(), isKept }]
  })
}

/** The sentence that says when to use the skill, if a cut removes it and leaves no other. */
export function lostWhenOf(passages: readonly Passage[]): string | null {
  if (!passages.some(({ lost }) => lost)) return null
  // Whatever its words, that field is the author's answer.
  if (passages.some(({ field, lost }) => field === 'when_to_use' && !lost)) return null
  if (!passages.every(({ kept, lost }) => isKnownLanguage(kept + lost))) return null
  const occasions = passages.flatMap(occasionsIn)
  if (occasions.some(({ isKept }) => isKept)) return null
  return occasions.find(({ sentence }) => PLAINLY.test(sentence))?.sentence ?? null
}
