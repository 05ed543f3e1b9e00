import { join } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import { Refusal } from '../../domain/model/problem'
import { counted } from '../../messages/amounts'
import { askModel } from '../attempts/question'
import { draftingPrompt, draftsIn } from '../cases/draft'
import { tidied, type Edit } from '../cases/edit'
import { exportCases, writeCaseFolders, WRITERS } from '../cases/export'
import { readPasted } from '../cases/paste'
import { assertTrusted } from '../store/folders'
import type { Engine } from '../workbench/engine'
import { makeGolden } from '../workbench/reviews'

type Calls =
  | `${'add' | 'relabel' | 'export' | 'draft'}Cases`
  | `${'edit' | 'delete' | 'move'}Case`
  | 'undoCaseEdit'
  | 'readPasted'
  | 'cancelQuestion'
  | 'makeGolden'

/** The calls of the Cases screen. */
export function casesApi(engine: Engine): Pick<EngineApi, Calls> {
  const edit = (label: string, make: (edit: Edit) => void): Promise<void> =>
    engine.change(() => engine.bench.skill.editCases(label, make))

  return {
    addCases: (cases) => edit(`adding ${counted(cases.length, 'case')}`, (files) => files.add(cases.map(tidied))),
    editCase: (id, seen, fields, mayMove) =>
      edit('the edit', (files) => files.replace(files.find(id, seen), tidied(fields), mayMove)),
    relabelCases: (ids, expect) =>
      edit(`relabelling ${counted(ids.length, 'case')}`, (files) =>
        files.relabel(
          ids.map((id) => files.find(id)),
          expect,
        ),
      ),
    deleteCase: (id, seen) => edit('the deletion', (files) => files.remove(files.find(id, seen))),
    moveCase: (id, targetId) => edit('the move', (files) => files.move(files.find(id), files.find(targetId))),
    undoCaseEdit: () => engine.change(() => engine.bench.skill.undoCaseEdit()),
    makeGolden: (attemptId, note) => engine.change(() => makeGolden(engine, attemptId, note)),
    readPasted(text, expect) {
      const { folder, name } = engine.bench.skill.inspection.skill
      return readPasted(text, expect, folder, name)
    },
    async exportCases(format) {
      const { folder, name, cases } = (await engine.bench.skill.refresh()).skill
      const exported = exportCases(cases, name, format)
      if (WRITERS[format].makesFolders) return { ...writeCaseFolders(exported, join(folder, 'evals')), file: null }
      const [fileName = '', text = ''] = Object.entries(exported.files)[0] ?? []
      return { count: exported.count, losses: exported.losses, file: { fileName, text } }
    },
    async draftCases(choice) {
      const { skill, subject } = await engine.bench.skill.refresh()
      assertTrusted(engine.db, skill.folder)
      if (!subject) throw new Refusal('The skill cannot be read.', 'See Checks.')
      const prompt = draftingPrompt(subject.content, skill.cases)
      const answer = await engine.questions.ask('cases', (signal) => askModel(choice, prompt, engine.context, signal))
      return answer && draftsIn(answer.reply, skill.cases)
    },
    cancelQuestion: () => engine.questions.cancel(),
  }
}
