import { resolve } from 'node:path'
import { filesOf } from '../../domain/model/workspace'
import type { SkillCases } from '../cases'
import { ancestorsOf, isInside, pathFrom } from '../paths'
import { sharingRootOf, sharedPathOf } from './shareable'

/**
 * The files and folders outside a skill's folder that its results depend on, by path from its root: shared files, its
 * plugin, case files, fixtures and checkers. A folder stands for all that is in it, or is added to it.
 */
export function outsidePathsOf(folder: string, repository: string | null, read: SkillCases): string[] {
  const { cases, files, checkers = [] } = read
  const root = sharingRootOf(folder, repository)
  const workspaces = [read.workspace, ...cases.map(({ workspace }) => workspace)].flatMap((each) => each ?? [])
  const inputs = [
    ...workspaces.flatMap((each) => filesOf(each)),
    ...cases.flatMap(({ fixtures = [] }) => fixtures.flatMap((fixture) => fixture.files)),
  ]
  const plugins = workspaces.flatMap(({ sources }) => sources.filter(({ role }) => role === 'plugin'))
  const all = new Set([
    // As written, since a file that has been deleted is no input any more.
    ...workspaces.flatMap(({ written }) => written.shared ?? []).map((path) => sharedPathOf(path, folder, root)),
    ...[...plugins.map(({ path }) => path), ...inputs.map(({ from }) => from), ...files, ...checkers].map((path) =>
      resolve(folder, path),
    ),
  ])
  return [...all]
    .filter((path) => isInside(path, root) && !isInside(path, folder))
    .filter((path) => !ancestorsOf(path, root).some((above) => above !== path && all.has(above)))
    .map((path) => pathFrom(folder, path))
    .sort()
}
