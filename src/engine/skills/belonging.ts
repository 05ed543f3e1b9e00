import { join, posix } from 'node:path'
import type { Omission, Omitted } from '../../domain/model/skill'
import { filesOf } from '../../domain/model/workspace'
import { readCases, type SkillCases } from '../cases'
import { pathFrom } from '../paths'
import { isInnerSkill } from './discovery'
import type { SkillFile } from './files'
import { isPackOf } from './packs'
import { hasCases, isLitter, placeOf, SHIPPED, withoutBackup } from './places'
import { privateAmong, type PrivateFile } from './private-files'
import { skillNameAt, type SkillSource } from './source'
import { usedAmong, type Doubtful } from './uses'

/** Which files in a skill's folder are part of the skill. The agent's copy, the hashes and the checks all use this. */
export interface Belonging {
  /** A revision is these files, and an agent's copy has them all. */
  readonly files: readonly SkillFile[]
  readonly privateFiles: readonly PrivateFile[]
  /** By path, for every other file, and for each folder that was not entered. */
  readonly leftOut: ReadonlyMap<string, Omission>
}

function foldersOf(path: string): string[] {
  const folder = posix.dirname(path)
  return folder === '.' ? [] : [folder, ...foldersOf(folder)]
}

/** The case files, fixtures, checkers and mocks of the skill and of each skill inside it, by path from its root. */
function casePathsOf(
  skill: SkillSource,
  own: SkillCases,
  inner: readonly string[],
): Record<'cases' | 'fixtures' | 'checkers' | 'mocks', Set<string>> {
  const all = ['', ...inner].map((root) => {
    const folder = join(skill.folder, root)
    return { root, ...(root ? readCases(folder, skillNameAt(folder), skill.repository) : own) }
  })
  const fixturesOf = ({ cases, workspace }: SkillCases): string[] =>
    [
      ...cases.flatMap(({ fixtures = [] }) => fixtures.flatMap(({ files }) => files)),
      ...[workspace, ...cases.map((each) => each.workspace)].flatMap((each) => filesOf(each)),
    ].map(({ from }) => from)
  return {
    cases: new Set(all.flatMap((each) => each.files.map((path) => posix.join(each.root, path)))),
    checkers: new Set(all.flatMap(({ root, checkers = [] }) => checkers.map((path) => posix.join(root, path)))),
    mocks: new Set(all.flatMap(({ root, mocks = [] }) => mocks.map((path) => posix.join(root, path)))),
    fixtures: new Set(all.flatMap((each) => fixturesOf(each).map((path) => posix.join(each.root, path)))),
  }
}

export function belongingOf(skill: SkillSource, ownCases: SkillCases): Belonging {
  const { folder, files, texts } = skill
  const inner = files.flatMap(({ path }) => (isInnerSkill(path) ? [posix.dirname(path)] : []))
  const { cases, fixtures, checkers, mocks } = casePathsOf(skill, ownCases, inner)
  const privateFiles = privateAmong(folder, skill)
  const graded = new Set(files.flatMap(({ path }) => /^(.+)\/graders\/[^/]+\.md$/.exec(path)?.[1] ?? []))
  const roots = new Set(inner)
  const fromItsRoot = (path: string): string =>
    path.slice((foldersOf(path).find((each) => roots.has(each))?.length ?? -1) + 1)

  /** What is never the skill's, whatever names it. */
  function barred(path: string): Omission | undefined {
    if (privateFiles.some((file) => file.path === path)) return 'private'
    if (skill.exports.has(path) || isPackOf(skill.name, folder, path)) return 'export'
    if (cases.has(path) || cases.has(withoutBackup(path))) return 'cases'
    if (checkers.has(withoutBackup(path)) || checkers.has(path)) return 'checker'
    if (mocks.has(withoutBackup(path)) || mocks.has(path)) return 'mock'
    if (/^skillwalk\.ya?ml$/i.test(fromItsRoot(path))) return 'settings'
    return isLitter(path) ? 'litter' : undefined
  }

  /** Cases that Skillwalk does not read from there: a copy, or those written out for another tool. */
  function looksLikeCases(path: string): boolean {
    const caseFolder = /^(.+)\/(prompt\.md|case\.yaml|graders\/[^/]+)$/.exec(path)?.[1] ?? ''
    return (
      hasCases(path, texts.get(path)?.text ?? '') ||
      (graded.has(caseFolder) && ['prompt.md', 'case.yaml'].some((name) => texts.has(`${caseFolder}/${name}`)))
    )
  }

  function doubted(path: string): Omission | undefined {
    const place = placeOf(fromItsRoot(path))
    // A case may well use one of the skill's own samples or scripts.
    if (fixtures.has(path) && (place || !(SHIPPED.test(path) || /(^|\/)scripts\//.test(path)))) return 'fixture'
    return looksLikeCases(path) ? 'cases' : place
  }

  /** A mention of `scripts/` does not mean the tests in it, nor one of `tests/` the cases and their fixtures. */
  function foldersThatTakeIn(path: string, reason: Omission): string[] {
    const folders = foldersOf(path).filter(
      (each) => fromItsRoot(`${each}/`) && !inner.some((root) => root.startsWith(`${each}/`)),
    )
    if (!placeOf(fromItsRoot(path))) return folders
    return reason === 'fixture' || looksLikeCases(path)
      ? []
      : folders.filter((each) => placeOf(fromItsRoot(`${each}/`)))
  }

  const leftOut = new Map<string, Omission>()
  const doubts: Doubtful[] = []
  for (const file of files.filter(({ path }) => path !== skill.mainFile)) {
    const { path } = file
    // A link gives the same file another name.
    const target = file.isLink ? pathFrom(folder, file.realPath) : path
    const bar = barred(path) ?? (checkers.has(target) ? 'checker' : mocks.has(target) ? 'mock' : undefined)
    const reason = bar ?? (cases.has(target) ? 'cases' : (doubted(path) ?? (file.isLink ? doubted(target) : undefined)))
    if (!reason) continue
    leftOut.set(path, reason)
    if (!bar && !cases.has(target)) doubts.push({ path, folders: foldersThatTakeIn(path, reason) })
  }
  const sure = files.flatMap(({ path }) => (leftOut.has(path) ? [] : [path]))
  for (const path of usedAmong(doubts, sure, texts)) leftOut.delete(path)
  for (const { path, holds } of skill.unentered) if (holds !== 'history') leftOut.set(`${path}/`, holds)
  return { files: files.filter(({ path }) => !leftOut.has(path)), privateFiles, leftOut }
}

/** Whether a file can affect script tests. Records, reports, the changelog and prompt cases cannot. */
export function bearsOnScripts({ leftOut }: Belonging, cases: SkillCases, path: string): boolean {
  return (
    !['export', 'reports', 'changelog', 'settings'].includes(leftOut.get(path) ?? '') && !cases.files.includes(path)
  )
}

export function listLeftOut({ leftOut }: Belonging): Omitted[] {
  return [...leftOut].map(([path, reason]) => ({ path, reason }))
}
