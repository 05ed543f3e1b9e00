import { endAttempt, addEvents, loadEvidence, openAttempts } from '../store/attempts'
import { write, type Db } from '../store/database'
import { ABANDONED } from './failures'
import { isRunning } from './processes'

/** Closes the attempts that a dead engine left open. Call it before this process starts any of its own. */
export function closeAbandonedAttempts(db: Db): void {
  const isAbandoned = ({ owner }: { owner: number }): boolean => owner === process.pid || !isRunning(owner)
  if (!openAttempts(db).some(isAbandoned)) return
  write(db, () => {
    for (const { id } of openAttempts(db).filter(isAbandoned)) {
      const last = loadEvidence(db, id).at(-1)
      if (last?.type !== 'turn-ended') {
        addEvents(db, id, [{ type: 'turn-ended', failure: ABANDONED, turn: last?.turn ?? 1, at: last?.at ?? 0 }])
      }
      endAttempt(db, id)
    }
  })
}
