import { nodesOf } from './syntax.js'

/** A comment that starts so excuses the statement, property or element after it. Above the imports, it excuses the file. */
const EXCUSE = /^[\s*]*Not translated: \S/
const SQL = /^\s*\(?(SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|WITH|PRAGMA|BEGIN|FROM|WHERE|JOIN|AND|OR|ORDER)\b/
const WORDS = /(?<![\w./:=#-])[A-Za-z][a-z’]*[,:]? [A-Za-z][a-z’]+(?![\w=/-])|\p{Script=Han}{2}/u
const WORD = /[A-Za-z]{2}/
/** One word that starts a label, or that stands between values. */
const LABEL = /^[A-Z][a-z]+[.:…]?( |$)|(^| )[a-z]{2,} | [a-z]{2,}[.,]?$/
const SHOWN_NAMES = /^(aria-(label|description|valuetext)|alt|title|placeholder|label|hint|message|remedy|heading)$/
const CODE_NAMES = /^(className|class|key|id|role|rel|sandbox|d|viewBox|style|aria-keyshortcuts|accelerator)$/
const CODE_CALLS =
  /^(RegExp|raw|querySelector(All)?|closest|matches|matchMedia|pragma|prepare|startsWith|endsWith|includes)$/
const NAMES = /Skillwalk|Claude Code|Gemini CLI|OpenCode|Codex|Reasonix|Qwen Code|Kimi Code|Copilot CLI/g

const nameOf = (node) => node?.name?.name ?? node?.name ?? node?.property?.name ?? node?.value
/** What only passes its text on. */
const isPassage = ({ type }) => /^(TemplateLiteral|(Conditional|Logical)Expression|JSXExpressionContainer)$/.test(type)

function isStray(text, node, around, isScreen) {
  const holder = around.find((each) => !isPassage(each))
  const name = nameOf(holder.key ?? holder.callee ?? holder.tag ?? holder)
  if (/^(Import|Export|TSLiteralType|SwitchCase)/.test(holder.type) || holder.key === node) return false
  if (/^[!=]==$/.test(holder.operator) || CODE_CALLS.test(name) || (!holder.callee && CODE_NAMES.test(name)))
    return false
  if (around.some((each) => SQL.test(each.quasis?.[0].value.raw ?? '')) || SQL.test(text)) return false
  const bare = text.replace(NAMES, '').replace(/<[^>]*>|^[^<]*>|<[^>]*$/g, '\n')
  if (node.type === 'JSXText' || /^JSX(Element|Fragment)$/.test(holder.type))
    return WORD.test(bare) && !/^(code|kbd)$/.test(nameOf(holder.openingElement))
  if (!holder.callee && SHOWN_NAMES.test(name)) return WORD.test(bare)
  return WORDS.test(bare) || (isScreen && LABEL.test(bare))
}

/** Text that a user could read, and that is not in the catalogue. */
export function strayText({ path, text, program, comments, at }) {
  const excuses = comments.filter(({ value }) => EXCUSE.test(value))
  if (program.body[0]?.type === 'ImportDeclaration' && excuses[0]?.end < program.body[0].start) return []
  const isExcused = ({ start, type }) =>
    type !== 'Program' &&
    excuses.some(({ end }) => end <= start && /^\}?\s*(\/\*\*.*\*\/\s*)?$/.test(text.slice(end, start)))
  const isScreen = /^src\/(renderer|messages|engine\/records\/formats\/(html|md))/.test(path)
  return [...nodesOf(program)].flatMap(([node, around]) => {
    const said =
      node.type === 'TemplateElement' ? node.value.cooked : /^(Literal|JSXText)$/.test(node.type) && node.value
    return typeof said === 'string' && isStray(said, node, around, isScreen) && ![node, ...around].some(isExcused)
      ? [`${at(node)}: “${said.trim().replace(/\s+/g, ' ').slice(0, 60)}” belongs in the catalogue.`]
      : []
  })
}
