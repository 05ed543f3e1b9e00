import type { CaseFields } from '../../../../domain/judge/case-fields'
import type { Expect } from '../../../../domain/model/case'
import { withoutAliases } from '../../aliases'
import { editedSpans, withFields } from '../../entry-edit'
import { relabelled, type CaseDocument, type CaseFile, type Changes, type ReadCase } from '../../format'
import { Keyed } from '../../keyed'
import { entryOf, fieldOf, type Field } from '../../keys'
import { Reports } from '../../reports'
import { childrenOf, syntaxOf, toJson, type Child, type Node, type Span, type Syntax } from '../../tree'
import { linesOf, reordered, spanOf, spliced, withinNode, withoutChild, withValueAt } from '../../tree-edit'
import { withShelved, type Shelf, type Taken } from './shelves'

/** A case, and where it is written. A file that is one case has no shelf. */
export interface Placed {
  readonly found: ReadCase
  readonly item: Child
  readonly shelf: Shelf | undefined
}

interface Reading extends Pick<CaseDocument, 'problems' | 'checks'> {
  readonly file: CaseFile
  readonly root: Node
  readonly placed: readonly Placed[]
  readonly reread: (text: string) => CaseDocument | null
}

/** A JSON or YAML file of cases, and the ways to edit it. */
export class Structured implements CaseDocument {
  readonly cases: ReadCase[]
  readonly problems: CaseDocument['problems']
  readonly checks: CaseDocument['checks']
  private readonly file: CaseFile
  private readonly places: readonly Placed[]
  private readonly syntax: Syntax
  /** Those that its cases use. */
  private keys: string[] | undefined

  constructor(private readonly reading: Reading) {
    this.file = reading.file
    this.places = reading.placed
    this.cases = reading.placed.map(({ found }) => found)
    this.problems = reading.problems
    this.checks = reading.checks
    this.syntax = syntaxOf(reading.file.path)
  }

  private readonly spelling = (field: Field): string | undefined => {
    this.keys ??= [
      ...new Set(
        this.places.flatMap(({ item }) =>
          childrenOf(item.node).flatMap(({ key, node, means }) => (node.kind === 'map' || means ? [] : [key])),
        ),
      ),
    ]
    return this.keys.find(
      (key) =>
        fieldOf(key)?.field === field &&
        !fieldOf(key)?.isDenial &&
        !/category|script|^(assert|graders|checks|fixture)$/.test(key),
    )
  }

  private reread(text: string | null | undefined): Structured | null {
    if (text === this.file.text) return this
    const document = text ? this.reading.reread(text) : null
    return document instanceof Structured ? document : null
  }

  /** The same cases, with nothing in these spans shared through an alias. */
  private detached(spans: readonly Span[]): Structured {
    return this.reread(withoutAliases(this.file.text, this.reading.root, spans)) ?? this
  }

  private detachedFor(edits: readonly (readonly [index: number, fields: CaseFields])[]): Structured {
    return this.detached(
      edits.flatMap(([index, fields]) => {
        const [place, found] = [this.places[index], this.cases[index]]
        if (!place || !found) return []
        const { node } = place.item
        return place.shelf?.expect || node.kind === 'leaf' ? [node] : editedSpans(node, found, fields)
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
    const { should_trigger: label, ...rest } = entryOf(fields, this.syntax)
    const isUnsaid = !this.places[index]?.shelf?.expect && (isLabelled || fields.expect !== found.expect)
    const entry = isUnsaid ? { ...rest, should_trigger: label } : rest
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
    const list = moved?.shelf === target?.shelf && moved?.shelf?.list
    if (!list || !moved || !target) return null
    const at = ({ item }: Placed): number => list.children.findIndex(({ start }) => start === item.start)
    const spans = list.children.map((item) => spanOf(text, list, item))
    return { [path]: reordered(text, spans, at(moved), at(target)) }
  }
}
