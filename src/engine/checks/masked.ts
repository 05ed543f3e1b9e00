import { withEachText, type Wording } from '../../domain/model/phrase'
import { maskSecrets } from '../secrets/shapes'

/** Masks secrets in the text that a message quotes from the skill, at any depth, so that no language shows them. */
export function masked(wording: Wording): Wording {
  return withEachText(wording, maskSecrets)
}
