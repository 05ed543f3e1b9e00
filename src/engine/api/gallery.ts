import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import { DEFAULT_SAMPLING } from '../../domain/model/plan'
import { Refusal } from '../../domain/model/problem'
import { meanScore, OVERALL, rubricKey } from '../../domain/model/rubric'
import type { Engine } from '../workbench/engine'
import { loadExhibit, loadGallery } from '../gallery/exhibits'
import { judgingPrompt, notJudged, scoresIn } from '../gallery/model-judge'
import { shownFolder } from '../paths'
import { askModel } from '../attempts/question'
import { assertTrusted } from '../store/folders'
import { addModelScoring, addPreference } from '../store/gallery'
import { listDeliverables } from '../store/output'
import { loadBlob } from '../store/revisions'
import { testerName } from '../store/settings'

type Calls =
  'readGallery' | 'sampleCase' | 'scoreExhibit' | 'prefer' | 'judgeExhibit' | 'listDeliverables' | 'unpackDeliverables'

/** The calls of the Gallery screen, and of every preview. */
export function galleryApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, samplings } = engine
  const trusted = (): void => assertTrusted(db, engine.bench.skill.inspection.skill.folder)

  return {
    readGallery: () => loadGallery(db, engine.skillId),
    sampleCase: (caseId, agent, setup, choice) =>
      engine.changeSampling(async () => {
        trusted()
        const inspection = await engine.bench.skill.refresh()
        const cases = inspection.skill.cases.filter(({ id }) => id === caseId)
        if (cases.length === 0) throw new Refusal('That case is no longer in the case files.', 'Choose another.')
        const narrowed = { ...inspection, skill: { ...inspection.skill, cases } }
        await samplings.start(
          narrowed,
          { agents: [agent], setup },
          { ...DEFAULT_SAMPLING, ...choice, wholeTurns: true },
          engine.options.label ?? null,
        )
      }),
    scoreExhibit(id, rubric, given) {
      const scores = given.filter((score) => score !== null)
      if (given.length !== rubric.length) throw new Refusal('Those scores are not for this rubric.', 'Score it again.')
      if (scores.length < rubric.length) engine.saveDraft(id, { begun: { rubric, scores: given } })
      else {
        const scoring = rubricKey(rubric) === rubricKey(OVERALL) ? null : { rubric, scores }
        engine.review(id, { score: Math.round(meanScore(scores)), scoring })
      }
      return loadExhibit(db, id)
    },
    prefer: (preference) => addPreference(db, preference, testerName(db)),
    async judgeExhibit(id, rubric, choice) {
      trusted()
      const prompt = judgingPrompt(db, id, rubric)
      const answer =
        typeof prompt === 'string' &&
        (await engine.questions.ask((signal) => askModel(choice, prompt, engine.context, signal)))
      if (answer === null) return null
      const judged = answer
        ? answer.hasUsedTool
          ? notJudged('The model tried to use a tool.')
          : scoresIn(answer.reply, rubric)
        : prompt
      if (typeof judged !== 'string')
        addModelScoring(db, id, { ...judged, rubric, agent: choice.agent, model: answer ? answer.model : null })
      return loadExhibit(db, id)
    },
    listDeliverables: (id) => ({ base: engine.files.baseOf(id), files: listDeliverables(db, id) }),
    unpackDeliverables(id) {
      const files = listDeliverables(db, id)
      if (files.length === 0) throw new Refusal('This attempt has no files.', 'Choose another.')
      const folder = join(shownFolder(engine.options.dataFolder), id)
      rmSync(folder, { recursive: true, force: true })
      for (const { path, hash } of files) {
        const content = loadBlob(db, hash ?? '')
        if (content) mkdirSync(dirname(join(folder, path)), { recursive: true })
        if (content) writeFileSync(join(folder, path), content)
      }
      return folder
    },
  }
}
