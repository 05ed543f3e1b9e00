import { EXPECTATION_KINDS } from '../../domain/model/expectation'
import { isLabelWord, isNegativeWord } from '../../domain/model/stated'
import { phrase } from '../../messages/phrase'
import { clausesIn, inWords, isForProgram, plainly, typeOf, wordsKeyOf, type Clause } from './assertions'
import { demandsUnder } from './demands'
import { dialogueFieldOf, isUsers, requestKeyOf, unpacked } from './dialogue-keys'
import { isNameOf, type Foreign } from './format'
import { booleanOf, fieldOf, plainKey, triggerPhraseOf, type Field } from './keys'
import { Reports } from './reports'
import { childrenOf, nodeAt, textAt, toJson, type Child, type Node } from './tree'
import type { Path } from './tree-edit'
import { isWorkspace } from './workspace'

/** A key of a case, and the keys that lead to it. */
export interface Found extends Child {
  readonly path: Path
  readonly rank: number
  /** For a list whose typed assertions were taken out: the original index of each remaining item, then the original length. */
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
/** The first turn decides whether the skill triggers, so these may stand in it. */
export const OF_FIRST_TURN: readonly Field[] = ['should_trigger', 'skill_triggered']
/** After any key that is named for a prompt. */
const TURN_RANK = 99
/** These words could be the expected answer or a label. */
const EITHER_WAY = /^\s*(positive|negative|none|skip|ignore|silent|fire)\s*$/i
const SKILL_NAME = /^[a-z\d]+([-:][a-z\d]+)+$/
/** Another tool's `mocks` may be a list, a switch or a file, and is then not prepared. */
const FOLDER_PATH = /^\S+\/[^\s./]+\/?$/
const TEXT_KEYS = ['text', 'description', 'path', 'prompt', 'content', 'name']

/** Where an item of a list that is itself a map has its text. */
export function textKeyOf({ key, means }: Child, item: Node): string | undefined {
  const isAssertion = /^(checklist|rubric)$/.test(means ?? fieldOf(key)?.field ?? '')
  return isAssertion ? wordsKeyOf(item) : TEXT_KEYS.find((each) => textAt(item, each))
}

/** One map's keys by the field that each means, with readers that report what they cannot use. */
export class Keyed {
  private readonly found = new Map<Field, Found[]>()
  readonly unknown: Child[] = []
  /** What its typed assertions ask, and its keys that are named as expectations. */
  readonly demands: Clause[] = []
  /** The assertions that were meant for a program, and are left to the tester. */
  readonly unjudged: Child[] = []
  /** The items of its list of messages, each with the number of the turn that it belongs to. */
  readonly turns: { readonly node: Node; readonly turn: number }[] = []
  hasBadTurns = false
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
    const field = fieldOf(key)?.field ?? dialogueFieldOf(child, this.reports.isOwnFormat)
    const text = (node.kind === 'leaf' && node.text) || ''
    if (means) return means
    if (EXPECTS_ANYTHING.test(plainKey(key)) && triggerPhraseOf(text) !== undefined && !EITHER_WAY.test(text))
      return 'should_trigger'
    if (this.reports.isOwnFormat) return field
    if (field === 'workspace') return isWorkspace(child) ? field : undefined
    if (field === 'mocks') return FOLDER_PATH.test(text) ? field : undefined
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
      else if (
        (key === 'turns' || (isForeign && node.kind === 'list' && TURNS.test(key))) &&
        this.gatherTurns(found, map)
      )
        continue
      else if (key === 'turns' && !isForeign) this.refuseTurns(child)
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

  private refuseTurns({ line }: Child): void {
    this.hasBadTurns = true
    this.reports.fault(line, phrase('case-file.bad-turns'))
  }

