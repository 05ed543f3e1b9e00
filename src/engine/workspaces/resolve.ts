import type { Case, CaseProblem, CaseSource } from '../../domain/model/case'
import type { Workspace } from '../../domain/model/workspace'
import { phrase } from '../../messages/phrase'
import type { NamedFiles } from '../cases/fixtures'
import type { SkillSettings } from '../skills/settings'
import { Sources } from './sources'

interface Read {
  readonly cases: Case[]
  readonly problems: CaseProblem[]
  /** The paths of the case files. */
  readonly files: readonly string[]
  readonly checkers?: readonly string[]
  readonly mocks?: readonly string[]
}

/** Looks up the files of the skill's workspace and of each case's, once it is known which files must stay hidden. */
export function withWorkspaces<Given extends Read>(
  read: Given,
  own: SkillSettings['workspace'],
  named: NamedFiles,
  repository: string | null,
): Given & { readonly workspace?: Workspace } {
  const sources = new Sources(
    named,
    repository,
    new Set([...read.files, ...(read.checkers ?? []), ...(read.mocks ?? [])]),
  )
  const problems = [...read.problems]
  function resolved(asked: Workspace, { file, line }: CaseSource): Workspace {
    const workspace = sources.resolved(asked, file)
    if (workspace.fault)
      problems.push({ file, line, message: phrase('workspaces.invalid', { fault: workspace.fault }) })
    return workspace
  }
  const cases = read.cases.map((each) =>
    each.workspace && each.source ? { ...each, workspace: resolved(each.workspace, each.source) } : each,
  )
  return { ...read, cases, problems, ...(own && { workspace: resolved(own.asked, own) }) }
}
