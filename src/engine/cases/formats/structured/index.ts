import { fieldsOf, type CaseFields } from '../../../../domain/judge/case-fields'
import type { Case, Expect } from '../../../../domain/model/case'
import { ASPECTS, EXPECTATION_KINDS, type Expectation } from '../../../../domain/model/expectation'
import { expectationsIn, readEntry } from '../../entry'
import { withFields } from '../../entry-edit'
import {
  isNameOf,
  OWN_YAML,
  perhapsCases,
  withNoCases,
  type CaseDocument,
  type CaseFile,
  type Changes,
} from '../../format'
import { entryOf, fieldOf, OWN_KEYS, plainKey, type Field } from '../../keys'
import { childrenOf, nodeAt, parse, textAt, toJson, type Branch, type Child, type Node, type Syntax } from '../../tree'
import { reordered, spanOf, spliced, withChildren, withinNode, withoutChild, withValueAt } from '../../tree-edit'
import { Keyed, Reports } from '../../keyed'

/** Where a file holds its cases. */
interface Shelf {
  readonly list: Branch
  readonly expect: Expect | null
}

const LIST_KEYS = ['evals', 'cases', 'tests', 'scenarios', 'tasks', 'testcases', 'queries']
/** The keys that docs/case-files.md and the JSON Schema give for the top of a file. */
export const TOP_KEYS = ['cases', 'checks', 'skill', 'skill_name', '$schema']
const TESTING_KEY =
  /^(should_?trigger|expect_activation|skill_triggered|activates|expected_\w+|ground_truth|expectations|assertions)$/i
