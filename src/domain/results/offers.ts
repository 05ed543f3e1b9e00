import type { Evidence } from '../model/evidence'
import { inForce, isSameGrant, type Grant, type Remembered } from '../model/grant'

/** The call that follows an answer shows what the answer was. */
function wasAllowed(later: Evidence): boolean {
  const answer = later.findIndex(({ type }) => type === 'permission-answered')
  const next = later.slice(answer + 1).find(({ type }) => type === 'tool-result' || type === 'turn-ended')
  return answer >= 0 && next?.type === 'tool-result' && next.status !== 'denied'
}

/** What the tester allowed in an attempt, and could have remembered. */
export function offersIn(evidence: Evidence, remembered: readonly Remembered[] | undefined): Grant[] {
  const known: Grant[] = inForce(remembered)
  return evidence.flatMap((event, index) => {
    const grant = event.type === 'permission-asked' && event.grant
    if (!grant || known.some((each) => isSameGrant(each, grant))) return []
    if (!wasAllowed(evidence.slice(index + 1).filter(({ turn }) => turn === event.turn))) return []
    known.push(grant)
    return [grant]
  })
}
