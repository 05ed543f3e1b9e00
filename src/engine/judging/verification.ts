import type { ItemRuling } from '../../domain/model/ruling'
import { clip, oneLine, withoutControls } from '../../domain/model/words'
import type { Item, Material } from './material'
import type { Claim } from './question'

/** Any text has a letter or two somewhere, so a shorter quotation must be a whole passage. */
const SHORTEST_QUOTE = 4
const KEPT_CHARACTERS = 300

const plain = (text: string): string => oneLine(withoutControls(text)).normalize('NFC')

/** Turns into "cannot tell" each answer that the attempt's evidence does not bear out. */
export function verified(
  claims: readonly Claim[],
  { passages, cut: cutForAll, isHindered }: Material,
  items: readonly Item[] = [],
): ItemRuling[] {
  const ofAgent = passages.filter(({ part }) => part !== 'user').map(({ text, turn }) => ({ text: plain(text), turn }))
  const lastTurn = Math.max(1, ...passages.map(({ turn = 1 }) => turn))
  return claims.map(({ answer, absent_from: searched, ...claim }, index): ItemRuling => {
    // An item on one turn needs proof from that turn, and only the last turn's files are kept.
    const turn = items[index]?.turn
    const texts = ofAgent.flatMap((each) => (!turn || each.turn === turn ? each.text : []))
    const cut = turn && turn < lastTurn ? [...cutForAll, 'files'] : cutForAll
    const quote = plain(claim.quote)
    const isFound =
      quote !== '' && texts.some((text) => (quote.length < SHORTEST_QUOTE ? text === quote : text.includes(quote)))
    const kept = { quote: isFound ? quote : '', reason: plain(claim.reason) }
    if (answer === 'cannot_tell') return { ...kept, answer: 'cannot-tell', doubt: null }
    if (!isFound) return { ...kept, answer: 'cannot-tell', doubt: 'unverified' }
    if (searched.some((part) => cut.includes(part))) return { ...kept, answer: 'cannot-tell', doubt: 'cut' }
    if (isHindered && (answer === 'not_met' || searched.length > 0))
      return { ...kept, answer: 'cannot-tell', doubt: 'hindered' }
    return { ...kept, answer: answer === 'met' ? 'met' : 'not-met', doubt: null }
  })
}

/** Call it after masking, so that no secret is cut in half first. */
export function shortened(item: ItemRuling): ItemRuling {
  return { ...item, quote: clip(item.quote, KEPT_CHARACTERS), reason: clip(item.reason, KEPT_CHARACTERS) }
}
