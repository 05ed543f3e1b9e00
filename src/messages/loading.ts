import type { Loading, Passage } from '../domain/model/loading'
import { clip, withoutControls } from '../domain/model/words'
import { say } from './say'

export const loadingLabel = ({ result, cutAt }: Loading): string => say(`loading.result.${result}`, { cutAt })

const MOST_KEPT = 260
const MOST_LOST = 90

/** Each cut passage, shortened at its far ends so that the cut stays in sight. */
export function cutsOf({ passages }: Loading): Passage[] {
  const spaced = (text: string): string => withoutControls(text).replace(/\s+/g, ' ')
  return passages.flatMap(({ field, kept, lost }) => {
    if (!lost) return []
    const left = [...spaced(kept)]
    const end = left.length > MOST_KEPT ? `…${left.slice(-MOST_KEPT).join('')}` : left.join('')
    return [{ field, kept: end, lost: clip(spaced(lost), MOST_LOST) }]
  })
}
