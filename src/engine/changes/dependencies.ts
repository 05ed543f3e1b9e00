import { existsSync, readlinkSync, realpathSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { faultsAmong } from '../../domain/model/case'
import type { WrittenTarget } from '../../domain/model/target'
import { readMcpFile } from '../agents/mcp'
import { PROFILES } from '../agents/profiles'
import { NamedFiles } from '../cases/fixtures'
import type { SkillContent } from '../skills/content'
import { SKILL_FILE } from '../skills/discovery'
import { SETTINGS_FILES, settingsFolders } from '../skills/settings'
import { outsidePathsOf } from '../workspaces/outside'
import { referencesOf, rootPathsOf } from './references'

function linkedBy({ folder, files, folders, badLinks }: SkillContent): string[] {
  const targetOf = (link: string): string => resolve(realpathSync.native(dirname(link)), readlinkSync(link))
  return [
    ...files.filter(({ isLink }) => isLink).map(({ realPath }) => realPath),
    // A file may have been deleted from a linked folder.
    ...folders.map((path) => join(folder, path)).filter((path) => existsSync(path)),
    ...badLinks.filter(({ fault }) => fault === 'dangling').map(({ path }) => targetOf(join(folder, path))),
  ]
}

/** Of a neighbour, only what decides which prompts it takes. */
function namedBy(folder: string, { with: neighbours = [], rule, mcp }: WrittenTarget): string[] {
  const deciding = [SKILL_FILE, ...PROFILES.flatMap(({ skillFile }) => skillFile?.path ?? [])]
  const servers = mcp && resolve(folder, mcp)
  const scripts = servers
    ? Object.values(readMcpFile(servers))
        .flatMap((server) => ('url' in server ? [] : server.args))
        .filter((arg) => /\.\w+$/.test(arg))
        .map((arg) => resolve(dirname(servers), arg))
    : []
  return [
    ...neighbours.flatMap((path) => deciding.map((file) => resolve(folder, path, file))),
    ...[rule, mcp].flatMap((path) => (path ? resolve(folder, path) : [])),
    ...scripts,
  ]
}

function usedByCases({ folder, repository, cases: read, settings }: SkillContent): string[] {
  const named = new NamedFiles(folder, repository)
  const fixtures = read.cases.flatMap(({ fixtures: own = [], source }) =>
    own.filter(({ fault }) => !fault).map(({ path }) => named.locate(path, source?.file ?? '')),
  )
  const pointed = Object.entries(settings.caseFiles).flatMap(([path, fields]) => (fields ? path : []))
  const paths = [...read.files, ...(read.checkers ?? []), ...read.problems.map(({ file }) => file), ...pointed]
  return [...fixtures, ...paths.map((path) => resolve(folder, path))]
}

/** The files and folders that a skill's checks and results rest on. It throws if one that leads to others cannot be read. */
export function dependenciesOf(skill: SkillContent): string[] {
  const { folder, repository, settings } = skill
  const paths = [
    folder,
    // Those that are not there too, since one may have been deleted.
    ...settingsFolders(folder, repository).flatMap((above) => SETTINGS_FILES.map((name) => join(above, name))),
    ...settings.targets.flatMap((target) => namedBy(folder, target)),
    ...linkedBy(skill),
    ...usedByCases(skill),
    ...outsidePathsOf(folder, repository, skill.cases).map((path) => resolve(folder, path)),
    ...referencesOf(skill),
    ...rootPathsOf(skill),
  ]
  return [...new Set(paths)].flatMap((path) => (existsSync(path) ? [path, realpathSync.native(path)] : path))
}

/** What is wrong with its cases, as data. A path that leads nowhere is in it as it was written. */
export function faultsIn({ cases: { cases, problems } }: SkillContent): string {
  const faults = cases.flatMap(({ fixtures = [] }) => fixtures.filter(({ fault }) => fault))
  return JSON.stringify([faults, faultsAmong(problems)])
}
