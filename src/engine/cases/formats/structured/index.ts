import type { CaseFields } from '../../../../domain/judge/case-fields'
import type { Case, Expect } from '../../../../domain/model/case'
import { ASPECTS, EXPECTATION_KINDS, type Expectation } from '../../../../domain/model/expectation'
import { withoutAliases } from '../../aliases'
import { expectationsIn, readEntry } from '../../entry'
import { editedSpans, withFields } from '../../entry-edit'
import {
  isNameOf,
  OWN_YAML,
  perhapsCases,
  relabelled,
  withForeign,
  withNoCases,
  type CaseDocument,
  type CaseFile,
  type Changes,
} from '../../format'
import { Keyed, Reports } from '../../keyed'
import { entryOf, fieldOf, OWN_KEYS, type Field } from '../../keys'
import { childrenOf, nodeAt, parse, textAt, toJson, type Child, type Node, type Span, type Syntax } from '../../tree'
import { linesOf, reordered, spanOf, spliced, withinNode, withoutChild, withValueAt } from '../../tree-edit'
import { holdsShelves, labelOfList, LIST_KEYS, shelvesOf, withShelved, type Shelf, type Taken } from './shelves'

/** The keys that docs/case-files.md and the JSON Schema give for the top of a file. */
export const TOP_KEYS = ['cases', 'checks', 'skill', 'skill_name', '$schema']
const TESTING_KEY =
  /^(should_?trigger|expect_activation|skill_triggered|activates|expected_\w+|ground_truth|expectations|assertions)$/i
