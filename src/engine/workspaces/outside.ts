import { resolve } from 'node:path'
import { filesOf, type Source } from '../../domain/model/workspace'
import type { SkillCases } from '../cases'
import { ancestorsOf, isInside, pathFrom } from '../paths'
import { sharingRootOf, sharedPathOf } from './shareable'

/** Those that a source takes whole, by path from the skill's root. */
function foldersOf({ role, path, files }: Source): string[] {
  if (role === 'plugin') return [path]
  const isWhole = (name: string): boolean => role === 'history' || (role === 'setup' && name.includes('/'))
  const below = (name: string): string => (role === 'setup' ? name.slice(name.indexOf('/') + 1) : name)
  return files.flatMap(({ name, from }) =>
    isWhole(name) && from.endsWith(below(name)) ? from.slice(0, -below(name).length) : [],
  )
}

/**
 * The files and folders outside a skill's folder that its results depend on, by path from its root: shared files, its
 * plugin, case files, fixtures, checkers and mocks. A folder stands for all that is in it, or is added to it.
 */
export function outsidePathsOf(folder: string, repository: string | null, read: SkillCases): string[] {
  const { cases, files, checkers = [], mocks = [] } = read
  const root = sharingRootOf(folder, repository)
  const workspaces = [read.workspace, ...cases.map(({ workspace }) => workspace)].flatMap((each) => each ?? [])
  const inputs = [
    ...workspaces.flatMap((each) => filesOf(each)),
    ...cases.flatMap(({ fixtures = [] }) => fixtures.flatMap((fixture) => fixture.files)),
  ]
  const folders = workspaces.flatMap(({ sources }) => sources.flatMap(foldersOf))
  const all = new Set([
    // As written, since a file that has been deleted is no input any more.
    ...workspaces.flatMap(({ written }) => written.shared ?? []).map((path) => sharedPathOf(path, folder, root)),
    ...[...folders, ...inputs.map(({ from }) => from), ...files, ...checkers].map((path) => resolve(folder, path)),
    ...mocks.map((path) => resolve(folder, path.replace(/(?<=\/mocks)\/.*/, ''))),
  ])
  return [...all]
    .filter((path) => isInside(path, root) && !isInside(path, folder))
    .filter((path) => !ancestorsOf(path, root).some((above) => above !== path && all.has(above)))
    .map((path) => pathFrom(folder, path))
    .sort()
}
