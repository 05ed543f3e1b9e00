import { join, resolve } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import { releaseOf, triggeringOn } from '../../domain/gate/release'
import { DEFAULT_SAMPLING } from '../../domain/model/plan'
import { refusal, Refusal } from '../../messages/problem'
import { withPaths } from '../../domain/model/target'
import { declaredTargets } from '../attempts/pins'
import { askModel } from '../attempts/question'
import type { Inspection } from '../checks/inspect'
import { readText } from '../files/text'
import { pathFrom } from '../paths'
import { asCandidate, descriptionIn, proposingPrompt, triggerCases, writeDescription } from '../release/description'
import { signOff } from '../release/signing'
import { viewOf } from '../release/view'
import { saveReviews } from '../review-file'
import { SKILL_FILE } from '../skills/discovery'
import { writeTargets } from '../skills/write-targets'
import { assertTrusted } from '../store/folders'
import type { Engine } from '../workbench/engine'

type Calls =
  | `read${'Release' | 'Triggering'}`
  | 'setTargets'
  | 'signOff'
  | 'saveReviews'
  | `${'try' | 'propose' | 'apply'}Description`
  | 'sampleCurrent'
  | 'cancelTrial'

/** The calls of the Overview screen. */
export function releaseApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, trials, samplings } = engine
  const label = engine.options.label ?? null
  function trusted(): Promise<Inspection> {
    assertTrusted(db, engine.bench.skill.inspection.skill.folder)
    return engine.bench.skill.refresh()
  }

  return {
    readRelease: async () => viewOf(db, await engine.gather()),
    readTriggering: async (targetKey) => triggeringOn((await engine.gather()).facts, targetKey),
    setTargets: (targets) =>
      engine.change(async () => {
        const { skill, subject } = await engine.bench.skill.refresh()
        const [problem] = subject?.settings.problems ?? []
        if (problem)
          throw refusal('skill-settings.fix-first', {
            file: problem.file,
            line: problem.line,
            message: problem.message,
          })
        const own = targets.map((each) =>
          withPaths(each, (path) => pathFrom(skill.folder, resolve(skill.folder, path))),
        )
        const known = declaredTargets(skill.folder, subject?.settings.targets).map(({ target }) => target.key)
        const unusable = declaredTargets(skill.folder, own).find(
          ({ target, problem }) => problem && !known.includes(target.key),
        )?.problem
        if (unusable) throw new Refusal(unusable)
        writeTargets(skill.folder, own, subject?.repository ?? null)
        await engine.bench.skill.refresh()
      }),
    signOff: (revisionId, { tester, note }, reasons) =>
      engine.change(async () => {
        const inspection = await engine.bench.skill.refresh()
        signOff(db, inspection, await engine.gather(), { revisionId, tester, note, reasons: new Map(reasons) })
      }),
    saveReviews: () =>
      engine.change(async () => {
        await engine.bench.skill.refresh()
        saveReviews(await engine.gather(), await engine.options.env)
        await engine.bench.skill.refresh()
      }),
    tryDescription: (candidate, { agent, setup }, samples) =>
      engine.changeSampling(async () => {
        const inspection = asCandidate(await trusted(), candidate)
        await trials.start(inspection, { agents: [agent], setup }, { ...DEFAULT_SAMPLING, samples, candidate }, label)
      }),
    sampleCurrent: () =>
      engine.changeSampling(async () => {
        if (!trials.state) throw refusal('new-description.none-tried')
        const { agents, setup, sampling } = trials.state.plan
        const inspection = await trusted()
        const narrowed = { ...inspection, skill: { ...inspection.skill, cases: triggerCases(inspection.skill) } }
        const compared = { ...DEFAULT_SAMPLING, samples: sampling.samples, allSamples: true }
        await samplings.start(narrowed, { agents, setup }, compared, label)
      }),
    cancelTrial: () => trials.cancel(),
    async proposeDescription(choice) {
      const { skill } = await trusted()
      const prompt = proposingPrompt(
        readText(join(skill.folder, SKILL_FILE)),
        releaseOf((await engine.gather()).facts).cases.map(({ case: each, cells }) => ({
          ...each,
          isWrong: cells.some(({ wrongOutcomes }) => wrongOutcomes.length > 0),
        })),
      )
      const answer = await engine.questions.ask('description', (signal) =>
        askModel(choice, prompt, engine.context, signal),
      )
      return answer && descriptionIn(answer.reply)
    },
    applyDescription: (seen, description) =>
      engine.change(async () => {
        const { skill } = await engine.bench.skill.refresh()
        writeDescription(skill.folder, seen, description)
        await engine.bench.skill.refresh()
      }),
  }
}
