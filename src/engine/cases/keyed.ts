import type { CaseProblem } from '../../domain/model/case'
import { isLabelWord, isNegativeWord } from '../../domain/model/stated'
import { closest } from '../../domain/model/words'
import { counted } from '../../messages/amounts'
import { isNameOf, type Foreign } from './format'
import { booleanOf, fieldOf, OWN_KEYS, plainKey, triggerPhraseOf, type Field } from './keys'
import { childrenOf, textAt, toJson, type Child, type Node } from './tree'

/** A key of a case, and the keys that lead to it. */
export interface Found extends Child {
  readonly path: readonly string[]
  readonly rank: number
}

/** Maps whose keys count as the case's own. */
const NESTS = ['expected', 'inputs', 'input', 'execution']
/** Keys that may hold an expected result, or say whether the skill should trigger. */
const EXPECTS_ANYTHING = /^(expect(ed)?|预期(结果)?|期望(结果)?)$/
/** Keys that say what sort of case it is. `label: negative` is as likely the answer. */
const SORT =
  /^((case|test|eval|scenario|trigger)?(type|kind|class)|polarity|group|bucket|intent|routing|(用例|测试|场景)?类[型别])$/
const SENTIMENT = /^\s*(positive|negative)\s*$/i
/** Where an item of a list that is itself a map has its text. */
export const TEXT_KEYS = ['text', 'description', 'path', 'prompt', 'content', 'name']

/** What one file has wrong, or holds that is not used. */
export class Reports {
  private readonly problems: CaseProblem[] = []
  private readonly unused = new Map<string, { line: number; count: number }>()

  /** In Skillwalk's own format an unknown key is a slip. In another tool's it is that tool's business. */
  constructor(
    private readonly file: string,
    readonly isOwnFormat: boolean,
  ) {}

  fault(line: number, message: string): undefined {
    this.problems.push({ file: this.file, line, message })
  }

  note(line: number, message: string): undefined {
    this.problems.push({ file: this.file, line, message, isNote: true })
  }

  /** Once a file. */
  assumedNegative(line: number): void {
    const message =
      'A case marked as negative was read as one that should not trigger. If it tests bad input, give it `should_trigger: true`.'
    if (!this.problems.some((each) => each.message === message)) this.note(line, message)
  }

  notUsed({ key, line }: Pick<Child, 'key' | 'line'>): void {
    const earlier = this.unused.get(key)
    this.unused.set(key, { line: earlier?.line ?? line, count: (earlier?.count ?? 0) + 1 })
  }

  unknown(child: Pick<Child, 'key' | 'line'>, known = OWN_KEYS): void {
    const { key, line } = child
    const isLostExpectation = key === '<<' || /trig|触发/i.test(key)
    if (!this.isOwnFormat && !isLostExpectation) return this.notUsed(child)
    const meant = closest(key, known)
    this.fault(
      line,
      `Unknown key \`${key}\` was ignored. ${meant ? `Did you mean \`${meant}\`?` : `The keys here are ${known.join(', ')}.`}`,
    )
  }

  all(): CaseProblem[] {
    const [first] = this.unused.values()
    const keys = [...this.unused]
      .slice(0, 20)
      .map(([key, { count }]) => `\`${key}\`${count > 1 ? ` (${counted(count, 'case')})` : ''}`)
    const message = `Skillwalk does not send or judge ${keys.join(', ')}.`
    return [...this.problems, ...(first ? [{ file: this.file, line: first.line, message, isNote: true } as const] : [])]
  }
}

/** One map's keys by the field that each means, with readers that report what they cannot use. */
export class Keyed {
  private readonly found = new Map<Field, Found[]>()
  readonly unknown: Child[] = []
  /** The names of the keys that were passed over in reading: a field's second key, or an item's own. */
  private readonly passedOver = new Set<string>()
  private readonly nested = new Map<Child, string>()

  constructor(
    map: Node,
    private readonly reports: Reports,
  ) {
    this.gather(map, [])
  }

  private gather(map: Node, above: readonly string[]): void {
    for (const child of childrenOf(map)) {
      const { key, node, start, end, line } = child
      const path = [...above, key]
      const known = fieldOf(key)
      const isPhrase =
        node.kind === 'leaf' &&
        EXPECTS_ANYTHING.test(plainKey(key)) &&
        triggerPhraseOf(node.text ?? '') !== undefined &&
        !SENTIMENT.test(node.text ?? '')
      // Other tools' rubrics are lists of things to tick.
      const isChecklist =
        known?.field === 'rubric' &&
        !this.reports.isOwnFormat &&
        node.kind !== 'map' &&
        !(node.kind === 'leaf' && node.text?.startsWith('{'))
      const field = isPhrase ? 'should_trigger' : isChecklist ? 'checklist' : (known?.field ?? this.tagIn(child))
      if (node.kind === 'map' && above.length === 0 && NESTS.includes(key)) this.gather(node, path)
      else if (field)
        this.found.set(field, [...this.all(field), { key, node, start, end, line, path, rank: known?.rank ?? 0 }])
      else {
        this.unknown.push(child)
        if (above.length > 0) this.nested.set(child, path.join('.'))
      }
    }
  }

