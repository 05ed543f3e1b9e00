import { posix } from 'node:path'
import type { CaseProblem } from '../../../../domain/model/case'
import { ASPECTS, EXPECTATION_KINDS, type Expectation } from '../../../../domain/model/expectation'
import { phrase, sentences } from '../../../../messages/phrase'
import { readEntry } from '../../entry'
import { expectationsIn } from '../../entry-expectations'
import { OWN_YAML } from '../../file-names'
import {
  isNameOf,
  perhapsCases,
  readOnly,
  withForeign,
  withNoCases,
  type CaseDocument,
  type CaseFile,
  type Folder,
} from '../../format'
import { Keyed } from '../../keyed'
import { fieldOf, OWN_KEYS } from '../../keys'
import { isSentence, labelKeyOf, offeredIn, promptKeyOf, withMeanings } from '../../pointing'
import { Reports } from '../../reports'
import { childrenOf, isJoined, nodeAt, parse, syntaxOf, textAt, type Child, type Node } from '../../tree'
import { preparingKeysOfFile, withUnprepared } from '../../unprepared'
import { awaitingFields } from '../../unread'
import { Structured, type Placed } from './document'
import { areResults, hasPrompt, itemsOf, labelOfList, LIST_KEYS, ownersOf, shelvesOf, type Shelf } from './shelves'
import { defaultsOf, filesNamedIn, isForAll, suiteOf, templatesOf, withTemplate } from './suite'

/** The keys that docs/case-files.md and the JSON Schema give for the top of a file. */
export const TOP_KEYS = ['cases', 'checks', 'skill', 'skill_name', '$schema']
const TESTING_KEY =
  /^((should|must)_?\w+|expect_activation|skill_triggered|activates|expected_\w+|ground_truth|expectations|assert(ions)?|graders)$/i
/** In the text of a file that does not parse. */
const MENTIONS_TESTING =
  /\b(should_?(not_?)?trigger\w*|expect_activation|skill_triggered|expected_(output|skill)|ground_truth)["”']?\s*[:：]/i
const MENTIONS_PROMPT = /\b(prompt|request|query|question)["”']?\s*[:：]/i
const OF_SKILLS = /skill|activat|trigger|route|graders|assert/i

/** A case on its way to being read. */
interface Item {
  readonly item: Child
  readonly shelf: Shelf | undefined
}

const saysTesting = (node: Node): boolean =>
  childrenOf(node).some(
    ({ key }) =>
      TESTING_KEY.test(key) || (fieldOf(key)?.field === 'should_trigger' && !/^(triggers?|触发)$/i.test(key)),
  )

/** A skill's own data may hold prompts too. Unless its place says so, it needs a key that is about testing. */
function looksLikeCase(node: Node, { standing }: CaseFile): boolean {
  const prompt = node.kind === 'map' && new Keyed(node, new Reports('', false)).best('prompt')
  if (!prompt) return false
  const keys = childrenOf(node).map(({ key }) => key)
  const isOwn =
    prompt.rank < 2 &&
    (keys.every((key) => OWN_KEYS.includes(key)) || keys.some((key) => /^(expected|contains|tool_used)$/.test(key)))
  return standing !== 'possible' || isOwn || saysTesting(node)
}

/** The keys beside a file's lists of cases, which it returns. One that seems to hold cases of its own is a problem. */
function reportOtherKeys(
  map: Node,
  shelves: readonly Shelf[],
  depth: number,
  file: CaseFile,
  reports: Reports,
): string[] {
  const isOwn = OWN_YAML.test(file.path) && reports.isOwnFormat
  return (map.kind === 'map' ? map.children : []).flatMap((child) => {
    const { key, node, line } = child
    const within = shelves.filter(({ path }) => path[depth] === key)
    if (within.length > 0)
      return within[0]?.list === node ? [] : reportOtherKeys(node, within, depth + 1, file, reports)
    const isEmptyList =
      childrenOf(node).length === 0 &&
      !(node.kind === 'leaf' && node.text) &&
      (LIST_KEYS.includes(key) || labelOfList(key))
    const isUsed = !isOwn && (isForAll(child) || key === 'skills' || (key === 'prompts' && nodeAt(map, 'tests')))
    if (isEmptyList || isUsed || (key !== 'cases' && TOP_KEYS.includes(key))) return []
    const items = itemsOf(node)
    const hasLabels = shelves.some(({ expect, path }) => expect && path.length === depth + 1)
    const hasCases =
      (!areResults(items) && items.some((item) => looksLikeCase(item, file))) ||
      shelvesOf(node).some(({ list }) => list !== node || /trig|触发|positive|negative|[正反负]例/i.test(key)) ||
      (hasLabels && node.kind === 'list' && items.some(isSentence) && !/note|comment|说明|备注/i.test(key))
    if (hasCases || key === 'cases') {
      reports.fault(line, phrase('case-file.misplaced-cases', { key, hasLabels: shelves.some(({ expect }) => expect) }))
    } else if (isOwn) reports.unknown(child, TOP_KEYS)
    else reports.notUsed(child)
    return [key]
  })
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
    if (!group && nodeAt(node, 'group')) reports.fault(line, phrase('case-file.bad-group', { groups: ASPECTS }))
    const expectations = expectationsIn(keyed, reports)
    if (expectations.length === 0) reports.fault(line, phrase('case-file.empty-check', { check }))
    return [check, expectations.map((each) => ({ ...each, check, ...(group && { group }) }))] as const
  })
  return new Map(checks)
}

