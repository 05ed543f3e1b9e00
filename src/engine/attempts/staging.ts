import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { refusal } from '../../messages/problem'
import type { Agent, StagedSkill } from '../agents/agent'
import { isScript } from '../agents/script-commands'
import { hashOf } from '../files/hash'
import { asWindowsPath, isWindows } from '../process/windows'
import { SKILL_FILE } from '../skills/discovery'
import type { SnapshotFile } from '../skills/revision'
import { decode } from '../files/text'
import type { Lender, LentFile } from './lending'
import { createPlace, removePlace } from './workspace'

/** One revision of a skill, and what its folder lends it. */
export interface Copy {
  readonly name: string
  readonly lender?: Lender
  readonly files: readonly SnapshotFile[]
  /** It has only what an agent reads before a load. */
  readonly isListedOnly?: true
}

/** All that a workspace starts with. */
export interface Staging {
  readonly skill: Copy
  readonly beside: readonly Copy[]
  readonly rule: string
}

export interface Staged extends StagedSkill {
  /** All that the agent was given: each file's hash, by its path in the workspace. */
  readonly seeded: ReadonlyMap<string, string>
  /** The paths among those that are the case's. */
  readonly fixtures: readonly string[]
  /** The paths of those that spell out the workspace's own path. */
  readonly anchored?: readonly string[]
  /** The paths of the folders of the copies that are `isListedOnly`. */
  readonly listedOnly?: readonly string[]
  /** The user's key files, which it was given as well. They are never kept. */
  readonly lent: readonly LentFile[]
  /** A file that has not been touched since then is as it was given. */
  readonly stagedAt: number
}

/** By name: the skills in a library's revision, each with its own files. */
export function copiesIn(files: readonly SnapshotFile[]): Map<string, SnapshotFile[]> {
  const byName = Map.groupBy(files, ({ path }) => path.slice(0, path.indexOf('/')))
  return new Map(
    [...byName].map(([name, own]) => [name, own.map((file) => ({ ...file, path: file.path.slice(name.length + 1) }))]),
  )
}

async function writeCopy(folder: string, { name, lender, files }: Copy): Promise<LentFile[]> {
  const unfit = isWindows() && files.map(({ path }) => `${name}/${path}`).find((path) => asWindowsPath(path) !== path)
  if (unfit) throw refusal('attempt.windows-name', { path: unfit })
  for (const file of files) {
    const target = join(folder, file.path)
    await mkdir(dirname(target), { recursive: true })
    await writeFile(target, file.content, { mode: file.executable ? 0o755 : 0o644 })
  }
  return (await lender?.lend(folder)) ?? []
}

/** A fresh workspace, with the skills where the agent looks for them. A baseline gets all but the skill under test. */
export async function stage(agent: Agent, { skill, beside, rule }: Staging, isBaseline = false): Promise<Staged> {
  const place = await createPlace(agent)
  const folderOf = ({ name }: Copy): string => join(place.workspace, agent.skillsFolder, name)
  const ruleFile = join(place.workspace, agent.ruleFile)
  const copies = isBaseline ? beside : [skill, ...beside]
  const lent: LentFile[] = []
  try {
    for (const copy of copies) lent.push(...(await writeCopy(folderOf(copy), copy)))
    if (rule) await mkdir(dirname(ruleFile), { recursive: true }).then(() => writeFile(ruleFile, rule))
  } catch (error) {
    await removePlace(place)
    throw error
  }
  const main = skill.files.find(({ path }) => path === SKILL_FILE)
  return {
    ...{ ...place, name: skill.name, folder: folderOf(skill) },
    content: (main && decode(main.content)?.replaceAll('\r\n', '\n')) ?? '',
    scripts: copies.flatMap((copy) =>
      copy.files
        .filter(({ path, executable }) => isScript(path, executable))
        .map(({ path }) => join(folderOf(copy), path)),
    ),
    seeded: new Map([
      ...copies.flatMap(({ name, files }) =>
        files.map(({ path, hash }) => [posix.join(agent.skillsFolder, name, path), hash] as const),
      ),
      ...(rule ? [[agent.ruleFile, hashOf(rule)] as const] : []),
    ]),
    listedOnly: beside.flatMap(({ name, isListedOnly }) => (isListedOnly ? posix.join(agent.skillsFolder, name) : [])),
    ...{ lent, fixtures: [], stagedAt: Date.now() },
  }
}
