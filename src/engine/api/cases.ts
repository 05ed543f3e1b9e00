import { join } from 'node:path'
import type { CaseWork, Drafts, EngineApi } from '../../domain/contract'
import { CASE_WORK } from '../../domain/contract/calls'
import type { Wording } from '../../domain/model/phrase'
import { phrase } from '../../messages/phrase'
import { problemOf, refusal } from '../../messages/problem'
import { askModel } from '../attempts/question'
import { readCasesWhole } from '../cases'
import { draftingPrompt, draftsIn } from '../cases/draft'
import { tidied, type Edit } from '../cases/edit'
import { exportCases, writeCaseFolders, WRITERS } from '../cases/export'
import { readPasted } from '../cases/paste'
import { assertTrusted } from '../store/folders'
import { textToStore, withheldFrom } from '../store/masking'
import { getSetting, setSetting } from '../store/settings'
import type { Engine } from '../workbench/engine'
import { makeGolden } from '../workbench/reviews'
import { saveConversation } from '../workbench/saved-conversation'

type Calls =
  | `${'add' | 'relabel' | 'export' | 'draft'}Cases`
  | `${'edit' | 'delete' | 'move'}Case`
  | 'undoCaseEdit'
  | 'readPasted'
  | 'pointAtFields'
  | `${'read' | 'keep'}CaseWork`
  | 'cancelQuestion'
  | 'makeGolden'
  | 'saveConversation'

/** The calls of the Cases screen. */
export function casesApi(engine: Engine): Pick<EngineApi, Calls> {
  const edit = (label: Wording, make: (edit: Edit) => void): Promise<void> =>
    engine.change(() => engine.bench.skill.editCases(label, make))
  const keep = (folder: string, part: keyof CaseWork, json: string | null): void =>
    setSetting(engine.db, `case-work.${part}.${folder}`, json && textToStore(engine.db, json))

  return {
    keepCaseWork: keep,
    readCaseWork: (folder) =>
      Object.fromEntries(
        CASE_WORK.flatMap((part) => {
          const json = getSetting(engine.db, `case-work.${part}.${folder}`)
          return json === null ? [] : [[part, withheldFrom(engine.db).texts.get(json) ?? json]]
        }),
      ),
    addCases: (cases) =>
      edit(phrase('case-undo.add', { count: cases.length }), (files) => files.add(cases.map(tidied))),
    editCase: (id, seen, fields, mayMove) =>
      edit(phrase('case-undo.edit'), (files) => files.replace(files.find(id, seen), tidied(fields), mayMove)),
    relabelCases: (ids, expect) =>
      edit(phrase('case-undo.relabel', { count: ids.length }), (files) =>
        files.relabel(
          ids.map((id) => files.find(id)),
          expect,
        ),
      ),
    deleteCase: (id, seen) => edit(phrase('case-undo.delete'), (files) => files.remove(files.find(id, seen))),
    moveCase: (id, targetId) =>
      edit(phrase('case-undo.move'), (files) => files.move(files.find(id), files.find(targetId))),
    pointAtFields: (file, pointed) => edit(phrase('case-undo.fields'), (files) => files.pointAt(file, pointed)),
    undoCaseEdit: () => engine.change(() => engine.bench.skill.undoCaseEdit()),
    makeGolden: (attemptId, note) => engine.change(() => makeGolden(engine, attemptId, note)),
    async saveConversation(attemptId) {
      let isMasked = false
      await engine.change(async () => void (isMasked = await saveConversation(engine, attemptId)))
      return isMasked
    },
    readPasted(text, expect) {
      const { folder, name } = engine.bench.skill.inspection.skill
      return readPasted(text, expect, folder, name)
    },
    async exportCases(format) {
      const { folder, name } = (await engine.bench.skill.refresh()).skill
      const exported = exportCases(readCasesWhole(folder, name).cases, name, format)
      if (WRITERS[format].makesFolders) return { ...writeCaseFolders(exported, join(folder, 'evals')), file: null }
      const [fileName = '', text = ''] = Object.entries(exported.files)[0] ?? []
      return { count: exported.count, losses: exported.losses, file: { fileName, text } }
    },
    async draftCases(choice) {
      const { skill, subject } = await engine.bench.skill.refresh()
      assertTrusted(engine.db, skill.folder)
      if (!subject) throw refusal('case-draft.skill-unreadable')
      const prompt = draftingPrompt(subject.content, skill.cases)
      // The answer is kept for its skill, since the window may have been reloaded or show another skill by then.
      const draft = async (signal: AbortSignal): Promise<Drafts> => {
        try {
          const drafts = draftsIn((await askModel(choice, prompt, engine.context, signal)).reply, skill.cases)
          keep(skill.folder, 'accepted', null)
          keep(skill.folder, 'drafts', JSON.stringify(drafts))
          return drafts
        } catch (error) {
          if (!signal.aborted) keep(skill.folder, 'failure', JSON.stringify(problemOf(error)))
          throw error
        }
      }
      return engine.questions.ask('cases', draft, skill.folder)
    },
    cancelQuestion: () => engine.questions.cancel(),
  }
}