/** Whether a key about skills names this one, or says that none should load. */
function skillsNamedIn(node: Node, skillName: string | null): 'ours' | 'none' | undefined {
  const names = (each: Node): boolean =>
    each.kind === 'leaf' ? isNameOf(skillName, each.text ?? '') : each.children.some((child) => names(child.node))
  const asks = (each: Node): boolean =>
    childrenOf(each).some(({ key, node: value }) => (OF_SKILLS.test(key) ? names(value) : asks(value)))
  const owner = childrenOf(node).find(({ key }) => fieldOf(key)?.field === 'skill_triggered')?.node
  const isNone =
    owner &&
    ownersOf(node).length === 0 &&
    (owner.kind === 'leaf' ? /^(none|null|neither|)$/i.test(owner.text ?? '') : owner.children.length === 0)
  return asks(node) ? 'ours' : isNone ? 'none' : undefined
}

/** Of a file that may hold several skills' cases, those that are this one's. */
function oursAmong(items: readonly Item[], root: Node, { skillName, isShared, isAlone }: CaseFile): Item[] {
  if (items.some(({ shelf }) => shelf?.isOurs)) return items.filter(({ shelf }) => shelf?.isOurs)
  const owners = ownersOf(root)
  if (!isShared || (isAlone && owners.length === 0) || (owners.length === 1 && isNameOf(skillName, owners[0] ?? '')))
    return [...items]
  const named = items.map(({ item, shelf }) =>
    shelf?.isOurs === false ? undefined : skillsNamedIn(item.node, skillName),
  )
  // A file whose every other case is this skill's has its near misses too.
  const isMiss = ({ item }: Item): boolean =>
    ownersOf(item.node).length === 0 && new Keyed(item.node, new Reports('', false)).labels(skillName).includes(false)
  if (named.includes('ours') && items.every((each, index) => named[index] ?? isMiss(each))) return [...items]
  if (named.includes('ours')) return items.filter((_, index) => named[index])
  return owners.some((name) => isNameOf(skillName, name)) ? [...items] : []
}

