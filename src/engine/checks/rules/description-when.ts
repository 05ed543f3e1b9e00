import { problem } from '../../../messages/phrase'
import { lineOfField, type Rule } from '../rule'
import { isKnownLanguage, routingText } from '../wording'

const IN_ENGLISH =
  /\b(when(ever)?|if|trigger\w*|activat\w+|invoke\w*|appl(y|ies) to|any ?time|use[ds]? (this|it|for|to|before|after|on|in|with|during|at|as|only|proactively|while|once|upon|where|prior|immediately|first|instead|cases?)|(run|call|load|read|apply|consult) (this|it|before|after|during|first)|(always|must) use|reach for|(ideal|best|useful|suited|suitable|perfect|preferred|recommended|intended|good|essential|required) for|for (requests|tasks|questions|users|anyone|use)|users? (asks?|wants?|needs?|says?|mentions?)|(before|after|while) ([a-z]+ing|you|any|every))\b|\bkeywords?:|\bsay ["“']|\. For \w/i
const IN_CHINESE =
  /[当當在].*[时時]|[时時前后後间間中][，, ]?[请請可应應都再先就即均]{0,2}(必须|必須|需要?|优先|自动)?(使用|[调調启啟选選]用|用|激活|加载|載入|运行)|[时時][，,。]|用[于於来來在]|[适適][用合]|[触觸][发發]|[场場][景合]|如果|若|一旦|凡是|只要|遇到|提[到及]|涉及|[关關][键鍵][词詞字]|(使用|[调調]用|用)[本此该該这這]|(用[户戶]|使用者)(说|說|想|要|需|问|問|请求|希望|提|给|发|上传|输入)/
const SAYS_WHEN_NOT = /\b(do not|don't|never) use[^.]*|不(要|[适適])?用[于於][^。；]*/gi

export const descriptionWhen: Rule = {
  id: 'description-when',
  check(skill) {
    const text = routingText(skill)
    if (!text || !isKnownLanguage(text)) return []
    const said = text.replace(SAYS_WHEN_NOT, '')
    if (IN_ENGLISH.test(said) || IN_CHINESE.test(said)) return []
    return [{ severity: 'warning', line: lineOfField(skill, 'description'), ...problem('finding.description-when') }]
  },
}
