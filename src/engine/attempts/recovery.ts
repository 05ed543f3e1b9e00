import { uptime } from 'node:os'
import { lastOfAgent } from '../../domain/model/evidence'
import { addEvents, endAttempt, loadEvidence, openAttempts, type OpenAttempt } from '../store/attempts'
import { write, type Db } from '../store/database'
import { ABANDONED } from './failures'
import { isRunning } from '../process/processes'

function isAbandoned({ owner, startedAt }: OpenAttempt): boolean {
  // After a restart of the machine, the owner's id may be another program's.
  const isFromBeforeBoot = Date.parse(startedAt) < Date.now() - uptime() * 1000
  return isFromBeforeBoot || owner === process.pid || !isRunning(owner)
}

/** Closes the attempts that a dead engine left open. Call it before this process starts any of its own. */
export function closeAbandonedAttempts(db: Db): void {
  if (!openAttempts(db).some(isAbandoned)) return
  write(db, () => {
    for (const { id } of openAttempts(db).filter(isAbandoned)) {
      const last = lastOfAgent(loadEvidence(db, id))
      if (last?.type !== 'turn-ended') {
        addEvents(db, id, [{ type: 'turn-ended', failure: ABANDONED, turn: last?.turn ?? 1, at: last?.at ?? 0 }])
      }
      endAttempt(db, id)
    }
  })
}
