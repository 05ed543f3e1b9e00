// Reads what each turn of a case expects, its answers and its simulated user.
import { maxTurnsFault, type CaseFields } from '../../domain/judge/case-fields'
import type { CaseAnswer, SimulatedUser } from '../../domain/model/case'
import { DEFAULT_MAX_TURNS } from '../../domain/model/dialogue'
import { EXPECTATION_KINDS, type Expectation } from '../../domain/model/expectation'
import { phrase } from '../../messages/phrase'
import { withDemands } from './demands'
import { BRIEF_KEYS, requestKeyOf, unpacked } from './dialogue-keys'
import { Keyed, OF_FIRST_TURN } from './keyed'
import type { Field } from './keys'
import type { Reports } from './reports'
import { childrenOf, textAt, type Child, type Node } from './tree'

type ReadExpectations = (keyed: Keyed, reports: Reports) => Expectation[]

const OF_TURN: readonly Field[] = [...EXPECTATION_KINDS.filter((kind) => kind !== 'skill_triggered'), 'expected_result']
const NOT_ASKED = ['role', 'after_turn', 'on_failure']

function expectedOf(node: Node, turn: number, reports: Reports, read: ReadExpectations): Expectation[] {
  if (node.kind !== 'map') return []
  const request = requestKeyOf(node)
  const children = node.children.filter(({ key }) => key !== request && !NOT_ASKED.includes(key))
  const keyed = new Keyed({ ...node, children }, reports)
  for (const child of keyed.unknown) reports.unknown(child, ['request', 'expected', ...OF_TURN])
  for (const child of keyed.unjudged) reports.leftToTester(child)
  const isTaken = (field: Field): boolean => OF_TURN.includes(field) || (turn === 1 && OF_FIRST_TURN.includes(field))
  for (const found of keyed.fields.flatMap((field) => (isTaken(field) ? [] : keyed.all(field)))) {
    if (reports.isOwnFormat) reports.fault(found.line, phrase('case-file.turn-key', { key: found.key }))
    else reports.notUsed(found)
  }
  const result = keyed.text('expected_result')
  const own = [...read(keyed, reports), ...(result ? [{ kind: 'checklist', value: result } as const] : [])]
  const demands = keyed.demands.flatMap((each) => ('kind' in each ? [each] : []))
  return withDemands(own, demands).map((each) => ({ ...each, turn }))
}

/** waza says apart from the messages what it expects after each. */
function checkpointsIn(keyed: Keyed, turns: number, reports: Reports): { node: Node; turn: number }[] {
  const lists = keyed.all('turns').filter(({ key }) => key === 'checkpoints')
  return lists.flatMap(({ key, node: list }) =>
    childrenOf(list).flatMap(({ node, line }) => {
      const turn = Number(textAt(node, 'after_turn'))
      if (Number.isInteger(turn) && turn >= 1 && turn <= turns) return { node, turn }
      reports.notUsed({ key: `${key}[after_turn=${textAt(node, 'after_turn')}]`, line })
      return []
    }),
  )
}

function answersIn(found: Child, keyed: Keyed, reports: Reports): CaseAnswer[] | undefined {
  const all = unpacked(found.node)
  // Several options of one question are one answer.
  const textOf = (child: Child | undefined): string =>
    child && child.node.kind !== 'map' ? keyed.itemsOf({ ...child, key: found.key }).join(', ') : ''
  const answers = childrenOf(all).map((item): CaseAnswer => {
    if (all.kind === 'map' || item.node.kind === 'leaf') return { question: item.key.trim(), answer: textOf(item) }
    const [only, second] = childrenOf(item.node)
    if (only && !second && !/^(question|answer)$/.test(only.key))
      return { question: only.key.trim(), answer: textOf(only) }
    const isKnown = childrenOf(item.node).every(({ key }) => /^(question|answer)$/.test(key))
    const answer = childrenOf(item.node).find(({ key }) => key === 'answer')
    return { question: textAt(item.node, 'question'), answer: isKnown ? textOf(answer) : '' }
  })
  if (all.kind !== 'leaf' && answers.every(({ answer }) => answer)) return answers
  return reports.fault(found.line, phrase('case-file.bad-answers'))
}

function userIn(found: Child, keyed: Keyed, turns: number, reports: Reports): SimulatedUser | undefined {
  const node = unpacked(found.node)
  const written = node.kind === 'map' ? node.children.find(({ key }) => BRIEF_KEYS.includes(key)) : undefined
  const brief = written && keyed.textOf(written)
  const limit = childrenOf(node).find(({ key }) => /^(max_turns|maxTurns|max_followups)$/.test(key))
  if (node.kind === 'map')
    for (const child of node.children)
      if (child !== written && child !== limit) reports.unknown(child, ['brief', 'max_turns'])
  if (!brief) return reports.fault(found.line, phrase('case-file.bad-user'))
  const maxTurns = limit
    ? Number(textAt(node, limit.key)) + (limit.key === 'max_followups' ? 1 : 0)
    : Math.max(DEFAULT_MAX_TURNS, turns + 1)
  const fault = maxTurnsFault(maxTurns, turns)
  return fault ? reports.fault(found.line, phrase('case-file.bad-max-turns', fault)) : { brief, maxTurns }
}

/** Undefined if the conversation would not go as its author meant. That is reported, and the case is left out. */
export function dialogueIn(
  keyed: Keyed,
  turns: number,
  reports: Reports,
  read: ReadExpectations,
): (Pick<CaseFields, 'answers' | 'user'> & { readonly expectations: Expectation[] }) | undefined {
  const [answered, played] = [keyed.best('answers'), keyed.best('user')]
  const answers = answered ? answersIn(answered, keyed, reports) : []
  const user = played ? userIn(played, keyed, turns, reports) : null
  const expectations = [...keyed.turns, ...checkpointsIn(keyed, turns, reports)].flatMap(({ node, turn }) =>
    expectedOf(node, turn, reports, read),
  )
  const listed = keyed.all('turns').find(({ key }) => key !== 'checkpoints')
  if (listed && keyed.all('follow_ups').some(({ key }) => key !== listed.key))
    return reports.fault(listed.line, phrase('case-file.turns-and-follow-ups'))
  return answers && user !== undefined && !keyed.hasBadTurns ? { answers, user, expectations } : undefined
}