/** In the text of a file that does not parse. */
const MENTIONS_TESTING =
  /\b(should_?(not_?)?trigger\w*|expect_activation|skill_triggered|expected_(output|skill)|ground_truth)["”']?\s*[:：]/i
const MENTIONS_PROMPT = /\b(prompt|request|query|question)["”']?\s*[:：]/i

const syntaxOf = (path: string): Syntax => (/\.ya?ml$/i.test(path) ? 'yaml' : 'json')

const holdsShelves = ({ key, node }: Child): boolean => node.kind === 'map' && /^trigger(s|tests)$/.test(plainKey(key))

export function shelvesOf(root: Node): Shelf[] {
  if (root.kind === 'list') return [{ list: root, expect: null }]
  return childrenOf(root).flatMap((child): Shelf[] => {
    const [name, list] = [plainKey(child.key), child.node]
    if (holdsShelves(child)) return shelvesOf(list)
    if (list.kind !== 'list') return []
    const [isListed, not] = /^should(not)?trigger(prompts)?$/.exec(name) ?? []
    if (isListed) return [{ list, expect: not ? 'no-trigger' : 'trigger' }]
    return LIST_KEYS.includes(name) ? [{ list, expect: null }] : []
  })
}

/** A skill's own data may hold prompts too. Unless its place says so, it needs a key that is about testing. */
function looksLikeCase(node: Node, { standing }: CaseFile): boolean {
  const keyed = node.kind === 'map' && new Keyed(node, new Reports('', false))
  const prompt = keyed && keyed.best('prompt')
  if (!prompt) return false
  const keys = childrenOf(node).map(({ key }) => key)
  const isOwn =
    prompt.rank < 2 &&
    (keys.every((key) => OWN_KEYS.includes(key)) || keys.some((key) => /^(expected|contains|tool_used)$/.test(key)))
  return standing !== 'possible' || isOwn || keys.some((key) => TESTING_KEY.test(key))
}

/** The keys beside a file's lists of cases. One that seems to hold cases of its own is a problem in any format. */
function reportTopKeys(map: Node, shelves: readonly Shelf[], file: CaseFile, reports: Reports): void {
  for (const child of map.kind === 'map' ? map.children : []) {
    const { key, node, line } = child
    const isEmptyList = node.kind === 'leaf' && node.text === null && LIST_KEYS.includes(key)
    if (isEmptyList || shelves.some(({ list }) => list === node) || (key !== 'cases' && TOP_KEYS.includes(key)))
      continue
    const hasCases =
      childrenOf(node).some((item) => looksLikeCase(item.node, file)) ||
      shelvesOf(node).some(({ list }) => list !== node || /trig|触发|positive|negative|[正反负]例/i.test(key))
    if (holdsShelves(child)) reportTopKeys(node, shelves, file, reports)
    else if (hasCases || key === 'cases') {
      const lists = shelves.some(({ expect }) => expect) ? '`should_trigger` or `should_not_trigger`' : '`cases`'
      reports.fault(line, `The cases under \`${key}\` were not read. Put them in a list under ${lists}.`)
    } else if (OWN_YAML.test(file.path)) reports.unknown(child, TOP_KEYS)
    else reports.notUsed(child)
  }
}

/** `checks` is a map by id, or a list of maps that each have one. */
function checksIn(root: Node, reports: Reports): Map<string, Expectation[]> {
  const checks = childrenOf(nodeAt(root, 'checks')).map(({ key, node, line }) => {
    const check = key || textAt(node, 'id')
    const keyed = new Keyed(node, reports)
    const known = ['id', 'desc', 'group', ...EXPECTATION_KINDS.filter((kind) => kind !== 'skill_triggered')]
    const misplaced = keyed.fields.filter((field) => !known.includes(field)).flatMap((field) => keyed.all(field))
    for (const child of [...keyed.unknown, ...misplaced]) if (child.key !== 'group') reports.unknown(child, known)
    const group = ASPECTS.find((aspect) => aspect === textAt(node, 'group'))
    if (!group && nodeAt(node, 'group')) reports.fault(line, `\`group\` must be one of ${ASPECTS.join(', ')}.`)
    const expectations = expectationsIn(keyed, reports)
    if (expectations.length === 0)
      reports.fault(line, `The check \`${check}\` has no expectation. Give it one, such as \`contains\`.`)
    return [check, expectations.map((each) => ({ ...each, check, ...(group && { group }) }))] as const
  })
  return new Map(checks)
}

/** A JSON or YAML file of cases. */
class Structured implements CaseDocument {
  readonly cases: Case[] = []
  readonly problems: CaseDocument['problems']
  readonly checks: CaseDocument['checks']
  /** For each case. A file that is one case has no shelf. */
  private readonly places: { readonly item: Child; readonly shelf: Shelf | undefined }[] = []
  private readonly syntax: Syntax

  constructor(
    private readonly file: CaseFile,
    root: Node,
    private readonly shelves: readonly Shelf[],
    reports: Reports,
    declaredName: string | undefined,
  ) {
    this.syntax = syntaxOf(file.path)
    const items = shelves.flatMap((shelf) => shelf.list.children.map((item) => ({ item, shelf })))
    const isOneCase = shelves.length === 0 && looksLikeCase(root, file)
    for (const place of isOneCase ? [{ item: { ...root, key: '', node: root }, shelf: undefined }] : items) {
      const found = readEntry(place.item.node, { file, reports, declaredName, expect: place.shelf?.expect })
      if (!found) continue
      this.cases.push(found)
      this.places.push(place)
    }
    this.checks = checksIn(root, reports)
    this.problems = reports.all()
  }

  private readonly spelling = (field: Field): string | undefined =>
    this.places
      .flatMap(({ item }) => childrenOf(item.node))
      .find(({ key, node }) => fieldOf(key)?.field === field && node.kind !== 'map' && !/category|script/.test(key))
      ?.key

  /** To the list that says the opposite, with all its keys. */
  private reshelved(index: number, fields: CaseFields): Changes | null {
    const { path } = this.file
    const expect = this.cases[index]?.expect ?? fields.expect
    const edited = this.replace(index, { ...fields, expect })?.[path]
    const moving = edited ? readStructured({ ...this.file, text: edited }) : null
    const node = moving instanceof Structured && moving.places[index]?.item.node
    const text = node && moving.remove(index)[path]
    const root = text ? parse(text, this.syntax) : null
    const target = root && 'kind' in root && shelvesOf(root).find((shelf) => shelf.expect === fields.expect)
    return node && text && target ? { [path]: withChildren(text, target.list, [['', JSON.parse(toJson(node))]]) } : null
  }

  replace(index: number, fields: CaseFields): Changes | null {
    const { path, text, skillName } = this.file
    const [place, found] = [this.places[index], this.cases[index]]
    if (!place || !found) return null
    const { item, shelf } = place
    const isListed = Boolean(shelf?.expect)
    if (isListed && fields.expect !== found.expect) return this.reshelved(index, fields)
    if (item.node.kind === 'map') {
      const writing = { syntax: this.syntax, skillName, spelling: this.spelling, isListed }
      return { [path]: withFields(text, item.node, fieldsOf(found), fields, writing) }
    }
    const entry = entryOf({ ...fields, expect: 'unspecified' }, this.syntax)
    return { [path]: spliced(text, item, JSON.stringify(Object.keys(entry).length > 1 ? entry : fields.prompt)) }
  }

  makeGolden(index: number, fields: CaseFields): Changes | null {
    const { path } = this.file
    const text = this.replace(index, fields)?.[path]
    const edited = text ? readStructured({ ...this.file, text }) : null
    const node = edited instanceof Structured && edited.places[index]?.item.node
    return text && node
      ? { [path]: withinNode(text, node, (own) => withValueAt(own, this.syntax, ['golden'], true)) }
      : null
  }

  remove(index: number): Changes {
    const { path, text } = this.file
    const { item, shelf } = this.places[index] ?? {}
    return { [path]: item && shelf ? withoutChild(text, shelf.list, item) : null }
  }

  move(from: number, to: number): Changes | null {
    const { path, text } = this.file
    const [moved, target] = [this.places[from], this.places[to]]
    const list = this.shelves.find((shelf) => shelf === moved?.shelf && shelf === target?.shelf)?.list
    if (!list || !moved || !target) return null
    const spans = list.children.map((item) => spanOf(text, list, item))
    return { [path]: reordered(text, spans, list.children.indexOf(moved.item), list.children.indexOf(target.item)) }
  }
}

/** Null when the file holds something other than this skill's cases. */
export function readStructured(file: CaseFile): CaseDocument | null {
  const { path, text, standing, skillName, isShared } = file
  const root = parse(text, syntaxOf(path))
  if (!('kind' in root)) {
    const problem = { file: path, line: root.line, message: `No case was read: ${root.message} ${root.remedy}` }
    if (standing !== 'possible' || MENTIONS_TESTING.test(text)) return withNoCases(problem)
    return !isShared && MENTIONS_PROMPT.test(text) ? perhapsCases(problem) : null
  }
  const declaredName = textAt(root, 'skill_name') || textAt(root, 'skill') || undefined
  const isOthers = declaredName !== undefined && skillName !== null && !isNameOf(skillName, declaredName)
  if (isShared && (!declaredName || isOthers)) return null

  const shelves = shelvesOf(root)
  const nodes = shelves.length > 0 ? shelves.flatMap(({ list }) => list.children.map(({ node }) => node)) : [root]
  const hasCases = shelves.some(({ expect }) => expect) || nodes.some((node) => looksLikeCase(node, file))
  if (!hasCases && standing !== 'meant' && nodes.length > 0) return null
  if (nodes.length === 0 && standing === 'possible') return null

  const hasOwnShape = shelves.every(({ list }) => list === root || list === nodeAt(root, 'cases')) && !declaredName
  const hasOwnKeys = nodes.every((node) => childrenOf(node).every(({ key }) => !fieldOf(key) || OWN_KEYS.includes(key)))
  const isOwnFormat =
    syntaxOf(path) === 'yaml' && (OWN_YAML.test(path) || (shelves.length > 0 && hasOwnShape && hasOwnKeys))
  const reports = new Reports(path, isOwnFormat)
  if (isOthers) reports.note(root.line, `This file says that it is for ${declaredName}. It was read as this skill’s.`)
  const isEmpty =
    root.kind === 'leaf'
      ? root.text === null
      : childrenOf(root).some(
          ({ key, node }) =>
            /^(cases|checks)$/.test(key) && (key === 'checks' || (node.kind === 'leaf' && node.text === null)),
        )
  if (!hasCases && shelves.length === 0 && !isEmpty)
    reports.fault(root.line, 'No case was read. Write a list, bare or under `cases:`.')
  else if (shelves.length > 0 || !hasCases) reportTopKeys(root, shelves, file, reports)
  return new Structured(file, root, shelves, reports, declaredName?.split(':').at(-1))
}
