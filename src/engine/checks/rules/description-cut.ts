import { characterCount, clip, oneLine } from '../../../domain/model/words'
import { problem } from '../../../messages/phrase'
import { loadingsOf } from '../../agents/loading'
import { routingText } from '../../skills/wording'
import { hasTarget, named } from '../agents'
import { lineOfField, type Rule } from '../rule'
import { isCutReported } from './agent-loading'

const LONGEST_QUOTE = 120

/** An agent's cut removes the words that say when to use the skill. */
export const descriptionCut: Rule = {
  id: 'description-cut',
  check(skill) {
    const losing = loadingsOf(skill).filter((each) => each.lostWhen && !isCutReported(skill, each))
    const [first] = losing
    if (!first?.lostWhen || !routingText(skill)) return []
    return [
      {
        // Most descriptions are too long for some agent, and `max_warnings` must not block for one that is not meant.
        severity: hasTarget(skill, losing) ? 'warning' : 'note',
        line: lineOfField(skill, 'description'),
        ...problem('finding.description-cut', {
          ...named(losing),
          lost: clip(oneLine(first.lostWhen), LONGEST_QUOTE),
          room: Math.min(...losing.map(({ passages }) => characterCount(passages[0]?.kept ?? ''))),
        }),
      },
    ]
  },
}
