import { join } from 'node:path'
import type { EngineApi } from '../../domain/contract'
import { problem } from '../../messages/phrase'
import { Refusal } from '../../messages/problem'
import { shownText } from '../checks'
import { applyFixes } from '../checks/fixes'
import type { Subject } from '../checks/rule'
import { loadingsWith } from '../description/preview'
import { openInEditor } from '../process/editor'
import type { Engine } from '../workbench/engine'
import { checkAddresses, namedAddresses } from '../requirements/addresses'
import { maskSecrets } from '../secrets/shapes'

type Calls = 'readSource' | 'previewDescription' | 'openInEditor' | 'applyFixes' | 'listAddresses' | 'checkAddresses'

export function subjectOf(engine: Engine): Subject {
  const { subject, skill } = engine.bench.skill.inspection
  if (subject) return subject
  throw new Refusal(skill.problem ?? problem('skill-folder.unread'))
}

/** The calls of the Checks screen. */
export function checksApi(engine: Engine): Pick<EngineApi, Calls> {
  return {
    readSource: (file) => {
      const { subject } = engine.bench.skill.inspection
      const text = subject ? shownText(subject, file) : undefined
      return text === undefined ? null : maskSecrets(text.replace(/\r\n?/g, '\n'))
    },
    previewDescription: (text) => loadingsWith(subjectOf(engine), text),
    openInEditor: async (file, line) =>
      openInEditor(join(engine.bench.skill.inspection.skill.folder, file), line, await engine.options.env),
    applyFixes: (ids) =>
      engine.change(() => {
        const { skill } = engine.bench
        // After a refusal too, which may be for a change that is not on screen yet.
        return applyFixes(skill.inspection.skill.folder, ids, engine.checks).finally(() => skill.refresh())
      }),
    listAddresses: () => {
      const { subject } = engine.bench.skill.inspection
      return subject ? namedAddresses(subject).map(({ name }) => name) : []
    },
    checkAddresses: () => checkAddresses(subjectOf(engine)),
  }
}
