import { join } from 'node:path'
import type { Case, CaseProblem } from '../../domain/model/case'
import type { Workspace } from '../../domain/model/workspace'
import { repositoryOf } from '../skills/files'
import { readSettings, type SkillSettings } from '../skills/settings'
import { withWorkspaces } from '../workspaces/resolve'
import { CaseFiles } from './case-files'
import { Checkers } from './checkers'
import { findCandidates } from './discovery'
import { NamedFiles } from './fixtures'
import { MANUAL_CASES } from './file-names'
import { type Candidate, type CaseDocument, type CasesRead } from './format'
import { isUnsupported } from './formats'
import { mergeCases } from './merge'
import { MockFolders } from './mocks'
import { dataNote, isOwnData } from './own-data'
import { resolveCases } from './resolve'
import { once } from '../files/read-once'
import { unclaimed, whyUnread } from './unread'

export interface SkillCases extends CasesRead {
  /** The paths of the files that hold them. */
  readonly files: string[]
  /** The ids of the named checks. */
  readonly checks: string[]
  /** The paths of their checkers' files, if they have any. */
  readonly checkers?: string[]
  /** The same for their mocks. */
  readonly mocks?: string[]
  /** The paths outside the skill where a file that they name is, or was looked for in vain. */
  readonly outside?: string[]
  /** The skill's own, which all of them share. */
  readonly workspace?: Workspace
}

/** Whether a file in a shared folder has cases that name none of the skills there. */
function isNobodys(files: CaseFiles, { path, standing, neighbours }: Candidate): boolean {
  if (!neighbours || standing === 'possible') return false
  return once(`nobody ${join(files.folder, path)}`, () => {
    const names = path.replace(/^(\.\.\/)+/, '').split('/')
    if (names.some((name) => [...neighbours].some((skill) => name.startsWith(`${skill}-`)))) return false
    const cases = new CaseFiles(files.folder, null).open({ path, standing })?.cases ?? []
    if (cases.length === 0) return false
    return !files
      .sharedText(path)
      .split(/["'\n,:/[\]?]|- /)
      .some((value) => neighbours.has(value.trim()))
  })
}

/** The cases keep other tools' keys, which only an export needs. */
export function wholeCasesIn(
  files: CaseFiles,
  candidates: readonly Candidate[],
  repository: string | null,
  workspace?: SkillSettings['workspace'],
): SkillCases {
  const documents = new Map<string, CaseDocument>()
  const unread: CaseProblem[] = []
  const nobodys: string[] = []
  for (const candidate of candidates) {
    const { path } = candidate
    const document = isUnsupported(path) ? null : files.open(candidate)
    if (document && isOwnData(candidate, document, files.folder)) unread.push(dataNote(path))
    else if (document) documents.set(path, document)
    else if (isNobodys(files, candidate)) nobodys.push(path)
    else unread.push(...whyUnread(candidate, isUnsupported(path)))
  }
  const all = [...documents.values()]
  const named = new NamedFiles(files.folder, repository)
  const checkers = new Checkers(named)
  const mocks = new MockFolders(named)
  const { cases, problems } = mergeCases(resolveCases(all, named, checkers, mocks))
  const checks = [...new Set(all.flatMap((document) => [...(document.checks?.keys() ?? [])]))]
  // cases.yaml is read first, since it says most, but a walkthrough begins with the checklist.
  const isManual = ({ source }: Case): number => Number(MANUAL_CASES.test(source?.file ?? ''))
  const read = {
    cases: cases.sort((a, b) => isManual(b) - isManual(a)),
    problems: [...problems, ...unread, ...unclaimed(nobodys)],
    files: [...documents].flatMap(([path, { mayBeData }]) => (mayBeData ? [] : [path])),
    checks,
    ...(named.outside.size > 0 && { outside: [...named.outside] }),
    ...(checkers.paths.size > 0 && { checkers: [...checkers.paths] }),
    ...(mocks.paths.size > 0 && { mocks: [...mocks.paths] }),
  }
  return withWorkspaces(read, workspace, named, repository)
}

export function withoutForeign<Read extends CasesRead>(read: Read): Read {
  return { ...read, cases: read.cases.map(({ foreign, ...each }) => each) }
}

export function readCasesWhole(
  folder: string,
  skillName: string,
  repository = repositoryOf(folder),
  { caseFiles, workspace } = readSettings(folder, repository),
): SkillCases {
  return wholeCasesIn(
    new CaseFiles(folder, skillName),
    findCandidates(folder, skillName, repository, caseFiles),
    repository,
    workspace,
  )
}

/** Every case of a skill, read in place. Nothing in a file is executed. */
export function readCases(...given: Parameters<typeof readCasesWhole>): SkillCases {
  return withoutForeign(readCasesWhole(...given))
}
