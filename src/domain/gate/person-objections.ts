import { isSameContent } from '../model/skill'
import type { GateFacts, Objection } from './blocker'
import { COVERS, type SignOff } from './sign-off'

/** A review file that cannot be read may hold a failure. */
export function reviewFileObjections({ reviewFileFault: fault }: GateFacts): Objection[] {
  if (!fault) return []
  const cause = { code: 'review-file', problem: fault.problem } as const
  return [{ kind: 'not-measured', source: 'reviews', cause, covers: [COVERS.other(cause.code, fault.hash)] }]
}

/** Only where a sign-off is asked for. No waiver can cover it, since a waiver is part of one. */
export function signOffObjections(current: SignOff | null, { needsSignOff, signOffs, skill }: GateFacts): Objection[] {
  if (current || !needsSignOff) return []
  const ofContent = signOffs.find(({ revision }) => skill.revision && isSameContent(revision, skill.revision))
  const earlier = ofContent ?? signOffs[0]
  const change = ofContent ? 'cases' : earlier ? 'skill' : null
  const cause = { code: 'not-signed-off', tester: earlier?.tester ?? null, change } as const
  return [{ kind: change ? 'stale' : 'never-run', source: 'reviews', cause, covers: [COVERS.other(cause.code)] }]
}
