import type { CaseProblem } from '../../domain/model/case'
import { EXPECTATION_KINDS } from '../../domain/model/expectation'
import { isLabelWord, isNegativeWord } from '../../domain/model/stated'
import { closest } from '../../domain/model/words'
import { counted } from '../../messages/amounts'
import { clausesIn, inWords, isForProgram, plainly, typeOf, wordsKeyOf, type Clause } from './assertions'
import { demandsUnder } from './demands'
import { isNameOf, type Foreign } from './format'
import { booleanOf, fieldOf, OWN_KEYS, plainKey, triggerPhraseOf, type Field } from './keys'
import { childrenOf, nodeAt, textAt, toJson, type Child, type Node } from './tree'
import type { Path } from './tree-edit'

/** A key of a case, and the keys that lead to it. */
export interface Found extends Child {
  readonly path: Path
  readonly rank: number
  /** Of a list whose typed assertions were taken out: where the items that are left stand, and then its length. */
  readonly places?: readonly number[]
}

/** Maps whose keys count as the case's own. */
const NESTS = ['expected', 'inputs', 'input', 'execution', 'vars']
const TURNS = /^(messages|turns|conversation|inputs?)$/
/** Within a map of expectations, any other name is another tool's word for something else. */
const OF_EXPECTATIONS: readonly Field[] = [...EXPECTATION_KINDS, 'should_trigger', 'expected_result']
/** Keys that may hold an expected result, or say whether the skill should trigger. */
const EXPECTS_ANYTHING = /^(expect(ed)?|预期(结果)?|期望(结果)?)$/
/** Keys that say what sort of case it is. `label: negative` is as likely the answer. */
const SORT =
  /^((case|test|eval|scenario|trigger)?(type|kind|class)|polarity|group|bucket|intent|routing|(用例|测试|场景)?类[型别])$/
/** After any key that is named for a prompt. */
const TURN_RANK = 99
/** As likely the answer to a prompt as a label. */
const EITHER_WAY = /^\s*(positive|negative|none|skip|ignore|silent|fire)\s*$/i
const TEXT_KEYS = ['text', 'description', 'path', 'prompt', 'content', 'name']

/** Where an item of a list that is itself a map has its text. */
export function textKeyOf({ key, means }: Child, item: Node): string | undefined {
  const isAssertion = /^(checklist|rubric)$/.test(means ?? fieldOf(key)?.field ?? '')
  return isAssertion ? wordsKeyOf(item) : TEXT_KEYS.find((each) => textAt(item, each))
}

/** What one file has wrong, or holds that is not used. */
export class Reports {
  private readonly problems: CaseProblem[] = []
  private readonly unjudged = new Map<string, number>()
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

  /** An assertion that another tool's program judges, and no expectation here can. */
  leftToTester({ node, line }: Child): void {
    this.unjudged.set(typeOf(node), this.unjudged.get(typeOf(node)) ?? line)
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
    const [firstUnjudged] = this.unjudged.values()
    const types = [...this.unjudged.keys()].slice(0, 20).map((type) => `\`${type}\``)
    const note = (line: number | undefined, text: string): CaseProblem[] =>
      line ? [{ file: this.file, line, message: text, isNote: true }] : []
    return [
      ...this.problems,
      ...note(
        firstUnjudged,
        `No expectation here means the same as some assertions (${types.join(', ')}), so they are items for you to tick.`,
      ),
      ...note(first?.line, message),
    ]
  }
}

/** One map's keys by the field that each means, with readers that report what they cannot use. */
export class Keyed {
  private readonly found = new Map<Field, Found[]>()
  readonly unknown: Child[] = []
  /** What its typed assertions ask, and its keys that are named as expectations. */
  readonly demands: Clause[] = []
  /** The assertions that were meant for a program, and are left to the tester. */
  readonly unjudged: Child[] = []
  /** The names of the keys that were passed over in reading: a field's second key, or an item's own. */
  private readonly passedOver = new Set<string>()
  private readonly nested = new Map<Child, string>()

  constructor(
    map: Node,
    private readonly reports: Reports,
  ) {
    this.gather(map, [])
  }

  private add(field: Field, found: Found): void {
    this.found.set(field, [...this.all(field), found])
  }

  private fieldIn(child: Child): Field | undefined {
    const { key, node, means } = child
    const field = fieldOf(key)?.field
    const text = (node.kind === 'leaf' && node.text) || ''
    if (means) return means
    if (EXPECTS_ANYTHING.test(plainKey(key)) && triggerPhraseOf(text) !== undefined && !EITHER_WAY.test(text))
      return 'should_trigger'
    if (this.reports.isOwnFormat) return field
    // Other tools' rubrics are lists of things to tick.
    return field === 'rubric' && node.kind !== 'map' && !text.startsWith('{')
      ? 'checklist'
      : (field ?? this.tagIn(child))
  }

