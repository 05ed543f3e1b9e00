import type { EngineApi } from '../domain/contract'
import type { Slot } from '../domain/sample'
import { missedSlots, openSlots, samplesIn, type Sampling } from '../domain/sampling'
import { standingOf } from '../domain/standing'
import type { Engine } from './engine'
import { loadAttempt } from './store/attempts'
import { assertTrusted } from './store/folders'
import { latestRun, loadRun } from './store/runs'

type Calls =
  `${'start' | 'cancel' | 'continue'}Sampling` | 'sampleExplicitly' | 'reviewSample' | 'readAttempt' | 'listStandings'

/** The calls of the Sampling screen. */
export function samplingApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, samplings } = engine
  const spend = (work: () => Promise<void>): Promise<void> =>
    engine.changeSampling(() => {
      assertTrusted(db, engine.bench.skill.inspection.skill.folder)
      return work()
    })

  return {
    startSampling: (agents, setup, choice) =>
      spend(async () =>
        samplings.start(await engine.bench.skill.refresh(), { agents, setup }, choice, engine.options.label ?? null),
      ),
    // Not behind other changes: one of them may be waiting for the tester.
    cancelSampling: () => samplings.cancel(),
    continueSampling: (which) => spend(() => samplings.make((sampling) => openSlots(sampling)[which])),
    sampleExplicitly: (cell) => {
      const slotsOf = (sampling: Sampling): Slot[] => {
        if (!cell) return missedSlots(sampling)
        const earlier = samplesIn(sampling, cell.caseId, cell.agent).filter(({ purpose }) => purpose === 'explicit')
        const isKnown = sampling.plan.agents.some(({ agent }) => agent === cell.agent)
        return isKnown ? [{ ...cell, purpose: 'explicit', sample: (earlier.at(-1)?.sample ?? 0) + 1 }] : []
      }
      return spend(() => samplings.make(slotsOf))
    },
    reviewSample: (id, change) => engine.changeSampling(() => engine.review(id, change)),
    readAttempt: (id) => loadAttempt(db, id),
    listStandings() {
      const { skill } = engine.bench.skill.inspection
      const id = latestRun(db, skill, 'walkthrough')
      if (!id) return {}
      const run = loadRun(db, id)
      const standings = run.cases.map((entry) => {
        // Against the skill and the case as they are now, which the walkthrough may not have caught up with.
        const current = skill.cases.find((each) => each.id === entry.case.id) ?? entry.case
        const { status, review } = standingOf({ ...entry, case: current }, skill.revision ?? run.revision)
        return [entry.case.id, { status, score: review?.score ?? null }] as const
      })
      return Object.fromEntries(standings)
    },
  }
}
