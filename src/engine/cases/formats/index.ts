import { CASE_FOLDER, GOLDEN_FILE, MANUAL_CASES, OWN_YAML, WORKBOOK } from '../file-names'
import { type CaseDocument, type CaseFile, type Folder } from '../format'
import { openChecklist } from './checklist'
import { readCsv } from './csv'
import { readPluginEval } from './plugin-eval'
import { readPromptFile } from './prompt-file'
import { readScenarios } from './scenarios'
import { readStructured } from './structured'
import { readXlsx } from './xlsx'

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
  /** Most files of it are a skill's data, so one with no word of testing in it is not parsed. */
  readonly needsKeys?: boolean
  /** A case is a folder, which is found as a whole, and whose reader judges whose it is. */
  readonly isFolder?: boolean
}

/** Elsewhere, a name such as `edge-cases.md` is a page of the skill. */
const CHECKLIST =
  /(^|\/)((tests?|evals?|evaluations?)\/([^/]+\/)*[^/]*(cases|用例|prompts|scenarios|queries|trigger)[^/]*|(test|eval|trigger)[_-]?(cases|prompts|scenarios|tests)|测试用例)\.md$/i
export const PROMPT_FILE =
  /(^|\/)(tests?|evals?|evaluations?)\/(.+\/)?(prompts\/([^/]+\/)?[^/]+\.txt|[^/]+\/(prompt\.txt|task\.md))$/
const CASES_CSV = /(^|\/)cases\.csv$|(evals?|tests?)\/[^/]*prompts\.csv$/i
const EVALS = /(^|\/)(evals\.json|trigger[_-](evals?|tests)\.(json|ya?ml))$/i

function readMarkdown(file: CaseFile): CaseDocument | null {
  if (MANUAL_CASES.test(file.path) || GOLDEN_FILE.test(file.path)) return openChecklist(file)
  // Under a heading that labels it, a scenario's list of what to expect would pass for a checklist's prompts.
  const hasScenarios = /^(\*\*(user |test )?prompt\W{0,4}[:：]|#+ (user )?prompt\s*$)/im.test(file.text)
  const [checklist, scenarios] = [openChecklist(file), readScenarios(file)]
  if (!checklist || !scenarios) return checklist ?? scenarios
  const prompts = new Set(scenarios.cases.map(({ prompt }) => prompt))
  const hasMore = prompts.size > checklist.cases.length && checklist.cases.every(({ prompt }) => prompts.has(prompt))
  return hasScenarios || hasMore ? scenarios : checklist
}

/** The first that takes a file reads it. */
const FORMATS: readonly Format[] = [
  { takes: CASE_FOLDER, read: readPluginEval, isFolder: true },
  { takes: PROMPT_FILE, read: readPromptFile },
  { takes: /\.(md|markdown)$/i, read: readMarkdown, meant: [MANUAL_CASES, GOLDEN_FILE], tries: CHECKLIST },
  { takes: /\.[ct]sv$/i, read: readCsv, meant: [CASES_CSV], needsKeys: true },
  { takes: WORKBOOK, read: readXlsx },
  {
    takes: /\.(jsonl?|ndjson|ya?ml)$/i,
    read: readStructured,
    meant: [OWN_YAML, EVALS],
    namesSkill: true,
    needsKeys: true,
  },
]

export function formatOf(path: string): Format | undefined {
  return FORMATS.find(({ takes }) => takes.test(path))
}

export function isMeant(path: string): boolean {
  return FORMATS.some(({ meant }) => meant?.some((name) => name.test(path)))
}

export function isWorthTrying(path: string, isLikely: boolean): boolean {
  // A workbook is slow to open, and most are the skill's own.
  if (WORKBOOK.test(path)) return isLikely
  return FORMATS.some(({ takes, tries = takes, isFolder }) => !isFolder && tries.test(path))
}

/** Formats that cannot be read. Such a file is reported if it is among evals or named for cases. */
export function isUnsupported(path: string): boolean {
  return /\.(xls|ods|numbers|et)$|(case|eval|trigger|prompt|test)[^/]*\.toml$|(^|\/)(evals?|tests?)\/[^/]*(prompts|queries|trigger)[^/]*\.txt$/i.test(
    path,
  )
}
