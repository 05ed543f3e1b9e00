import type { Digest } from '../../domain/results/digest'

// A run's digests as they are cached. Attempts have most of their fields in common with others, so those are kept once.
type OfRun = Pick<Digest, 'runId' | 'revision' | 'agent' | 'model' | 'purpose' | 'target' | 'requested'>
type OfCase = Pick<Digest, 'caseId' | 'caseKey' | 'prompt' | 'routes' | 'mayStop'>
type Judged = Omit<Digest, keyof OfRun | keyof OfCase | 'id' | 'startedAt' | 'sample'>
type Row = [id: string, startedAt: string, sample: number, ofRun: number, ofCase: number, judged: number]

export function packed(digests: readonly Digest[]): string {
  const shared = new Map<string, number>()
  const indexOf = (part: OfRun | OfCase | Judged): number => {
    const text = JSON.stringify(part)
    return shared.get(text) ?? shared.set(text, shared.size).size - 1
  }
  let last: readonly [OfRun, number] | undefined
  const rows = digests.map((digest): Row => {
    const { id, startedAt, sample, runId, revision, agent, model, purpose, target, requested } = digest
    const { caseId, caseKey, prompt, routes, verdict, opinions, score, scoreCounts, outcome, triggering } = digest
    const { result, unmet, fields, steps, unticked, reason, loads, rival, diagnosis, rulings } = digest
    // Most attempts have the part of the one before, and it is the longest to write out.
    if (
      !last ||
      last[0].revision !== revision ||
      last[0].target !== target ||
      last[0].model !== model ||
      last[0].purpose !== purpose
    )
      last = [digest, indexOf({ runId, revision, agent, model, purpose, target, requested })]
    return [
      id,
      startedAt,
      sample,
      last[1],
      indexOf({ caseId, caseKey, prompt, routes, mayStop: digest.mayStop }),
      indexOf({
        verdict,
        opinions,
        score,
        scoreCounts,
        outcome,
        triggering,
        result,
        unmet,
        fields,
        steps,
        unticked,
        reason,
        loads,
        rival,
        diagnosis,
        rulings,
      }),
    ]
  })
  return `[[${[...shared.keys()].join()}],${JSON.stringify(rows)}]`
}

export function unpacked(text: string): Digest[] {
  const [shared, rows] = JSON.parse(text) as [unknown[], Row[]]
  // Spelt out: spreading the three parts takes ten times as long.
  return rows.map(([id, startedAt, sample, ofRun, ofCase, judged]) => {
    const { runId, revision, agent, model, purpose, target, requested } = shared[ofRun] as OfRun
    const { caseId, caseKey, prompt, routes, mayStop } = shared[ofCase] as OfCase
    const { verdict, opinions, score, scoreCounts, outcome, triggering, result, unmet } = shared[judged] as Judged
    const { fields, steps, unticked, reason, loads, rival, diagnosis, rulings } = shared[judged] as Judged
    // prettier-ignore
    return {
      id, startedAt, sample, runId, revision, agent, model, purpose, target, requested, caseId, caseKey, prompt, routes,
      verdict, opinions, score, scoreCounts, outcome, triggering, result, unmet, fields, steps, unticked, reason, loads,
      rival, diagnosis, rulings, mayStop,
    }
  })
}
