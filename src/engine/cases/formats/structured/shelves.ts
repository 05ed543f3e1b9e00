import type { Expect, Pointed } from '../../../../domain/model/case'
import { isNameOf } from '../../format'
import { Keyed } from '../../keyed'
import { fieldOf, plainKey } from '../../keys'
import { isSentence, promptKeyOf, withMeanings } from '../../pointing'
import { Reports } from '../../reports'
import { childrenOf, nodeAt, textAt, toJson, type Branch, type Child, type Node, type Syntax } from '../../tree'
import { linesOf, nodeIn, spliced, withChildren, withValueAt, type Path } from '../../tree-edit'

/** Where a file holds its cases. */
export interface Shelf {
  readonly list: Branch
  readonly expect: Expect | null
  readonly path: Path
  /** The groups that contain it, whose label and expectations apply to its cases. */
  readonly groups: readonly Node[]
  /** In a file for several skills: whether its group is this one's. */
  readonly isOurs?: boolean | undefined
}

/** With this, lists are found by their shape, at any depth. Without it, only those of cases.yaml are. */
export interface Looking {
  readonly skillName: string | null
  readonly pointed: Pointed | undefined
}

export const LIST_KEYS = ['evals', 'cases', 'tests', 'scenarios', 'tasks', 'testcases', 'queries']
const OF_PROMPTS = /(prompts|queries|questions|utterances|requests|用例|问题)$/
const NAMES: Record<Expect, string> = {
  trigger: 'should_trigger',
  'no-trigger': 'should_not_trigger',
  unspecified: 'boundary',
}
const SUFFIX =
  /(prompts?|quer(y|ies)|cases?|tests?|examples?|evals?|samples?|phrases|scenarios?|controls?|set|的?(用例|场景|样本|示例))+$/
const LIST_LABELS: readonly (readonly [Expect, RegExp])[] = [
  [
    'trigger',
    /^((should|must)(trigger|activate|fire|match|load|invoke|use)|should|positives?(triggers?)?|triggerpositives?|(应该?|需要)触发|正[例向])$/,
  ],
  [
    'no-trigger',
    /^(((should|must|do)?(not|nt|never)|non?|anti)(trigger(s|ing)?|activate|fire|match|load|invoke|use)|shouldnot|(hard)?negatives?(triggers?)?|triggernegatives?|near(miss(es)?|neighbou?rs?)|distractors?|unrelated|irrelevant|offtopic|(不应?该?|无需)触发|[反负][例向])$/,
  ],
  ['unspecified', /^(boundary|edge|ambiguous|borderline|边界)$/],
]
/** Lists of what a run gave, or of what judges it. */
const NOT_OF_CASES =
  /^(results?|runs?|history|iterations|providers?|judges?|metrics?|models?|agents?|tools?|steps|config|properties|\$defs|definitions)$/
const OF_A_RESULT =
  /^(pass(ed)?|pass_?rate|trigger_?rate|verdict|actual(_\w+)?|predicted(_\w+)?|duration_\w+|evidence)$/
const DEEPEST = 5

export function labelOfList(key: string): Expect | undefined {
  const word = plainKey(key).replace(SUFFIX, '')
  return LIST_LABELS.find(([, words]) => words.test(word))?.[0]
}

export const itemsOf = (list: Node): Node[] => childrenOf(list).map(({ node }) => node)

export const hasPrompt = (node: Node, pointed?: Pointed): boolean =>
  node.kind === 'map' && new Keyed(withMeanings(node, pointed), new Reports('', false)).best('prompt') !== undefined

export const areResults = (items: readonly Node[]): boolean =>
  items.length > 0 &&
  items.every((item) =>
    childrenOf(item).some(
      ({ key, node }) =>
        node.kind === 'leaf' &&
        OF_A_RESULT.test(key) &&
        // Beside a prompt, a sentence there says what would pass.
        !(/^(pass|evidence)$/.test(key) && isSentence(node) && hasPrompt(item)),
    ),
  )

/** The skills that a file, a group or a case says that it is for. */
export function ownersOf(node: Node): string[] {
  return ['skill_name', 'skill', 'skillName', 'target_skill', 'target', 'skills'].flatMap((key) => {
    const found = nodeAt(node, key)
    return (found?.kind === 'list' ? itemsOf(found) : found ? [found] : []).flatMap(
      (each) => (each.kind === 'leaf' && each.text?.trim()) || [],
    )
  })
}

function holdsCases(list: Node, { pointed }: Looking): boolean {
  const items = itemsOf(list).slice(0, 50)
  if (areResults(items)) return false
  return items.some((item) => hasPrompt(item, pointed)) || promptKeyOf(items, false) !== undefined
}

type Place = Pick<Shelf, 'path' | 'groups' | 'isOurs'>

