import {
  CASE_FOLDER,
  GOLDEN_FILE,
  MANUAL_CASES,
  OWN_YAML,
  type CaseDocument,
  type CaseFile,
  type Folder,
} from '../format'
import { openChecklist } from './checklist'
import { readCsv } from './csv'
import { readPluginEval } from './plugin-eval'
import { readStructured } from './structured'

interface Format {
  readonly takes: RegExp
  /** Null when the file holds something other than this skill's cases. */
  read(file: CaseFile, folder: Folder): CaseDocument | null
  /** The names that make a file a case file, whatever it holds. */
  readonly meant?: readonly RegExp[]
  /** The others that are worth a look, where that is not all that it takes. */
  readonly tries?: RegExp
  /** A file of it can say which skill it is for, and so may lie among other skills' cases. */
  readonly namesSkill?: boolean
  /** A case is a folder, which is found as a whole, and whose reader judges whose it is. */
  readonly isFolder?: boolean
}

/** Elsewhere, a name such as `edge-cases.md` is a page of the skill. */
const CHECKLIST = /(^|\/)((tests?|evals?|evaluations)\/[^/]*(cases|用例)[^/]*|test[_-]?cases|测试用例)\.md$/i
const CASES_CSV = /(^|\/)cases\.csv$|(evals?|tests?)\/[^/]*prompts\.csv$/i
const EVALS = /(^|\/)(evals\.json|trigger[_-](evals?|tests)\.(json|ya?ml))$/i

/** The first that takes a file reads it. */
const FORMATS: readonly Format[] = [
  { takes: CASE_FOLDER, read: readPluginEval, isFolder: true },
  { takes: /\.(md|markdown)$/i, read: openChecklist, meant: [MANUAL_CASES, GOLDEN_FILE], tries: CHECKLIST },
  { takes: /\.[ct]sv$/i, read: readCsv, meant: [CASES_CSV] },
  { takes: /\.(json|ya?ml)$/i, read: readStructured, meant: [OWN_YAML, EVALS], namesSkill: true },
]

export function formatOf(path: string): Format | undefined {
  return FORMATS.find(({ takes }) => takes.test(path))
}

export function isMeant(path: string): boolean {
  return FORMATS.some(({ meant }) => meant?.some((name) => name.test(path)))
}

export function isWorthTrying(path: string): boolean {
  return FORMATS.some(({ takes, tries = takes, isFolder }) => !isFolder && tries.test(path))
}

/** Among evals, or named for cases, these are worth a word, though they cannot be read. */
export function isUnsupported(path: string): boolean {
  return /\.(jsonl|xlsx?|ods|toml)$/i.test(path) && !formatOf(path)
}