/** Each with its prompt and its label marked, wherever a template, its shape or the user says that it is. */
function withPrompts(
  items: readonly Item[],
  file: CaseFile,
  template: string | undefined,
  defaults: readonly Node[],
): Item[] {
  const marked = (each: Item, node: Node): Item =>
    node === each.item.node ? each : { ...each, item: { ...each.item, node } }
  const filled = items.map((each) =>
    marked(each, withTemplate(withMeanings(each.item.node, file.pointed), template, defaults)),
  )
  return [...Map.groupBy(filled, ({ shelf }) => shelf)].flatMap(([shelf, own]) => {
    const nodes = own.map(({ item }) => item.node)
    const isSure =
      Boolean(shelf?.expect) || nodes.some(saysTesting) || (file.standing !== 'possible' && shelf !== undefined)
    const prompt = (shelf || isSure) && !nodes.some((node) => hasPrompt(node)) ? promptKeyOf(nodes, isSure) : undefined
    const label = shelf?.expect || file.pointed?.should_trigger ? undefined : labelKeyOf(nodes, file.path)
    const found = { ...(prompt && { prompt }), ...(label && { should_trigger: label }) }
    return own.map((each) => marked(each, withMeanings(each.item.node, found)))
  })
}

/** The files that a file of settings names, and that no reader takes. */
function unreadableIn(root: Node, { path: file }: CaseFile): CaseProblem[] {
  return filesNamedIn(root).flatMap((node) => {
    const name = node.kind === 'leaf' ? (node.text ?? '') : ''
    const message = phrase('case-file.cases-from-code', { name })
    return /^http|\.([cm]?[jt]s|py)(:\w+)?$/.test(name) ? [{ file, line: node.line, message }] : []
  })
}

/** The longest list of maps in a file, which is where its cases would be. */
function recordsIn(node: Node, depth = 0): Node[] {
  const own = node.kind === 'list' ? itemsOf(node).filter((item) => item.kind === 'map') : []
  if (own.length > 0 || depth > 2) return own
  return itemsOf(node)
    .map((inner) => recordsIn(inner, depth + 1))
    .reduce((a, b) => (b.length > a.length ? b : a), [])
}

