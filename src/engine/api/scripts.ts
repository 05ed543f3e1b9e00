import { randomUUID } from 'node:crypto'
import type { EngineApi } from '../../domain/contract'
import { manualItems } from '../../domain/gate/manual'
import { refusal } from '../../messages/problem'
import type { Subject } from '../checks/rule'
import { addScriptCase, deleteScriptCase, editScriptCase, listScriptCases } from '../scripts/case-edits'
import { fieldsOf } from '../scripts/drafts'
import { scriptCaseOf } from '../scripts/script-cases'
import { assertPasses, tryScript } from '../scripts/trial'
import { now } from '../store/database'
import { isTrusted, setNetworkAllowed } from '../store/folders'
import { addManualResult } from '../store/manual-results'
import { maskOf } from '../store/masking'
import { currentTester } from '../store/settings'
import type { Engine } from '../workbench/engine'
import { subjectOf } from './checks'

type Calls =
  | 'runScripts'
  | 'cancelScripts'
  | 'recordManual'
  | 'allowNetwork'
  | 'tryScript'
  | 'cancelTry'
  | 'listScriptCases'
  | 'saveScriptCase'
  | 'editScriptCase'
  | 'deleteScriptCase'

/** The calls of the Scripts screen. */
export function scriptsApi(engine: Engine): Pick<EngineApi, Calls> {
  const folder = (): string => engine.bench.skill.inspection.skill.folder
  function trusted(): Subject {
    if (isTrusted(engine.db, folder())) return subjectOf(engine)
    throw refusal('script-run.untrusted')
  }
  const write = (edit: () => void): Promise<void> =>
    engine.change(async () => {
      edit()
      await engine.bench.skill.refresh()
    })

  return {
    runScripts: () => (trusted(), engine.bench.background.restart(true)),
    cancelScripts: () => engine.bench.background.cancel(),
    recordManual: (revisionId, found) =>
      engine.change(async () => {
        await engine.bench.skill.refresh()
        const { facts, skillId } = await engine.gather()
        const { revision } = facts.skill
        const isListed = manualItems(facts).some(
          ({ suite, name, steps }) => suite === found.suite && name === found.name && steps === found.steps,
        )
        if (revision?.id !== revisionId || !isListed) throw refusal('manual.changed')
        const stamp = { id: randomUUID(), revision, ...currentTester(engine.db), createdAt: now() }
        addManualResult(engine.db, skillId, { ...found, ...stamp })
      }),
    allowNetwork: (isAllowed) =>
      engine.change(() => {
        setNetworkAllowed(engine.db, isAllowed ? trusted().folder : folder(), isAllowed)
        engine.opened.updateBackground()
      }),
    async tryScript(input) {
      const [skill, each] = [trusted(), scriptCaseOf({ ...input, stdin: input.stdin || undefined })]
      const trial = await engine.bench.background.trial(skill, (conditions) => tryScript(skill, each, conditions))
      // A key that the script printed must not get into a file that is shared.
      const mask = maskOf(engine.db)
      return trial && { ...trial, offers: trial.offers.filter(({ text }) => mask.text(text) === text) }
    },
    cancelTry: () => engine.bench.background.cancelTrial(),
    listScriptCases: () => listScriptCases(folder()),
    async saveScriptCase(draft) {
      const [skill, each] = [trusted(), scriptCaseOf(fieldsOf(draft))]
      let file = null
      const ran = await engine.bench.background.trial(skill, (conditions) => assertPasses(skill, each, conditions))
      if (ran !== null) await write(() => (file = addScriptCase(skill.folder, draft)))
      return file
    },
    editScriptCase: (place, draft) => write(() => editScriptCase(folder(), place, draft)),
    deleteScriptCase: (place) => write(() => deleteScriptCase(folder(), place)),
  }
}
