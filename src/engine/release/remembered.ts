import { isDeepStrictEqual } from 'node:util'
import type { GateFacts } from '../../domain/gate/blocker'
import { releaseOf, type Release } from '../../domain/gate/release'

const last = new WeakMap<GateFacts['skill'], readonly [GateFacts, Release]>()

/** A run's digests stay the same objects until it changes, so they need no looking into. */
function areSame({ digests, ...rest }: GateFacts, { digests: others, ...otherRest }: GateFacts): boolean {
  return (
    digests.length === others.length &&
    digests.every((each, index) => each === others[index]) &&
    isDeepStrictEqual(rest, otherRest)
  )
}

/** `releaseOf`, which is not worked out again while every fact is the same. The facts are always read afresh. */
export function rememberedRelease(facts: GateFacts): Release {
  const known = last.get(facts.skill)
  const release = known && areSame(known[0], facts) ? known[1] : releaseOf(facts)
  last.set(facts.skill, [facts, release])
  return release
}
