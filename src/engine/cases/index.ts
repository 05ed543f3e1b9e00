import type { Case, CaseProblem } from '../../domain/case'
import { repositoryOf } from '../skills/files'
import { CaseFiles } from './case-files'
import { findCandidates, MANUAL_CASES } from './discovery'
import { NamedFiles } from './fixtures'
import type { Candidate, CaseDocument, Reading } from './format'
import { mergeCases } from './merge'
import { resolveCases } from './resolve'

export interface SkillCases extends Reading {
  /** The paths of the files that hold them. */
  readonly files: string[]
  /** The ids of the named checks. */
  readonly checks: string[]
}

const NOT_READ = 'This file was not read: it has no cases in a shape that Skillwalk knows.'

export function casesIn(files: CaseFiles, candidates: readonly Candidate[], repository: string | null): SkillCases {
  const documents = new Map<string, CaseDocument>()
  const unread: CaseProblem[] = []
  for (const candidate of candidates) {
    const { path, standing, isShared } = candidate
    const document = /\.(jsonl|xlsx?|ods|toml)$/i.test(path) ? null : files.open(candidate)
    if (document) documents.set(path, document)
    else if (standing === 'likely' && !isShared && /(^|\/)(evals?|evaluations)\//i.test(path)) {
      unread.push({ file: path, line: 1, message: NOT_READ, isNote: true })
    }
  }
  const all = [...documents.values()]
  const { cases, problems } = mergeCases(resolveCases(all, new NamedFiles(files.folder, repository)))
  const checks = [...new Set(all.flatMap((document) => [...(document.checks?.keys() ?? [])]))]
  // cases.yaml is read first, since it says most, but a walkthrough begins with the checklist.
  const isManual = ({ source }: Case): number => Number(MANUAL_CASES.test(source?.file ?? ''))
  return {
    cases: cases.sort((a, b) => isManual(b) - isManual(a)),
    problems: [...problems, ...unread],
    files: [...documents.keys()],
    checks,
  }
}

/** Every case of a skill, read in place. Nothing in a file is executed. */
export function readCases(folder: string, skillName: string, repository = repositoryOf(folder)): SkillCases {
  return casesIn(new CaseFiles(folder, skillName), findCandidates(folder, skillName, repository), repository)
}
