import { extname } from 'node:path'
import type { Case, CaseProblem } from '../../domain/model/case'
import { repositoryOf } from '../skills/files'
import { CaseFiles } from './case-files'
import { findCandidates } from './discovery'
import { NamedFiles } from './fixtures'
import { MANUAL_CASES, type Candidate, type CaseDocument, type CasesRead } from './format'
import { isUnsupported } from './formats'
import { mergeCases } from './merge'
import { dataNote, isOwnData } from './own-data'
import { resolveCases } from './resolve'

export interface SkillCases extends CasesRead {
  /** The paths of the files that hold them. */
  readonly files: string[]
  /** The ids of the named checks. */
  readonly checks: string[]
}

/** Why a file that seems meant for cases gave none. Null for one that is as likely the skill's own data. */
function whyUnread({ path, standing, isShared }: Candidate): string | null {
  if (standing !== 'likely' || isShared) return null
  if (isUnsupported(path))
    return `Skillwalk does not read ${extname(path)} files. Save its cases as CSV in UTF-8, or as JSON.`
  if (/\.md$/i.test(path)) return 'it has no list under Should trigger or Should not trigger.'
  return /(^|\/)(evals?|evaluations|tests?)\/|用例/i.test(path)
    ? 'it has no cases in a shape that Skillwalk knows.'
    : null
}

/** With other tools' keys on them, which only writing them out needs. */
export function wholeCasesIn(
  files: CaseFiles,
  candidates: readonly Candidate[],
  repository: string | null,
): SkillCases {
  const documents = new Map<string, CaseDocument>()
  const unread: CaseProblem[] = []
  for (const candidate of candidates) {
    const { path } = candidate
    const document = isUnsupported(path) ? null : files.open(candidate)
    const cause = document ? null : whyUnread(candidate)
    if (document && isOwnData(candidate, document, files.folder)) unread.push(dataNote(path))
    else if (document) documents.set(path, document)
    if (cause) unread.push({ file: path, line: 1, message: `This file was not read: ${cause}`, isNote: true })
  }
  const all = [...documents.values()]
  const { cases, problems } = mergeCases(resolveCases(all, new NamedFiles(files.folder, repository)))
  const checks = [...new Set(all.flatMap((document) => [...(document.checks?.keys() ?? [])]))]
  // cases.yaml is read first, since it says most, but a walkthrough begins with the checklist.
  const isManual = ({ source }: Case): number => Number(MANUAL_CASES.test(source?.file ?? ''))
  return {
    cases: cases.sort((a, b) => isManual(b) - isManual(a)),
    problems: [...problems, ...unread],
    files: [...documents].flatMap(([path, { mayBeData }]) => (mayBeData ? [] : [path])),
    checks,
  }
}

export function withoutForeign<Read extends CasesRead>(read: Read): Read {
  return { ...read, cases: read.cases.map(({ foreign, ...each }) => each) }
}

export function readCasesWhole(folder: string, skillName: string, repository = repositoryOf(folder)): SkillCases {
  return wholeCasesIn(new CaseFiles(folder, skillName), findCandidates(folder, skillName, repository), repository)
}

/** Every case of a skill, read in place. Nothing in a file is executed. */
export function readCases(folder: string, skillName: string, repository = repositoryOf(folder)): SkillCases {
  return withoutForeign(readCasesWhole(folder, skillName, repository))
}
