import { judge } from '../../domain/judge/judgement'
import type { Case } from '../../domain/model/case'
import { lastOfAgent, type Evidence, type Failure } from '../../domain/model/evidence'
import { addEvents, attemptsOwnedBy, endAttempt, loadAttempt } from '../store/attempts'
import { write, writeInPassing, type Db } from '../store/database'
import { deadOwners, forgetOwner } from '../store/owners'
import { discardAbandonedImport } from '../store/preload'
import { getSetting, setSetting } from '../store/settings'
import { ABANDONED, LEFT_UNFINISHED } from './failures'

/** A live attempt stays open long after its work is done. This tells whether its files are still being kept. */
export function noteCollecting(db: Db, attemptId: string, isCollecting: boolean): void {
  writeInPassing(db, () => setSetting(db, `collecting.${attemptId}`, isCollecting ? 'true' : null))
}

/** What ends an attempt that Skillwalk closes on. Null if nothing of it is lost. */
export function failureOnClosing(snapshot: Case, evidence: Evidence, losesFiles: boolean): Failure | null {
  if (lastOfAgent(evidence)?.type !== 'turn-ended') return ABANDONED
  const { ended, failure } = judge(snapshot, evidence)
  return failure || (ended && !losesFiles) ? null : LEFT_UNFINISHED
}

/** Closes the attempts that a dead engine left open, frees its samplings, and takes away half an import. */
export function closeAbandonedAttempts(db: Db): void {
  discardAbandonedImport(db)
  for (const owner of deadOwners(db)) {
    write(db, () => {
      for (const id of attemptsOwnedBy(db, owner)) {
        const { case: snapshot, evidence, mode } = loadAttempt(db, id)
        const losesFiles = mode === 'headless' || getSetting(db, `collecting.${id}`) !== null
        const failure = failureOnClosing(snapshot, evidence, losesFiles)
        const { turn = 1, at = 0 } = lastOfAgent(evidence) ?? {}
        if (failure) addEvents(db, id, [{ type: 'turn-ended', failure, turn, at }])
        noteCollecting(db, id, false)
        endAttempt(db, id)
      }
      forgetOwner(db, owner)
    })
  }
}