  /** A conversation's first message from the user is the prompt, and their others follow it. */
  private gatherTurns(found: Found, map: Node): boolean {
    const { key: name, path } = found
    const list = unpacked(found.node)
    const items = list.kind === 'list' ? list.children : []
    const messages = items.flatMap(({ node, line }, index): Found[] => {
      const key = requestKeyOf(node)
      const own = (key && nodeAt(node, key)) || node
      return isUsers(node)
        ? [{ ...found, node: own, line, rank: TURN_RANK, path: [...path, index, ...(key ? [key] : [])] }]
        : []
    })
    const prompt = childrenOf(map).find(({ key }) => key !== name && fieldOf(key)?.field === 'prompt')
    const isOwnShape = name === 'turns' && items.every(({ node }) => textAt(node, 'request'))
    const isOfFiles = name.startsWith('input') && !items.some(({ node }) => textAt(node, 'role'))
    // Beside a prompt, another tool's messages may be what came before it.
    if (prompt && isOwnShape && list.kind === 'list' && items.length === 0) return true
    if ((prompt && !isOwnShape) || isOfFiles || messages.length === 0) return false
    if (this.reports.isOwnFormat && messages.length < items.length) return false
    const follows = prompt !== undefined && textAt(map, prompt.key) !== textAt(items[0]?.node, 'request')
    this.add('turns', found)
    for (const [index, message] of messages.entries())
      if (index > 0 || follows) this.add('follow_ups', message)
      else if (!prompt) this.add('prompt', message)
    if (messages.length < items.length) this.unknown.push({ ...found, key: `${name}[role!=user]` })
    let turn = Number(follows)
    for (const [index, { node }] of items.entries()) {
      turn += Number(isUsers(node))
      if (turn > 0) this.turns.push({ node, turn })
      const first =
        turn === 1 && node.kind === 'map' ? new Keyed(node, new Reports('', this.reports.isOwnFormat)) : null
      for (const field of OF_FIRST_TURN)
        for (const each of first?.all(field) ?? []) this.add(field, { ...each, path: [...path, index, ...each.path] })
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
    if (node.kind !== 'leaf') return this.reports.fault(line, phrase('case-file.not-text', { key }))
    if (node.comment !== undefined) {
      this.reports.fault(line, phrase('case-file.read-as-comment', { comment: node.comment, key }))
    }
    if (node.mayBeSeveral) {
      this.reports.fault(line, phrase('case-file.read-as-one-item', { text: node.text, key }))
    }
    const text = node.text?.trim()
    if (!text && this.reports.isOwnFormat) this.reports.fault(line, phrase('case-file.empty-value', { key }))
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

  /** The paths of the files whose content is written in the case itself. There is no such file to look for. */
  inlineFiles(): string[] {
    const items = this.reports.isOwnFormat ? [] : this.all('fixtures').flatMap(({ node }) => childrenOf(node))
    return items.flatMap(({ node }) => (nodeAt(node, 'content') && textAt(node, 'path')) || [])
  }

  /** For a case that does not say whether it should trigger. Its `expected: negative` may have been meant to. */
  reportEitherWay(): void {
    for (const { key, node, line } of this.all('expected_result')) {
      if (node.kind !== 'leaf' || !EITHER_WAY.test(node.text ?? '') || !EXPECTS_ANYTHING.test(plainKey(key))) continue
      this.reports.fault(line, phrase('case-file.read-as-answer', { key, text: node.text }))
    }
  }

  private answerOf(found: Found, isLabel: boolean): (boolean | null)[] {
    const text = this.textOf(found)
    const answer = text === undefined ? undefined : booleanOf(text)
    if (text !== undefined && answer === undefined)
      this.reports.fault(found.line, phrase('case-file.not-true-or-false', { key: found.key, text, isLabel }))
    return answer === undefined ? [] : [answer]
  }

  answers(field: Field): (boolean | null)[] {
    return this.all(field).flatMap((found) => this.answerOf(found, false))
  }

  /** What each key says of whether the skill should trigger. A word such as `boundary` gives null. */
  labels(skillName: string | null): (boolean | null)[] {
    return this.all('should_trigger').flatMap((found) => {
      const { isDenial = false } = fieldOf(found.key) ?? {}
      const { node } = found
      // Some give the names of the skills that should, or should not.
      const text = (node.kind === 'leaf' && node.text) || ''
      const namesOther = isDenial && SKILL_NAME.test(text) && booleanOf(text) === undefined
      if (node.kind === 'list' || namesOther || (node.kind === 'leaf' && isNameOf(skillName, text))) {
        if (this.itemsOf(found).some((name) => isNameOf(skillName, name))) return [!isDenial]
        if (!isDenial) return [false]
        this.reports.notUsed(found)
        return []
      }
      const answers = this.answerOf(found, true)
      return answers.map((answer) => (answer === null ? null : answer !== isDenial))
    })
  }
}
