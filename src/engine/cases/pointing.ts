// Which key or column holds what, where its name does not say: by its shape, or as the user has pointed out.
import { POINTED_FIELDS, type OfferedField, type Pointed, type PointedField } from '../../domain/model/case'
import { clip, oneLine } from '../../domain/model/words'
import { booleanOf, fieldOf, plainKey } from './keys'
import { childrenOf, type Child, type Node } from './tree'

const NAMED_FOR_PROMPT =
  /prompt|quer(y|ies)|question|message|request|utterance|input|instruction|task|^user|^human|^ask|^says?$|^q$|phrase|提[示问]|输入|问[题法]|用户|指令|话术/
const NOT_PROMPT =
  /expect|system|judge|grad|assistant|output|answer|reply|response|reason|(id|file|files|path|dir|type|count|name|hash|tokens|template)$|预期|期望|输出|编号|类型/
const PLAIN_TEXT = /^(text|content|sentence|example|sample|case|scenario|文本|内容|用例)$/
const ASKS_TO_TRIGGER = /^(should(use|match|apply|route)|triggered|activated?|invoked?|fire[sd]?)$/
/** In any other file, these may hold the answer. */
const MAY_LABEL = /^(label|class|gold|expect(ed)?|match(es)?|relevant|预期|期望)$/
const NAMED_FOR_TRIGGERING = /(trigger|activation|routing|触发)[^/]*$/i
const MOST_OFFERED = 40

/** As opposed to a name, a path or a number. */
export const isSentence = (node: Node): boolean =>
  node.kind === 'leaf' && /\p{L}\S*\s+\S|\p{sc=Han}{2}/u.test(node.text ?? '')

/** By its path with dots: each key of these cases, and those of the maps in them. */
function fieldsIn(items: readonly Node[]): Map<string, Node[]> {
  const below = (node: Node, above: string): (readonly [string, Node])[] =>
    node.kind === 'map'
      ? node.children.flatMap(({ key, node: value }) =>
          value.kind === 'map' && !above ? below(value, `${key}.`) : [[above + key, value] as const],
        )
      : []
  const all = Map.groupBy(
    items.flatMap((item) => below(item, '')),
    ([name]) => name,
  )
  return new Map([...all].map(([name, values]) => [name, values.map(([, value]) => value)]))
}

/** Of cases with no key that is known for a prompt: the one key that can hold it. With `isSure` they are plainly tests. */
export function promptKeyOf(items: readonly Node[], isSure: boolean): string | undefined {
  const texts = [...fieldsIn(items)].flatMap(([name, values]) => {
    const key = plainKey(name.split('.').at(-1) ?? '')
    const isText =
      values.length * 2 > items.filter(({ kind }) => kind === 'map').length &&
      values.filter(isSentence).length * 2 >= values.length
    const isFree =
      (fieldOf(key)?.field ?? 'prompt') === 'prompt' && !name.split('.').some((part) => NOT_PROMPT.test(plainKey(part)))
    return isText && isFree ? [{ name, key }] : []
  })
  const ways = [NAMED_FOR_PROMPT, ...(isSure ? [PLAIN_TEXT] : [])].map((words) =>
    texts.filter(({ key }) => words.test(key)),
  )
  const [only, rival] = ways.find((found) => found.length > 0) ?? []
  return rival ? undefined : only?.name
}

/** Of cases with no key that is known for a label: the one whose every value says yes or no to triggering. */
export function labelKeyOf(items: readonly Node[], path: string): string | undefined {
  const fields = [...fieldsIn(items)].map(([name, values]) => ({
    name,
    values,
    key: plainKey(name.split('.').at(-1) ?? ''),
  }))
  if (fields.some(({ key }) => /^(should_trigger|skill_triggered)$/.test(fieldOf(key)?.field ?? ''))) return undefined
  const [only, rival] = fields.filter(
    ({ key, values }) =>
      (ASKS_TO_TRIGGER.test(key) || (MAY_LABEL.test(key) && NAMED_FOR_TRIGGERING.test(path))) &&
      values.every((value) => value.kind === 'leaf' && booleanOf(value.text?.trim() ?? '') !== undefined),
  )
  return rival ? undefined : only?.name
}

/** The same case, with each key that was pointed at marked with its field. */
export function withMeanings(node: Node, pointed: Pointed | undefined): Node {
  const marked = (map: Node, name: string, field: PointedField): Node => {
    if (map.kind !== 'map') return map
    const children = map.children.map((child): Child => {
      if (child.key === name) return { ...child, means: field }
      if (!name.startsWith(`${child.key}.`)) return child
      return { ...child, isNest: true, node: marked(child.node, name.slice(child.key.length + 1), field) }
    })
    return { ...map, children }
  }
  return POINTED_FIELDS.reduce((now, field) => (pointed?.[field] ? marked(now, pointed[field], field) : now), node)
}

/** A table's header, with each column that was pointed at under its field's name. */
export function headerWith(header: readonly string[], pointed: Pointed | undefined): string[] {
  return header.map((name) => {
    const field = POINTED_FIELDS.find((each) => pointed?.[each] === name.trim())
    const isReplaced = POINTED_FIELDS.some((each) => pointed?.[each] && fieldOf(name)?.field === each)
    return field ?? (isReplaced ? `${name} (other)` : name)
  })
}

/** What the user can choose among, each with its first value. */
export function offeredIn(items: readonly Node[]): OfferedField[] {
  const sampleOf = (node: Node | undefined): string =>
    node?.kind === 'leaf'
      ? (node.text ?? '')
      : childrenOf(node)
          .slice(0, 3)
          .map((item) => sampleOf(item.node))
          .join(', ')
  return [...fieldsIn(items.slice(0, 50))].slice(0, MOST_OFFERED).map(([name, values]) => ({
    name,
    sample: clip(oneLine(values.slice(0, 5).map(sampleOf).find(Boolean) ?? ''), 120),
  }))
}