  /** `type: negative` and `label: no-trigger` count as tags do. */
  private tagIn({ key, node }: Child): Field | undefined {
    const word = (node.kind === 'leaf' && node.text?.trim()) || ''
    if (this.reports.isOwnFormat || !isLabelWord(word)) return undefined
    return SORT.test(plainKey(key)) || (triggerPhraseOf(word) === false && !isNegativeWord(word)) ? 'tags' : undefined
  }

  /** Once its fields have been read. */
  get foreign(): Foreign {
    return {
      keys: this.unknown.filter((child) => !this.nested.has(child)),
      names: [...this.nested.values(), ...this.passedOver],
    }
  }

  get fields(): Field[] {
    return [...this.found.keys()]
  }

  /** In the order of the file. */
  all(field: Field): readonly Found[] {
    return this.found.get(field) ?? []
  }

  /** The one that counts, of a field that has one value. */
  best(field: Field): Found | undefined {
    return this.all(field).reduce(
      (best: Found | undefined, each) => (best && best.rank <= each.rank ? best : each),
      undefined,
    )
  }

  textOf({ key, node, line }: Child): string | undefined {
    if (node.kind !== 'leaf') return this.reports.fault(line, `\`${key}\` must be text. Put the value in quotes.`)
    if (node.comment !== undefined) {
      this.reports.fault(
        line,
        `YAML reads “#${node.comment}” as a comment, not as part of \`${key}\`. Put the value in quotes.`,
      )
    }
    if (node.mayBeSeveral) {
      const remedy = 'Divide items with an ASCII comma, or put this one in straight quotes.'
      this.reports.fault(line, `YAML reads “${node.text}” as one item of \`${key}\`. ${remedy}`)
    }
    const text = node.text?.trim()
    if (!text && this.reports.isOwnFormat)
      this.reports.fault(line, `\`${key}\` is empty. Give it a value, or delete it.`)
    return text || undefined
  }

  text(field: Field): string | undefined {
    const best = this.best(field)
    for (const other of this.all(field).filter((each) => each !== best)) {
      this.reports.notUsed(other)
      this.passedOver.add(other.key)
    }
    if (field === 'expected_result' && best?.node.kind === 'list') return this.itemsOf(best).join('; ')
    return best && this.textOf(best)
  }

  itemsOf(found: Child): string[] {
    const nodes = found.node.kind === 'list' ? found.node.children : [found]
    return nodes.flatMap(({ node, line }) => {
      if (node.kind !== 'map' || this.reports.isOwnFormat) return this.textOf({ ...found, node, line }) ?? []
      const used = TEXT_KEYS.find((key) => textAt(node, key))
      if (!used) return toJson(node)
      for (const { key } of node.children) if (key !== used) this.passedOver.add(`${found.key}[].${key}`)
      return textAt(node, used)
    })
  }

  list(field: Field): string[] {
    return this.all(field).flatMap((found) => this.itemsOf(found))
  }

  /** For a case that does not say whether it should trigger. Its `expected: negative` may have been meant to. */
  reportSentiment(): void {
    for (const { key, node, line } of this.all('expected_result')) {
      if (node.kind !== 'leaf' || !SENTIMENT.test(node.text ?? '') || !EXPECTS_ANYTHING.test(plainKey(key))) continue
      const remedy = 'Add `should_trigger`, or name the key `expected_result`.'
      this.reports.fault(line, `\`${key}: ${node.text}\` was read as the answer, not as whether to trigger. ${remedy}`)
    }
  }

  private answerOf(found: Found, words: string): (boolean | null)[] {
    const text = this.textOf(found)
    const answer = text === undefined ? undefined : booleanOf(text)
    if (text !== undefined && answer === undefined)
      this.reports.fault(found.line, `\`${found.key}\` must be ${words}, not “${text}”. It was ignored.`)
    return answer === undefined ? [] : [answer]
  }

  answers(field: Field): (boolean | null)[] {
    return this.all(field).flatMap((found) => this.answerOf(found, 'true or false'))
  }

  /** What each key says of whether the skill should trigger. A word such as `boundary` gives null. */
  labels(skillName: string | null): (boolean | null)[] {
    return this.all('should_trigger').flatMap((found) => {
      const { isDenial = false } = fieldOf(found.key) ?? {}
      const { node } = found
      // Some give the names of the skills that should, or should not.
      if (node.kind === 'list' || (node.kind === 'leaf' && isNameOf(skillName, node.text ?? ''))) {
        if (this.itemsOf(found).some((name) => isNameOf(skillName, name))) return [!isDenial]
        if (!isDenial) return [false]
        this.reports.notUsed(found)
        return []
      }
      const answers = this.answerOf(found, 'true or false, or boundary')
      return answers.map((answer) => (answer === null ? null : answer !== isDenial))
    })
  }
}
