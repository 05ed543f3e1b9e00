import type { EngineApi } from '../../domain/contract'
import { isJudgeable } from '../../domain/results/ruled'
import { unjudgedSamples } from '../../domain/results/sampling'
import { refusal } from '../../messages/problem'
import { loadAttempt } from '../store/attempts'
import { assertTrusted } from '../store/folders'
import type { Engine } from '../workbench/engine'

/** The calls that have a model judge checklists. */
export function judgingApi(engine: Engine): Pick<EngineApi, 'judgeSampling' | 'judgeAgain' | 'cancelJudging'> {
  const { db, judgings } = engine
  const trusted = (): void => assertTrusted(db, engine.bench.skill.inspection.skill.folder)
  return {
    judgeSampling: (choice) =>
      engine.change(() => {
        trusted()
        const sampling = engine.samplings.state
        if (!sampling) throw refusal('sampler.none-open')
        return judgings.start(sampling.id, choice, unjudgedSamples(sampling, choice))
      }),
    judgeAgain: (attemptId) =>
      engine.change(() => {
        trusted()
        const { id, plan, isImported } = engine.runs.walkthrough.held.run
        const attempt = loadAttempt(db, attemptId)
        if (!plan.judge || isImported || !isJudgeable(attempt)) throw refusal('ruling.not-judgeable')
        return judgings.start(id, plan.judge, [attemptId])
      }),
    cancelJudging: (runId) => judgings.cancel(runId),
  }
}