/** In the text of a file that does not parse. */
const MENTIONS_TESTING =
  /\b(should_?(not_?)?trigger\w*|expect_activation|skill_triggered|expected_(output|skill)|ground_truth)["”']?\s*[:：]/i
const MENTIONS_PROMPT = /\b(prompt|request|query|question)["”']?\s*[:：]/i

const syntaxOf = (path: string): Syntax => (/\.ya?ml$/i.test(path) ? 'yaml' : 'json')

/** A skill's own data may hold prompts too. Unless its place says so, it needs a key that is about testing. */
function looksLikeCase(node: Node, { standing }: CaseFile): boolean {
  const keyed = node.kind === 'map' && new Keyed(node, new Reports('', false))
  const prompt = keyed && keyed.best('prompt')
  if (!prompt) return false
  const keys = childrenOf(node).map(({ key }) => key)
  const isOwn =
    prompt.rank < 2 &&
    (keys.every((key) => OWN_KEYS.includes(key)) || keys.some((key) => /^(expected|contains|tool_used)$/.test(key)))
  return standing !== 'possible' || isOwn || keys.some((key) => TESTING_KEY.test(key) || fieldOf(key)?.isDenial)
}

/** The keys beside a file's lists of cases. One that seems to hold cases of its own is a problem in any format. */
function reportTopKeys(map: Node, shelves: readonly Shelf[], file: CaseFile, reports: Reports): void {
  for (const child of map.kind === 'map' ? map.children : []) {
    const { key, node, line } = child
    const isEmptyList = node.kind === 'leaf' && node.text === null && (LIST_KEYS.includes(key) || labelOfList(key))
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
  /** Those that its cases use. */
  private keys: string[] | undefined

  constructor(
    private readonly file: CaseFile,
    private readonly root: Node,
    private readonly shelves: readonly Shelf[],
    reports: Reports,
    declaredName: string | undefined,
  ) {
    this.syntax = syntaxOf(file.path)
    const items = shelves.flatMap((shelf) => shelf.list.children.map((item) => ({ item, shelf })))
    const isOneCase = shelves.length === 0 && looksLikeCase(root, file)
    const isUnused = (child: Child): boolean =>
      !TOP_KEYS.includes(child.key) &&
      !holdsShelves(child) &&
      !shelves.some(({ list }) => list === child.node) &&
      !labelOfList(child.key)
    const names = isOneCase || root.kind !== 'map' ? [] : root.children.filter(isUnused).map(({ key }) => key)
    for (const place of isOneCase ? [{ item: { ...root, key: '', node: root }, shelf: undefined }] : items) {
      const found = readEntry(place.item.node, { file, reports, declaredName, expect: place.shelf?.expect })
      if (!found) continue
      this.cases.push(withForeign(found, { names }))
      this.places.push(place)
    }
    this.checks = checksIn(root, reports)
    this.problems = reports.all()
  }

  private readonly spelling = (field: Field): string | undefined => {
    this.keys ??= [
      ...new Set(
        this.places.flatMap(({ item }) =>
          childrenOf(item.node).flatMap(({ key, node }) => (node.kind === 'map' ? [] : [key])),
        ),
      ),
    ]
    return this.keys.find(
      (key) => fieldOf(key)?.field === field && !fieldOf(key)?.isDenial && !/category|script/.test(key),
    )
  }

  private reread(text: string | null | undefined): Structured | null {
    if (text === this.file.text) return this
    const document = text ? readStructured({ ...this.file, text }) : null
    return document instanceof Structured ? document : null
  }

  /** The same cases, with nothing in these spans shared through an alias. */
  private detached(spans: readonly Span[]): Structured {
    return this.reread(withoutAliases(this.file.text, this.root, spans)) ?? this
  }

  private detachedFor(edits: readonly (readonly [index: number, fields: CaseFields])[]): Structured {
    return this.detached(
      edits.flatMap(([index, fields]) => {
        const [place, found] = [this.places[index], this.cases[index]]
        if (!place || !found) return []
        const { node } = place.item
        return place.shelf?.expect ? [node] : editedSpans(node, found, fields)
      }),
    )
  }

  /** Only its list says whether it should trigger. */
  private isListed(index: number): boolean {
    const { item, shelf } = this.places[index] ?? {}
    return Boolean(shelf?.expect) && !childrenOf(item?.node).some(({ key }) => fieldOf(key)?.field === 'should_trigger')
  }

  /** `text` may differ from the file's only after this case. */
  private withCase(text: string, index: number, fields: CaseFields, isLabelled = false): string {
    const [item, found] = [this.places[index]?.item, this.cases[index]]
    if (!item || !found) return text
    const writing = { syntax: this.syntax, skillName: this.file.skillName, spelling: this.spelling, isLabelled }
    if (item.node.kind === 'map') return withFields(text, item.node, found, fields, writing)
    const { should_trigger: label, ...entry } = entryOf(fields, this.syntax)
    return spliced(text, item, JSON.stringify(Object.keys(entry).length > 1 ? entry : fields.prompt))
  }

  replace(index: number, fields: CaseFields): Changes | null {
    const { expect } = this.cases[index] ?? fields
    const isMoved = this.isListed(index) && expect !== fields.expect
    const own = this.detachedFor([[index, fields]])
    const text = own.withCase(own.file.text, index, isMoved ? { ...fields, expect } : fields)
    return isMoved ? (this.reread(text)?.relabel([index], fields.expect) ?? null) : { [this.file.path]: text }
  }

  relabel(indexes: readonly number[], expect: Expect): Changes | null {
    const edits = indexes.flatMap((index) => {
      const found = this.cases[index]
      return found ? [[index, relabelled(found, expect)] as const] : []
    })
    const own = this.detachedFor(edits)
    const taken: Taken[] = []
    const text = edits.reduceRight((rest, [index, fields]) => {
      const { item, shelf } = own.places[index] ?? {}
      if (!item || !shelf || !own.isListed(index)) return own.withCase(rest, index, fields, true)
      const span = shelf.list.isFlow ? null : linesOf(rest, shelf.list, item)
      taken.unshift({ node: item.node, from: shelf, lines: span && rest.slice(span.start, span.end) })
      return withoutChild(rest, shelf.list, item)
    }, own.file.text)
    return { [this.file.path]: withShelved(text, this.syntax, taken, expect) }
  }

  makeGolden(index: number, fields: CaseFields): Changes | null {
    const { path } = this.file
    const text = this.replace(index, fields)?.[path]
    const node = this.reread(text)?.places[index]?.item.node
    return text && node
      ? { [path]: withinNode(text, node, (own) => withValueAt(own, this.syntax, ['golden'], true)) }
      : null
  }

  remarks(index: number): string[] {
    const node = this.places[index]?.item.node
    const unknown = node ? new Keyed(node, new Reports('', false)).unknown : []
    return unknown.map(({ key, node: value }) => `${key}: ${toJson(value)}`)
  }

  remove(index: number): Changes {
    const own = this.detached(this.places.slice(index, index + 1).map(({ item }) => item))
    const { path, text } = own.file
    const { item, shelf } = own.places[index] ?? {}
    return { [path]: item && shelf ? withoutChild(text, shelf.list, item) : null }
  }

  move(from: number, to: number): Changes | null {
    // An alias cannot come before its anchor.
    const own = this.detached(this.places.slice(from, from + 1).map(({ item }) => item))
    const { path, text } = own.file
    const [moved, target] = [own.places[from], own.places[to]]
    const list = own.shelves.find((shelf) => shelf === moved?.shelf && shelf === target?.shelf)?.list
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
