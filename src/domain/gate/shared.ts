// What a review file adds to the facts, and what goes into one. Whether any of it counts is for `resultsOf` and `gateOf`.
import { caseKey } from '../model/case'
import { groupBy } from '../model/group'
import { verdictOf } from '../model/opinion'
import { isSameContent, type Revision } from '../model/skill'
import { meanOf } from '../model/statistics'
import { calibrationsOf } from '../results/calibration'
import type { Digest } from '../results/digest'
import { withRulings } from '../results/results'
import { caseFinder, changeSince } from '../results/staleness'
import type { GateFacts } from './blocker'
import { manualItems } from './manual'
import { routingStandings } from './routing-objections'
import { casesKey, isSignOffOf } from './sign-off'

export type Shared = Pick<GateFacts, 'digests' | 'signOffs' | 'manualResults'>

export const NOTHING_SHARED: Shared = { digests: [], signOffs: [], manualResults: [] }

type Opinion = Digest['opinions'][number]

/** Oldest first. Of two from the same moment, a Fail comes last. */
function byReview(a: Opinion, b: Opinion): number {
  const rank = ({ reviewedAt, verdict }: Opinion): string => `${reviewedAt} ${Number(verdict === 'fail')}`
  return rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b))
}

/** One attempt with more opinions of it. Each tester's latest counts, as in one database. */
function withOpinions(digest: Digest, more: readonly Opinion[]): Digest {
  const isNews = (each: Opinion): boolean =>
    digest.opinions.every((own) => own.testerId !== each.testerId || byReview(own, each) < 0)
  if (!more.some(isNews)) return digest
  const all = [...digest.opinions, ...more.filter(isNews).sort(byReview)]
  const opinions = [...new Map(all.map((each) => [each.testerId, each])).values()]
  // A verdict that testers gave goes when they take it back.
  const ofEvidence = verdictOf(digest.opinions) ? digest.result : digest.verdict
  return {
    ...{ ...digest, opinions, score: meanOf(opinions.map(({ score }) => score)).mean },
    verdict: verdictOf(opinions) ?? (ofEvidence === 'not-measured' ? null : ofEvidence),
    // A model never overrules a tester.
    rulings: digest.rulings?.map((each) =>
      opinions.some(({ verdict }) => verdict) ? { ...each, decides: null } : each,
    ),
  }
}

/** An attempt that two branches have both saved. */
function ofCopies(first: Digest, second: Digest): Digest {
  const [own, other] = second.verdict === 'fail' ? [second, first] : [first, second]
  return withOpinions(own, other.opinions)
}

/** This machine has the evidence. But only the one that asked a judge has its answers. */
function withCopy(own: Digest, { opinions, judgedBy, verdict, unmet }: Digest): Digest {
  const isUndecided = own.verdict === null && !own.rulings && own.opinions.every((each) => !each.verdict)
  return withOpinions(judgedBy && isUndecided ? { ...own, judgedBy, verdict, unmet } : own, opinions)
}

function oldestFirst<Each extends Record<'id' | 'createdAt', string>>(
  own: readonly Each[],
  more: readonly Each[],
): Each[] {
  const byId = new Map([...more, ...own].map((each) => [each.id, each]))
  return [...byId.values()].sort((a, b) => (a.createdAt < b.createdAt ? -1 : Number(a.createdAt > b.createdAt)))
}

/** This machine's results with those of the file, each once. A run that was deleted here does not come back. */
export function withShared(own: Shared, shared: Shared, deletions: GateFacts['deletions']): Shared {
  if (shared === NOTHING_SHARED) return own
  const copies = groupBy(shared.digests, ({ id }) => id)
  const digests = own.digests.map((digest) => {
    const found = copies.get(digest.id)
    copies.delete(digest.id)
    return found?.reduce(withCopy, digest) ?? digest
  })
  const deleted = new Set(deletions.map(({ run }) => run.id))
  const others = [...copies.values()].map((each) => each.reduce(ofCopies)).filter(({ runId }) => !deleted.has(runId))
  return {
    digests: digests.concat(others),
    signOffs: oldestFirst(own.signOffs, shared.signOffs).reverse(),
    manualResults: oldestFirst(own.manualResults, shared.manualResults),
  }
}

/**
 * All that is current, reviewed or not: a reviewed pass that left its cell's failed samples behind would pass elsewhere
 * what fails here. A judge's calibration does not travel, so its verdicts do.
 */
export function toShare(facts: GateFacts, revision: Revision): Shared {
  const { skill, digests, signOffs, manualResults } = facts
  const caseOf = caseFinder(skill.cases.map((each) => ({ id: each.id, key: caseKey(each), expect: each.expect })))
  const isCurrent = (digest: Digest): boolean => {
    const now = caseOf(digest)
    return now !== undefined && !changeSince(digest, now.key, now.expect, revision)
  }
  const tests = digests.filter(({ purpose }) => purpose === 'test')
  const signOff = signOffs.find((each) => isSignOffOf(each, skill))
  // A failure of routing or of a manual test blocks even once it is out of date, so the last of each goes too.
  const unscoped = { ...facts, declared: [], settings: { ...facts.settings, agents: [] } }
  const routed = new Set([facts, unscoped].flatMap(routingStandings).flatMap((each) => each.digests))
  const standing = new Set([facts, { ...facts, scripts: null }].flatMap(manualItems).flatMap(({ results }) => results))
  return {
    digests: [...withRulings(tests.filter(isCurrent), calibrationsOf(tests)), ...routed],
    signOffs: signOff ? [{ ...signOff, cases: casesKey(skill.cases) }] : [],
    manualResults: manualResults.filter((each) => standing.has(each) || isSameContent(each.revision, revision)),
  }
}
