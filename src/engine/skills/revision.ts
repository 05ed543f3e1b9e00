import { subtle } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import type { Workspace } from '../../domain/model/workspace'
import { refusal } from '../../messages/problem'
import type { Revision } from '../../domain/model/skill'
import { PROFILES } from '../agents/profiles'
import { hashOf, lfHashOf } from '../files/hash'
import { unreadable } from '../files/text'
import { bearingOf, workspaceFiles } from '../workspaces/snapshot'
import type { Belonging } from './belonging'
import { SKILL_FILE } from './discovery'
import type { SkillFile } from './files'
import type { SkillText } from './front-matter'
import type { SnapshotFile } from './snapshot-file'

export type { SnapshotFile }

/** A revision with its content: all that an agent is given. */
export interface Snapshot {
  readonly name: string
  readonly revision: Revision
  readonly files: readonly SnapshotFile[]
  readonly workspace?: Workspace
  /** What that is made from, by path from the skill's root. */
  readonly workspaceFiles?: readonly SnapshotFile[]
}

/** A change to these makes a new revision, but puts no result out of date. */
const NO_BEARING = ['version', 'license', 'licence', 'metadata']
const isTriggering = (path: unknown): boolean => PROFILES.some(({ skillFile }) => skillFile?.path === path)

async function readSnapshotFile({ path, realPath, executable }: SkillFile): Promise<SnapshotFile> {
  const content = await readFile(realPath).catch((error: unknown) => {
    throw unreadable(path, error)
  })
  // Off the main thread, so that a large asset does not hold up the terminal.
  const hash = Buffer.from(await subtle.digest('SHA-256', content)).toString('hex')
  return { path, executable, hash, content }
}

/** A file as a revision's hashes name it. */
export type Listed = readonly [path: string, executable: boolean, hash: string]

/** The same in every checkout: Windows has no execute bit, and git gives it other line ends. */
export function listedAnywhere({ path, hash, content }: Omit<SnapshotFile, 'executable'>): Listed {
  return [path, false, lfHashOf(content) ?? hash]
}

function fieldsOf(text: SkillText): (readonly [string, unknown])[] {
  return [...text.fields].map(([key, { value }]) => [key, value] as const).sort(([a], [b]) => (a < b ? -1 : 1))
}

export function partsOf(
  text: SkillText,
  files: readonly Listed[],
  workspace?: Workspace,
): Omit<Revision, 'id' | 'version'> {
  const others = files.filter(([path]) => path !== SKILL_FILE)
  const added = workspace && bearingOf(workspace)
  const triggering = [
    fieldsOf(text).filter(([key]) => !NO_BEARING.includes(key)),
    others.filter(([path]) => isTriggering(path)),
    ...(added?.triggering ?? []),
  ]
  return {
    triggering: hashOf(JSON.stringify(triggering)),
    instructions: hashOf(text.body),
    files: hashOf(JSON.stringify([...others.filter(([path]) => !isTriggering(path)), ...(added?.files ?? [])])),
  }
}

export function revisionOf(
  text: SkillText,
  files: readonly Omit<SnapshotFile, 'executable'>[],
  workspace?: Workspace,
): Revision {
  const parts = partsOf(text, files.map(listedAnywhere), workspace)
  return { id: hashOf(JSON.stringify([parts, fieldsOf(text), text.version])), version: text.version, ...parts }
}

/** Throws a Refusal if the files of a revision are too large to copy for an agent. */
export function assertFits(files: readonly SkillFile[]): void {
  if (files.reduce((sum, { bytes }) => sum + bytes, 0) <= LIMITS.skillBytes) return
  const [largest] = files.toSorted((a, b) => b.bytes - a.bytes)
  throw refusal('skill-folder.too-large', { limit: inMegabytes(LIMITS.skillBytes), largest: largest?.path })
}

export async function takeSnapshot(skill: {
  readonly name: string
  readonly text: SkillText
  readonly belonging: Belonging
  readonly folder: string
  readonly cases: { readonly workspace?: Workspace }
}): Promise<Snapshot> {
  const kept = skill.belonging.files
  assertFits(kept)
  if (!kept.some(({ path }) => path === SKILL_FILE)) {
    throw refusal('skill-folder.no-own-file')
  }
  const files: SnapshotFile[] = []
  for (const file of kept) files.push(await readSnapshotFile(file))
  const { workspace } = skill.cases
  const around = workspace && { workspace, workspaceFiles: await workspaceFiles(skill.folder, workspace) }
  return { name: skill.name, revision: revisionOf(skill.text, files, workspace), files, ...around }
}
