import { lastOfAgent } from '../../domain/model/evidence'
import { addEvents, attemptsOwnedBy, endAttempt, loadEvidence } from '../store/attempts'
import { write, type Db } from '../store/database'
import { deadOwners, forgetOwner } from '../store/owners'
import { ABANDONED } from './failures'

/** Closes the attempts that a dead engine left open, and frees its samplings. */
export function closeAbandonedAttempts(db: Db): void {
  for (const owner of deadOwners(db)) {
    write(db, () => {
      for (const id of attemptsOwnedBy(db, owner)) {
        const last = lastOfAgent(loadEvidence(db, id))
        if (last?.type !== 'turn-ended')
          addEvents(db, id, [{ type: 'turn-ended', failure: ABANDONED, turn: last?.turn ?? 1, at: last?.at ?? 0 }])
        endAttempt(db, id)
      }
      forgetOwner(db, owner)
    })
  }
}