/** Null when the file holds something other than this skill's cases. */
export function readStructured(file: CaseFile, files?: Folder): CaseDocument | null {
  const { path, text, standing, skillName, isShared, pointed } = file
  const root = parse(text, syntaxOf(path))
  if (!('kind' in root)) {
    const problem = {
      file: path,
      line: root.line,
      message: phrase('case-file.bad-syntax', { fault: sentences(root.message, root.remedy) }),
    }
    if (standing !== 'possible' || MENTIONS_TESTING.test(text)) return withNoCases(problem)
    return !isShared && MENTIONS_PROMPT.test(text) ? perhapsCases(problem) : null
  }
  const declaredName = textAt(root, 'skill_name') || textAt(root, 'skill') || undefined
  const plain = shelvesOf(root)
  const isOwnFile =
    OWN_YAML.test(path) && !pointed && !plain.some(({ list }) => itemsOf(list).some((item) => nodeAt(item, 'vars')))
  const named = new Set(filesNamedIn(root))
  const shelves = isOwnFile && plain.length > 0 ? plain : shelvesOf(root, { skillName, pointed })
  const suite = suiteOf(file, root, files)
  const [defaults, [template, ...otherTemplates]] = [isOwnFile ? [] : defaultsOf(suite), templatesOf(suite, files)]
  const all: Item[] =
    shelves.length > 0
      ? shelves.flatMap((shelf) =>
          shelf.list.children.flatMap((item) => (named.has(item.node) ? [] : [{ item, shelf }])),
        )
      : [{ item: { ...root, key: '', node: root }, shelf: undefined }]
  const ours = oursAmong(all, root, file)
  if (isShared && ours.length === 0) return null
  const items = isOwnFile && plain.length > 0 ? ours : withPrompts(ours, file, template, defaults)
  const nodes = items.map(({ item }) => item.node)

  const fileLabel = standing === 'possible' ? undefined : labelOfList(posix.parse(path).name)
  const isOfSentences =
    standing !== 'possible' &&
    !OWN_YAML.test(path) &&
    (root.kind !== 'list' || /prompt|quer|case|trigger|eval/i.test(posix.basename(path)) || Boolean(fileLabel))
  const isCase = ({ item: { node }, shelf }: Item): boolean =>
    node.kind === 'leaf' ? shelf !== undefined && isOfSentences && isSentence(node) : looksLikeCase(node, file)
  const isLabelled = ({ expect, path: keys }: Shelf): boolean =>
    expect !== null && (standing !== 'possible' || /should|must|触发/i.test(keys.join()))
  const hasCases = shelves.some(isLabelled) || items.some(isCase)
  if (areResults(nodes) && standing !== 'meant') return null
  if (!hasCases && named.size > 0) return withNoCases(...unreadableIn(root, file))
  if (!hasCases && !isOwnFile) {
    const records = nodes.length > 0 && shelves.length > 0 ? nodes : recordsIn(root)
    const mayBeCases = standing === 'possible' ? records.some(saysTesting) : !areResults(records)
    const awaiting = mayBeCases ? awaitingFields(path, records) : null
    if (awaiting) return standing === 'possible' && !path.includes('/') ? null : awaiting
  }
  if (!hasCases && standing !== 'meant' && (nodes.length > 0 || standing === 'possible')) return null

  const hasOwnShape = shelves.every(({ list }) => list === root || list === nodeAt(root, 'cases')) && !declaredName
  const hasOwnKeys = nodes.every((node) =>
    childrenOf(node).every(({ key, means }) => !means && (OWN_KEYS.includes(key) || (!fieldOf(key) && key !== 'vars'))),
  )
  const isOwnFormat =
    syntaxOf(path) === 'yaml' &&
    (isOwnFile || (shelves.length > 0 && hasOwnShape && hasOwnKeys && nodes.every((node) => node.kind === 'map')))
  const reports = new Reports(path, isOwnFormat)
  if (declaredName && skillName !== null && !isShared && !isNameOf(skillName, declaredName))
    reports.note(root.line, phrase('case-file.for-another-skill', { name: declaredName }))
  if (otherTemplates.length > 0) reports.note(1, phrase('case-file.other-templates', { count: otherTemplates.length }))
  const isEmpty =
    root.kind === 'leaf'
      ? root.text === null
      : childrenOf(root).some(
          ({ key, node }) =>
            /^(cases|checks)$/.test(key) && (key === 'checks' || (node.kind === 'leaf' && node.text === null)),
        )
  const isOneCase = shelves.length === 0 && hasCases
  if (!hasCases && shelves.length === 0 && !isEmpty) reports.fault(root.line, phrase('case-file.not-a-list'))
  const names = isOneCase || (shelves.length === 0 && !isEmpty) ? [] : reportOtherKeys(root, shelves, 0, file, reports)

  const unprepared = [...new Set([root, suite.root])].flatMap(preparingKeysOfFile)
  const placed = (shelves.length > 0 || isOneCase ? items : []).flatMap(({ item, shelf }): Placed[] => {
    const around = { file, reports, declaredName: declaredName?.split(':').at(-1), expect: shelf?.expect ?? fileLabel }
    const inherited = [...(isOneCase && suite.root === root ? [] : defaults), ...(shelf?.groups ?? [])]
    const id = shelf?.list.kind === 'map' ? item.key : undefined
    const found = readEntry(item.node, { ...around, inherited, id, takesText: isOfSentences })
    return found ? [{ item, shelf, found: withUnprepared(withForeign(found, { names }), unprepared, reports) }] : []
  })
  const checks = isOneCase ? new Map() : checksIn(root, reports)
  const problems = [...reports.all(), ...unreadableIn(root, file)]
  const isUnpointed = pointed && placed.length === 0 && problems[0]
  if (isUnpointed) return withNoCases({ ...isUnpointed, fields: offeredIn(nodes) })
  if (isJoined(root))
    return readOnly(file, { cases: placed.map(({ found }) => found), problems }, 'case-edit.several-documents')
  return new Structured({
    file,
    root,
    placed,
    checks,
    problems,
    reread: (edited) => readStructured({ ...file, text: edited }, files),
  })
}