  private gather(map: Node, above: readonly string[], isAmongExpectations = false): void {
    const isForeign = !this.reports.isOwnFormat
    for (const child of childrenOf(map)) {
      const { key, node, means } = child
      const found = { ...child, path: [...above, key], rank: means ? -1 : (fieldOf(key)?.rank ?? 0) }
      const named = this.fieldIn(child)
      const field = isAmongExpectations && !means && named && !OF_EXPECTATIONS.includes(named) ? undefined : named
      const holdsExpectations =
        isForeign && (EXPECTS_ANYTHING.test(key) || (field === 'checklist' && !typeOf(node) && !wordsKeyOf(node)))
      if (
        node.kind === 'map' &&
        !means &&
        above.length === 0 &&
        (NESTS.includes(key) || child.isNest || holdsExpectations)
      )
        this.gather(node, found.path, holdsExpectations)
      else if (isForeign && node.kind === 'list' && TURNS.test(key) && this.gatherTurns(found, map)) continue
      else if (field === 'checklist' && isForeign) this.add(field, this.withoutTyped(found))
      else if (field) this.add(field, found)
      else {
        const demands = isForeign && !/trig|触发/i.test(key) ? demandsUnder(child, isAmongExpectations) : null
        if (demands) this.demands.push(...demands)
        else this.unknown.push(child)
        if (!demands && above.length > 0) this.nested.set(child, found.path.join('.'))
      }
    }
  }

  /** A conversation's first message from the user is the prompt, and their others follow it. */
  private gatherTurns({ node: list, path, ...rest }: Found, map: Node): boolean {
    const turns = childrenOf(list).flatMap(({ node, line }, index): Found[] => {
      const key = ['content', 'text', 'user', 'prompt', 'message'].find((each) => textAt(node, each))
      const own = key ? nodeAt(node, key) : node
      const isUsers = /^(user|human|)$/.test(textAt(node, 'role'))
      return own?.kind === 'leaf' && isUsers
        ? [{ ...rest, node: own, line, rank: TURN_RANK, path: [...path, index, ...(key ? [key] : [])] }]
        : []
    })
    const hasPrompt = childrenOf(map).some(({ key }) => key !== rest.key && fieldOf(key)?.field === 'prompt')
    const isOfFiles = rest.key.startsWith('input') && !childrenOf(list).some(({ node }) => textAt(node, 'role'))
    if (hasPrompt || isOfFiles || turns.length === 0) return false
    for (const [index, turn] of turns.entries()) this.add(index === 0 ? 'prompt' : 'follow_ups', turn)
    if (turns.length < childrenOf(list).length)
      this.unknown.push({ ...rest, node: list, key: `${rest.key}[] of other roles` })
    // What a turn asks of its reply is for the tester, since only the last reply is judged.
    for (const { node } of childrenOf(list))
      for (const each of childrenOf(node)) {
        const isAsked = /^(checklist|expected_result)$/.test(fieldOf(each.key)?.field ?? '')
        if (isAsked)
          this.demands.push({
            kind: 'checklist',
            value: `Turn ${childrenOf(list).findIndex((turn) => turn.node === node) + 1}: ${plainly(each.node)}`,
          })
      }
    return true
  }

  /** Takes the assertions that mean an expectation out of a checklist. */
  private withoutTyped(found: Found): Found {
    const { key, node } = found
    const items = node.kind === 'list' ? node.children : [found]
    const meant = items.map((item) => clausesIn(item.node, key))
    this.demands.push(...meant.flatMap((each) => each ?? []))
    const left = items.filter((_, index) => !meant[index])
    this.unjudged.push(...left.filter((item) => isForProgram(item.node)))
    if (left.length === items.length) return found
    const places = [...left.map((item) => items.indexOf(item)), items.length]
    return {
      ...found,
      places,
      node: { ...node, kind: 'list', isFlow: node.kind === 'list' && node.isFlow, children: left },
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
    if (field === 'expected_result' && best?.node.kind === 'map' && !this.reports.isOwnFormat) return plainly(best.node)
    return best && this.textOf(best)
  }

  itemsOf(found: Child): string[] {
    const nodes = found.node.kind === 'list' ? found.node.children : [found]
    return nodes.flatMap(({ node, line }) => {
      if (node.kind !== 'map' || this.reports.isOwnFormat) return this.textOf({ ...found, node, line }) ?? []
      const used = textKeyOf(found, node)
      if (!used) return fieldOf(found.key)?.field === 'fixtures' ? toJson(node) : inWords(node)
      for (const { key } of node.children) if (key !== used) this.passedOver.add(`${found.key}[].${key}`)
      return textAt(node, used)
    })
  }

  list(field: Field): string[] {
    return this.all(field).flatMap((found) => this.itemsOf(found))
  }

  /** For a case that does not say whether it should trigger. Its `expected: negative` may have been meant to. */
  reportEitherWay(): void {
    for (const { key, node, line } of this.all('expected_result')) {
      if (node.kind !== 'leaf' || !EITHER_WAY.test(node.text ?? '') || !EXPECTS_ANYTHING.test(plainKey(key))) continue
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