function shelvesUnder(child: Child, parent: Branch, at: Place, looking: Looking): Shelf[] {
  const { key, node } = child
  const word = plainKey(key)
  const isListKey = LIST_KEYS.includes(word)
  const isField = fieldOf(key) && !isListKey && !/^triggers?$|^expect/.test(word)
  if (node.kind === 'leaf' || NOT_OF_CASES.test(word) || isField || at.path.length > DEEPEST) return []
  const items = itemsOf(node)
  const isOfMaps = items.length > 0 && items.every((item) => item.kind === 'map')
  // Cases by their ids.
  if (node.kind === 'map')
    return isOfMaps && items.every((item) => hasPrompt(item, looking.pointed)) && (isListKey || items.length > 1)
      ? [{ ...at, list: node, expect: null }]
      : shelvesIn(node, at, looking)
  // promptfoo's are templates.
  if (word === 'prompts' && nodeAt(parent, 'tests')) return []
  const found = shelvesIn(node, at, looking)
  const isShelf = found[0]?.list === node
  const isOfSentences =
    OF_PROMPTS.test(word) && items.length > 0 && items.every((item) => item.kind === 'leaf') && items.some(isSentence)
  return !isShelf || isListKey || isOfSentences || holdsCases(node, looking) || (OF_PROMPTS.test(word) && isOfMaps)
    ? found
    : []
}

function shelvesIn(node: Node, at: Place, looking: Looking | undefined): Shelf[] {
  if (node.kind === 'leaf') return []
  const isUs = (name: string): boolean => isNameOf(looking?.skillName ?? null, name)
  if (node.kind === 'list') {
    const items = itemsOf(node)
    const areGroups = looking && items.every((item) => item.kind === 'map' && !hasPrompt(item, looking.pointed))
    const inner = (areGroups ? items : []).flatMap((group, index) => {
      const owners = [...ownersOf(group), ...[textAt(group, 'name')].filter(isUs)]
      const isOurs = owners.length > 0 ? owners.some(isUs) : at.isOurs
      return shelvesIn(group, { path: [...at.path, index], groups: [...at.groups, group], isOurs }, looking)
    })
    return inner.length > 0 ? inner : [{ ...at, list: node, expect: null }]
  }
  const { children } = node
  const hasNegatives = children.some(({ key }) => labelOfList(key) === 'no-trigger')
  const labelOf = ({ key, node: list }: Child): Expect | undefined =>
    list.kind === 'list' || (list.kind === 'leaf' && list.text === null)
      ? (labelOfList(key) ?? (hasNegatives && /^triggers?$/.test(key) ? 'trigger' : undefined))
      : undefined
  // Alone, `boundary` is as likely a map's, and `positive` a list of words.
  const isOfTriggering = children.some(
    (child) =>
      (labelOf(child) ?? 'unspecified') !== 'unspecified' &&
      (/trigger|activate|触发/i.test(child.key) ||
        itemsOf(child.node).some((item) => isSentence(item) || item.kind === 'map')),
  )
  const isBySkill = children.some(({ key, node: value }) => isUs(key) && value.kind !== 'leaf')
  const isCase = looking && hasPrompt(node, looking.pointed)
  return children.flatMap((child): Shelf[] => {
    const place = { ...at, path: [...at.path, child.key], isOurs: isBySkill ? isUs(child.key) : at.isOurs }
    const [list, expect] = [child.node, labelOf(child)]
    if (list.kind === 'list' && expect && isOfTriggering && !isCase) return [{ ...place, list, expect }]
    const isListKey = list.kind === 'list' && LIST_KEYS.includes(plainKey(child.key))
    if (looking && (isListKey || !isCase)) return shelvesUnder(child, node, place, looking)
    if (/^trigger(s|tests)$/.test(plainKey(child.key)) && list.kind === 'map') return shelvesIn(list, place, looking)
    return isListKey ? [{ ...place, list, expect: null }] : []
  })
}

export function shelvesOf(root: Node, looking?: Looking): Shelf[] {
  return shelvesIn(root, { path: [], groups: [] }, looking)
}

/** An item that has left its list, and the lines that it had there if that was a YAML block. */
export interface Taken {
  readonly node: Node
  readonly from: Shelf
  readonly lines: string | null
}

/** Adds to the list of this label, which is begun beside the items' own if there is none. */
export function withShelved(text: string, syntax: Syntax, taken: readonly Taken[], expect: Expect): string {
  const path = taken[0]?.from.path
  if (!path) return text
  const listIn = (now: string): Branch | undefined => {
    const beside = childrenOf(nodeIn(now, syntax, path.slice(0, -1)))
    return beside.flatMap(({ key, node }) => (node.kind === 'list' && labelOfList(key) === expect ? [node] : []))[0]
  }
  const values = taken.map(({ node }): unknown => JSON.parse(toJson(node)))
  const key = NAMES[expect] + (/prompts$/i.test(String(path.at(-1))) ? '_prompts' : '')
  const known = listIn(text)
  const added = known
    ? withChildren(
        text,
        known,
        values.map((value) => ['', value]),
      )
    : withValueAt(text, syntax, [...path.slice(0, -1), key], values)
  const list = listIn(added)
  if (!list || list.isFlow) return added
  // As they were written, with their comments.
  return list.children.slice(-taken.length).reduceRight((rest, item, index) => {
    const [span, lines] = [linesOf(added, list, item), taken[index]?.lines]
    const marginOf = (block: string): string => /^ */.exec(block)?.[0] ?? ''
    const own = lines?.replace(
      new RegExp(`^${marginOf(lines)}(?=.)`, 'gm'),
      marginOf(added.slice(span.start, span.end)),
    )
    return own ? spliced(rest, span, own) : rest
  }, added)
}
