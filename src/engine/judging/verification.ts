import type { ItemRuling } from '../../domain/model/ruling'
import { clip, oneLine, withoutControls } from '../../domain/model/words'
import type { Material } from './material'
import type { Claim } from './question'

/** Any text has a letter or two somewhere, so a shorter quotation must be a whole passage. */
const SHORTEST_QUOTE = 4
const KEPT_CHARACTERS = 300

const plain = (text: string): string => oneLine(withoutControls(text)).normalize('NFC')

/** Turns into "cannot tell" each answer that the attempt's evidence does not bear out. */
export function verified(claims: readonly Claim[], { passages, cut, isHindered }: Material): ItemRuling[] {
  const texts = passages.filter(({ part }) => part !== 'user').map(({ text }) => plain(text))
  return claims.map(({ answer, absent_from: searched, ...claim }): ItemRuling => {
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
