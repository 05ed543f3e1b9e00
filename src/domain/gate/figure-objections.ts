import { isStatedFor } from '../model/agent'
import { estimateOf } from '../model/statistics'
import { keyed } from '../model/target'
import type { Digest } from '../results/digest'
import { isCounted } from '../results/gaps'
import { ROUNDING } from '../results/noise'
import type { Results } from '../results/results'
import type { Blocker, GateFacts, GateSettings, Objection } from './blocker'
import { COVERS } from './sign-off'

const SHOWN_ATTEMPTS = 12

/** A figure's blocker is about the attempts that pull it the wrong way. */
function about(digests: readonly Digest[]): Pick<Blocker, 'caseIds' | 'attemptIds'> {
  return {
    caseIds: [...new Set(digests.map(({ caseId }) => caseId))],
    attemptIds: digests.slice(-SHOWN_ATTEMPTS).flatMap(({ id, isShared }) => (isShared ? [] : id)),
  }
}

export function lowScored({ counted, figures }: Results, { minScore }: GateSettings): Digest[] {
  if ((figures.meanScore.mean ?? minScore) >= minScore - ROUNDING) return []
  return [...counted.values()]
    .flat()
    .filter(({ score, scoreCounts }) => scoreCounts && score !== null && score < minScore)
}

export function scoreObjections(results: Results, { settings }: GateFacts): Objection[] {
  const low = lowScored(results, settings)
  const score = results.figures.meanScore
  if (low.length === 0) return []
  return [
    {
      ...{ ...about(low), kind: 'failed', source: 'reviews' },
      cause: { code: 'low-score', score, limit: settings.minScore },
      covers: low.map(({ id, score: given }) => COVERS.other('score', id, given)),
      formerly: COVERS.other('score', Math.floor((score.mean ?? 0) * 100) / 100, score.of),
    },
  ]
}

const LIMITED = [
  ['triggerRate', 'trigger', 'minTriggerRate', 1],
  ['falseTriggerRate', 'no-trigger', 'maxFalseTriggerRate', -1],
] as const

export function rateObjections(results: Results, { settings }: GateFacts): Objection[] {
  // What a tester reports for a manual attempt is not a measurement, and `gate.agents` leaves other agents' rates out.
  const held = results.targets.filter(
    (each) =>
      isCounted(each) &&
      !isStatedFor(each.agent) &&
      (each.scope === 'declared' || settings.agents.length === 0 || settings.agents.includes(each.agent)),
  )
  return LIMITED.flatMap(([name, expect, key, sign]) => {
    const limit = settings[key]
    if (limit === null) return []
    const measured = held.filter(({ figures }) => figures[name].of > 0)
    const lacking = held.filter(
      (each) =>
        !measured.includes(each) && (each.scope === 'declared' || !measured.some(({ agent }) => agent === each.agent)),
    )
    const caseIds = results.cases.flatMap((each) => (each.case.expect === expect ? [each.case.id] : []))
    return [...measured, ...lacking, ...(held.length === 0 ? [null] : [])].flatMap((own): Objection[] => {
      const rate = own?.figures[name] ?? estimateOf([])
      // An adjusted share leaves some samples out. A limit that allows no miss is broken by one of those too.
      const isStrict = limit === Number(sign > 0)
      const share = isStrict && rate.of > 0 && rate.share === limit ? rate.count / rate.of : rate.share
      if (share !== null && sign * (share - limit) >= -ROUNDING) return []
      const target = own && keyed(own)
      const misses =
        results.counted.get(own?.key ?? '')?.filter((each) => each.routes === expect && each.triggering === 'fail') ??
        []
      const shared = {
        source: 'sampling',
        target,
        cause: { code: 'rate', name, rate: { ...rate, share }, limit },
      } as const
      const formerly = COVERS.other(name, own?.agent ?? '', rate.count, rate.of)
      return rate.of === 0
        ? [{ ...shared, kind: 'never-run', caseIds, covers: [COVERS.other(name, own?.key)], formerly }]
        : [
            {
              ...shared,
              ...about(misses),
              kind: 'failed',
              covers: misses.map(({ id }) => COVERS.other(name, id)),
              formerly,
            },
          ]
    })
  })
}
