import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { CaseFormat } from '../../domain/model/case'
import type { Wording } from '../../domain/model/phrase'
import { phrase, problem, sentences } from '../../messages/phrase'
import { Refusal } from '../../messages/problem'
import { replaceFile } from '../files/text'
import type { ReadCase } from './format'
import { writeCsv } from './formats/csv'
import { writeEvalsJson } from './formats/evals-json'
import { writePluginEval } from './formats/plugin-eval/write'
import { writeTriggerSet } from './formats/trigger-set'
import { Losses, type Written } from './writing'

export interface Exported extends Written {
  /** What the format could not hold. */
  readonly losses: readonly Wording[]
}

interface Writer {
  write(cases: readonly ReadCase[], skillName: string, losses: Losses): Written
  /** It makes a folder for each case, which names the skill, in place of one file. */
  readonly makesFolders?: boolean
}

export const WRITERS: Record<CaseFormat, Writer> = {
  evals: { write: writeEvalsJson },
  triggers: { write: writeTriggerSet },
  csv: { write: writeCsv },
  'plugin-eval': { write: writePluginEval, makesFolders: true },
}

export function exportCases(cases: readonly ReadCase[], skillName: string, format: CaseFormat): Exported {
  const losses = new Losses()
  const { files, count } = WRITERS[format].write(cases, skillName, losses)
  if (count > 0) return { files, count, losses: losses.list() }
  const { message, remedy } = problem('case-export.nothing')
  throw new Refusal({ message, remedy: sentences(...losses.list()) || remedy })
}

/** Never overwrites an existing case folder. Returns what was written, and says what was not. */
export function writeCaseFolders({ files, losses }: Exported, parent: string): Omit<Exported, 'files'> {
  const folderOf = (path: string): string => path.split('/')[0] ?? ''
  const all = new Set(Object.keys(files).map(folderOf))
  const fresh = new Set([...all].filter((folder) => !existsSync(join(parent, folder))))
  for (const [path, text] of Object.entries(files)) if (fresh.has(folderOf(path))) replaceFile(join(parent, path), text)
  const there = all.size - fresh.size
  return {
    count: fresh.size,
    losses: [...losses, ...(there > 0 ? [phrase('case-export.folders-exist', { count: there })] : [])],
  }
}
