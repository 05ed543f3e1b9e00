import type { EngineApi } from '../../domain/contract'
import { isNamedBy } from '../../domain/model/column'
import type { Slot } from '../../domain/results/digest'
import { openSlots, samplesIn, slotIn, type Sampling } from '../../domain/results/sampling'
import { loadAttempt } from '../store/attempts'
import { assertTrusted } from '../store/folders'
import type { Engine } from '../workbench/engine'
import { review } from '../workbench/reviews'

type Calls = `${'start' | 'cancel' | 'continue'}Sampling` | 'sampleExplicitly' | 'reviewSample' | 'readAttempt'

/** The calls of the Sampling screen. */
export function samplingApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, samplings } = engine
  const spend = (work: () => Promise<void>): Promise<void> =>
    engine.changeSampling(() => {
      assertTrusted(db, engine.bench.skill.inspection.skill.folder)
      return work()
    })

  return {
    startSampling: (agents, setup, choice, only) =>
      spend(async () => {
        const inspection = await engine.bench.skill.refresh()
        const cases = inspection.skill.cases.filter(({ id, golden }) => !only || golden || only.includes(id))
        await samplings.start(
          { ...inspection, skill: { ...inspection.skill, cases } },
          { agents, setup },
          choice,
          engine.options.label ?? null,
        )
      }),
    // Not behind other changes: one of them may be waiting for the tester.
    cancelSampling: () => samplings.cancel(),
    continueSampling: (which) => spend(() => samplings.make((sampling) => openSlots(sampling)[which])),
    sampleExplicitly: (cell) => {
      const slotsOf = (sampling: Sampling): Slot[] => {
        const earlier = samplesIn(sampling, cell.caseId, cell).filter(({ purpose }) => purpose === 'explicit')
        const isKnown = sampling.plan.agents.some((each) => isNamedBy(cell, each))
        return isKnown ? [slotIn(cell, cell.caseId, 'explicit', (earlier.at(-1)?.sample ?? 0) + 1)] : []
      }
      return spend(() => samplings.make(slotsOf))
    },
    reviewSample: (id, change) => engine.changeSampling(() => review(engine, id, change)),
    readAttempt: (id) => loadAttempt(db, id),
  }
}
