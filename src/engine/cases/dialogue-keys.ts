// Where a case has its turns, answers and simulated user. Other tools use these names for other things, so their shape counts too.
import { childrenOf, nodeAt, parse, textAt, type Child, type Node } from './tree'

export const DIALOGUE_KEYS = ['turns', 'answers', 'user'] as const

/** Skillwalk's, skill-up's and waza's. */
export const BRIEF_KEYS = ['brief', 'scenario', 'instructions']
const REQUEST_KEYS = ['request', 'content', 'text', 'user', 'prompt', 'message', 'query', 'input', 'user_input']

/** A table's cell holds a list or a map as JSON. */
export function unpacked(node: Node): Node {
  const inner = node.kind === 'leaf' && /^\s*[[{]/.test(node.text ?? '') && parse(node.text ?? '', 'json')
  return inner && 'kind' in inner ? inner : node
}

/** The key under which a turn has what the user says. */
export function requestKeyOf(turn: Node): string | undefined {
  return REQUEST_KEYS.find((key) => textAt(turn, key))
}

export function isUsers(turn: Node): boolean {
  const hasText = turn.kind === 'leaf' ? Boolean(turn.text?.trim()) : requestKeyOf(turn) !== undefined
  return hasText && /^(user|human|)$/.test(textAt(turn, 'role'))
}

function areAnswers(node: Node): boolean {
  const isPair = (item: Node): boolean =>
    childrenOf(item)
      .map(({ key }) => key)
      .sort()
      .join() === 'answer,question'
  const items = childrenOf(node)
  return items.length > 0 && items.every((item) => (node.kind === 'map' ? /[?？]$/.test(item.key) : isPair(item.node)))
}

export function dialogueFieldOf({ key, node }: Child, isOwnFormat: boolean): 'turns' | 'answers' | 'user' | undefined {
  if (key === 'answers') return isOwnFormat || areAnswers(unpacked(node)) ? key : undefined
  if (key === 'user') return isOwnFormat || textAt(unpacked(node), 'brief') ? key : undefined
  if (/^(user_simulator|simulated_user|responder)$/.test(key))
    return BRIEF_KEYS.some((each) => textAt(node, each)) ? 'user' : undefined
  return key === 'checkpoints' && childrenOf(node).some((item) => nodeAt(item.node, 'after_turn')) ? 'turns' : undefined
}
