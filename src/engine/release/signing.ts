import { randomUUID } from 'node:crypto'
import { releaseOf } from '../../domain/gate/release'
import type { SignOff } from '../../domain/gate/sign-off'
import { blockerText } from '../../messages/blocker'
import { refusal } from '../../messages/problem'
import { snapshotOf } from '../attempts/planning'
import type { Inspection } from '../checks/inspect'
import { now, type Db } from '../store/database'
import { saveRevision } from '../store/revisions'
import { addSignOff } from '../store/sign-offs'
import type { Gathered } from './gathered'

interface Signing extends Pick<SignOff, 'tester' | 'note'> {
  /** The revision that the signer saw. */
  readonly revisionId: string
  /** Why each blocker is waived, by its id. */
  readonly reasons: ReadonlyMap<string, string>
}

/** For the app and the command line alike. Throws unless every blocker has a reason. */
export function signOff(
  db: Db,
  inspection: Inspection,
  { facts, skillId }: Gathered,
  { revisionId, tester, note, reasons }: Signing,
): void {
  const snapshot = snapshotOf(inspection)
  const { blockers, waived } = releaseOf(facts).gate
  if (snapshot.revision.id !== revisionId || blockers.some(({ id }) => !reasons.has(id)))
    throw refusal('bench.changed-while-signing')
  const waivers = [...waived, ...blockers.map((each) => ({ ...each, reason: reasons.get(each.id) ?? '' }))]
  const bare = waivers.find(({ reason }) => !reason)
  if (bare) throw refusal('bench.waiver-without-reason', { blocker: blockerText(bare).message })
  saveRevision(db, snapshot)
  addSignOff(
    db,
    { id: skillId, name: snapshot.name },
    {
      ...{ id: randomUUID(), revision: snapshot.revision, tester, note, createdAt: now() },
      waivers: waivers.map((each) => ({
        id: each.id,
        message: blockerText(each).message,
        reason: each.reason,
        covers: each.covers,
      })),
    },
  )
}
