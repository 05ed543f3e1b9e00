import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import { documentKindOf } from '../../domain/model/document'
import { DEFAULT_SAMPLING, type AgentChoice } from '../../domain/model/plan'
import { phrase } from '../../messages/phrase'
import { refusal } from '../../messages/problem'
import { meanScore, OVERALL, rubricKey, type Rubric } from '../../domain/model/rubric'
import type { Engine } from '../workbench/engine'
import { review, saveDraft } from '../workbench/reviews'
import { previewDocument } from '../documents'
import { loadExhibit, loadGallery } from '../gallery/exhibits'
import { judgingPrompt, notJudged, scoresIn } from '../gallery/model-judge'
import { shownFolder } from '../paths'
import { asWindowsPath, isWindows } from '../process/windows'
import { askModel } from '../attempts/question'
import { assertTrusted } from '../store/folders'
import { addModelScoring, addPreference, removePreference } from '../store/gallery'
import { listDeliverables } from '../store/output'
import { loadBlob } from '../store/revisions'
import { testerName } from '../store/settings'

type Calls =
  | 'readGallery'
  | 'sampleCase'
  | 'scoreExhibit'
  | 'prefer'
  | 'withdrawPreference'
  | 'judgeExhibits'
  | 'listDeliverables'
  | 'previewDocument'
  | 'unpackDeliverables'

/** The calls of the Gallery screen, and of every preview. */
export function galleryApi(engine: Engine): Pick<EngineApi, Calls> {
  const { db, samplings } = engine
  const trusted = (): void => assertTrusted(db, engine.bench.skill.inspection.skill.folder)

  async function judge(id: string, rubric: Rubric, choice: AgentChoice, signal: AbortSignal): Promise<void> {
    const prompt = judgingPrompt(db, id, rubric)
    const asked = { rubric, agent: choice.agent }
    if (typeof prompt !== 'string') return addModelScoring(db, id, { ...prompt, ...asked, model: null })
    const { reply, model, hasUsedTool } = await askModel(choice, prompt, engine.context, signal)
    const judged = hasUsedTool ? notJudged(phrase('model-judge.used-tool')) : scoresIn(reply, rubric)
    addModelScoring(db, id, { ...judged, ...asked, model })
  }

  return {
    readGallery: () => loadGallery(db, engine.skillId),
    sampleCase: (caseId, agent, setup, choice) =>
      engine.changeSampling(async () => {
        trusted()
        const inspection = await engine.bench.skill.refresh()
        const cases = inspection.skill.cases.filter(({ id }) => id === caseId)
        if (cases.length === 0) throw refusal('bench.case-gone')
        const narrowed = { ...inspection, skill: { ...inspection.skill, cases } }
        await samplings.start(
          narrowed,
          { agents: [agent], setup },
          { ...DEFAULT_SAMPLING, ...choice, wholeTurns: true, allSamples: true },
          engine.options.label ?? null,
        )
      }),
    scoreExhibit(id, rubric, given) {
      const scores = given.filter((score) => score !== null)
      if (given.length !== rubric.length) throw refusal('bench.other-rubric')
      if (scores.length < rubric.length) saveDraft(engine, id, { begun: { rubric, scores: given } })
      else {
        const scoring = rubricKey(rubric) === rubricKey(OVERALL) ? null : { rubric, scores }
        review(engine, id, { score: Math.round(meanScore(scores)), scoring })
      }
      return loadExhibit(db, id)
    },
    prefer: (preference) => addPreference(db, preference, testerName(db)),
    withdrawPreference: (left, right) => removePreference(db, { left, right }, testerName(db)),
    async judgeExhibits(ids, rubric, choice) {
      trusted()
      await engine.questions.ask('scores', async (signal, onLeft) => {
        for (const [index, id] of ids.entries()) {
          signal.throwIfAborted()
          onLeft(ids.length - index)
          await judge(id, rubric, choice, signal)
        }
      })
    },
    listDeliverables: (id) => ({ base: engine.files.baseOf(id), files: listDeliverables(db, id) }),
    previewDocument(path, hash) {
      const [kind, content] = [documentKindOf(path), loadBlob(db, hash)]
      if (!kind || !content) throw refusal('bench.no-files')
      return previewDocument(kind, content)
    },
    unpackDeliverables(id) {
      const files = listDeliverables(db, id)
      if (files.length === 0) throw refusal('bench.no-files')
      const folder = join(shownFolder(engine.options.dataFolder), id)
      rmSync(folder, { recursive: true, force: true })
      for (const { path, hash } of files) {
        const content = loadBlob(db, hash ?? '')
        // An imported attempt may have made its files on another system.
        const target = join(folder, isWindows() ? asWindowsPath(path) : path)
        if (content) mkdirSync(dirname(target), { recursive: true })
        if (content) writeFileSync(target, content)
      }
      return folder
    },
  }
}
