import type { AgentId } from '../model/agent'
import { memo } from '../model/memo'
import { asToday, changedPin, keyed, type PinnedFiles, type Target } from '../model/target'
import type { Digest } from './digest'
import type { Change } from './staleness'

/** What a skill is released for, and what that asks of each case. */
export interface Policy {
  /** The declared targets. With none, every target that has a current attempt is in scope. */
  readonly targets: readonly Target[]
  /** `gate.agents`: every case must pass on each of these, and no other agent's samples count. */
  readonly agents: readonly AgentId[]
  /** Whether each case needs a tester's pass. One that exists counts either way. */
  readonly reviews: boolean
  readonly files: PinnedFiles
}

/** The target that an attempt counts for today, and the change to its set-up that has made it stale. */
export interface Placing {
  readonly target: Target
  readonly change: Change | null
}

function placingOf(
  { target, model, requested }: Digest,
  { targets, files }: Pick<Policy, 'targets' | 'files'>,
): Placing {
  // A declared model may be the name that the agent reports, and commands are only ever allowed headless.
  const declaredAs = (own: Target): Target | undefined =>
    [own, { ...own, model }]
      .flatMap((each) => (requested === null ? [each, { ...each, allowsCommands: !each.allowsCommands }] : [each]))
      .flatMap((each) => targets.filter(({ key }) => key === keyed(each).key))[0]
  const declared = declaredAs(target)
  const change = declared ? null : (changedPin(target, files)?.kind ?? null)
  const today = asToday(target, files)
  return { change, target: declared ?? declaredAs(today) ?? today }
}

/** `placingOf`, worked out once for the attempts that share a run's target. */
export function placer(policy: Pick<Policy, 'targets' | 'files'>): (digest: Digest) => Placing {
  const known = new Map<string, Placing>()
  const forRun = memo((target: Target) => {
    const byModel = new Map<string | null, Placing>()
    return (digest: Digest): Placing => {
      let placing = byModel.get(digest.model)
      if (!placing) {
        const key = JSON.stringify([target, digest.model, digest.requested === null])
        placing = known.get(key) ?? placingOf(digest, policy)
        known.set(key, placing)
        byModel.set(digest.model, placing)
      }
      return placing
    }
  })
  return (digest) => forRun(digest.target)(digest)
}

/** Whether an attempt on this target counts for the release. */
export function inScope({ targets, agents }: Policy, target: Target, { requested, opinions }: Digest): boolean {
  if (targets.some(({ key }) => key === target.key) || agents.includes(target.agent)) return true
  return targets.length === 0 && (agents.length === 0 || requested === null || opinions.length > 0)
}
